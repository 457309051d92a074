"""Decks that agree with all that one seat has seen."""

import random
from collections.abc import Sequence

from beastbar.model.bar.cards import Species


def sample_deck(
    rng: random.Random,
    before: Sequence[Species],
    played: Sequence[Species],
    hand: Sequence[Species],
    hand_size: int,
) -> tuple[Species, ...]:
    """Uniform over the decks that start with `before`, allow `played` in its order, and then hold `hand`."""
    deck: dict[int, Species] = dict(enumerate(before))

    def place(species: Species, drawn: int) -> None:
        # The number of free places does not depend on earlier picks, so every deck is as likely.
        deck[rng.choice([spot for spot in range(min(drawn, len(Species))) if spot not in deck])] = species

    for turn, species in enumerate(played, start=len(before)):
        place(species, turn + hand_size)
    for species in hand:
        place(species, len(before) + len(played) + hand_size)
    for species in sorted(set(Species) - set(deck.values())):
        place(species, len(Species))
    return tuple(deck[spot] for spot in range(len(Species)))
