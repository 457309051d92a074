"""Is A better than B? The match of both games, over what each of them fills in."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from beastbar.common import checks
from beastbar.display.panels import Intervals
from beastbar.display.text import counted
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.chunks import Counts
from beastbar.runs.options import RunOptions
from beastbar.runs.policies import Loader, P
from beastbar.runs.results import Result
from beastbar.runs.runner import Job, Plan, run, seed_for
from beastbar.stats.estimates import Estimate

_SEQUENTIAL_DEALS = 1_000_000


@dataclass(frozen=True, kw_only=True, repr=False)
class Contested(Result):
    """A result in which one policy sat among another, in every seat of each deal."""

    deals: int

    @abstractmethod
    def _intervals(self, title: str, label: str, score: Estimate) -> Intervals:
        """The picture of a score, in the game's own measure."""

    def _deals_played(self) -> str:
        return f"{counted(self.deals, 'deal')} from each of {self.players} seats"


@dataclass(frozen=True, kw_only=True, repr=False)
class Match(Contested):
    """What the results of both games' `compare` share."""

    method: str
    verdict: str

    @abstractmethod
    def _score(self) -> Estimate: ...

    def _headline(self) -> str:
        how = ", sequential test" if self.method == "sequential" else ""
        return f"{self._deals_played()}{how}, {self._conditions()}"

    def _panels(self) -> list[Any]:
        return [self._intervals(" against ".join(self.policies), self.policies[0], self._score())]


C = TypeVar("C", bound=Match)


class Contest(ABC, Generic[P, C]):
    """One game's players and rules, for `compare` and `tune`. A checkpoint is read by the class alone."""

    PREFIX: ClassVar[str]  # the kinds of this game's runs begin with it
    USUAL_DEALS: ClassVar[int]
    WIDEST_PRECISION: ClassVar[float]
    loader: Loader[P]

    @abstractmethod
    def job(self, candidates: Sequence[P], opponent: P, seed: int, stopping: Settings | None = None) -> Job:
        """Each candidate meets the opponent on the same deals. A match also gives its rule for stopping."""

    @abstractmethod
    def describe(self, kind: str, pair: tuple[P, P], seed: int) -> Settings:
        """The settings that decide a result, apart from how many deals are played."""

    @staticmethod
    @abstractmethod
    def origin(settings: Settings, totals: Totals) -> dict[str, Any]:
        """The members that all of the game's results have."""

    @staticmethod
    @abstractmethod
    def sums(counts: Counts) -> list[float]:
        """What each candidate won."""

    @staticmethod
    @abstractmethod
    def score(settings: Settings, counts: Counts, deals: int) -> Estimate:
        """The first candidate's score. With no deals it is NaN."""

    @staticmethod
    @abstractmethod
    def even(settings: Settings) -> float:
        """The score of a policy that is as good as its opponent."""

    @classmethod
    @abstractmethod
    def comparison(cls, settings: Settings, totals: Totals, score: Estimate, **shared: Any) -> C:
        """The game's own result, from the members of a Match."""

    @staticmethod
    def can_be_precise(match: C, precision: float) -> bool:
        """Whether enough deals have been played for a narrow interval to be believed."""
        return True


def summarise(contest: type[Contest[Any, C]], settings: Settings, totals: Totals) -> C:
    score, even = contest.score(settings, totals.counts, totals.done), contest.even(settings)
    return contest.comparison(
        settings,
        totals,
        score,
        **contest.origin(settings, totals),
        deals=totals.done,
        method="sequential" if settings["sequential"] else "precision" if settings["precision"] else "fixed",
        verdict="better" if score.low > even else "worse" if score.high < even else "undecided",
    )


def _is_settled(contest: type[Contest[Any, C]], settings: Settings, totals: Totals) -> bool:
    match, precision = summarise(contest, settings, totals), settings["precision"]
    if settings["sequential"] and match.verdict != "undecided":
        return True
    score = match._score()
    margin = max(score.high - score.mean, score.mean - score.low)
    return bool(precision and margin <= precision and contest.can_be_precise(match, precision))


def compare(
    contest: Contest[Any, C],
    specs: tuple[object, object],
    deals: int | None,
    precision: float | None,
    sequential: bool,
    options: RunOptions,
) -> C:
    first, second = map(contest.loader.load, specs)
    if precision is not None:
        precision = checks.real_number("precision", precision, 1e-5, contest.WIDEST_PRECISION)
    if deals is None:
        deals = checks.MAX_COUNT if precision else _SEQUENTIAL_DEALS if sequential else contest.USUAL_DEALS
    deals, seed, kind = checks.count("deals", deals), seed_for(options), type(contest)
    stopping = {
        "deals": deals,
        "precision": precision,
        "sequential": checks.instance("sequential", sequential, bool),
    }
    plan = Plan(
        contest.describe(f"{contest.PREFIX}compare", (first, second), seed) | stopping,
        contest.job([first], second, seed, stopping),
        deals,
        functools.partial(summarise, kind),
        functools.partial(_is_settled, kind) if precision or sequential else None,
    )
    return run(plan, options)
