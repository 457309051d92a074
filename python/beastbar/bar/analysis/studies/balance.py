"""Is the game fair, and what does a house rule change?"""

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from beastbar.bar.analysis.moments import Moments
from beastbar.bar.policies.policy import PolicyLike
from beastbar.bar.simulation.deals import Deals, Sitting, describe, lineup_for
from beastbar.bar.simulation.simulate import PLACES, BarResult, provenance
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.display.grids import Grid
from beastbar.model.bar.rules import Rules, as_rules, highest_score, rules_from_dict
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.runner import Plan, RunOptions, run, seed_for
from beastbar.stats.estimates import Estimate, mean_of
from beastcore.bar.tallies.shares import TIE_PLACE, Shares, Spreads


@dataclass(frozen=True)
class Balance:
    """Under one set of rules. The margin is the best score less the second best."""

    rules: Rules
    win_share_by_turn_order: tuple[Estimate, ...]
    shared_wins: Estimate
    mean_score_by_turn_order: tuple[Estimate, ...]
    mean_margin: Estimate
    score_counts: tuple[int, ...]  # how often a seat ended with each score, from 0
    margin_counts: tuple[int, ...]


@dataclass(frozen=True)
class Change:
    """The figure under `versus` less that under `rules`, on the same deals."""

    win_share_by_turn_order: tuple[Estimate, ...]
    shared_wins: Estimate


def _spread(counts: tuple[int, ...]) -> tuple[float, int, int, int]:
    """The standard deviation, and the 5th, 50th and 95th percentiles."""
    values, shares = np.arange(len(counts)), np.array(counts) / sum(counts)
    low, middle, high = np.searchsorted(shares.cumsum(), [0.05, 0.5, 0.95]).tolist()
    return float(np.sqrt(shares @ (values - shares @ values) ** 2)), low, middle, high


@dataclass(frozen=True, kw_only=True, repr=False)
class BalanceStudy(BarResult):
    """`versus` and `change` are None unless a second set of rules was given."""

    games: int
    base: Balance
    versus: Balance | None
    change: Change | None

    def _headline(self) -> str:
        other = f", versus {self.versus.rules}" if self.versus else ""
        return f"{self.games:,} games of {', '.join(self.policies)}, {self.rules}{other}"

    def _grids(self) -> dict[str, Grid]:
        sides = {"base": self.base} | ({"versus": self.versus} if self.versus else {})
        shares: dict[str, Balance | Change] = {**sides, **({"change": self.change} if self.change else {})}
        places = PLACES[: self.players]
        wins = [(*side.win_share_by_turn_order, side.shared_wins) for side in shares.values()]
        scores = [(*side.mean_score_by_turn_order, side.mean_margin) for side in sides.values()]
        return {
            "turn_order": Grid(
                "Win share by turn order, and games with a shared win",
                {"place": ""} | dict.fromkeys(shares, "%"),
                zip([*places, "shared"], *wins, strict=True),
            ),
            "scores": Grid(
                "Mean score by turn order, and the winner's margin",
                {"place": ""} | dict.fromkeys(sides, ""),
                zip([*places, "margin"], *scores, strict=True),
            ),
            "spread": Grid(
                "The spread of a seat's score",
                dict.fromkeys(("rules", "standard_deviation", "5%", "median", "95%"), ""),
                [(name, *_spread(side.score_counts)) for name, side in sides.items()],
            ),
        }


def _mean(counts: NDArray[Any], highest: int) -> Estimate:
    values = np.arange(len(counts))
    return mean_of(int(counts.sum()), int(counts @ values), int(counts @ values**2), 0, highest)


def summarise(settings: Settings, totals: Totals) -> BalanceStudy:
    moments, players = Moments.of(totals.counts), settings["players"]
    width = players + 1  # columns for each set of rules: the places, then ties

    def balance(sitting: int, rules: Rules) -> Balance:
        *by_place, shared = (moments.share(sitting * width + column) for column in range(width))
        scores, margins = totals.counts["score_spread"][sitting, :players], totals.counts["margins"][sitting]
        highest = highest_score(rules)
        return Balance(
            rules,
            tuple(by_place),
            shared,
            tuple(_mean(counts, highest) for counts in scores),
            _mean(margins, highest),
            tuple(np.trim_zeros(scores.sum(axis=0), "b").tolist()),
            tuple(np.trim_zeros(margins, "b").tolist()),
        )

    versus = change = None
    if settings["versus"]:
        versus = balance(1, rules_from_dict(settings["versus"]))
        *by_place, shared = (moments.difference(width + column, column) for column in range(width))
        change = Change(tuple(by_place), shared)
    base = balance(0, rules_from_dict(settings["rules"]))
    return BalanceStudy(
        **provenance(settings, totals), games=totals.done, base=base, versus=versus, change=change
    )


def balance_study(
    policies: PolicyLike | Iterable[PolicyLike] = "learned",
    *,
    players: int | None = None,
    games: int = 200_000,
    seed: Seed = None,
    rules: Rules | None = None,
    versus: Rules | None = None,
    **options: Unpack[RunOptions],
) -> BalanceStudy:
    """With `versus`, each deal is played under both sets of rules."""
    lineup, games = lineup_for(policies, players), checks.count("games", games)
    variants = [as_rules(rules)] + ([] if versus is None else [checks.instance("versus", versus, Rules)])
    columns = [
        [(sitting, place)] for sitting in range(len(variants)) for place in (*range(len(lineup)), TIE_PLACE)
    ]
    tallies = (functools.partial(Shares, columns), functools.partial(Spreads, len(variants)))
    job = Deals(
        tuple(Sitting(lineup, variant) for variant in variants), seed_for(seed, options), None, tallies
    )
    return run(
        Plan(describe("balance", job, lineup, games=games, versus=versus), job, games, summarise), options
    )
