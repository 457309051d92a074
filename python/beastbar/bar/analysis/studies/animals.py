"""What is each animal worth?"""

from __future__ import annotations

import functools
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from beastbar.bar.analysis.studies.comparison import ComparedStudy
from beastbar.bar.analysis.studies.conclusions import Measure, above, below, highest, lowest
from beastbar.bar.analysis.studies.effects import effects_panel
from beastbar.bar.analysis.studies.lineups import (
    DEFAULT_POLICY,
    Lineup,
    OtherPolicies,
    plan_for_all,
    with_others,
)
from beastbar.bar.game import encoding
from beastbar.bar.policies.base import PolicyLike
from beastbar.bar.simulation.deals import Deals, Variant, describe
from beastbar.bar.simulation.simulate import provenance
from beastbar.common import checks
from beastbar.display.grids import Grid
from beastbar.display.panels import Heatmap, Panel
from beastbar.model.bar.cards import BySpecies, Kind, Species
from beastbar.model.bar.rules import Rules, as_rules, deck_size
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.options import RunOptions, with_options
from beastbar.runs.runner import Plan, run, seed_for
from beastbar.stats.estimates import Estimate, Z, bounded_mean, mean_of
from beastcore.bar.rules.compiled import TWELFTHS_OF_A_WIN
from beastcore.bar.tallies.compiled import Fates

_HARMLESS = (Species.KANGAROO, Species.SEAL, Species.ZEBRA, Species.GIRAFFE, Species.SNAKE, Species.HIPPO)


@dataclass(frozen=True, kw_only=True, repr=False)
class AnimalStudy(ComparedStudy):
    """What `animal_study` found, pooled over the seats. A species' name works as a key too.

    Attributes
    ----------
    games : int
        The number played.
    reaches_bar : mapping of Species to Estimate
        The chance of entering the bar, once played.
    reaches_bar_by_turn : mapping of Species to tuple of Estimate
        The same, by its player's own turn, from the first. The mean is NaN if it was never played then.
    drains : mapping of str to mapping of Species to Estimate
        ``drains[culprit][victim]``, in cards a game. The culprit is a species' name or "door".
    holding_effect : mapping of Species to Estimate
        The win share with the animal in the first hand, less that without.
    others : mapping of str to AnimalStudy
        The same study on the same deals, with each player of ``also`` in all seats.
    conclusions : tuple of Conclusion
        What the intervals show, and for which players. It is empty if there are no `others`.
    policies, strategies, networks, notes, players, rules, seed, version, partial
        How the result was made, as in `Simulation`.
    """

    games: int
    reaches_bar: Mapping[Kind, Estimate]
    reaches_bar_by_turn: Mapping[Kind, tuple[Estimate, ...]]
    drains: Mapping[str, Mapping[Kind, Estimate]]
    holding_effect: Mapping[Kind, Estimate]
    others: Mapping[str, Self] = field(default_factory=dict)

    def _own_turns(self) -> range:
        return range(1, deck_size(self.rules) + 1)

    def _drainers(self) -> list[str]:
        return ["door", *(str(species) for species in self.rules.species if species not in _HARMLESS)]

    def _headline(self) -> str:
        return f"{self.games:,} games of {', '.join(self.policies)}, {self.rules}"

    def _measures(self) -> dict[str, Measure]:
        strongest_first = list(reversed(self.rules.species))
        return {
            "reaches_bar": Measure(
                "Chance of reaching the bar",
                "animal",
                "share of those played",
                {str(s): self.reaches_bar[s] for s in strongest_first},
                None,
                {highest: "The {} reaches the bar most often", lowest: "The {} reaches the bar least often"},
                "These games cannot tell which animal reaches the bar most or least often",
            ),
            "holding_effect": Measure(
                "Holding it at the start",
                "animal",
                "change in win share",
                {str(s): self.holding_effect[s] for s in strongest_first},
                0,
                {
                    highest: "In a first hand the {} is worth most",
                    lowest: "In a first hand the {} is worth least",
                    above: "It helps to start with the {}",
                    below: "It hurts to start with the {}",
                },
                "These games cannot tell what any animal is worth in a first hand",
            ),
        }

    def _own_panels(self) -> list[Panel]:
        strongest_first = list(reversed(self.rules.species))
        names, turns = list(map(str, strongest_first)), list(map(str, self._own_turns()))
        by_turn = [self.reaches_bar_by_turn[species] for species in strongest_first]
        culprits = self._drainers()
        drains = [[self.drains[culprit][species] for culprit in culprits] for species in strongest_first]
        happened = [[cell if cell.mean else None for cell in row] for row in drains]
        return [
            Heatmap(
                "Chance of reaching the bar", names, turns, by_turn, "animal", "played on its owner's turn"
            ),
            Heatmap(
                "Who drains whom, in cards a game", names, culprits, happened, "victim", "drained by", False
            ),
            effects_panel("Holding it at the start", self.holding_effect),
        ]

    def _own_grids(self) -> dict[str, Grid]:
        strongest_first = list(reversed(self.rules.species))
        by_turn, culprits = self.reaches_bar_by_turn, self._drainers()
        return {
            "animals": Grid(
                "Each animal",
                {"species": "", "reaches_bar": "%", "holding_effect": "%"},
                [(s, self.reaches_bar[s], self.holding_effect[s]) for s in strongest_first],
            ),
            "turn_grid": Grid(
                "Chance of reaching the bar (%), by the player's turn on which it is played",
                {"species": ""} | {str(turn): "whole%" for turn in self._own_turns()},
                [(s, *by_turn[s]) for s in strongest_first],
            ),
            "drain_grid": Grid(
                "Cards drained in a game: the row by the column",
                {"victim": ""} | dict.fromkeys(culprits, "mean"),
                [(s, *(self.drains[culprit][s] for culprit in culprits)) for s in strongest_first],
            ),
            "reaches_bar_by_turn": Grid(
                "By turn",
                {"species": "", "turn": "", "reaches_bar": "%"},
                [(s, turn, by_turn[s][turn - 1]) for s in self.rules.species for turn in self._own_turns()],
                shown=False,
            ),
            "drains": Grid(
                "Drains",
                {"culprit": "", "victim": "", "cards_a_game": ""},
                [(culprit, s, self.drains[culprit][s]) for culprit in culprits for s in self.rules.species],
                shown=False,
            ),
        }


def _admission_rate(games: NDArray[Any]) -> Estimate:
    """Estimate the rate from games[cards played, cards admitted]. Its variance comes from whole games."""
    played, admitted = np.indices(games.shape)
    cards, entered = int((games * played).sum()), int((games * admitted).sum())
    if not cards:
        return Estimate(math.nan, 0.0, 1.0)
    rate = entered / cards
    scatter = float((games * (admitted - rate * played) ** 2).sum())
    # Treat them as single cards, with the squares that would give the same variance.
    return bounded_mean(cards, entered, scatter + cards * rate**2)


def _holding_effect(games: NDArray[Any], players: int) -> Estimate:
    """Estimate the effect from games[holders, their twelfths], by the delta method."""
    holders, share = np.indices(games.shape)
    others, won = players - holders, share / TWELFTHS_OF_A_WIN
    with_it, without = (games * holders).sum(), (games * others).sum()
    if not (with_it and without):
        return Estimate(math.nan, -1.0, 1.0)
    high, low = (games * won).sum() / with_it, (games * (1 - won)).sum() / without
    influence = (won - high * holders) / with_it - (1 - won - low * others) / without
    imagined = 1 / with_it**2 + 1 / without**2  # one surprise on each side, for small samples
    effect, margin = float(high - low), Z * math.sqrt((games * influence**2).sum() + 2 * imagined)
    return Estimate(effect, max(-1.0, effect - margin), min(1.0, effect + margin))


@with_others
def summarise(settings: Settings, totals: Totals) -> AnimalStudy:
    """Turn a run's counts into each animal's figures."""
    reached, drains, held = (totals.counts[name] for name in ("reached", "drains", "held"))
    origin, players = provenance(settings, totals), settings["players"]
    in_play, own_turns = origin["rules"].species, range(1, deck_size(origin["rules"]) + 1)

    def drained(culprit: int, victim: int) -> Estimate:
        return mean_of(
            totals.done, int(drains[culprit, victim, 0]), int(drains[culprit, victim, 1]), 0, players
        )

    return AnimalStudy(
        **origin,
        games=totals.done,
        reaches_bar=BySpecies({s: _admission_rate(reached[s, 0]) for s in in_play}),
        reaches_bar_by_turn=BySpecies(
            {s: tuple(_admission_rate(reached[s, turn]) for turn in own_turns) for s in in_play}
        ),
        drains=BySpecies(
            {
                name: BySpecies({s: drained(row, s) for s in in_play})
                for name, row in [("door", 0), *((str(culprit), culprit.strength) for culprit in in_play)]
            }
        ),
        holding_effect=BySpecies({s: _holding_effect(held[s], players) for s in in_play}),
    )


@with_options
def animal_study(
    policies: PolicyLike | Iterable[PolicyLike] = DEFAULT_POLICY,
    *,
    players: int | None = None,
    games: int = 200_000,
    rules: Rules | None = None,
    also: OtherPolicies = None,
    **options: Unpack[RunOptions],
) -> AnimalStudy:
    """Measure how often each animal reaches the bar, what it drains, and what holding it is worth.

    Parameters
    ----------
    policies : str, Policy or callable, or a list of them
        One policy for all seats, or one for each.
    players : int, optional
        From 2 to 4; by default the length of the list, or else 2.
    games : int
        How many to play.
    rules : Rules, optional
        By default ``Rules()``.
    also : str, Policy or callable, or a list of them, optional
        Other players, each of which plays the same deals in all seats. By default "greedy" and "learned"
        if `policies` is not given, and otherwise none. An empty list or "none" means none.

    Returns
    -------
    AnimalStudy

    Raises
    ------
    ValueError
        If a policy is unknown, or the list of them does not fit `players`.

    Examples
    --------
    >>> import beastbar as bb
    >>> study = bb.animal_study("random", games=2000, seed=7)
    >>> study.reaches_bar["lion"].low > study.reaches_bar["skunk"].high
    True
    """
    games, rules, seed = checks.count("games", games), as_rules(rules), seed_for(options)

    def plan_for(lineup: Lineup) -> Plan[AnimalStudy]:
        tally = functools.partial(Fates, encoding.setup(rules, len(lineup)))
        job = Deals((Variant(lineup, rules),), seed, None, (tally,))
        return Plan(describe("animals", job, lineup, games=games), job, games, summarise)

    return run(plan_for_all(plan_for, policies, players, also), options)
