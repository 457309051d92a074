"""Is A better than B?"""

import functools
import math
from concurrent.futures import Executor
from dataclasses import dataclass

from beastbar.bar.analysis.moments import Moments
from beastbar.bar.policies.base import Policy, PolicyLike
from beastbar.bar.policies.policy import policy
from beastbar.bar.simulation.deals import Deals, Sitting, describe
from beastbar.bar.simulation.simulate import BarResult, provenance
from beastbar.common.checks import Seed
from beastbar.display.grids import Grid
from beastbar.display.panels import Intervals, Panel
from beastbar.model.bar.cards import as_players
from beastbar.model.bar.rules import Rules, as_rules
from beastbar.runs import matches
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.runner import Plan, Progress, RunOptions, run, seed_for
from beastbar.stats.estimates import Estimate, share_of
from beastbar.stats.sequential import anytime_interval
from beastbar.storage.files import PathLike
from beastcore.bar.rules.ending import TWELFTHS_OF_A_WIN
from beastcore.bar.tallies.differences import Differences
from beastcore.bar.tallies.shares import Shares

ELO_PER_LOG_ODDS = 400 / math.log(10)
_DEALS = 10_000


@dataclass(frozen=True, kw_only=True, repr=False)
class Comparison(BarResult):
    """What `compare` found, from the side of its first policy.

    Attributes
    ----------
    deals, games : int
        The numbers played. Each deal is played once from each seat.
    method : {"fixed", "precision", "sequential"}
        How the number of deals was decided.
    score : Estimate
        The first policy's share of the wins. An even score is ``1 / players``.
    elo : Estimate
        The same, as a lead in Elo points.
    verdict : {"better", "worse", "undecided"}
        Whether the interval lies above an even score, below it, or around it.
    differs : Estimate or None
        The share of deals that were not played the same from every seat. At 0 the two policies made the same
        moves throughout. It is None in a checkpoint from before version 0.3.
    policies, strategies, networks, notes, players, rules, seed, version, partial
        How the result was made, as in `Simulation`.
    """

    deals: int
    games: int
    method: str
    score: Estimate
    elo: Estimate
    verdict: str
    differs: Estimate | None = None

    def _heading(self) -> str:
        if self.differs is None or self.differs.mean:
            return super()._heading()
        return f"{super()._heading()} The two policies made the same moves on every deal."

    def _headline(self) -> str:
        how = ", sequential test" * (self.method == "sequential")
        return f"{self.deals:,} deals from each of {self.players} seats{how}, {self.rules}"

    def _panels(self) -> list[Panel]:
        first, second = self.policies
        return [
            Intervals(
                f"{first} against {second}", [first], {"": [self.score]}, "score", even=1 / self.players
            )
        ]

    def _grids(self) -> dict[str, Grid]:
        first, second = self.policies
        title = f"{first} against {second}; an even score is {1 / self.players:.1%}"
        columns = {"policy": "", "its_score": "%", "its_Elo_lead": "", "verdict": ""}
        row: tuple[object, ...] = (first, self.score, self.elo, self.verdict)
        if self.differs is not None:
            columns, row = columns | {"deals_that_differ": "%"}, (*row, self.differs)
        return {"match": Grid(title, columns, [row])}


def _elo(score: float, players: int) -> float:
    if score in (0, 1):
        return math.copysign(math.inf, score - 0.5)
    return ELO_PER_LOG_ODDS * math.log((players - 1) * score / (1 - score))


def _differs(totals: Totals) -> Estimate | None:
    if "differing" not in totals.counts:
        return None
    differing = int(totals.counts["differing"][0])
    return share_of([(1, differing), (0, totals.done - differing)])


def summarise(settings: Settings, totals: Totals) -> Comparison:
    """Turn a run's counts into a score, with an interval that allows for a sequential test."""
    players = settings["players"]
    if settings["sequential"]:
        score = anytime_interval(totals.counts["spread"][: players * TWELFTHS_OF_A_WIN + 1])
    else:
        score = Moments.of(totals.counts, games_a_column=players).share(0)
    return Comparison(
        **provenance(settings, totals),
        deals=totals.done,
        games=totals.done * players,
        method=matches.method_of(settings),
        score=score,
        elo=Estimate(*(_elo(value, players) for value in (score.mean, score.low, score.high))),
        verdict=matches.verdict_on(score, 1 / players),
        differs=_differs(totals),
    )


def _is_settled(settings: Settings, totals: Totals) -> bool:
    match = summarise(settings, totals)
    return matches.is_settled(settings, match.score, match.verdict)


def in_every_seat(one: Policy, others: Policy, players: int, rules: Rules, stream: int = 0) -> list[Sitting]:
    """Sitting k has `one` in seat k. All draw the same random numbers, so like play gives like games."""
    return [
        Sitting(tuple(one if seat == own else others for seat in range(players)), rules, stream)
        for own in range(players)
    ]


def match_job(one: Policy, others: Policy, players: int, rules: Rules, seed: int) -> Deals:
    """The games of `compare`."""
    shares = functools.partial(Shares, [[(seat, seat) for seat in range(players)]])
    sittings = tuple(in_every_seat(one, others, players, rules))
    return Deals(sittings, seed, 0, (shares, functools.partial(Differences, players)))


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
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    checkpoint: PathLike | None = None,
) -> Comparison:
    """Find out whether one policy is better than another.

    One of the first policy sits among the second, in every seat of each deal, so that much of the luck of
    the cards cancels.

    Parameters
    ----------
    first, second : str, Policy or callable
        In any form that `policy` takes.
    players : int
        From 2 to 4.
    deals : int, optional
        How many to play; by default 10,000. With `precision` or `sequential` it is the most that may be
        played: by default no practical limit with `precision`, and a million with `sequential` alone.
    precision : float, optional
        Stop once both ends of the score's interval are within this much of it.
    sequential : bool
        Stop once one policy is known to be better.
    seed : int or numpy.random.Generator, optional
        Fixes the result. By default the checkpoint's seed is taken, or one is picked; the result has it.
    rules : Rules, optional
        By default ``Rules()``.
    threads : int, optional
        By default every core. Python policies always run on one thread. With an executor, this is the
        number of its workers to keep busy.
    executor : concurrent.futures.Executor, optional
        Plays the games in place of local threads: a process pool, say, or Dask's executor.
    progress : callable, optional
        Called now and then with ``(done, total)``.
    checkpoint : str or path, optional
        A file that is kept up to date during the run. If it exists, the run goes on from it.

    Returns
    -------
    Comparison
        The first policy's score, and a verdict.

    Raises
    ------
    ValueError
        If an argument is bad, or the checkpoint is from other settings or another version.
    KeyboardInterrupt
        On Ctrl-C. Its ``partial`` attribute is the result so far, or None if there is none yet.

    Examples
    --------
    >>> import beastbar as bb
    >>> bb.compare("greedy", "random", sequential=True, seed=7).verdict
    'better'
    """
    options = RunOptions(threads=threads, executor=executor, progress=progress, checkpoint=checkpoint)
    pair, players, rules = (policy(first), policy(second)), as_players(players), as_rules(rules)
    rule, seed = matches.stopping_rule(deals, precision, sequential, _DEALS, 0.5), seed_for(seed, options)
    job = match_job(*pair, players, rules, seed)
    settings = describe("compare", job, pair, **rule)
    return run(
        Plan(settings, job, rule["deals"], summarise, _is_settled if precision or sequential else None),
        options,
    )
