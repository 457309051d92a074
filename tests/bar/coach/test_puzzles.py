import pytest

import beastbar as bb
from beastbar.bar.coach import puzzles


def wins(game, seat):
    """Whether the seat can force a win, by trying every line."""
    if game.is_over:
        return game.winners == (seat,)

    def after(move):
        game.play(move)
        result = wins(game, seat)
        game.undo()
        return result

    return (any if game.to_move == seat else all)(map(after, game.legal_moves()))


@pytest.mark.heavy
@pytest.mark.parametrize("level", range(1, len(puzzles.DIFFICULTIES) + 1))
def test_one_move_wins_from_what_the_seat_knows_and_greedy_misses_it(level):
    game = puzzles.puzzle(level, seed=level)
    view, winning = game.view(game.to_move), []
    assert len(view.unplayed(view.seat)) <= 5 and len(view.unplayed(1 - view.seat)) <= 4
    for move in view.legal_moves():
        twin = view.sample(1)
        twin.play(move)
        winning += [move] * wins(twin, view.seat)
    assert winning == puzzles.winning_moves(game) and len(winning) == 1
    assert bb.policy("greedy").choose(view, seed=1) not in winning


def test_the_defence_punishes_a_wrong_move_and_cannot_stop_the_right_ones():
    game = puzzles.puzzle(3, seed=1)
    seat, (right,) = game.to_move, puzzles.winning_moves(game)
    wrong, failed = next(move for move in game.legal_moves() if move != right), game.copy()
    assert puzzles.attempt(failed, [str(wrong)]).moves == [right] and not wins(failed, seat)
    while not game.is_over:
        assert puzzles.attempt(game, [str(puzzles.winning_moves(game)[0])]) is None
    assert game.winners == (seat,)
