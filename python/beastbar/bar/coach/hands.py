"""What the other seats are likely to hold."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from beastbar.bar.game.knowledge import packed_view
from beastbar.bar.game.state import View
from beastbar.bar.pictures.boards import seat_names
from beastbar.bar.policies.built_in import expert
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.common.plain import plain
from beastbar.display.grids import Grid
from beastbar.display.shown import Shown
from beastbar.display.text import percent
from beastbar.model.bar.cards import BySpecies, Kind
from beastbar.model.bar.rules import deck_size
from beastcore.bar.players.compiled import hand_weights

# The chance of each of the expert's styles before a seat has moved: flawless, sound, greedy and erratic.
# Among more seats, good moves are more often nearly equal. benches/likely_cards.py shows how well these fit.
_IN_A_DUEL, _AMONG_MORE = (0.75, 0.1, 0.1, 0.05), (0.3, 0.5, 0.1, 0.1)
Likely = Mapping[int, Mapping[Kind, float]]


class _LikelyCards(Shown, dict[int, Mapping[Kind, float]]):
    def to_dict(self) -> dict[str, Any]:
        """The chances by the seat's number as text, and then by the animal's name."""
        return {str(seat): plain(chances) for seat, chances in self.items()}

    def _heading(self) -> str:
        return "The chance that each card is in its owner's hand now."

    def _grids(self) -> dict[str, Grid]:
        rows = [
            (species, *(chances[species] for chances in self.values())) for species in reversed(list(self[0]))
        ]
        return {
            "cards": Grid("Likely cards", {"species": ""} | dict.fromkeys(seat_names(len(self)), "%"), rows)
        }


def _inferred(view: View, seat: int) -> Mapping[Kind, float]:
    packed, unplayed = packed_view(view), view.unplayed(seat)
    held = min(view.rules.hand_size, deck_size(view.rules) - len(view.rules.species) + len(unplayed))
    if not packed.history or held in (0, len(unplayed)):
        return {species: held / len(unplayed) for species in unplayed}
    hands: Counter[int] = Counter()
    priors = _IN_A_DUEL if view.players == 2 else _AMONG_MORE
    for prior, weights in zip(priors, hand_weights(expert(packed.setup), packed, seat), strict=True):
        hands.update({hand: prior * weight for hand, weight in weights.items()})
    return {
        species: sum(weight for hand, weight in hands.items() if hand >> species.strength & 1) / hands.total()
        for species in unplayed
    }


def likely_cards(view: View, *, seed: Seed = None) -> Likely:
    """Infer what each seat holds from the moves that it chose.

    A seat may play flawlessly, soundly, greedily or at random, and any move may be a whim. So no move makes a
    card certain. Without a history, all hands are equally likely.

    Parameters
    ----------
    view : View
        Of any seat, whose own cards have the chances 1 and 0.
    seed : int or numpy.random.Generator, optional
        It changes nothing, since every hand is weighed.

    Returns
    -------
    dict
        ``[seat][species]`` is the chance that the card is in that seat's hand. A name works as a species.

    Examples
    --------
    >>> import beastbar as bb
    >>> view = bb.View.at_start(seat=1, hand=["lion", "seal", "zebra", "skunk"]).after("giraffe")
    >>> chances = bb.likely_cards(view)[0]
    >>> chances["giraffe"], round(sum(chances.values()), 6)
    (0.0, 4.0)
    """
    view, _ = checks.instance("view", view, View), checks.seed(seed)
    likely = _LikelyCards()
    for seat in range(view.players):
        found = dict.fromkeys(view.hand, 1.0) if seat == view.seat else _inferred(view, seat)
        likely[seat] = BySpecies({species: found.get(species, 0.0) for species in view.rules.species})
    return likely


def likely_in_words(view: View, likely: Likely, names: Sequence[str]) -> list[str]:
    """A line for each other seat that has cards, the likeliest first."""
    lines = []
    for seat, chances in likely.items():
        ranked = sorted(filter(chances.get, chances), key=lambda species: -chances[species])
        if ranked and seat != view.seat:
            listed = ", ".join(f"{species} {percent(chances[species])}" for species in ranked)
            lines.append(f"{names[seat]} may hold: {listed}")
    return lines
