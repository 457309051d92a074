"""Reads the own animals that a file names, and finds them among those that the user gives."""

from collections.abc import Sequence

from beastbar.common import checks
from beastbar.common.errors import ParseError
from beastbar.model.bar.animals import CARD_FIELDS, Animal, restored
from beastbar.model.bar.behaviours import MAX_CHOICE, Behaviour
from beastbar.model.bar.cards import Species
from beastbar.model.bar.own_animals import NO_OWN_ANIMALS, OwnAnimals, as_animals, as_own_animals, in_words


def _read_choices(stored: object) -> tuple[int, ...]:
    listed = checks.items("the choices", stored, 1, MAX_CHOICE + 1)
    return tuple(checks.whole_number("a choice", choice, 0, MAX_CHOICE) for choice in listed)


def read_animals(stored: object) -> OwnAnimals:
    """A file holds no code, so its animals can be named but not played."""
    animals, behaviours = [], []
    for entry in checks.items("the animals", stored, 0, len(Species)):
        card = {name: entry[name] for name in CARD_FIELDS}
        choices, copied = _read_choices(entry["choices"]), _read_choices(entry["copied"])
        animals.append(restored(card))
        behaviours.append(Behaviour(checks.instance("a digest", entry["digest"], str), choices, copied))
    return OwnAnimals(animals, behaviours) if animals else NO_OWN_ANIMALS


def chosen_from(chosen: Sequence[Animal], animals: object) -> OwnAnimals:
    """Take some of the animals. Each such subset is remembered, since many files may need it."""
    if not isinstance(animals, OwnAnimals):
        return as_own_animals(chosen)
    names = frozenset(map(str, chosen))
    if len(names) < len(animals) and names not in animals.subsets:
        animals.subsets[names] = as_own_animals(chosen)
    return animals.subsets.get(names, animals)


def supplied_from(wanted: OwnAnimals, animals: object) -> OwnAnimals:
    """Find a file's animals among those given. Raises ParseError if any is missing or has changed."""
    given = {animal.name: animal for animal in as_animals(animals)}
    if missing := [animal for animal in wanted if animal.name not in given]:
        raise ParseError(f"it needs {in_words(missing)}; give its own animals with animals= or --animals")
    found = chosen_from([given[animal.name] for animal in wanted], animals)
    if changed := [entry["name"] for entry in wanted.described() if entry not in found.described()]:
        raise ParseError(
            f"it needs {in_words(changed)} as that was when the file was made; the one given has changed"
        )
    return found
