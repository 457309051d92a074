"""Between the model and the integers of the core."""

import functools
import math
from collections.abc import Iterable

from beastbar.model.bar.cards import LONGEST_QUEUE, MAX_PLAYERS, Card, Species
from beastbar.model.bar.moves import MOVES, Move
from beastbar.model.bar.rules import (
    PRINTED_POINTS,
    Rules,
    check_door_can_open,
    deck_size,
    full_hand,
    points_of,
    tie_break_of,
)
from beastcore.bar.arguments import Setup

_SPECIES_BITS = 4  # the owner of a card is above these
_CARDS = {
    species.strength | owner << _SPECIES_BITS: Card(species, owner)
    for species in Species
    for owner in range(MAX_PLAYERS)
}


@functools.lru_cache(maxsize=256)
def setup(rules: Rules, players: int) -> Setup:
    check_door_can_open(rules, players)
    by_count = rules.scoring == "count"
    return Setup(
        players=players,
        hand_size=full_hand(rules),
        deck_size=deck_size(rules),
        species=pack_species(rules.species),
        queue_size=rules.queue_size,
        admit=rules.admit,
        by_count=by_count,
        points=tuple(tie_break_of(species) if by_count else points_of(rules, species) for species in Species),
    )


def rules_of(given: Setup) -> Rules:
    """Rules that give this setup."""
    species, points = unpack_species(given.species), dict(zip(Species, given.points, strict=True))
    return Rules(
        scoring="count" if given.by_count else "points" if given.points == PRINTED_POINTS else points,
        hand_size=given.hand_size,
        species=species,
        set_aside=len(species) - given.deck_size,
        queue_size=given.queue_size,
        admit=given.admit,
    )


def different_deals(given: Setup) -> int:
    """The order of a first hand, or of the cards set aside, makes no difference."""
    species = given.species.bit_count()
    decks = math.comb(species, given.deck_size) * math.perm(
        given.deck_size, given.deck_size - given.hand_size
    )
    return int(decks**given.players)


def pack_cards(cards: Iterable[Card]) -> bytes:
    return bytes([card.species.strength | card.owner << _SPECIES_BITS for card in cards])


def unpack_cards(packed: bytes) -> tuple[Card, ...]:
    return tuple([_CARDS[code] for code in packed])


def pack_queue(queue: Iterable[Card]) -> int:
    return int.from_bytes(pack_cards(queue), "little")


@functools.lru_cache(maxsize=1 << 12)
def unpack_queue(packed: int) -> tuple[Card, ...]:
    return unpack_cards(packed.to_bytes(LONGEST_QUEUE - 1, "little").rstrip(b"\0"))


def pack_species(species: Iterable[Species]) -> int:
    return sum(1 << member.strength for member in species)


@functools.cache
def unpack_species(mask: int) -> tuple[Species, ...]:
    return tuple(species for species in Species if mask >> species.strength & 1)


@functools.lru_cache(maxsize=1 << 15)
def unpack_moves(mask: int) -> tuple[Move, ...]:
    return tuple([move for move in MOVES if mask >> move.index & 1])


def unpack_seats(mask: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(MAX_PLAYERS) if mask >> seat & 1)
