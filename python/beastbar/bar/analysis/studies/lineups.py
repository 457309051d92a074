"""Plays a study with its own lineup and with other players, as one run."""

import functools
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any, TypeAlias, TypeVar

from beastbar.bar.analysis.studies.comparison import ComparedStudy
from beastbar.bar.policies.base import Policy, PolicyLike
from beastbar.bar.policies.policy import policy
from beastbar.bar.simulation.deals import lineup_for
from beastbar.common import checks
from beastbar.runs.checkpoints import Settings, Totals, work_out
from beastbar.runs.chunks import Counts
from beastbar.runs.policies import described
from beastbar.runs.runner import Job, Plan
from beastcore.support.halt import Halt

S = TypeVar("S", bound=ComparedStudy)
Lineup: TypeAlias = tuple[Policy, ...]
OtherPolicies: TypeAlias = PolicyLike | Iterable[PolicyLike] | None


class _Unnamed(str):
    """Its one instance reads as a policy's name, but can be told from that name when a user gives it."""


DEFAULT_POLICY: str = _Unnamed("strong")
_DEFAULT_OTHERS = ("greedy", "learned")
_MOST_OTHERS = 12


def _prefix(number: int) -> str:
    """The prefix of a lineup's counts. The study's own is number 0, and has none, as in older checkpoints."""
    return f"also {number}: " if number else ""


@dataclass(frozen=True)
class _Together:
    """Plays each range of deals with every lineup."""

    jobs: tuple[Job, ...]

    @property
    def uses_python(self) -> bool:
        return any(job.uses_python for job in self.jobs)

    @property
    def grain(self) -> int:
        return math.lcm(*(job.grain for job in self.jobs))

    def play(self, start: int, stop: int, halt: Halt) -> Counts:
        return {
            _prefix(number) + name: array
            for number, job in enumerate(self.jobs)
            for name, array in job.play(start, stop, halt).items()
        }


def _others(also: OtherPolicies, lineup: Lineup) -> list[Policy]:
    """A player is kept once, and not if it fills the study's own seats, since it would agree with itself."""
    is_one = isinstance(also, str | PurePath) or callable(also)
    given: list[Any] = [also] if is_one else checks.items("also", also, 0, _MOST_OTHERS)
    if any(isinstance(each, str) and each.strip().lower() == "none" for each in given):
        if len(given) > 1:
            raise ValueError("also is either none or some players, not both")
        return []
    others: list[Policy] = []
    for each in map(policy, given):
        if each not in others and lineup != (each,) * len(lineup):
            others.append(each)
    return others


def plan_for_all(
    plan_for: Callable[[Lineup], Plan[S]],
    policies: PolicyLike | Iterable[PolicyLike],
    players: int | None,
    also: OtherPolicies,
) -> Plan[S]:
    """Join the plan of a study's own lineup with that of each other player in all seats."""
    lineup = lineup_for(policies, players)
    if also is None:
        also = _DEFAULT_OTHERS if policies is DEFAULT_POLICY else ()
    own, others = plan_for(lineup), _others(also, lineup)
    plans = [plan_for((each,) * len(lineup)) for each in others]
    everyone = described([*lineup, *others])

    def other_settings() -> list[Settings] | None:
        for plan in plans:
            work_out(plan.settings, for_checkpoint=False)  # the run's own policy_code covers them
        return [plan.settings for plan in plans] or None

    # The names come first, because a checkpoint that does not fit is refused for the first difference.
    names = {"policies": own.settings["policies"], "also": everyone["policies"][len(lineup) :] or None}
    settings = names | own.settings | {"policy_code": everyone["policy_code"], "others": other_settings}
    job = _Together(tuple(plan.job for plan in (own, *plans))) if others else own.job
    return replace(own, settings=settings, job=job)


def with_others(summarise: Callable[[Settings, Totals], S]) -> Callable[[Settings, Totals], S]:
    """Make the summary of one lineup fill in `others` too."""

    @functools.wraps(summarise)
    def summarise_all(settings: Settings, totals: Totals) -> S:
        others = {}
        for index, name in enumerate(settings.get("also") or ()):
            counts = {
                key.removeprefix(_prefix(index + 1)): array
                for key, array in totals.counts.items()
                if key.startswith(_prefix(index + 1))
            }
            others[name] = summarise(settings["others"][index], replace(totals, counts=counts))
        return replace(summarise(settings, totals), others=others)

    return summarise_all
