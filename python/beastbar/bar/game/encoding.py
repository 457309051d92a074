"""Converts between the model and the integers of the core."""

import functools
import math
from collections.abc import Iterable
from typing import Any, cast

from beastbar.model.bar.cards import LONGEST_QUEUE, MAX_PLAYERS, Card, Kind
from beastbar.model.bar.own_animals import NO_OWN_ANIMALS, OwnAnimals
from beastbar.model.bar.rules import (
    Rules,
    check_door_can_open,
    deck_size,
    full_hand,
    own_animals_of,
    points_of,
    printed_points,
    tie_break_of,
)
from beastcore.bar.arguments import Setup
from beastcore.bar.rules.compiled import look_up

_SPECIES_BITS = 4  # the owner of a card is above these


def setup(rules: Rules, players: int) -> Setup:
    """Rules from a file are refused first, since they equal playable ones that may have been remembered."""
    if rules.animals:
        own_animals_of(rules).check_can_play()
    return _setup(rules, players)


@functools.lru_cache(maxsize=64)
def _setup(rules: Rules, players: int) -> Setup:
    check_door_can_open(rules, players)
    by_count, own = rules.scoring == "count", own_animals_of(rules)
    return Setup(
        players=players,
        hand_size=full_hand(rules),
        deck_size=deck_size(rules),
        species=pack_species(rules.species),
        queue_size=rules.queue_size,
        admit=rules.admit,
        by_count=by_count,
        points=tuple(tie_break_of(kind) if by_count else points_of(rules, kind) for kind in own.kinds),
        deck=own or None,
    )


def own_animals_in(given: Setup) -> OwnAnimals:
    return cast(OwnAnimals, given.deck or NO_OWN_ANIMALS)


def rules_of(given: Setup) -> Rules:
    """Rules that give this setup."""
    own = own_animals_in(given)
    species = [kind for kind in own.kinds if given.species >> kind.strength & 1]
    is_printed = given.points == tuple(map(printed_points, own.kinds))
    points = dict(zip(own.kinds, given.points, strict=True))
    return Rules(
        scoring="count" if given.by_count else "points" if is_printed else points,
        hand_size=given.hand_size,
        species=species,
        set_aside=len(species) - given.deck_size,
        queue_size=given.queue_size,
        admit=given.admit,
        animals=own,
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


def pack_queue(queue: Iterable[Card]) -> int:
    return int.from_bytes(pack_cards(queue), "little")


def pack_species(species: Iterable[Kind]) -> int:
    return sum(1 << member.strength for member in species)


class Decoder:
    """Turns the core's integers into the cards and moves of some rules, and remembers the usual answers."""

    def __init__(self, own: OwnAnimals) -> None:
        cards = [Card(kind, owner) for kind in own.kinds for owner in range(MAX_PLAYERS)]
        by_code = dict(zip(pack_cards(cards), cards, strict=True))
        self.moves = dict(enumerate(own.moves))
        self.cards, self.history = functools.partial(look_up, by_code), functools.partial(look_up, self.moves)
        self.legal = functools.lru_cache(1 << 15)(self.history)

        def line(packed: int) -> tuple[Card, ...]:
            return self.cards(packed.to_bytes(LONGEST_QUEUE, "little").rstrip(b"\0"))

        def species(mask: int) -> tuple[Kind, ...]:
            return tuple(kind for kind in own.kinds if mask >> kind.strength & 1)

        self.line, self.species = functools.lru_cache(1 << 12)(line), functools.cache(species)


def decoder(rules: Rules) -> Decoder:
    own: Any = rules.animals
    found: Decoder | None = own.decoder
    if found is None:
        found = own.decoder = Decoder(own)
    return found
