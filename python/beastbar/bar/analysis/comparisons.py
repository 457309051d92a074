"""Is A better than B?"""

import functools
import math
from dataclasses import dataclass
from typing import Unpack

from beastbar.bar.analysis.moments import WHOLE_WIN, Moments
from beastbar.bar.policies.policy import Policy, PolicyLike, policy
from beastbar.bar.simulation.deals import Deals, Sitting, describe
from beastbar.bar.simulation.simulate import BarResult, provenance
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.display.grids import Grid
from beastbar.model.bar.cards import as_players
from beastbar.model.bar.rules import Rules, as_rules
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.runner import Plan, RunOptions, run, seed_for
from beastbar.stats.estimates import Estimate
from beastbar.stats.sequential import anytime_interval
from beastcore.bar.tallies.shares import Shares

ELO_PER_LOG_ODDS = 400 / math.log(10)
_DEALS, _SEQUENTIAL_DEALS = 10_000, 1_000_000


@dataclass(frozen=True, kw_only=True, repr=False)
class Comparison(BarResult):
    """`score` and `elo` are the first policy's. An even score is 1 / players."""

    deals: int
    games: int
    method: str  # "fixed", "precision" or "sequential"
    score: Estimate
    elo: Estimate
    verdict: str  # "better", "worse" or "undecided"

    def _headline(self) -> str:
        how = ", sequential test" * (self.method == "sequential")
        return f"{self.deals:,} deals from each of {self.players} seats{how}, {self.rules}"

    def _grids(self) -> dict[str, Grid]:
        first, second = self.policies
        title = f"{first} against {second}; an even score is {1 / self.players:.1%}"
        columns = {"policy": "", "its_score": "%", "its_Elo_lead": "", "verdict": ""}
        return {"match": Grid(title, columns, [(first, self.score, self.elo, self.verdict)])}


def _elo(score: float, players: int) -> float:
    if score in (0, 1):
        return math.copysign(math.inf, score - 0.5)
    return ELO_PER_LOG_ODDS * math.log((players - 1) * score / (1 - score))


def summarise(settings: Settings, totals: Totals) -> Comparison:
    players = settings["players"]
    if settings["sequential"]:
        score = anytime_interval(totals.counts["spread"][: players * WHOLE_WIN + 1])
    else:
        score = Moments.of(totals.counts, games_a_column=players).share(0)
    even = 1 / players
    return Comparison(
        **provenance(settings, totals),
        deals=totals.done,
        games=totals.done * players,
        method="sequential" if settings["sequential"] else "precision" if settings["precision"] else "fixed",
        score=score,
        elo=Estimate(*(_elo(value, players) for value in (score.mean, score.low, score.high))),
        verdict="better" if score.low > even else "worse" if score.high < even else "undecided",
    )


def _is_settled(settings: Settings, totals: Totals) -> bool:
    match = summarise(settings, totals)
    if settings["sequential"] and match.verdict != "undecided":
        return True
    margin = max(match.score.high - match.score.mean, match.score.mean - match.score.low)
    return bool(settings["precision"] and margin <= settings["precision"])


def in_every_seat(one: Policy, others: Policy, players: int, rules: Rules, stream: int = 0) -> list[Sitting]:
    """Sitting k has `one` in seat k. Each gets a stream of choices of its own, from `stream` on."""
    return [
        Sitting(tuple(one if seat == own else others for seat in range(players)), rules, stream + own)
        for own in range(players)
    ]


def compare(
    first: PolicyLike,
    second: PolicyLike,
    *,
    players: int = 2,
    deals: int | None = None,
    precision: float | None = None,
    sequential: bool = False,
    seed: Seed = None,
    rules: Rules | None = None,
    **options: Unpack[RunOptions],
) -> Comparison:
    """Seat one of the first policy among the second, in every seat of each deal.

    It plays `deals` deals (10,000). With `precision` it stops once the score is known to within that much,
    and with `sequential` once one policy is known to be better; `deals` is then the most that it may play.
    """
    pair, players, rules = (policy(first), policy(second)), as_players(players), as_rules(rules)
    if precision is not None:
        precision = checks.real_number("precision", precision, 1e-5, 0.5)
    if deals is None:
        deals = checks.MAX_COUNT if precision else _SEQUENTIAL_DEALS if sequential else _DEALS
    deals, sequential = checks.count("deals", deals), checks.instance("sequential", sequential, bool)
    seed = seed_for(seed, options)
    tally = functools.partial(Shares, [[(seat, seat) for seat in range(players)]])
    job = Deals(tuple(in_every_seat(*pair, players, rules)), seed, 0, (tally,))
    settings = describe("compare", job, pair, deals=deals, precision=precision, sequential=sequential)
    return run(
        Plan(settings, job, deals, summarise, _is_settled if precision or sequential else None), options
    )
