"""Both games as the numbers that an agent deals in: actions, observations and rewards."""

import operator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beastbar import arena
from beastbar.common.errors import IllegalMoveError, quote
from beastbar.model.arena.moves import MOVE_KINDS, outwardly
from beastbar.model.arena.rules import as_rules
from beastbar.model.bar.cards import Kind
from beastbar.model.bar.moves import Move, index_in_words
from beastbar.model.bar.rules import Rules

_DRAINED, _SET_ASIDE = 7, 8  # codes of a Beasty Bar observation
_DEFAULT_MAX_STAKE = 4
_PLAIN_KINDS = MOVE_KINDS[:5]  # actions 0 to 4; then 3 + N is raise:N


def highest_code(rules: Rules | None) -> int:
    """The highest number in a Beasty Bar observation."""
    return _SET_ASIDE if isinstance(rules, Rules) and rules.set_aside else _DRAINED


def refuse_lookalike(action: object) -> None:
    """An animal and a bool serve as integers too, but their values are the indices of other moves."""
    if isinstance(action, bool):
        raise IllegalMoveError(f"an action is an index, not {action}")
    if isinstance(action, Kind):
        name = f"{type(action).__name__}.{action.name}"
        raise IllegalMoveError(f"an action is an index, not {name}; use {index_in_words(action)}")


def as_index(action: Any, actions: int) -> int:
    refuse_lookalike(action)
    try:
        if 0 <= (index := operator.index(action)) < actions:
            return index
    except TypeError:
        pass
    raise IllegalMoveError(f"an action is a whole number from 0 to {actions - 1}, not {quote(action)}")


def bar_move(action: Any, rules: Rules) -> Move:
    return rules.moves[as_index(action, len(rules.moves))]


def one_hand(rules: arena.Rules | None) -> arena.Rules:
    rules = as_rules(rules)
    return replace(
        rules, max_stake=rules.max_stake or max(_DEFAULT_MAX_STAKE, rules.ante), discussion=False, max_hands=1
    )


def arena_actions(rules: arena.Rules) -> int:
    return len(_PLAIN_KINDS) - 1 + (rules.max_stake or 1)


def arena_move(action: int) -> arena.Move:
    return arena.Move(_PLAIN_KINDS[action]) if action < len(_PLAIN_KINDS) else arena.Move("raise", action - 3)


def arena_action(move: arena.Move) -> int:
    return _PLAIN_KINDS.index(move.kind) if move.amount is None else 3 + move.amount


def as_arena_action(action: Any) -> Any:
    """Number a Move, such as a built-in player gives. Anything else is left to `as_index`."""
    if not isinstance(action, arena.Move):
        return action
    if action.kind == "roll" or arena_move(arena_action(action)) != outwardly(action):
        raise IllegalMoveError(f"'{action}' is never legal here, and has no action")
    return arena_action(action)


def arena_observation(view: arena.View) -> NDArray[np.int32]:
    def number(animal: str | None) -> int:
        return 0 if animal is None else 1 + view.chart.index(animal)

    row = [number(view.card), number(view.discard), view.pot, view.stake, view.round]
    for ahead in range(view.players):
        seat = (view.seat + ahead) % view.players
        moves = [event.move for event in view.history if event.seat == seat and event.move]
        row += [seat == view.dealer, seat == view.to_move, seat in view.seats_in, arena.Move("swap") in moves]
        row += [view.purses[seat], 1 + arena_action(moves[-1]) if moves else 0]
    return np.array(row, np.int32)


def chips_won(table: arena.Table) -> list[float]:
    return [float(purse - table.rules.purse) if table.is_over else 0.0 for purse in table.purses]
