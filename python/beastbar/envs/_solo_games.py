"""Many games of Beasty Bar from seat 0's side, with a policy in the other seats."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from beastbar.bar.game.outsets import game_of
from beastbar.bar.game.state import View
from beastbar.bar.policies.base import Policy
from beastbar.bar.simulation.batch_policies import actions_of
from beastbar.bar.simulation.batches import Batch, Mask, deal_game, last_endings
from beastbar.bar.simulation.deals import as_first
from beastbar.common import checks
from beastbar.model.bar.cards import Species
from beastbar.model.bar.rules import Rules


class SoloGames:
    """A `Batch` whose finished games stay in sight until they are dealt again.

    The batch itself moves on at once, so each lane's game number and moves are also kept here.
    """

    def __init__(
        self, size: int, opponent: Policy, players: int, rules: Rules | None, first: int | None
    ) -> None:
        self._batch = Batch(size, players=players, rules=rules, first=first)
        self._opponent, self._first = opponent, as_first(first, self._batch.players)
        self._moves = np.zeros((len(self), len(Species) * self._batch.players), np.uint8)
        self._endings = self._batch.observe()
        self.reset(self._batch.seed)

    def __len__(self) -> int:
        return len(self._batch)

    def reset(self, seed: checks.Seed) -> None:
        self._batch.reset(seed=seed)
        self._numbers, self._turns = np.arange(len(self)), np.zeros(len(self), int)
        self.is_over = np.zeros(len(self), bool)

    def deal(self, numbers: Mapping[int, int]) -> None:
        """Give some lanes the games of the seed that have these numbers."""
        for lane, number in numbers.items():
            deal_game(self._batch, lane, number)
            self._numbers[lane], self._turns[lane], self.is_over[lane] = number, 0, False

    def deal_next(self, where: Mask) -> None:
        self._numbers[where] += len(self)
        for lane in np.flatnonzero(where & ~self.is_over).tolist():  # the batch has dealt the others
            deal_game(self._batch, lane, int(self._numbers[lane]))
        self._turns[where], self.is_over[where] = 0, False

    def play(self, actions: NDArray[np.int64], where: Mask) -> NDArray[np.float32]:
        """Make a move in some games, and return seat 0's rewards."""
        shares, done = self._batch.step(actions, where=where)
        lanes = np.flatnonzero(where)
        self._moves[lanes, self._turns[lanes]] = actions[lanes]
        self._turns += where
        if done.any():
            self.is_over |= done
            self._endings[done] = last_endings(self._batch, 0)[done]
        return shares[:, 0].copy()

    def let_opponents_play(self, rng: np.random.Generator) -> NDArray[np.float32]:
        """Play on to seat 0's turn or the end, and return seat 0's rewards."""
        rewards = np.zeros(len(self), np.float32)
        while (waiting := (self._batch.to_move != 0) & ~self.is_over).any():
            rewards += self.play(actions_of(self._opponent, self._batch, waiting, rng), waiting)
        return rewards

    def legal_mask(self) -> Mask:
        """The rows of finished games mean nothing."""
        return self._batch.legal_mask()

    def observe(self) -> NDArray[np.uint8]:
        observations = self._batch.observe()
        observations[self.is_over] = self._endings[self.is_over]
        return observations

    def view(self, lane: int) -> View:
        lane = checks.whole_number("the game's index", lane, 0, len(self) - 1)
        batch, number = self._batch, int(self._numbers[lane])
        first = number % batch.players if self._first is None else self._first
        moves = self._moves[lane, : self._turns[lane]].tolist()
        return game_of(batch.rules, batch.players, None, batch.seed, number, first, moves).view(0)
