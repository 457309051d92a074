"""Is the game fair, and what does a house rule change?"""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from beastbar.bar.analysis.moments import Moments
from beastbar.bar.analysis.studies.comparison import ComparedStudy
from beastbar.bar.analysis.studies.conclusions import Measure, above, below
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
from beastbar.bar.simulation.simulate import PLACES, provenance
from beastbar.common import checks
from beastbar.display.grids import Grid
from beastbar.display.panels import Histogram, Intervals, Panel
from beastbar.model.bar.rules import Rules, as_rules, highest_score, named_rules
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.options import RunOptions, with_options
from beastbar.runs.runner import Plan, run, seed_for
from beastbar.stats.estimates import Estimate, mean_of
from beastcore.bar.tallies.compiled import TIE_PLACE, Shares, Spreads

_UNCHANGED = "without that change"


@dataclass(frozen=True)
class Balance:
    """The figures under one set of rules.

    Attributes
    ----------
    rules : Rules
        The rules that they are for.
    win_share_by_turn_order, mean_score_by_turn_order : tuple of Estimate
        Of the seat that moved first, second and so on.
    shared_wins : Estimate
        The share of games with more than one winner.
    mean_margin : Estimate
        The best score less the second best.
    score_counts, margin_counts : tuple of int
        How often a seat ended with each score, and a game with each margin, from 0.
    """

    rules: Rules
    win_share_by_turn_order: tuple[Estimate, ...]
    shared_wins: Estimate
    mean_score_by_turn_order: tuple[Estimate, ...]
    mean_margin: Estimate
    score_counts: tuple[int, ...]
    margin_counts: tuple[int, ...]


@dataclass(frozen=True)
class Change:
    """The figures under `versus` less those under `rules`, on the same deals.

    Attributes
    ----------
    win_share_by_turn_order : tuple of Estimate
        Of the seat that moved first, second and so on.
    shared_wins : Estimate
        In the share of games with more than one winner.
    """

    win_share_by_turn_order: tuple[Estimate, ...]
    shared_wins: Estimate


def _spread(counts: tuple[int, ...]) -> tuple[float, int, int, int]:
    """The standard deviation, and the 5th, 50th and 95th percentiles."""
    values, shares = np.arange(len(counts)), np.array(counts) / sum(counts)
    low, middle, high = np.searchsorted(shares.cumsum(), [0.05, 0.5, 0.95]).tolist()
    return float(np.sqrt(shares @ (values - shares @ values) ** 2)), low, middle, high


@dataclass(frozen=True, kw_only=True, repr=False)
class BalanceStudy(ComparedStudy):
    """What `balance_study` found.

    Attributes
    ----------
    games : int
        The number played under each set of rules.
    base : Balance
        Win shares, ties, scores and margins under `rules`.
    versus : Balance or None
        The same under the second set of rules, if one was given.
    change : Change or None
        The difference that the second set makes.
    others, conclusions
        As in `AnimalStudy`.
    policies, strategies, networks, notes, players, rules, seed, version, partial
        How the result was made, as in `Simulation`.
    """

    games: int
    base: Balance
    versus: Balance | None
    change: Change | None
    others: Mapping[str, Self] = field(default_factory=dict)

    def _headline(self) -> str:
        other = f", versus {self.versus.rules}" if self.versus else ""
        return f"{self.games:,} games of {', '.join(self.policies)}, {self.rules}{other}"

    def _measures(self) -> dict[str, Measure]:
        places, labels, measures = PLACES[: self.players], labels_for(self), {}
        for (name, label), side in zip(labels.items(), filter(None, (self.base, self.versus)), strict=True):
            rules = (label if label != _UNCHANGED else str(side.rules)).capitalize()
            # In a duel, one player's handicap is the other's advantage said again.
            handicap = {below: f"{rules}: the turn order hurts the {{}} place"} if self.players > 2 else {}
            measures[name] = Measure(
                f"Win share by turn order ({label})",
                "place",
                "win share",
                dict(zip(places, side.win_share_by_turn_order, strict=True)),
                1 / self.players,
                {above: f"{rules}: the turn order favours the {{}} place", **handicap},
                f"{rules}: no place in the turn order is clearly favoured",
            )
        if self.change:
            names = [*(f"{place} player's wins" for place in places), "shared wins"]
            change = f"The change to {labels['versus']}" if labels["versus"] != _UNCHANGED else "The change"
            measures["change"] = Measure(
                change,
                "figure",
                "change in share",
                dict(
                    zip(names, (*self.change.win_share_by_turn_order, self.change.shared_wins), strict=True)
                ),
                0,
                {above: f"{change} raises the {{}}", below: f"{change} lowers the {{}}"},
                f"{change} has no clear effect on who wins",
            )
        return measures

    def _own_panels(self) -> list[Panel]:
        sides = dict(zip(labels_for(self).values(), filter(None, (self.base, self.versus)), strict=True))
        shares = {name: side.win_share_by_turn_order for name, side in sides.items()}
        margins = {name: side.margin_counts for name, side in sides.items()}
        places, even = PLACES[: self.players], 1 / self.players
        return [
            Intervals("Win share by turn order", places, shares, "win share", "place", even),
            Histogram("The winner's margin", margins, "best score less second best", "games"),
        ]

    def _own_grids(self) -> dict[str, Grid]:
        sides = {"base": self.base} | ({"versus": self.versus} if self.versus else {})
        shares: dict[str, Balance | Change] = {**sides, **({"change": self.change} if self.change else {})}
        places, labels = PLACES[: self.players], labels_for(self)
        wins = [(*side.win_share_by_turn_order, side.shared_wins) for side in shares.values()]
        scores = [(*side.mean_score_by_turn_order, side.mean_margin) for side in sides.values()]
        return {
            "turn_order": Grid(
                "Win share by turn order, and games with a shared win",
                {"place": ""} | dict.fromkeys(shares, "%"),
                zip([*places, "shared"], *wins, strict=True),
                labels=labels,
            ),
            "scores": Grid(
                "Mean score by turn order, and the winner's margin",
                {"place": ""} | dict.fromkeys(sides, ""),
                zip([*places, "margin"], *scores, strict=True),
                labels=labels,
            ),
            "spread": Grid(
                "The spread of a seat's score",
                dict.fromkeys(("rules", "standard_deviation", "5%", "median", "95%"), ""),
                [(name, *_spread(side.score_counts)) for name, side in sides.items()],
                labels=labels,
            ),
        }


def labels_for(study: BalanceStudy) -> dict[str, str]:
    """The words that tell the rules of "base" and "versus" apart."""
    if study.versus is None:
        return {"base": str(study.rules)}
    base, versus = (str(side.rules).split(", ") for side in (study.base, study.versus))
    if base == versus:  # two tables of points, or the same rules twice
        return {"base": f"first {base[0]}", "versus": f"second {base[0]}"}
    return {
        name: ", ".join(part for part in own if part not in other) or _UNCHANGED
        for name, own, other in (("base", base, versus), ("versus", versus, base))
    }


def _mean(counts: NDArray[Any], highest: int) -> Estimate:
    values = np.arange(len(counts))
    return mean_of(int(counts.sum()), int(counts @ values), int(counts @ values**2), 0, highest)


@with_others
def summarise(settings: Settings, totals: Totals) -> BalanceStudy:
    """Turn a run's counts into the figures of each set of rules, and their difference."""
    moments, players = Moments.of(totals.counts), settings["players"]
    width = players + 1  # columns for each set of rules: the places, then ties

    def balance(variant: int, rules: Rules) -> Balance:
        *by_place, shared = (moments.share(variant * width + column) for column in range(width))
        scores, margins = totals.counts["score_spread"][variant, :players], totals.counts["margins"][variant]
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
        versus = balance(1, named_rules(settings["versus"]))
        *by_place, shared = (moments.difference(width + column, column) for column in range(width))
        change = Change(tuple(by_place), shared)
    base = balance(0, named_rules(settings["rules"]))
    return BalanceStudy(
        **provenance(settings, totals), games=totals.done, base=base, versus=versus, change=change
    )


@with_options
def balance_study(
    policies: PolicyLike | Iterable[PolicyLike] = DEFAULT_POLICY,
    *,
    players: int | None = None,
    games: int = 200_000,
    rules: Rules | None = None,
    versus: Rules | None = None,
    also: OtherPolicies = None,
    **options: Unpack[RunOptions],
) -> BalanceStudy:
    """Measure how fair the turn order is, and what another set of rules would change.

    Parameters
    ----------
    policies, players, also
        As in `animal_study`.
    games : int
        How many to play under each set of rules.
    rules : Rules, optional
        By default ``Rules()``.
    versus : Rules, optional
        A second set of rules. Each deal is then played under both.

    Returns
    -------
    BalanceStudy

    Raises
    ------
    ValueError
        If a policy is unknown, or cannot play under both sets of rules.

    Examples
    --------
    >>> import beastbar as bb
    >>> study = bb.balance_study("greedy", games=2000, seed=7, versus=bb.Rules(scoring="points"))
    >>> study.versus.mean_margin.low > study.base.mean_margin.high
    True
    """
    games, seed = checks.count("games", games), seed_for(options)
    both = [as_rules(rules)] + ([] if versus is None else [checks.instance("versus", versus, Rules)])

    def plan_for(lineup: Lineup) -> Plan[BalanceStudy]:
        columns = [
            [(variant, place)] for variant in range(len(both)) for place in (*range(len(lineup)), TIE_PLACE)
        ]
        tallies = (functools.partial(Shares, columns), functools.partial(Spreads, len(both)))
        compared = () if versus is None else tuple(encoding.setup(each, len(lineup)) for each in both)
        job = Deals(tuple(Variant(lineup, each, compared=compared) for each in both), seed, None, tallies)
        return Plan(describe("balance", job, lineup, games=games, versus=versus), job, games, summarise)

    return run(plan_for_all(plan_for, policies, players, also), options)
