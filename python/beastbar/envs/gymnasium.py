"""Seat 0 of Beasty Bar against a policy. Importing this registers "beastbar/BeastyBar-v0".

Gymnasium's own checks ignore masks, so by default an illegal action is no error: nothing changes, and
`info["illegal_action"]` says so. With `strict=True` it raises IllegalMoveError. After 100 illegal actions in
a row, the episode is truncated.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from beastbar.bar.game.state import Game, View, final_shares
from beastbar.bar.policies.base import PolicyLike
from beastbar.bar.policies.policy import policy
from beastbar.bar.simulation.batch_policies import legal_mask_of
from beastbar.bar.simulation.batches import as_actions, refusal
from beastbar.bar.simulation.deals import as_first
from beastbar.common import checks
from beastbar.common.extras import needs
from beastbar.envs import _numbering, _pictures, _rendering
from beastbar.envs._solo_games import SoloGames
from beastbar.model.bar.rules import Rules, as_rules

with needs("gymnasium"):
    import gymnasium
    from gymnasium import spaces
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space

__all__ = ["BeastyBarEnv", "BeastyBarVectorEnv"]

Array = NDArray[Any]
Info = dict[str, Any]

_RENDER_MODES = ["ansi", "human", "rgb_array"]
# An illegal action changes nothing, so an agent without chance would repeat it for ever.
_MAX_ILLEGAL_IN_A_ROW = 100


def _observation_space(game: Game) -> spaces.Box:
    return spaces.Box(0, _numbering.highest_code(game.rules), game.view(0).observation().shape, np.uint8)


def _shown(view: View, mode: str | None) -> Array | str | None:
    if mode == "rgb_array":
        return _pictures.bar_picture(view)
    return _rendering.rendered(_rendering.bar_text(view), mode)


def _reset_mask(options: Info | None, size: int) -> Array:
    if options is None or "reset_mask" not in options:
        return np.ones(size, bool)
    mask = np.asarray(options["reset_mask"])
    if mask.shape != (size,) or mask.dtype != np.bool_:
        raise ValueError(f"reset_mask must be {size} booleans, not {mask.dtype} of shape {mask.shape}")
    return mask


def _seeds(seed: Any, size: int) -> list[int | None]:
    """A seed for each game. A single one counts up, as in Gymnasium's own vector environments."""
    if seed is None:
        return [None] * size
    if not isinstance(seed, Iterable):
        seed = range(checks.seed(seed), checks.seed(seed) + size)
    listed = checks.items("the seeds, one for each game,", seed, size, size)
    return [None if each is None else checks.seed(each) for each in listed]


class BeastyBarEnv(gymnasium.Env[Array, Any]):
    """Seat 0 of Beasty Bar against a policy, as a Gymnasium environment.

    An action is a move's `beastbar.Move.index`, and an observation is `beastbar.View.observation`. The
    reward is the seat's share of the win, at the end.

    Parameters
    ----------
    opponent : str, Policy or callable, default "random"
        Plays every other seat.
    players : int, default 2
        From 2 to 4.
    rules : Rules, optional
        By default ``Rules()``.
    first : int, optional
        The seat that starts. By default it changes from game to game.
    strict : bool, default False
        Whether an illegal action raises IllegalMoveError. Otherwise it changes nothing, and
        ``info["illegal_action"]`` says so; 100 in a row truncate the episode.
    render_mode : {"ansi", "human", "rgb_array"}, optional
        Whether ``render`` returns the position as text, prints it, or returns a picture.

    Attributes
    ----------
    metadata : dict
        The render modes, for Gymnasium.

    Examples
    --------
    >>> from beastbar.envs.gymnasium import BeastyBarEnv
    >>> env = BeastyBarEnv(opponent="greedy")
    >>> observation, info = env.reset(seed=7)
    >>> observation, reward, terminated, truncated, info = env.step(info["action_mask"].argmax())
    >>> reward, terminated
    (0.0, False)
    """

    metadata = {"render_modes": _RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        *,
        opponent: PolicyLike = "random",
        players: int = 2,
        rules: Rules | None = None,
        first: int | None = None,
        strict: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self._game = Game(players, rules=rules)
        self._opponent = policy(opponent)
        self._first = as_first(first, self._game.players)
        self._strict = strict
        self._illegal_in_a_row = 0
        self.render_mode = _rendering.check_render_mode(render_mode, _RENDER_MODES)
        self.observation_space = _observation_space(self._game)
        self.action_space = spaces.Discrete(len(self._game.rules.moves))

    def view(self) -> View:
        """Return what seat 0 knows now, which is what a policy chooses from."""
        return self._game.view(0)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action is legal now. Once the game is over, all are marked."""
        # A vector environment wants one more action after the end, and none can be drawn from an empty mask.
        return legal_mask_of(self.view()) | self._game.is_over

    def _answer(self, **info: bool) -> tuple[Array, Info]:
        game = self._game
        while game.to_move != 0 and not game.is_over:
            game.play(self._opponent.choose(game.view(game.to_move), seed=self.np_random))
        if self.render_mode == "human":
            self.render()
        return game.view(0).observation(), {"action_mask": self.action_masks().astype(np.int8), **info}

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Deal a game and play on to seat 0's turn. Return the observation and info; ignore `options`."""
        super().reset(seed=seed)
        players = self._game.players
        first = int(self.np_random.integers(players)) if self._first is None else self._first
        self._game = Game(
            players, seed=self.np_random if seed is None else seed, first=first, rules=self._game.rules
        )
        self._illegal_in_a_row = 0
        return self._answer()

    def step(self, action: Any) -> tuple[Array, float, bool, bool, Info]:
        """Play seat 0's move and the opponents' replies.

        Parameters
        ----------
        action : int
            A move's `beastbar.Move.index`.

        Returns
        -------
        tuple
            The observation, the reward, whether the game is over, whether the last 100 actions were all
            illegal, and info with ``"action_mask"`` and ``"illegal_action"``.

        Raises
        ------
        IllegalMoveError
            If there is no such action, or it is illegal and the environment is `strict`.
        """
        move = _numbering.bar_move(action, self._game.rules)
        is_legal = move in self._game.legal_moves()
        if is_legal or self._strict:
            self._game.play(move)
        observation, info = self._answer(illegal_action=not is_legal)
        self._illegal_in_a_row = 0 if is_legal else self._illegal_in_a_row + 1
        reward = final_shares(self._game)[0] if is_legal else 0.0
        return observation, reward, self._game.is_over, self._illegal_in_a_row >= _MAX_ILLEGAL_IN_A_ROW, info

    def render(self) -> Any:
        """Show what seat 0 sees: return text ("ansi") or a picture ("rgb_array"), or print it ("human")."""
        return _shown(self.view(), self.render_mode)


class BeastyBarVectorEnv(VectorEnv[Array, Any, Array]):
    """Many games of `BeastyBarEnv` side by side, on one `beastbar.Batch`.

    After an episode ends, the next step ignores its action and starts another.

    Parameters
    ----------
    num_envs : int, default 1
        The number of games.
    opponent, players, rules, first, strict
        As in `BeastyBarEnv`.
    render_mode : {"ansi", "human", "rgb_array"}, optional
        Whether ``render`` returns the positions as text, prints them, or returns pictures.
    max_episode_steps : int, optional
        Truncates an episode after so many steps. As in ``gymnasium.make``, -1 sets no limit.
    disable_env_checker : bool, optional
        Taken because the other vector modes take it. This mode has no checker to disable.

    Attributes
    ----------
    metadata : dict
        The render modes and the mode of automatic resets, for Gymnasium.

    Examples
    --------
    >>> from beastbar.envs.gymnasium import BeastyBarVectorEnv
    >>> envs = BeastyBarVectorEnv(8)
    >>> observations, info = envs.reset(seed=7)
    >>> observations, rewards, terminated, truncated, info = envs.step(info["action_mask"].argmax(axis=1))
    >>> rewards.shape
    (8,)
    """

    metadata = {**BeastyBarEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        *,
        opponent: PolicyLike = "random",
        players: int = 2,
        rules: Rules | None = None,
        first: int | None = None,
        strict: bool = False,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        disable_env_checker: bool | None = None,
    ) -> None:
        self._games = SoloGames(num_envs, policy(opponent), players, rules, first)
        self.num_envs, self._strict = len(self._games), strict
        self.render_mode = _rendering.check_render_mode(render_mode, _RENDER_MODES)
        self._max_steps = None
        if max_episode_steps not in (None, -1):
            self._max_steps = checks.whole_number("max_episode_steps", max_episode_steps, 1, checks.MAX_COUNT)
        self._steps, self._illegal_in_a_row = np.zeros(self.num_envs, int), np.zeros(self.num_envs, int)
        self._ended = np.zeros(self.num_envs, bool)
        self._rules = as_rules(rules)
        self.single_observation_space = _observation_space(Game(players, rules=rules))
        self.single_action_space = spaces.Discrete(len(self._rules.moves))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def view(self, index: int = 0) -> View:
        """Return what seat 0 knows in one game, as last observed. Raises ValueError if there is none such."""
        return self._games.view(index)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action is legal, a row a game. Once a game is over, all are marked."""
        return self._games.legal_mask() | self._games.is_over[:, None]

    def _answer(self) -> tuple[Array, Info]:
        if self.render_mode == "human":
            self.render()
        info = {
            "action_mask": self.action_masks().astype(np.int8),
            "_action_mask": np.ones(self.num_envs, bool),
        }
        return self._games.observe(), info

    def _start_episodes(self, where: Array) -> None:
        self._steps[where], self._illegal_in_a_row[where], self._ended[where] = 0, 0, False

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Array, Info]:
        """Deal the games, and play on to seat 0's turn.

        Parameters
        ----------
        seed : int or list of (int or None), optional
            One seed for all the games, or one for each. In a list, equal seeds give equal deals.
        options : dict, optional
            ``"reset_mask"`` has a boolean for each game, and leaves those marked False as they are. A
            game that is reset alone gets its deal from its seed and that of the last full reset.

        Returns
        -------
        tuple
            The observations, and info with ``"action_mask"``.

        Raises
        ------
        ValueError
            If the seeds or the mask do not suit the games. No game changes.
        """
        where = _reset_mask(options, self.num_envs)
        if where.all() and not isinstance(seed, Iterable):
            whole_seed = None if seed is None else checks.seed(seed)
            super().reset(seed=whole_seed)
            self._games.reset(self.np_random if whole_seed is None else whole_seed)
        else:
            self._deal_one_by_one(where, _seeds(seed, self.num_envs))
        self._start_episodes(where)
        self._games.let_opponents_play(self.np_random)
        return self._answer()

    def _deal_one_by_one(self, where: Array, seeds: list[int | None]) -> None:
        # A batch has a single seed, so a game's own seed picks which of the batch's games it is.
        sources = [self.np_random if seed is None else checks.generator(seed) for seed in seeds]
        numbers = {lane: checks.seed(sources[lane]) for lane in np.flatnonzero(where).tolist()}
        if where.all() and (given := [seed for seed in seeds if seed is not None]):
            super().reset(seed=checks.seed(np.random.default_rng(given)))
            self._games.reset(0)
        self._games.deal(numbers)

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, Info]:
        """Play seat 0's move and the opponents' replies in every game.

        Parameters
        ----------
        actions : array_like of int
            A move's `beastbar.Move.index` for each game.

        Returns
        -------
        tuple
            What `BeastyBarEnv.step` returns, as arrays with an entry for each game.

        Raises
        ------
        IllegalMoveError
            If there is no such action, or one is illegal and the environment is `strict`. No game changes.
        """
        chosen, masks, playing = as_actions(actions, self.num_envs), self.action_masks(), ~self._ended
        unknown = playing & ((chosen < 0) | (chosen >= masks.shape[1]))
        illegal = unknown | (playing & ~masks[np.arange(self.num_envs), chosen % masks.shape[1]])
        for game in np.flatnonzero(illegal if self._strict else unknown).tolist():
            raise refusal(game, int(np.asarray(actions)[game]), masks[game], self._rules)

        self._games.deal_next(~playing)
        self._start_episodes(~playing)
        rewards = self._games.play(chosen, playing & ~illegal)
        rewards += self._games.let_opponents_play(self.np_random)

        self._steps += playing
        self._illegal_in_a_row = np.where(illegal, self._illegal_in_a_row + 1, 0)
        terminated, truncated = self._games.is_over.copy(), self._illegal_in_a_row >= _MAX_ILLEGAL_IN_A_ROW
        if self._max_steps is not None:
            truncated |= self._steps >= self._max_steps
        self._ended = terminated | truncated
        observations, info = self._answer()
        info |= {"illegal_action": illegal, "_illegal_action": playing}
        return observations, rewards, terminated, truncated, info

    def render(self) -> Any:
        """Return a tuple of what `BeastyBarEnv.render` gives, with an entry for each game."""
        return tuple(_shown(self.view(index), self.render_mode) for index in range(self.num_envs))


gymnasium.register(
    "beastbar/BeastyBar-v0",
    entry_point=f"{__name__}:BeastyBarEnv",
    vector_entry_point=f"{__name__}:BeastyBarVectorEnv",
)
