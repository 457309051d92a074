"""What each animal does. An action takes the line, entrance first, and returns the line after it."""

from collections.abc import Callable
from dataclasses import dataclass

from beastbar.model.bar.cards import Card, Kind, Species
from beastbar.model.bar.own_animals import OwnAnimals


@dataclass(eq=False)
class Animal:
    card: Card
    species: Kind  # the card's species, except while a chameleon acts
    choice: int = 0

    def is_named(self, *species: Species) -> bool:
        """Our animals know each other by name, which an own animal may have too."""
        return str(self.species) in map(str, species)


Line = list[Animal]


def moved(line: Line, me: Animal, place: int) -> Line:
    others = [animal for animal in line if animal is not me]
    return [*others[:place], me, *others[place:]]


def without(line: Line, *species: Species) -> Line:
    return [animal for animal in line if not animal.is_named(*species)]


def meets_own_kind(line: Line, me: Animal) -> bool:
    return any(animal.species == me.species for animal in line if animal is not me)


def lion(line: Line, me: Animal) -> Line:
    if meets_own_kind(line, me):
        return [animal for animal in line if animal is not me]
    return moved(without(line, Species.MONKEY), me, 0)


def hippo(line: Line, me: Animal) -> Line:
    place = line.index(me)
    while place > 0 and line[place - 1].species < me.species and not line[place - 1].is_named(Species.ZEBRA):
        place -= 1
    return moved(line, me, place)


def crocodile(line: Line, me: Animal) -> Line:
    ahead, rest = line[: line.index(me)], line[line.index(me) :]
    while ahead and ahead[-1].species < me.species and not ahead[-1].is_named(Species.ZEBRA):
        ahead.pop()
    return ahead + rest


def snake(line: Line, me: Animal) -> Line:
    return sorted(line, key=lambda animal: -animal.species)


def giraffe(line: Line, me: Animal) -> Line:
    place = line.index(me)
    return moved(line, me, place - 1) if place > 0 and line[place - 1].species < me.species else line


def seal(line: Line, me: Animal) -> Line:
    return line[::-1]


def monkey(line: Line, me: Animal) -> Line:
    if not meets_own_kind(line, me):
        return line
    band = [animal for animal in reversed(line) if animal.species == Species.MONKEY]
    return band + without(line, Species.MONKEY, Species.HIPPO, Species.CROCODILE)


def kangaroo(line: Line, me: Animal) -> Line:
    return moved(line, me, line.index(me) - me.choice)


def parrot(line: Line, me: Animal) -> Line:
    return [animal for place, animal in enumerate(line, start=1) if place != me.choice]


def skunk(line: Line, me: Animal) -> Line:
    others = sorted({animal.species for animal in line} - {Species.SKUNK})
    return [animal for animal in line if animal.species not in others[-2:]]


def waits(line: Line, me: Animal) -> Line:
    return line


ACTIONS: dict[Species, Callable[[Line, Animal], Line]] = {
    Species.LION: lion,
    Species.HIPPO: hippo,
    Species.CROCODILE: crocodile,
    Species.SNAKE: snake,
    Species.GIRAFFE: giraffe,
    Species.ZEBRA: waits,  # its power is written into the hippo and the crocodile
    Species.SEAL: seal,
    Species.CHAMELEON: waits,  # A chameleon with nobody to copy only waits.
    Species.MONKEY: monkey,
    Species.KANGAROO: kangaroo,
    Species.PARROT: parrot,
    Species.SKUNK: skunk,
}


def acted(line: Line, me: Animal, own: OwnAnimals, is_new: bool) -> Line:
    """The line after the action of any animal. A user's own does what it did when the rules were made."""
    if isinstance(me.species, Species):
        return ACTIONS[me.species](line, me)
    kinds, choice = [animal.species for animal in line], me.choice if is_new else None
    return [line[place] for place in own.behaviour(me.species).places_after(kinds, line.index(me), choice)]
