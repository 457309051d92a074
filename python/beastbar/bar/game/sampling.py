"""Decks that agree with all that one seat has seen."""

import random
from collections.abc import Sequence

from beastbar.model.bar.cards import Kind
from beastbar.model.bar.rules import Rules, deck_size


def sample_deck(
    rng: random.Random,
    rules: Rules,
    before: Sequence[Kind],
    played: Sequence[Kind],
    hand: Sequence[Kind],
    aside: Sequence[Kind],
) -> tuple[Kind, ...]:
    """Uniform over the decks that start with `before`, allow `played` in its order, and then hold `hand`."""
    deck: dict[int, Kind] = dict(enumerate(before)) | dict(enumerate(aside, start=deck_size(rules)))

    def place(species: Kind, places: int) -> None:
        # The number of free places does not depend on earlier picks, so every deck is as likely.
        deck[rng.choice([free for free in range(places) if free not in deck])] = species

    for turn, species in enumerate(played, start=len(before)):
        place(species, min(turn + rules.hand_size, deck_size(rules)))
    for species in hand:
        place(species, min(len(before) + len(played) + rules.hand_size, deck_size(rules)))
    for species in sorted(set(rules.species) - set(deck.values())):
        place(species, len(rules.species))
    return tuple(deck[free] for free in range(len(rules.species)))
