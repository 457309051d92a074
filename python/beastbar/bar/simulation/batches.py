"""Thousands of games that step in one call."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from beastbar.bar.game import encoding
from beastbar.bar.game.observations import carrying, note_write
from beastbar.bar.game.outsets import agreed_players, agreed_rules, as_outset, game_of
from beastbar.bar.game.state import Game, View
from beastbar.bar.policies.base import Conditions, Policy, player_for, uses_python
from beastbar.bar.policies.policy import policy
from beastbar.bar.simulation.deals import as_first
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.common.errors import IllegalMoveError, quote
from beastbar.model.bar.cards import Kind, Species, as_players
from beastbar.model.bar.moves import Move, index_in_words
from beastbar.model.bar.rules import Rules
from beastcore.bar.games import compiled as core

MAX_SIZE = 1 << 20
Mask: TypeAlias = NDArray[np.bool_]


def _output(out: NDArray[Any] | None, shape: tuple[int, ...], dtype: type) -> NDArray[Any]:
    if out is None:
        return np.empty(shape, dtype)
    if not (isinstance(out, np.ndarray) and out.shape == shape and out.dtype == dtype and out.flags.carray):
        raise ValueError(f"out must be a writable, contiguous {np.dtype(dtype)} array of shape {shape}")
    return out


def _as_array(name: str, values: ArrayLike) -> NDArray[Any]:
    if isinstance(values, list | tuple | range) and values[MAX_SIZE:]:
        raise ValueError(f"{name} has more than {MAX_SIZE:,} members, the size of the largest batch")
    return np.asarray(values)


def _check_indices(actions: Sequence[object]) -> None:
    """NumPy would read True as 1, which is the index of another move."""
    if all(kind is int or issubclass(kind, np.integer) for kind in set(map(type, actions))):
        return
    for game, action in enumerate(actions):
        if isinstance(action, Kind | Move):
            raise ValueError(
                f"actions must be move indices, but game {game} has the {type(action).__name__} {action}; "
                f"use {index_in_words(action)}"
            )
        if np.asarray(action).dtype == np.bool_:
            raise ValueError(f"actions must be move indices, but game {game} has the bool {action}")


def as_actions(actions: ArrayLike, size: int) -> NDArray[np.int64]:
    """A copy, so that no other thread can change them between the check and the step."""
    given = _as_array("actions", actions)
    if given.shape != (size,):
        fault = f"game {len(given)} has none" if given.ndim == 1 and len(given) < size else "from game 0 on"
        raise ValueError(f"actions must have the shape ({size},), not {given.shape} ({fault})")
    if isinstance(actions, Sequence) or given.dtype == object:
        _check_indices(actions if isinstance(actions, Sequence) else given.tolist())
    if given.dtype.kind not in "iu":
        listed = actions if isinstance(actions, list | tuple) else given.tolist()
        game = next((n for n, action in enumerate(listed) if type(action) is not int or abs(action) >> 62), 0)
        raise ValueError(
            f"actions must be move indices, but game {game} has {quote(listed[game])} ({given.dtype})"
        )
    return given.astype(np.int64, order="C")


def refusal(game: int, action: int, mask: Mask, rules: Rules) -> IllegalMoveError:
    name = f" ({rules.moves[action]})" if 0 <= action < len(rules.moves) else ""
    return IllegalMoveError(
        f"game {game}: action {action}{name} is illegal; choose from {np.flatnonzero(mask).tolist()}"
    )


class _Default(int):
    """A default that can be told from the same number given on purpose."""


_USUAL_PLAYERS = _Default(2)


class Batch:
    """Games that step together. A finished game is dealt afresh at once. See docs/research.md.

    Parameters
    ----------
    size : int
        The number of games, up to 1,048,576.
    players : int
        From 2 to 4.
    seed : int or numpy.random.Generator, optional
        Fixes the deals; by default one is picked.
    rules : Rules, optional
        By default ``Rules()``.
    first : int, optional
        The seat that starts every game. By default the seats take turns, as in `simulate`.
    start : View or Game, optional
        The position at which every game starts, with its players and rules. From a view, each game deals the
        hidden cards afresh. From a game, its own cards are kept.

    Attributes
    ----------
    OBSERVATION_VERSION : int
        Names the layout of `observe`. Store it with a trained model.

    Examples
    --------
    >>> import beastbar as bb
    >>> batch = bb.Batch(100, seed=7)
    >>> batch.observe().shape, batch.legal_mask().shape
    ((100, 25), (100, 33))
    >>> rewards, done = batch.step(batch.choose("greedy"))
    >>> rewards.shape, bool(done.any())
    ((100, 2), False)
    """

    OBSERVATION_VERSION = 1

    def __init__(
        self,
        size: int,
        *,
        players: int = _USUAL_PLAYERS,
        seed: Seed = None,
        rules: Rules | None = None,
        first: int | None = None,
        start: View | Game | None = None,
    ) -> None:
        self._size, self._outset = checks.whole_number("size", size, 1, MAX_SIZE), as_outset(start)
        given = None if players is _USUAL_PLAYERS else as_players(players)
        self._players = agreed_players(self._outset, given) or int(_USUAL_PLAYERS)
        self._rules = agreed_rules(self._outset, rules)
        self._first = as_first(first, self._players, self._outset)
        self._everywhere, self._lock = np.ones(self._size, bool), threading.RLock()
        self.reset(seed=seed)

    def reset(self, *, seed: Seed = None) -> None:
        """Deal all games afresh: game k gets the deal of game k of `simulate` with that seed."""
        with self._lock:
            self._seed = checks.seed(seed)
            setup, outset = encoding.setup(self._rules, self._players), self._outset
            start, asides = (outset.for_core(), outset.asides) if outset else (None, ())
            self._core = core.Batch(setup, self._size, self._seed, self._first, start, asides)

    def __getstate__(self) -> tuple[Any, ...]:
        with self._lock:
            games = [(self._core.get(index), self._core.get(index, True)) for index in range(self._size)]
        return self._players, self._seed, self._rules, self._first, self._outset, games

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        players, seed, rules, first, outset, games = state
        Batch.__init__(self, len(games), players=players, seed=seed, rules=rules, first=first)
        self._outset = outset
        self.reset(seed=seed)
        for index, ((number, _, moves), (last_number, _, last_moves)) in enumerate(games):
            self._core.put(index, number, moves)
            if last_moves:
                self._core.put(index, last_number, last_moves, True)

    def __len__(self) -> int:
        return self._size

    @property
    def players(self) -> int:
        """The number of seats in each game."""
        return self._players

    @property
    def rules(self) -> Rules:
        """The rules of all the games."""
        return self._rules

    @property
    def seed(self) -> int:
        """The seed of the deals since the last `reset`."""
        return self._seed

    @property
    def to_move(self) -> NDArray[np.int64]:
        """The seat to move in each game, as a new array."""
        return self._read(core.Batch.movers)

    @property
    def turn(self) -> NDArray[np.int64]:
        """The number of the card that each game plays next, from 1 as in a formula."""
        return self._read(core.Batch.turns) + 1

    @property
    def game_index(self) -> NDArray[np.int64]:
        """The number of each game, whose deal is that of the same game of `simulate` with this seed."""
        return self._read(core.Batch.numbers)

    @property
    def scores(self) -> NDArray[np.int64]:
        """``[game, seat]``: the animals or points in the bar so far, without the tie-break."""
        return self._read(core.Batch.scores, self._players)

    @property
    def final_observation(self) -> NDArray[np.uint8]:
        """For each place in the batch, the last observation of its last finished game, or zeros.

        Like any other, it is from the side of the seat whose turn it would be. Read it where `step` is done.
        """
        return last_endings(self, -1)

    def _read(self, fill: Callable[[core.Batch, NDArray[np.int64]], None], *shape: int) -> NDArray[np.int64]:
        numbers = np.empty((self._size, *shape), np.int64)
        with self._lock:
            fill(self._core, numbers)
        return numbers

    def observe(self, *, out: NDArray[np.uint8] | None = None) -> NDArray[np.uint8]:
        """Describe each game from the side of its seat to move. docs/research.md has the layout.

        Parameters
        ----------
        out : ndarray, optional
            An array to fill in place of a new one. One of another shape or type raises ValueError.

        Returns
        -------
        ndarray of uint8, shape (size, 12 * players + 1)
        """
        rows = _output(out, (self._size, len(Species) * self._players + 1), np.uint8)
        with self._lock:
            self._core.observe(rows)
        note_write(out, self._rules)
        return carrying(rows, self._rules) if out is None else out

    def legal_mask(self, *, out: Mask | None = None) -> Mask:
        """Mark the moves that each game allows.

        Parameters
        ----------
        out : ndarray, optional
            An array to fill in place of a new one. One of another shape or type raises ValueError.

        Returns
        -------
        ndarray of bool, shape (size, 33)
            By game and `Move.index`.
        """
        out = _output(out, (self._size, len(self.rules.moves)), np.bool_)
        with self._lock:
            self._core.legal_mask(out)
        return out

    def _selected(self, where: ArrayLike | None) -> Mask:
        mask = self._everywhere if where is None else _as_array("where", where).copy()
        if mask.shape != (self._size,) or mask.dtype != np.bool_:
            raise ValueError(f"where must be {self._size} booleans, not {mask.dtype} of shape {mask.shape}")
        return mask

    def step(
        self,
        actions: ArrayLike,
        *,
        where: ArrayLike | None = None,
        out: tuple[NDArray[np.float32], Mask] | None = None,
    ) -> tuple[NDArray[np.float32], Mask]:
        """Make one move in each game.

        Parameters
        ----------
        actions : array_like of int, shape (size,)
            A `Move.index` for each game.
        where : array_like of bool, shape (size,), optional
            The games that move. The others wait, and their actions are ignored.
        out : tuple of two ndarrays, optional
            Arrays to fill in place of new ones.

        Returns
        -------
        rewards : ndarray of float32, shape (size, players)
            Win shares by seat in the games that have just ended, and 0 elsewhere.
        done : ndarray of bool, shape (size,)
            The games that have just ended. They are already dealt afresh.

        Raises
        ------
        IllegalMoveError
            If any action is illegal. Then no game has moved.
        ValueError
            If an array has the wrong shape or type, or an action is a Species, a Move or a bool.
        """
        chosen, selected = as_actions(actions, self._size), self._selected(where)
        if isinstance(out, np.ndarray):
            raise ValueError("out must be a pair of arrays, (rewards, done), not one array")
        given = [None, None] if out is None else checks.items("the arrays in out", out, 2, 2)
        rewards = _output(given[0], (self._size, self._players), np.float32)
        done = _output(given[1], (self._size,), np.bool_)
        with self._lock:
            fault = self._core.step(chosen, selected, rewards, done)
            if fault >= 0:
                raise refusal(fault, int(np.asarray(actions)[fault]), self.legal_mask()[fault], self.rules)
        return rewards, done

    def choose(self, spec: str | Policy, *, where: ArrayLike | None = None) -> NDArray[np.int64]:
        """Ask a built-in policy for its action in each game. The batch's seed fixes the answers.

        Parameters
        ----------
        spec : str or Policy
            A built-in policy. Any other raises ValueError.
        where : array_like of bool, shape (size,), optional
            The games to choose for; by default all.

        Returns
        -------
        ndarray of int64, shape (size,)
            A `Move.index` for each game, or -1 outside `where`.
        """
        player, actions = policy(spec), np.full(self._size, -1, np.int64)
        if uses_python(player):
            raise ValueError(
                f"choose takes a built-in policy or a strategy; call {quote(str(player))} on view(i) yourself"
            )
        with self._lock:
            self._core.choose(
                player_for(player, Conditions(self._rules, self._players, self._seed)),
                self._selected(where),
                actions,
            )
        return actions

    def view(self, index: int) -> View:
        """One game, as its seat to move sees it. Raises ValueError if there is no such game."""
        index = checks.whole_number("the game's index", index, 0, self._size - 1)
        with self._lock:
            game = game_of(self._rules, self._players, self._outset, self._seed, *self._core.get(index))
        return game.view(game.to_move)


def last_endings(batch: Batch, seat: int) -> NDArray[np.uint8]:
    """What a seat observed at the end of each lane's last finished game. Seat -1 is each game's mover."""
    out = batch.observe()
    with batch._lock:
        batch._core.observe(out, seat, True)
    return out


def deal_game(batch: Batch, lane: int, number: int) -> None:
    """Abandon a lane's game, and deal it this game of the batch's seed."""
    lane = checks.whole_number("the game's index", lane, 0, len(batch) - 1)
    with batch._lock:
        batch._core.put(lane, number, b"")
