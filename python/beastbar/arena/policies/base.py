"""What all policies have in common."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import TypeAlias

import numpy as np

from beastbar.arena.game import encoding
from beastbar.arena.game.views import View, check_has_move, hand_so_far
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.model.arena.fights.chart import Chart
from beastbar.model.arena.moves import Move
from beastbar.model.arena.rules import Rules
from beastbar.runs.policies import AnyPolicy
from beastcore.arena.compiled import Player

PolicyFunction: TypeAlias = Callable[[View, np.random.Generator], Move | str]
PolicyLike: TypeAlias = str | PolicyFunction


class Policy(AnyPolicy[View, Move]):
    """A way to play. Get one from `arena.policy`; `str()` gives its name."""

    def choose(self, view: View, *, seed: Seed = None) -> Move:
        """Choose a legal move, the same for the same seed. Raises ValueError if the seat has no move now."""
        check_has_move(view)
        return self._choose(view, seed)

    @abstractmethod
    def _choose(self, view: View, seed: Seed) -> Move: ...

    def _seated(self, chart: Chart, rules: Rules, players: int) -> Player | None:
        """The core's player for some games, or None if the policy has to be played in Python."""
        return None


def player_for(chosen: Policy, chart: Chart, rules: Rules, players: int) -> Player | None:
    """The core's player that makes this policy's moves, or None if they need Python."""
    return chosen._seated(chart, rules, players)


def players_for(policies: Iterable[Policy], chart: Chart, rules: Rules, players: int) -> tuple[Player, ...]:
    """The core's player for each policy, or none at all if any policy needs Python."""
    found = [player_for(each, chart, rules, players) for each in policies]
    return tuple(filter(None, found)) if all(found) else ()


def move_by(player: Player, view: View, seed: Seed) -> Move:
    """The move that a player of the core makes in a view."""
    return encoding.move_of(*player.move(hand_so_far(view), checks.seed(seed)))
