"""Ranks many policies of Beast Arena."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Unpack

from beastbar.arena.policies.base import PolicyLike
from beastbar.arena.policies.policy import LOADER
from beastbar.arena.simulation.contests import Contest, Hands
from beastbar.arena.simulation.games import ArenaResult, describe, provenance
from beastbar.common import checks
from beastbar.display.grids import Grid
from beastbar.display.panels import Intervals, Panel
from beastbar.model.arena.fights.chart import Chart
from beastbar.model.arena.rules import Rules
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.options import RunOptions, with_options
from beastbar.runs.runner import Plan, run, seed_for
from beastbar.stats.estimates import Estimate


@dataclass(frozen=True, kw_only=True, repr=False)
class Tournament(ArenaResult):
    """What `tournament` found.

    Attributes
    ----------
    deals : int
        The deals that each policy played, once from each seat.
    chips_per_hand : dict
        What each policy wins against the rest of the field, best first.
    policies, strategies, players, rules, chart, seed, version, partial
        As in `Simulation`.
    """

    deals: int
    chips_per_hand: Mapping[str, Estimate]

    def _headline(self) -> str:
        return f"{self.deals:,} deals for each policy from each of {self.players} seats, {self._conditions()}"

    def _panels(self) -> list[Panel]:
        names, chips = list(self.chips_per_hand), {"": list(self.chips_per_hand.values())}
        return [
            Intervals("Against the rest of the field", names, chips, "chips a hand", even=0, percent=False)
        ]

    def _grids(self) -> dict[str, Grid]:
        rows = [(rank, *entry) for rank, entry in enumerate(self.chips_per_hand.items(), start=1)]
        columns = dict.fromkeys(("rank", "policy", "chips_per_hand"), "")
        return {"ranking": Grid("Against the rest of the field", columns, rows)}


def summarise(settings: Settings, totals: Totals) -> Tournament:
    scores = (Contest.score(settings, {"chips": sums[None]}, totals.done) for sums in totals.counts["chips"])
    ranked = sorted(zip(settings["policies"], scores, strict=True), key=lambda entry: -entry[1].mean)
    return Tournament(**provenance(settings, totals), deals=totals.done, chips_per_hand=dict(ranked))


@with_options
def tournament(
    policies: Iterable[PolicyLike] | Mapping[str, PolicyLike],
    *,
    players: int = 2,
    deals: int = 100_000,
    chart: Chart | None = None,
    rules: Rules | None = None,
    **options: Unpack[RunOptions],
) -> Tournament:
    """Rank policies by the chips that each wins against the others, in single hands with full purses.

    Each policy plays every deal from every seat. The other policies fill the other seats at random.

    Parameters
    ----------
    policies : iterable or dict
        From 2 to 20, in any form that `policy` takes. A dict gives them names.
    players : int
        From 2 to 8.
    deals : int
        How many each policy plays.
    chart, rules : optional
        As in `simulate`.

    Returns
    -------
    Tournament

    Raises
    ------
    ValueError
        If an argument is bad.

    Examples
    --------
    >>> from beastbar import arena
    >>> result = arena.tournament(["tight", "strong", "loose"], players=4, deals=20_000, seed=7)
    >>> next(iter(result.chips_per_hand))
    'strong'
    """
    entrants, game = LOADER.entrants(policies), Contest.checked(players, chart, rules)
    field, deals, seed = tuple(entrants.values()), checks.count("deals", deals), seed_for(options)
    contests = tuple((each, field[:place] + field[place + 1 :]) for place, each in enumerate(field))
    job = Hands(contests, game.players, game.chart, game.rules, seed)
    settings = describe(
        "arena tournament", field, game.chart, game.rules, seed, players=game.players, deals=deals
    )
    return run(Plan(settings | {"policies": list(entrants)}, job, deals, summarise), options)
