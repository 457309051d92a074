"""How good is a policy, on a scale that does not depend on who else was rated?"""

from __future__ import annotations

import functools
from collections.abc import Mapping
from dataclasses import astuple, dataclass
from statistics import fmean
from typing import Unpack

from beastbar.bar.analysis.contests import in_every_seat
from beastbar.bar.analysis.moments import Moments
from beastbar.bar.policies.base import PolicyLike
from beastbar.bar.policies.policy import LOADER
from beastbar.bar.simulation.deals import Deals, describe
from beastbar.bar.simulation.simulate import BarResult, provenance
from beastbar.common import checks
from beastbar.display.grids import Grid
from beastbar.display.panels import Intervals, Panel
from beastbar.display.text import counted
from beastbar.model.bar.cards import as_players
from beastbar.model.bar.rules import Rules
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.options import RunOptions, with_options
from beastbar.runs.runner import Plan, run, seed_for
from beastbar.stats.estimates import Estimate, bounded_mean
from beastcore.bar.tallies.compiled import Shares

# A change to these opponents, their play or their deals makes a new scale.
# benches/rating_scale.py fits their Elo.
SCALE, SEED = 1, 2026
OPPONENTS: dict[int, dict[str, float]] = {
    2: {"random": 620.9, "greedy": 998.4, "learned": 1567.4, "strong": 1690.2},
    3: {"random": 723.6, "greedy": 977.3, "learned": 1297.2, "strong": 1374.5},
    4: {"random": 772.5, "greedy": 982.6, "learned": 1215.4, "strong": 1260.0},
}
_LOWEST, _HIGHEST = -2000.0, 4000.0


@dataclass(frozen=True, kw_only=True, repr=False)
class Rating(BarResult):
    """What `rating` found.

    Attributes
    ----------
    elo : Estimate
        On a scale where ``greedy`` has 1,000.
    scores : dict
        The policy's share of the wins among each of the fixed opponents.
    scale : int
        The version of those opponents. Ratings with the same scale and players can be compared.
    deals : int
        The number played against each opponent, from each seat.
    policies, strategies, networks, notes, players, rules, seed, version, partial
        As in `Simulation`, for the policy that was rated.
    """

    elo: Estimate
    scores: Mapping[str, Estimate]
    scale: int
    deals: int

    def _headline(self) -> str:
        return f"{counted(self.deals, 'deal')} against each opponent from each of {self.players} seats"

    def _panels(self) -> list[Panel]:
        scores = {"": list(self.scores.values())}
        return [
            Intervals(
                f"{self.policies[0]} against", list(self.scores), scores, "score", even=1 / self.players
            )
        ]

    def _grids(self) -> dict[str, Grid]:
        title = f"On scale {self.scale}, where greedy has 1,000"
        return {
            "rating": Grid(title, {"policy": "", "Elo": ""}, [(self.policies[0], self.elo)]),
            "scores": Grid("Its scores", {"against": "", "score": "%"}, self.scores.items()),
        }


def elo_for(score: float, opponents: Mapping[str, float], players: int) -> float:
    """The Elo from which this mean score would be expected, found by halving."""
    low, high = _LOWEST, _HIGHEST
    while high - low > 1e-6:
        middle = (low + high) / 2
        expected = fmean(1 / (1 + (players - 1) * 10 ** ((elo - middle) / 400)) for elo in opponents.values())
        low, high = (middle, high) if expected < score else (low, middle)
    return round(low, 3)


def summarise(settings: Settings, totals: Totals) -> Rating:
    opponents, players = settings["opponents"], settings["players"]
    moments = Moments.of(totals.counts, games_a_column=players)
    mean = bounded_mean(moments.deals, *moments.combined([1 / len(opponents)] * len(opponents)))
    return Rating(
        **provenance(settings, totals),
        elo=Estimate(*(elo_for(score, opponents, players) for score in astuple(mean))),
        scores={name: moments.share(column) for column, name in enumerate(opponents)},
        scale=settings["scale"],
        deals=totals.done,
    )


@with_options
def rating(
    policy: PolicyLike, *, players: int = 2, deals: int = 10_000, **options: Unpack[RunOptions]
) -> Rating:
    """Give a policy an Elo rating, from games against fixed opponents under the usual rules.

    Without a seed the deals are fixed too. A seed gives other deals, and a rating on the same scale.

    Parameters
    ----------
    policy : str, Policy or callable
        In any form that `policy` takes.
    players : int
        From 2 to 4. Each number has a scale of its own.
    deals : int
        How many to play against each opponent, from each seat. A slow policy needs fewer.

    Returns
    -------
    Rating

    Raises
    ------
    ValueError
        If the policy is unknown, or another argument is bad.

    Examples
    --------
    >>> import beastbar as bb
    >>> round(bb.rating("greedy").elo.mean)
    1000
    """
    rated, players, deals = LOADER.load(policy), as_players(players), checks.count("deals", deals)
    opponents, seats = OPPONENTS[players], range(players)
    variants = [
        each for name in opponents for each in in_every_seat(rated, LOADER.load(name), players, Rules())
    ]
    columns = [[(players * column + seat, seat) for seat in seats] for column in range(len(opponents))]
    seed = SEED if options.get("seed") is None else seed_for(options)
    job = Deals(tuple(variants), seed, 0, (functools.partial(Shares, columns),))
    settings = describe("rating", job, [rated], deals=deals, scale=SCALE, opponents=opponents)
    return run(Plan(settings, job, deals, summarise), options)
