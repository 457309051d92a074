"""What all policies have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from beastbar.arena.game.views import View, has_move
from beastbar.charts.chart import Chart
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.model.arena.moves import Move
from beastbar.model.arena.rules import Rules
from beastcore.arena.players import Player

PolicyFunction: TypeAlias = Callable[[View, np.random.Generator], Move | str]
PolicyLike: TypeAlias = str | PolicyFunction


class Policy(ABC):
    """A way to play. Get one from `arena.policy`; `str()` gives its name."""

    def choose(self, view: View, *, seed: Seed = None) -> Move:
        """Choose a move.

        Parameters
        ----------
        view : View
            The view of the seat to move.
        seed : int or numpy.random.Generator, optional
            The same seed gives the same move.

        Returns
        -------
        Move
            A legal move.

        Raises
        ------
        ValueError
            If the view's seat has no move now.
        IllegalMoveError
            If the policy is a callable that returned an illegal move.
        """
        check_has_move(view)
        return self._choose(view, seed)

    @abstractmethod
    def _choose(self, view: View, seed: Seed) -> Move: ...

    def __call__(self, view: View, rng: np.random.Generator) -> Move:
        """The same as `choose`, in the form of a policy function."""
        return self.choose(view, seed=rng)

    def _name(self) -> str:
        return str(self)

    def _fingerprint(self) -> str:
        return str(self)

    def _seated(self, chart: Chart, rules: Rules, players: int) -> Player | None:
        """The core's player for some games, or None if the policy has to be played in Python."""
        return None

    def _text(self) -> str | None:
        return None


# What runs and screens need of a policy. These are functions, so that they are no part of the public class.


def name_of(chosen: Policy) -> str:
    """The name in results and on screen. A solution's `str()` would be its whole table."""
    return chosen._name()


def fingerprint(chosen: Policy) -> str:
    """What a checkpoint stores to tell this policy from another of the same name."""
    return chosen._fingerprint()


def player_for(chosen: Policy, chart: Chart, rules: Rules, players: int) -> Player | None:
    """The core's player that makes this policy's moves, or None if they need Python."""
    return chosen._seated(chart, rules, players)


def text_of(chosen: Policy) -> str | None:
    """A strategy's text, and None for any other policy."""
    return chosen._text()


def check_has_move(view: View) -> None:
    """Raise ValueError unless the view's seat is to move."""
    if not has_move(checks.instance("view", view, View)):
        raise ValueError(f"seat {view.seat} has no move to choose now")
