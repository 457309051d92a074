"""What a policy is in any game, and how one is made from a text, a file or a function."""

from __future__ import annotations

import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any, Generic, TypeVar, cast

import numpy as np

from beastbar.common import checks, specs
from beastbar.common.checks import Seed
from beastbar.common.errors import of_other_game, quote
from beastbar.formulas.strategies import WrittenStrategy, from_spec
from beastbar.runs import samples
from beastbar.runs.checkpoints import Settings

MAX_ENTRANTS = 20  # in a tournament
V = TypeVar("V")  # a game's view
M = TypeVar("M")  # a game's move


class AnyPolicy(ABC, Generic[V, M]):
    """What the policies of both games have in common."""

    @abstractmethod
    def choose(self, view: V, *, seed: Seed = None) -> M:
        """Choose a move.

        Parameters
        ----------
        view : View
            The view of the seat to move.
        seed : int or numpy.random.Generator, optional
            The same integer gives the same move.

        Raises
        ------
        ValueError
            If the view's seat has no move now.
        IllegalMoveError
            If the policy is a callable that returned an illegal move.
        """

    def __call__(self, view: V, rng: np.random.Generator) -> M:
        """Choose a move, so that a Policy goes wherever a callable ``(view, rng)`` does."""
        return self.choose(view, seed=rng)

    def _name(self) -> str:
        return str(self)

    def _fingerprint(self) -> str:
        """Tells policies of one name apart, so that a checkpoint is not resumed with another."""
        return str(self)

    def __repr__(self) -> str:
        return f"policy({str(self)!r})"


@dataclass(frozen=True, repr=False)
class OfFunction:
    """What a policy is that calls a user's function."""

    function: Callable[..., Any]

    def _fingerprint(self) -> str:
        return samples.source_digest(self.function)

    def __str__(self) -> str:
        return specs.name_of(self.function)


P = TypeVar("P", bound=AnyPolicy[Any, Any])


@dataclass(frozen=True)
class Loader(Generic[P]):
    """A game fills in its kinds of policy."""

    base: type
    strategy: type[WrittenStrategy[Any, Any]]
    built_in: Callable[[str], P]
    of_function: Callable[[Any], P]
    example: str

    def load(self, spec: object) -> P:
        if isinstance(spec, self.base):
            return cast(P, spec)
        if isinstance(spec, str):
            return cast(P | None, from_spec(self.strategy, spec)) or self.built_in(spec)
        if isinstance(spec, PurePath):
            return cast(P, self.strategy.load(spec))
        # The other game's policies can be called too, but would fail only at their first move.
        if game := of_other_game(getattr(spec, "__self__", spec), self.base):
            raise ValueError(
                f"this is a policy of {game}, which cannot play the other game; "
                "beastbar.policy makes those of Beasty Bar, and beastbar.arena.policy those of Beast Arena"
            )
        if specs.can_be_called(spec, 2):
            return self.of_function(spec)
        raise ValueError(
            f"a policy is a name such as {self.example!r} or a callable (view, rng), not {quote(spec)}"
        )

    def entrants(self, policies: Iterable[Any] | Mapping[str, Any]) -> dict[str, P]:
        is_named = isinstance(policies, Mapping)
        listed = checks.items(
            "the policies", policies.items() if isinstance(policies, Mapping) else policies, 2, MAX_ENTRANTS
        )
        entrants: dict[str, P] = {}
        for entry in listed:
            label, spec = (
                entry if is_named else (entry if isinstance(entry, str) else self.load(entry), entry)
            )
            candidates = itertools.chain([str(label)], (f"{label} #{n}" for n in itertools.count(2)))
            entrants[next(name for name in candidates if name not in entrants)] = self.load(spec)
        return entrants


def name_of(policy: AnyPolicy[Any, Any]) -> str:
    """The name in results and on screen. The ``str()`` of a solution would be its whole table."""
    return policy._name()


def _distinct_names(policies: Sequence[AnyPolicy[Any, Any]]) -> list[str]:
    """Policies that differ but have one name, as two lambdas do, are numbered."""
    namesakes: dict[str, list[object]] = {}
    names = []
    for policy in policies:
        name = name_of(policy)
        if policy not in namesakes.setdefault(name, []):
            namesakes[name].append(policy)
        earlier = namesakes[name].index(policy)
        names.append(f"{name} #{earlier + 1}" if earlier else name)
    return names


def described(policies: Sequence[AnyPolicy[Any, Any]]) -> Settings:
    """The policies' part of a run's settings."""
    return {
        "policies": _distinct_names(policies),
        "strategies": [each.text if isinstance(each, WrittenStrategy) else None for each in policies],
        "policy_code": lambda: [each._fingerprint() for each in policies],
    }
