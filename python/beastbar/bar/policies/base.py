"""What all policies have in common."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from beastbar.bar.game.outsets import Outset
from beastbar.bar.game.state import View
from beastbar.bar.networks.network import Network
from beastbar.model.bar.moves import Move, MoveLike
from beastbar.model.bar.rules import Rules
from beastbar.runs.policies import AnyPolicy
from beastcore.bar.arguments import Setup
from beastcore.bar.players.compiled import Player

PolicyFunction: TypeAlias = Callable[[View, np.random.Generator], MoveLike]
PolicyLike: TypeAlias = str | PolicyFunction


class Handicap(NamedTuple):
    """What a policy does without under one set of rules, because it cannot have it under another."""

    small_network: bool = False  # even if it would take a large one
    ending: int | None = None  # the most cards from which it solves, in place of its own number


NO_HANDICAP = Handicap()


@dataclass(frozen=True)
class Conditions:
    """The games for which a policy takes a seat."""

    rules: Rules
    players: int
    seed: int
    outset: Outset | None = None
    compared: tuple[Setup, ...] = ()  # rules, its own among them, under which it is to play equally well
    networks: tuple[Network, ...] = ()  # these come from `networks_of`, so that no worker trains them


class Policy(AnyPolicy[View, Move]):
    """A way to play. Get one from `beastbar.policy`; ``str()`` gives its name."""

    _uses_python = False
    _uses_batches = False  # its choices may depend on which games are played together

    @abstractmethod
    def _seated(self, conditions: Conditions) -> Player:
        """The player for a run of games."""

    def _networks(self, setup: Setup, compared: Sequence[Setup]) -> list[Network]:
        """The networks that the policy is known to play these games with. A missing one is trained now."""
        return []

    def _handicap(self, compared: Sequence[Setup]) -> Handicap:
        """What holds it to the same skill under each of these rules."""
        return NO_HANDICAP

    def _notes(self, setup: Setup) -> list[str]:
        """What a result should warn of, when the policy plays under these rules."""
        return []


# What runs need of a policy. These are functions, so that they are no part of the public class.


def player_for(chosen: Policy, conditions: Conditions) -> Player:
    """The core's player that makes this policy's moves in a run."""
    return chosen._seated(conditions)


def uses_python(chosen: Policy) -> bool:
    """Whether choosing calls Python, so that threads would not help."""
    return chosen._uses_python


def uses_batches(chosen: Policy) -> bool:
    """Whether its choices may depend on which games are played together."""
    return chosen._uses_batches


def networks_of(chosen: Policy, setup: Setup, compared: Sequence[Setup]) -> list[Network]:
    """The networks that a policy is known to play these games with."""
    return chosen._networks(setup, compared)


def handicap_of(chosen: Policy, compared: Sequence[Setup]) -> Handicap:
    """What `Conditions.compared` takes from it."""
    return chosen._handicap(compared)


def notes_on(chosen: Policy, setup: Setup) -> list[str]:
    """Warnings for a result in which this policy plays under these rules."""
    return chosen._notes(setup)
