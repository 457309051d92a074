"""A sample deck. Its figures are model-estimated, for play: not the publisher's data, nor zoology."""

import math
from typing import NamedTuple

from beastbar.model.arena.rules import DIE


class Statistics(NamedTuple):
    weight: float  # kilograms
    weapons: int  # this and the next two are from 1 to 10
    armour: int
    agility: int


ANIMALS = {
    "african elephant": Statistics(5500, 8, 7, 2),
    "white rhinoceros": Statistics(2200, 7, 8, 3),
    "hippopotamus": Statistics(1600, 9, 6, 3),
    "great white shark": Statistics(900, 9, 4, 5),
    "saltwater crocodile": Statistics(700, 9, 9, 4),
    "walrus": Statistics(1100, 5, 7, 1),
    "cape buffalo": Statistics(700, 6, 5, 4),
    "polar bear": Statistics(480, 9, 5, 5),
    "grizzly bear": Statistics(320, 9, 5, 6),
    "moose": Statistics(500, 5, 3, 4),
    "tiger": Statistics(230, 10, 3, 9),
    "lion": Statistics(190, 9, 4, 8),
    "gorilla": Statistics(170, 6, 3, 6),
    "jaguar": Statistics(95, 9, 2, 9),
    "wild boar": Statistics(110, 6, 5, 6),
    "komodo dragon": Statistics(80, 7, 6, 3),
    "leopard": Statistics(60, 8, 2, 10),
    "spotted hyena": Statistics(60, 7, 3, 6),
    "grey wolf": Statistics(45, 6, 2, 8),
    "anaconda": Statistics(70, 5, 2, 3),
    "cassowary": Statistics(55, 5, 2, 7),
    "red kangaroo": Statistics(70, 4, 1, 8),
    "chimpanzee": Statistics(50, 5, 1, 8),
    "wolverine": Statistics(16, 7, 4, 7),
    "honey badger": Statistics(12, 5, 7, 7),
    "king cobra": Statistics(7, 10, 1, 7),
    "golden eagle": Statistics(5, 7, 1, 10),
    "porcupine": Statistics(15, 3, 8, 2),
    "emperor scorpion": Statistics(0.03, 5, 5, 4),
    "praying mantis": Statistics(0.005, 4, 2, 8),
}
# The largest of these comes first.
WATER_ANIMALS = ("hippopotamus", "walrus", "great white shark", "saltwater crocodile", "anaconda")


def power(animal: Statistics) -> float:
    return math.log2(animal.weight) + 0.5 * animal.weapons + 0.4 * animal.armour + 0.2 * animal.agility


def needs(left: Statistics, top: Statistics) -> int:
    """Each point of power multiplies the odds by 1.5."""
    return round(DIE / (1 + math.pow(1.5, power(top) - power(left))))
