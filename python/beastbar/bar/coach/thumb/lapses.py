"""The positions in which a policy loses most against the coach."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from beastbar.bar.coach.advice import advise
from beastbar.bar.game.state import Game, View
from beastbar.bar.policies.base import Policy
from beastbar.bar.policies.strategy import Strategy
from beastbar.common import checks
from beastbar.model.bar.moves import Move
from beastbar.model.bar.rules import Rules

_GAMES, _ASKED, _SHOWN = 20, 8, 3
_RATING = Strategy("learned")


@dataclass(frozen=True)
class Lapse:
    """A position, by its code and in words, in which the coach's `best` wins `lost` more than `move`."""

    code: str
    hand: str
    queue: str
    move: str
    best: str
    lost: float


def decisions_of(
    policy: Policy, others: Policy, players: int, rules: Rules, games: int, seed: int
) -> Iterator[tuple[View, Move]]:
    """Each move that a policy makes in some games among the others, with what it saw."""
    rng = checks.generator(seed)
    for number in range(games):
        game = Game(players, seed=rng, rules=rules)
        while not game.is_over:
            view, is_own = game.view(game.to_move), game.to_move == number % players
            game.play(move := (policy if is_own else others).choose(view, seed=rng))
            if is_own:
                yield view, move


def shares_at_a_glance(view: View) -> dict[Move, float]:
    """Each move's share of the win, as `learned` rates it."""
    return {move: 0.5 + 0.5 * math.tanh(odds / 2) for move, (odds,) in _RATING.explain(view, seed=0).items()}


def worst_lapses(policy: Policy, others: Policy, players: int, rules: Rules, seed: int) -> list[Lapse]:
    """The coach is slow, so it sees only the moves that look worst at a glance."""

    def seeming_loss(decision: tuple[View, Move]) -> float:
        shares = shares_at_a_glance(decision[0])
        return max(shares.values()) - shares[decision[1]]

    lapses = []
    decisions = decisions_of(policy, others, players, rules, _GAMES, seed)
    for view, move in sorted(decisions, key=seeming_loss, reverse=True)[:_ASKED]:
        ranking = advise(view, seed=seed)
        lost = ranking[0].win_share.mean - next(each for each in ranking if each.move == move).win_share.mean
        queue = (f"{'your' if card.owner == view.seat else 'their'} {card.species}" for card in view.queue)
        hand = ", ".join(map(str, view.hand))
        lapses.append(Lapse(view.code, hand, ", ".join(queue), str(move), str(ranking[0].move), lost))
    return sorted((each for each in lapses if each.lost > 0), key=lambda each: -each.lost)[:_SHOWN]
