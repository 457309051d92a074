"""What all policies have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from beastbar.bar.game.outsets import Outset
from beastbar.bar.game.views import View
from beastbar.bar.networks.network import Network
from beastbar.common.checks import Seed
from beastbar.model.bar.moves import Move, MoveLike
from beastbar.model.bar.rules import Rules
from beastcore.bar.arguments import Setup
from beastcore.bar.players.player import Player

PolicyFunction: TypeAlias = Callable[[View, np.random.Generator], MoveLike]
PolicyLike: TypeAlias = str | PolicyFunction


@dataclass(frozen=True)
class Seating:
    """The games for which a policy takes a seat."""

    rules: Rules
    players: int
    seed: int
    outset: Outset | None = None


class Policy(ABC):
    """A way to play. Get one from `beastbar.policy`; ``str()`` gives its name."""

    _uses_python = False
    _uses_batches = False  # its choices may depend on which games are played together

    @abstractmethod
    def choose(self, view: View, *, seed: Seed = None) -> Move:
        """Choose a move.

        Parameters
        ----------
        view : View
            Of the seat to move.
        seed : int or numpy.random.Generator, optional
            The same integer gives the same move.

        Raises
        ------
        ValueError
            If it is not this seat's turn, or the game is over.
        """

    def __call__(self, view: View, rng: np.random.Generator) -> Move:
        """Choose a move, so that a Policy goes wherever a callable ``(view, rng)`` does."""
        return self.choose(view, seed=rng)

    @abstractmethod
    def _seated(self, seating: Seating) -> Player:
        """The player for a run of games."""

    def _fingerprint(self) -> str:
        """Tells policies of one name apart, so that a checkpoint is not resumed with another."""
        return str(self)

    def _text(self) -> str | None:
        """What a result records of a strategy."""
        return None

    def _networks(self, setup: Setup) -> list[Network]:
        """Those that it is known to play these games with. Any that is missing is trained now."""
        return []

    def _notes(self, setup: Setup) -> list[str]:
        """What a result should warn of, when the policy plays under these rules."""
        return []

    def __repr__(self) -> str:
        return f"policy({str(self)!r})"


# What runs need of a policy. These are functions, so that they are no part of the public class.


def player_for(chosen: Policy, seating: Seating) -> Player:
    """The core's player that makes this policy's moves in a run."""
    return chosen._seated(seating)


def fingerprint(chosen: Policy) -> str:
    """What a checkpoint stores to tell this policy from another of the same name."""
    return chosen._fingerprint()


def uses_python(chosen: Policy) -> bool:
    """Whether choosing calls Python, so that threads would not help."""
    return chosen._uses_python


def uses_batches(chosen: Policy) -> bool:
    """Whether its choices may depend on which games are played together."""
    return chosen._uses_batches


def text_of(chosen: Policy) -> str | None:
    """A strategy's text, and None for any other policy."""
    return chosen._text()


def networks_of(chosen: Policy, setup: Setup) -> list[Network]:
    """Those that it is known to play these games with."""
    return chosen._networks(setup)


def notes_on(chosen: Policy, setup: Setup) -> list[str]:
    """Warnings for a result in which this policy plays under these rules."""
    return chosen._notes(setup)
