"""Endings to practise: one move forces a win, and the obvious one does not.

All come so late in a duel that each seat knows every card, so a proof uses nothing that is hidden.
"""

import functools
import itertools
from collections.abc import Sequence
from typing import NamedTuple

from beastbar.bar.game.state import Game
from beastbar.bar.policies.policy import policy
from beastbar.bar.solver.open_cards import solved_moves
from beastbar.common import checks
from beastbar.model.bar.cards import Card
from beastbar.model.bar.moves import Move

_BUDGET = 10_000_000  # Nine cards need far fewer positions.


class Difficulty(NamedTuple):
    """The cards that are left to play, and the policies whose move must fail."""

    cards_left: int
    misled: tuple[str, ...]


class Missed(NamedTuple):
    """The moves that would have won, and the queue that they would have joined."""

    queue: tuple[Card, ...]
    moves: list[Move]


DIFFICULTIES = (
    *(Difficulty(cards, ("greedy",)) for cards in (3, 4, 5, 6, 7)),
    *(Difficulty(cards, ("greedy", "learned")) for cards in (7, 8, 9)),
)


def winning_moves(game: Game) -> list[Move]:
    return [move for move, share in solved_moves(game, _BUDGET, every_move=True).items() if share == 1]


@functools.lru_cache(maxsize=64)
def _found(level: int, seed: int) -> Game:
    (cards_left, misled), rng, player = DIFFICULTIES[level - 1], checks.generator(seed), policy("learned")
    while True:
        game = Game(seed=rng)
        while not game.is_over and len(game.history) < sum(map(len, game.decks)) - cards_left:
            game.play(player.choose(game.view(game.to_move), seed=0))
        if not game.is_over and len(winning := winning_moves(game)) == 1:
            # Ties are broken at random, so a policy is asked several times.
            asked = itertools.product(map(policy, misled), range(8))
            if all(each.choose(game.view(game.to_move), seed=seed) != winning[0] for each, seed in asked):
                return game


def puzzle(level: int, seed: int) -> Game:
    """A game of `learned` at such an ending, with the solver's seat to move. Levels count from 1."""
    return _found(checks.whole_number("the level", level, 1, len(DIFFICULTIES)), checks.seed(seed)).copy()


def best_defence(game: Game) -> Move:
    """The move that keeps most of the win. Where all lose, it leaves the fewest answers that win."""
    shares = solved_moves(game, _BUDGET, every_move=True)

    def ease(move: Move) -> float:
        after = game.copy()
        after.play(move)
        return 1 if after.is_over else len(winning_moves(after)) / len(after.legal_moves())

    return min(sorted(shares), key=lambda move: (-shares[move], ease(move)))


def attempt(game: Game, moves: Sequence[str]) -> Missed | None:
    """Play the solver's moves, each with its answer. After a wrong one, return what it missed."""
    missed = None
    for text in moves:
        if missed or game.is_over:
            raise ValueError("this ending is over")
        chance = Missed(game.queue, winning_moves(game))
        if game.play(text).move not in chance.moves:
            missed = chance
        if not game.is_over:
            game.play(best_defence(game))
    return missed
