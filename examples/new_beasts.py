"""Ten animals of one's own, modelled on the sequel New Beasts in Town.

The strengths, the points and the outline of each action are those on which reviews and two hobby programs
agree. The rule book could not be had, so the details are our own rulings. The sequel's penguin and vulture
need the hand and the drain, which an action cannot see; the chameleon and the parrot stay in their places.

    beastbar study balance --versus-animals examples/new_beasts.py:rhino
    beastbar play --animals examples/new_beasts.py
"""

import beastbar as bb


def places_of(extreme, line):
    """The places, from 1, of the strongest or the weakest: `extreme` is max or min."""
    strength = extreme((animal.strength for animal in line), default=None)
    return [place for place, animal in enumerate(line, start=1) if animal.strength == strength]


def tied_places(extreme, line):
    """There is a choice only where several are level."""
    places = places_of(extreme, line)
    return places if len(places) > 1 else []


def target(extreme, line, me):
    """The strongest or weakest of the others, or None if `me` is alone."""
    others = without(line, me)
    return others[(me.choice or places_of(extreme, others)[0]) - 1] if others else None


def without(line, *gone):
    return [animal for animal in line if animal not in gone]


def replaced(line, me, victim):
    """The victim is drained, and `me` stands in its place."""
    return [me if animal is victim else animal for animal in without(line, me)]


def attacked(line, me, victim):
    """The porcupine's power is written here, into its attackers."""
    return without(line, me) if victim.name == "porcupine" else replaced(line, me, victim)


def weaker_ahead(line, me, steps):
    """The animal so many places ahead, if there is one and it is weaker."""
    place = line.index(me) - steps
    return line[place] if place >= 0 and line[place].strength < me.strength else None


def charges(line, me):
    """Replaces the strongest other animal, even a rhino."""
    victim = target(max, line, me)
    return attacked(line, me, victim) if victim else line


def drags_back(line, me):
    """Sends all weaker animals of the two lowest strengths to the back, in their order."""
    lowest = sorted({animal.strength for animal in line if animal.strength < me.strength})[:2]
    return sorted(line, key=lambda animal: animal.strength in lowest)


def pounces(line, me):
    """Replaces the animal two places ahead, if that is weaker."""
    victim = weaker_ahead(line, me, 2)
    return attacked(line, me, victim) if victim else line


def hunts(line, me):
    """Replaces the weakest animal, if that is weaker."""
    victim = target(min, line, me)
    return attacked(line, me, victim) if victim and victim.strength < me.strength else line


def cheetahs_choices(line):
    return [place for place in tied_places(min, line) if line[place - 1].strength < cheetah.strength]


def spits(line, me):
    """Sends the animal directly ahead to the back, if that is weaker."""
    victim = weaker_ahead(line, me, 1)
    return [*without(line, victim), victim] if victim else line


def bristles(line, me):
    """A rhino, tiger or cheetah that would replace it is drained instead."""
    return line


def strides(line, me):
    """Passes odd strengths (choice 1) or even ones (choice 2), until it meets the other kind."""
    *others, _ = line
    place = len(others)
    while place and others[place - 1].strength % 2 == me.choice % 2:
        place -= 1
    return [*others[:place], me, *others[place:]]


def herds(line, me):
    """Sorts the queue with the weakest first. Equals stay in order."""
    return sorted(line, key=lambda animal: animal.strength)


def struts(line, me):
    """Stands directly before the strongest other animal."""
    *others, _ = line
    place = others.index(target(max, line, me)) if others else 0
    return [*others[:place], me, *others[place:]]


def swoops(line, me):
    """Replaces the animal chosen. It is drained whenever it finds itself first."""
    if me.choice:
        line = replaced(line, me, line[me.choice - 1])
    return without(line, me) if line[0] is me else line


rhino = bb.Animal("rhino", strength=12, points=3, action=charges, choices=lambda line: tied_places(max, line))
bear = bb.Animal("bear", strength=11, points=2, action=drags_back)
tiger = bb.Animal("tiger", strength=10, points=3, action=pounces, recurs=True)
cheetah = bb.Animal("cheetah", strength=9, points=4, action=hunts, choices=cheetahs_choices)
llama = bb.Animal("llama", strength=8, points=4, action=spits, recurs=True)
porcupine = bb.Animal("porcupine", strength=7, points=4, action=bristles)
ostrich = bb.Animal(
    "ostrich", strength=6, points=3, action=strides, choices=lambda line: (1, 2) if line else ()
)
dog = bb.Animal("dog", strength=4, points=2, action=herds)
peacock = bb.Animal(
    "peacock", strength=3, points=2, action=struts, choices=lambda line: tied_places(max, line)
)
bat = bb.Animal(
    "bat", strength=1, points=4, action=swoops, choices=lambda line: range(1, len(line) + 1), recurs=True
)

ANIMALS = [rhino, bear, tiger, cheetah, llama, porcupine, ostrich, dog, peacock, bat]
