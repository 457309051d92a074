"""Both games as PettingZoo AEC environments. Agent `player_k` has seat k."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beastbar import arena
from beastbar.bar.game.state import Game, View, final_shares
from beastbar.common import checks
from beastbar.common.errors import quote
from beastbar.common.extras import needs
from beastbar.envs import _numbering, _rendering
from beastbar.model.bar.rules import Rules, as_rules

with needs("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv

__all__ = ["beast_arena", "beasty_bar"]

_RENDER_MODES = ["ansi", "human"]


class _Env(AECEnv, ABC):  # type: ignore[misc]  # PettingZoo has no types
    """An illegal action raises IllegalMoveError and changes nothing."""

    def __init__(self, name: str, actions: int, highest: int, render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {"name": name, "render_modes": _RENDER_MODES, "is_parallelizable": False}
        self.render_mode = _rendering.check_render_mode(render_mode, _RENDER_MODES)
        self._actions = actions
        self._rng = np.random.default_rng()
        self._game: Any = self._deal(0)
        self.possible_agents = [f"player_{seat}" for seat in range(self._game.players)]
        self.agent_selection = self.possible_agents[self._game.to_move]
        example = self._row(0)
        self._action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self._observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, highest, example.shape, example.dtype.type),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    @abstractmethod
    def _deal(self, seed: int) -> Any: ...

    @abstractmethod
    def _row(self, seat: int) -> NDArray[Any]: ...

    @abstractmethod
    def _legal(self, seat: int) -> list[int]: ...

    @abstractmethod
    def _move(self, action: Any) -> Any: ...

    @abstractmethod
    def _returns(self) -> Sequence[float]: ...

    @abstractmethod
    def _text(self) -> str: ...

    def observation_space(self, agent: str) -> spaces.Dict:
        return self._observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self._action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = checks.generator(seed)
        self._game = self._deal(checks.seed(self._rng if seed is None else seed))
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._game.to_move]

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise ValueError(f"the agents are {', '.join(self.possible_agents)}, not {quote(agent)}")
        return self.possible_agents.index(agent)

    def view(self, agent: str | None = None) -> View | arena.View:
        """Return what an agent knows now, by default the selected one. Raises ValueError if it is unknown."""
        view: View | arena.View = self._game.view(
            self._seat(self.agent_selection if agent is None else agent)
        )
        return view

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat, mask = self._seat(agent), np.zeros(self._actions, np.int8)
        mask[self._legal(seat)] = 1
        return {"observation": self._row(seat), "action_mask": mask}

    def step(self, action: int | arena.Move | None) -> None:
        if self._game.is_over:
            self._was_dead_step(action)
            return
        self._game.play(self._move(action))
        if self._game.is_over:
            self.rewards = dict(zip(self.agents, self._returns(), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self.agent_selection = self.agents[self._game.to_move]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Show what the seat to move sees."""
        return _rendering.rendered(self._text(), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""


class _BeastyBar(_Env):
    def __init__(self, players: int, rules: Rules | None, first: int, render_mode: str | None) -> None:
        self._players, self._rules, self._first = players, rules, first
        actions = len(as_rules(rules).moves)
        super().__init__("beasty_bar_v0", actions, _numbering.highest_code(rules), render_mode)

    def _deal(self, seed: int) -> Game:
        return Game(self._players, seed=seed, first=self._first, rules=self._rules)

    def _row(self, seat: int) -> NDArray[Any]:
        row: NDArray[Any] = self._game.view(seat).observation()
        return row

    def _legal(self, seat: int) -> list[int]:
        return [move.index for move in self._game.view(seat).legal_moves()]

    def _move(self, action: Any) -> Any:
        return _numbering.bar_move(action, self._game.rules)

    def _returns(self) -> Sequence[float]:
        return final_shares(self._game)

    def _text(self) -> str:
        return _rendering.bar_text(self._game.view(self._game.to_move))


class _BeastArena(_Env):
    def __init__(
        self, players: int, chart: arena.Chart | None, rules: arena.Rules, render_mode: str | None
    ) -> None:
        self._players, self._chart, self._rules = arena.Table(players, chart=chart).players, chart, rules
        actions = _numbering.arena_actions(rules)
        highest = max(self._players * rules.purse, actions, rules.ante, 256) + 1
        super().__init__("beast_arena_v0", actions, highest, render_mode)

    def _deal(self, seed: int) -> arena.Table:
        return arena.Table(
            self._players, chart=self._chart, rules=self._rules, seed=seed, dealer=self._players - 1
        )

    def _row(self, seat: int) -> NDArray[Any]:
        return _numbering.arena_observation(self._game.view(seat))

    def _legal(self, seat: int) -> list[int]:
        return list(map(_numbering.arena_action, self._game.view(seat).legal_moves()))

    def _move(self, action: Any) -> Any:
        return _numbering.arena_move(_numbering.as_index(_numbering.as_arena_action(action), self._actions))

    def _returns(self) -> Sequence[float]:
        return _numbering.chips_won(self._game)

    def _text(self) -> str:
        return _rendering.arena_text(self._game.view(self._game.to_move))


def beasty_bar(
    players: int = 2, *, rules: Rules | None = None, first: int = 0, render_mode: str | None = None
) -> AECEnv:
    """Make a PettingZoo environment of Beasty Bar.

    An action is a move's `beastbar.Move.index`. The rewards are shares of the win, at the end.

    Parameters
    ----------
    players : int, default 2
        From 2 to 4.
    rules : Rules, optional
        By default ``Rules()``.
    first : int, default 0
        The seat that starts.
    render_mode : {"ansi", "human"}, optional
        Whether ``render`` returns the position as text, or prints it.

    Returns
    -------
    pettingzoo.AECEnv
        Agent ``player_k`` has seat k, and observes a dict of ``"observation"`` and ``"action_mask"``.
        An illegal action raises IllegalMoveError and changes nothing. ``view(agent)`` returns an agent's
        `beastbar.View`, by default the selected agent's.

    Raises
    ------
    ValueError
        If an argument is out of range.

    Examples
    --------
    >>> from beastbar.envs.pettingzoo import beasty_bar
    >>> env = beasty_bar(players=3)
    >>> env.reset(seed=7)
    >>> env.step(env.observe("player_0")["action_mask"].argmax())
    >>> env.agent_selection
    'player_1'
    """
    return _BeastyBar(players, rules, first, render_mode)


def beast_arena(
    players: int = 2,
    *,
    chart: arena.Chart | None = None,
    rules: arena.Rules | None = None,
    render_mode: str | None = None,
) -> AECEnv:
    """Make a PettingZoo environment of one hand of Beast Arena, in which seat 0 acts first.

    Actions 0 to 4 are keep, swap, stack, stick and fight, and 3 + N is raise:N. ``step`` also takes a
    `beastbar.arena.Move`. The rewards are the chips won or lost, at the end.

    Parameters
    ----------
    players : int, default 2
        From 2 to 8. The chart needs two animals for each.
    chart : arena.Chart, optional
        The deck. By default the sample.
    rules : arena.Rules, optional
        Without a `max_stake`, it is 4, or the ante if that is higher. There is no discussion.
    render_mode : {"ansi", "human"}, optional
        As in `beasty_bar`.

    Returns
    -------
    pettingzoo.AECEnv
        Like that of `beasty_bar`, but ``view(agent)`` returns a `beastbar.arena.View`.

    Raises
    ------
    ValueError
        If the chart has too few animals for the players, or an argument is out of range.

    Examples
    --------
    >>> from beastbar.envs.pettingzoo import beast_arena
    >>> env = beast_arena()
    >>> env.reset(seed=7)
    >>> for action in (0, 0, 2):  # keep, keep, stack
    ...     env.step(action)
    >>> env.rewards
    {'player_0': -1.0, 'player_1': 1.0}
    """
    return _BeastArena(players, chart, _numbering.one_hand(rules), render_mode)
