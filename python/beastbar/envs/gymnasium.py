"""Seat 0 of Beasty Bar against a policy. Importing this registers "beastbar/BeastyBar-v0".

Gymnasium's own checks ignore masks, so by default an illegal action is no error: nothing changes, and
`info["illegal_action"]` says so. With `strict=True` it raises IllegalMoveError.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from beastbar.bar.game.state import Game
from beastbar.bar.policies.policy import PolicyLike, policy
from beastbar.bar.simulation.batches import (
    Batch,
    actions_of,
    as_actions,
    last_endings,
    legal_mask_of,
    refusal,
)
from beastbar.bar.simulation.deals import as_first
from beastbar.common.extras import needs
from beastbar.envs import _numbering, _rendering
from beastbar.model.bar.moves import MOVES
from beastbar.model.bar.rules import Rules

with needs("gymnasium"):
    import gymnasium
    from gymnasium import spaces
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space

__all__ = ["BeastyBarEnv", "BeastyBarVectorEnv"]

Array = NDArray[Any]
Info = dict[str, Any]


def _observation_space(game: Game) -> spaces.Box:
    return spaces.Box(0, _numbering.HIGHEST_PLACE, game.view(0).observation().shape, np.uint8)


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
        ``info["illegal_action"]`` says so.
    render_mode : {"ansi", "human"}, optional
        Whether ``render`` returns the position as text, or prints it.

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

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012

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
        self._opponent, self._first, self._strict = (
            policy(opponent),
            as_first(first, self._game.players),
            strict,
        )
        self.render_mode = _rendering.check_render_mode(render_mode)
        self.observation_space, self.action_space = (
            _observation_space(self._game),
            spaces.Discrete(len(MOVES)),
        )

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action is legal now."""
        return legal_mask_of(self._game.view(0))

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
            The observation, the reward, whether the game is over, False (it is never truncated), and info
            with ``"action_mask"`` and ``"illegal_action"``.

        Raises
        ------
        IllegalMoveError
            If there is no such action, or it is illegal and the environment is `strict`.
        """
        move = MOVES[_numbering.as_index(action, len(MOVES))]
        is_legal = move in self._game.legal_moves()
        if is_legal or self._strict:
            self._game.play(move)
        observation, info = self._answer(illegal_action=not is_legal)
        return observation, _numbering.win_shares(self._game)[0] * is_legal, self._game.is_over, False, info

    def render(self) -> Any:
        """Show what seat 0 sees: return the text in "ansi" mode, and print it in "human" mode."""
        return _rendering.rendered(_rendering.bar_text(self._game.view(0)), self.render_mode)


class BeastyBarVectorEnv(VectorEnv[Array, Any, Array]):
    """Many games of `BeastyBarEnv` side by side, on one `beastbar.Batch`.

    After an episode ends, the next step ignores its action and starts another.

    Parameters
    ----------
    num_envs : int, default 1
        The number of games.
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
        ``info["illegal_action"]`` says so.

    Attributes
    ----------
    metadata : dict
        The mode of automatic resets, for Gymnasium.

    Examples
    --------
    >>> from beastbar.envs.gymnasium import BeastyBarVectorEnv
    >>> envs = BeastyBarVectorEnv(8)
    >>> observations, info = envs.reset(seed=7)
    >>> observations, rewards, terminated, truncated, info = envs.step(info["action_mask"].argmax(axis=1))
    >>> rewards.shape
    (8,)
    """

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        *,
        opponent: PolicyLike = "random",
        players: int = 2,
        rules: Rules | None = None,
        first: int | None = None,
        strict: bool = False,
    ) -> None:
        self._batch = Batch(num_envs, players=players, rules=rules, first=first)
        self.num_envs, self._opponent, self._strict = len(self._batch), policy(opponent), strict
        self._ended = np.zeros(self.num_envs, bool)
        self.single_observation_space = _observation_space(Game(players))
        self.single_action_space = spaces.Discrete(len(MOVES))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action is legal, a row a game. After an episode's end, all are."""
        return self._batch.legal_mask() | self._ended[:, None]

    def _let_opponents_play(self, rewards: Array) -> None:
        while (waiting := self._batch.to_move != 0).any():
            replies = actions_of(self._opponent, self._batch, waiting, self.np_random)
            shares, done = self._batch.step(replies, where=waiting)
            rewards += shares[:, 0]
            self._ended |= done

    def _info(self, **more: Array) -> Info:
        info = {"action_mask": self.action_masks().astype(np.int8), **more}
        return info | {f"_{name}": np.ones(self.num_envs, bool) for name in info}

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Deal all games and play on to seat 0's turn. Return the observations and info; ignore `options`."""
        super().reset(seed=seed)
        self._batch.reset(seed=self.np_random if seed is None else seed)
        self._ended = np.zeros(self.num_envs, bool)
        self._let_opponents_play(np.zeros(self.num_envs))
        return self._batch.observe(), self._info()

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
        chosen, masks = as_actions(actions, self.num_envs), self.action_masks()
        unknown = (chosen < 0) | (chosen >= len(MOVES))
        illegal = unknown | ~masks[np.arange(self.num_envs), chosen % len(MOVES)]
        for game in np.flatnonzero((illegal if self._strict else unknown) & ~self._ended).tolist():
            raise refusal(game, int(chosen[game]), masks[game])
        shares, self._ended = self._batch.step(chosen, where=~(self._ended | illegal))
        rewards = shares[:, 0].copy()
        self._let_opponents_play(rewards)
        observations = np.where(self._ended[:, None], last_endings(self._batch, 0), self._batch.observe())
        truncated = np.zeros(self.num_envs, bool)
        return observations, rewards, self._ended.copy(), truncated, self._info(illegal_action=illegal)


gymnasium.register(
    "beastbar/BeastyBar-v0",
    entry_point=f"{__name__}:BeastyBarEnv",
    vector_entry_point=f"{__name__}:BeastyBarVectorEnv",
)
