"""Between the vocabulary and the integers of the core."""

import functools
from collections.abc import Iterable

from beastbar.model.bar.cards import MAX_PLAYERS, Card, Species
from beastbar.model.bar.moves import MOVES, Move
from beastbar.model.bar.rules import Rules, points_of
from beastcore.bar.arguments import Setup

_COUNT_BONUS = 256  # above any sum of tie-breaks
_CARDS = {species | owner << 4: Card(species, owner) for species in Species for owner in range(MAX_PLAYERS)}


@functools.lru_cache(maxsize=256)
def setup(rules: Rules, players: int) -> Setup:
    if rules.scoring == "count":
        return Setup(players, rules.hand_size, _COUNT_BONUS, tuple(13 - strength for strength in Species))
    return Setup(players, rules.hand_size, 0, tuple(points_of(rules, species) for species in Species))


def pack_cards(cards: Iterable[Card]) -> bytes:
    return bytes([card.species | card.owner << 4 for card in cards])


def unpack_cards(packed: bytes) -> tuple[Card, ...]:
    return tuple([_CARDS[code] for code in packed])


def pack_queue(queue: Iterable[Card]) -> int:
    return int.from_bytes(pack_cards(queue), "little")


def unpack_queue(packed: int) -> tuple[Card, ...]:
    return unpack_cards(packed.to_bytes(4, "little").rstrip(b"\0"))


def pack_species(species: Iterable[Species]) -> int:
    return sum(1 << member for member in species)


@functools.cache
def unpack_species(mask: int) -> tuple[Species, ...]:
    return tuple(species for species in Species if mask >> species & 1)


@functools.lru_cache(maxsize=1 << 15)
def unpack_moves(mask: int) -> tuple[Move, ...]:
    return tuple([move for move in MOVES if mask >> move.index & 1])


def unpack_seats(mask: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(MAX_PLAYERS) if mask >> seat & 1)
