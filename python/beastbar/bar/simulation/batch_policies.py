"""Policies that choose for many games in one call."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from beastbar.bar.game.observations import carrying
from beastbar.bar.game.state import View, check_has_move
from beastbar.bar.policies.base import Conditions, Policy, uses_python
from beastbar.bar.simulation.batches import Batch, Mask, as_actions, refusal
from beastbar.common import checks, specs
from beastbar.common.checks import Seed
from beastbar.common.errors import quote
from beastbar.common.generators import Reseeded
from beastbar.model.bar.moves import Move
from beastbar.model.bar.rules import Rules
from beastbar.runs import samples
from beastbar.runs.policies import OfFunction
from beastcore.bar.players.compiled import BatchCallback, Player

BatchFunction: TypeAlias = Callable[[NDArray[np.uint8], Mask, np.random.Generator], ArrayLike]


def legal_mask_of(view: View) -> Mask:
    mask = np.zeros(len(view.rules.moves), bool)
    mask[[move.index for move in view.legal_moves()]] = True
    return mask


@dataclass(frozen=True, repr=False)
class BatchPolicy(OfFunction, Policy):
    """A policy that chooses for up to 512 games in one call, as a neural network would.

    Attributes
    ----------
    function : callable
        Takes ``(observations, masks, rng)``, where the arrays are those of `Batch.observe` and
        `Batch.legal_mask`, and returns a `Move.index` for each row.

    Examples
    --------
    >>> import beastbar as bb
    >>> lowest = bb.BatchPolicy(lambda observations, masks, rng: masks.argmax(axis=1))
    >>> bb.simulate([lowest, "random"], games=100, seed=7).games
    100
    """

    function: BatchFunction
    _uses_python = True
    _uses_batches = True

    def __post_init__(self) -> None:
        if not specs.can_be_called(self.function, 3):
            raise ValueError(
                f"BatchPolicy needs a callable (observations, masks, rng), not {quote(self.function)}"
            )

    def _actions(
        self,
        observations: NDArray[np.uint8],
        masks: Mask,
        rng: np.random.Generator,
        games: NDArray[np.int64],
        rules: Rules,
    ) -> NDArray[np.int64]:
        answer = self.function(carrying(observations, rules), masks.copy(), rng)
        actions = as_actions(answer, len(games))
        known = actions.clip(0, len(rules.moves) - 1)
        is_legal = (known == actions) & masks[np.arange(len(games)), known]
        if not is_legal.all():
            row = is_legal.argmin()
            raise refusal(int(games[row]), int(np.asarray(answer)[row]), masks[row], rules)
        return actions

    def choose(self, view: View, *, seed: Seed = None) -> Move:
        """Ask the function about one view. Raises IllegalMoveError if its action is illegal."""
        check_has_move(view)
        observations, masks = view.observation()[None], legal_mask_of(view)[None]
        actions = self._actions(
            observations, masks, checks.generator(seed), np.zeros(1, np.int64), view.rules
        )
        return view.rules.moves[int(actions[0])]

    def _seated(self, conditions: Conditions) -> Player:
        generator = Reseeded()

        def ask(
            games: NDArray[np.int64], turn: int, key: int, observations: NDArray[np.uint8], masks: Mask
        ) -> NDArray[np.int64]:
            try:
                actions = self._actions(observations, masks, generator.with_key(key), games, conditions.rules)
            except Exception as error:
                error.add_note(
                    f"in policy {quote(str(self))}, games {games[0]} to {games[-1]} "
                    f"of seed {conditions.seed}, move {turn + 1}"
                )
                raise
            samples.note(key, actions.astype(np.uint8).tobytes())
            return actions

        return BatchCallback(ask)


def actions_of(chosen: Policy, batch: Batch, where: Mask, rng: np.random.Generator) -> NDArray[np.int64]:
    """Choose moves as `Batch.choose` does, for a policy of any kind."""
    if not uses_python(chosen):
        return batch.choose(chosen, where=where)
    actions, games = np.full(len(batch), -1), np.flatnonzero(where)
    if isinstance(chosen, BatchPolicy):
        actions[games] = chosen._actions(
            batch.observe()[games], batch.legal_mask()[games], rng, games, batch.rules
        )
    else:
        actions[games] = [chosen.choose(batch.view(game), seed=rng).index for game in games.tolist()]
    return actions
