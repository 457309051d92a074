"""Which is best?"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass
from typing import Any, Unpack

from beastbar.bar.analysis.contests import ELO_PER_LOG_ODDS, in_every_seat
from beastbar.bar.analysis.moments import Moments
from beastbar.bar.policies.base import PolicyLike
from beastbar.bar.policies.policy import LOADER
from beastbar.bar.simulation.deals import Deals, Variant, describe
from beastbar.bar.simulation.simulate import BarResult, provenance
from beastbar.common import checks
from beastbar.common.plain import plain
from beastbar.display.grids import Grid
from beastbar.display.panels import Intervals, Panel
from beastbar.model.bar.cards import as_players
from beastbar.model.bar.rules import Rules, as_rules
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.options import RunOptions, with_options
from beastbar.runs.runner import Plan, run, seed_for
from beastbar.stats.estimates import Estimate
from beastbar.stats.ratings import ratings
from beastcore.bar.tallies.compiled import Shares


@dataclass(frozen=True, kw_only=True, repr=False)
class Tournament(BarResult):
    """What `tournament` found.

    Attributes
    ----------
    deals : int
        The number that each pair played from each seat.
    ratings : mapping of str to Estimate
        Elo points above the mean of the field, best first.
    scores : mapping of (str, str) to Estimate
        ``scores[a, b]`` is the win share of one a among b's.
    policies, strategies, networks, notes, players, rules, seed, version, partial
        How the result was made, as in `Simulation`.
    """

    deals: int
    ratings: Mapping[str, Estimate]
    scores: Mapping[tuple[str, str], Estimate]

    def to_dict(self) -> dict[str, Any]:
        """The members by name, in JSON's own types. The scores are nested, as ``["scores"][a][b]``."""
        nested = {
            name: {other: self.scores[name, other] for other in self.ratings if other != name}
            for name in self.ratings
        }
        return super().to_dict() | {"scores": plain(nested)}

    def _headline(self) -> str:
        return f"{self.deals:,} deals for each pair from each of {self.players} seats, {self.rules}"

    def _panels(self) -> list[Panel]:
        ratings = {"": list(self.ratings.values())}
        return [
            Intervals("Ratings", list(self.ratings), ratings, "Elo above the mean", even=0, percent=False)
        ]

    def _grids(self) -> dict[str, Grid]:
        ranked = list(enumerate(self.ratings, start=1))
        cross = [
            (rank, name, *(self.scores.get((name, other)) for _, other in ranked)) for rank, name in ranked
        ]
        return {
            "ratings": Grid(
                "Ratings, in Elo above the mean of the field",
                {"rank": "", "policy": "", "rating": ""},
                [(rank, name, self.ratings[name]) for rank, name in ranked],
            ),
            "cross_table": Grid(
                "The row's score against the column",
                {"rank": "", "policy": ""}
                | {str(rank): "%" if len(ranked) <= 3 else "mean%" for rank, _ in ranked},
                cross,
            ),
            "scores": Grid(
                "Scores",
                {"policy": "", "against": "", "score": "%"},
                [(*pair, score) for pair, score in self.scores.items()],
                shown=False,
            ),
        }


def _pairings(entrants: int, players: int) -> list[tuple[int, int]]:
    """The matches to play. With more than two players, one a among b's differs from one b among a's."""
    return list((itertools.combinations if players == 2 else itertools.permutations)(range(entrants), 2))


def summarise(settings: Settings, totals: Totals) -> Tournament:
    """Turn a run's counts into scores, and fit ratings to them."""
    names, players = settings["policies"], settings["players"]
    moments, scores = Moments.of(totals.counts, games_a_column=players), {}
    for column, (one, other) in enumerate(_pairings(len(names), players)):
        score = scores[names[one], names[other]] = moments.share(column)
        if players == 2:
            scores[names[other], names[one]] = Estimate(1 - score.mean, 1 - score.high, 1 - score.low)
    fitted = ratings(_pairings(len(names), players), players, moments.deals, moments.sums, moments.products)
    in_elo = [Estimate(*(ELO_PER_LOG_ODDS * value for value in astuple(rating))) for rating in fitted]
    return Tournament(
        **provenance(settings, totals),
        deals=totals.done,
        ratings=dict(sorted(zip(names, in_elo, strict=True), key=lambda entry: -entry[1].mean)),
        scores=scores,
    )


@with_options
def tournament(
    policies: Iterable[PolicyLike] | Mapping[str, PolicyLike],
    *,
    players: int = 2,
    deals: int = 1000,
    rules: Rules | None = None,
    **options: Unpack[RunOptions],
) -> Tournament:
    """Compare every two of several policies, all on the same deals, and rate them.

    Parameters
    ----------
    policies : list or mapping
        From 2 to 20, in any form that `policy` takes. The keys of a mapping give them names.
    players : int
        From 2 to 4.
    deals : int
        How many each pair plays from each seat.
    rules : Rules, optional
        By default ``Rules()``.

    Returns
    -------
    Tournament
        The ratings, and the score of each pair.

    Raises
    ------
    ValueError
        If there are too few or too many policies, or one is unknown.

    Examples
    --------
    >>> import beastbar as bb
    >>> list(bb.tournament(["random", "learned", "greedy"], deals=200, seed=7).ratings)
    ['learned', 'greedy', 'random']
    """
    entrants, players, rules = LOADER.entrants(policies), as_players(players), as_rules(rules)
    deals, field = checks.count("deals", deals), list(entrants.values())
    variants: list[Variant] = []
    columns = []
    for one, other in _pairings(len(field), players):
        columns.append([(len(variants) + seat, seat) for seat in range(players)])
        variants += in_every_seat(field[one], field[other], players, rules, len(variants))
    job = Deals(tuple(variants), seed_for(options), 0, (functools.partial(Shares, columns),))
    settings = describe("tournament", job, field, deals=deals) | {"policies": list(entrants)}
    return run(Plan(settings, job, deals, summarise), options)
