"""A strategy whose last line is a built-in policy."""

import numpy as np
import pytest

import beastbar as bb
from support import random_game

DEALS = {"random": 600, "greedy": 600, "learned": 600, "strong": 600, "search": 4, "ismcts": 2, "expert": 2}
DEALS["master"] = 1
FINAL_POLICIES = [pytest.param(name, marks=[pytest.mark.slow] * (name == "master")) for name in DEALS]


@pytest.mark.parametrize("final_policy", FINAL_POLICIES)
@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.heavy
def test_a_habit_that_never_binds_differs_on_no_deal(final_policy, players):
    habit = bb.Strategy(f"card != lion or own_turn > 0; {final_policy}")
    match = bb.compare(habit, final_policy, players=players, deals=DEALS[final_policy], seed=1)
    assert match.differs.mean == 0 and match.score.mean == pytest.approx(1 / players)
    assert "the same moves on every deal" in " ".join(repr(match).split())


@pytest.mark.parametrize("final_policy", FINAL_POLICIES)
def test_the_final_policy_chooses_only_among_the_moves_left_tied(final_policy):
    habit = bb.Strategy(f"card != lion; choice != 1; {final_policy}")
    result = bb.simulate([habit] * 2, games=min(DEALS[final_policy], 30), seed=1)
    for game in map(result.game, range(result.games)):
        while game.history:
            move = game.undo()
            standing = {each: (each.species != 12, each.choice != 1) for each in game.legal_moves()}
            assert standing[move] == max(standing.values())


@pytest.mark.parametrize("final_policy", ["random", "greedy", "learned", "strong"])
def test_a_deal_differs_just_where_the_policy_alone_breaks_the_habit(final_policy):
    habit = bb.Strategy(f"card != lion or own_turn > 1; {final_policy}")
    moves = bb.simulate([final_policy] * 2, games=2000, seed=1, first=0).arrays("moves")["moves"]
    breaks = (moves[:, :2] == bb.Move.parse("lion").index).any(axis=1)
    assert (
        0 < bb.compare(habit, final_policy, deals=2000, seed=1).differs.mean == pytest.approx(breaks.mean())
    )


@pytest.mark.parametrize("final_policy", ["random", "greedy", "strong", "search"])
def test_a_batch_keeps_the_habit(final_policy):
    batch = bb.Batch(40, seed=1)
    for _ in range(3):
        actions = batch.choose(bb.Strategy(f"-card; {final_policy}"))
        assert [bb.Move.from_index(each).species for each in actions] == [
            batch.view(k).hand[0] for k in range(40)
        ]
        batch.step(actions)


def test_explain_and_rate_mark_the_move_that_the_final_policy_chooses():
    habit, game = bb.Strategy("card < 9; 0; strong"), random_game(6)
    view = game.view(game.to_move)
    table = habit.explain(view, seed=3)
    assert next(iter(table)) == habit.choose(view, seed=3)
    assert [row[1:] for row in table.values()] == [(0, 1)] + [(0, 0)] * (len(table) - 1)
    rated = habit.rate(view.observation()[None], seed=3)[0]
    assert np.nansum(rated[:, 2]) == 1 and rated[np.nanargmax(rated[:, 2]), 0] == np.nanmax(rated[:, 0])


def test_a_name_of_one_s_own_hides_a_policy():
    game = random_game(2)
    assert set(bb.Strategy("strong = 3; strong").explain(game.view(0)).values()) == {(3.0,)}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("strong; card", "can only be the whole last line"),
        ("card; 2 * expert", "can only be the whole last line"),
        ("card; expert:effort=4", "takes no options"),
        ("card; strnog", "did you mean 'strong'"),
        ("best(best(best(best(best(best(card))))))", "nested at most 5"),
    ],
)
def test_a_slip_is_refused(text, cause):
    with pytest.raises(bb.ParseError, match=cause):
        bb.Strategy(text)


def test_the_last_move_is_known_in_runs_batches_and_games_from_a_typed_position():
    echo = bb.Strategy("-abs(card - last_card); -card; -acts_as; -choice")
    typed = bb.View.from_position(hand=[1, 5, 9, 12], queue=[("seal", 1)]).after("snake", draws="zebra")
    for start in (None, typed):
        game = bb.simulate([echo] * 2, games=9, seed=1, start=start).game(8)
        batch = bb.Batch(9, seed=1, start=start)
        for move in game.history[start is not None :]:
            actions = batch.choose(echo)
            assert actions[8] == move.index == echo.choose(batch.view(8)).index
            batch.step(actions)
    with pytest.raises(ValueError, match="observations do not show"):
        echo.rate(batch.observe())


@pytest.mark.parametrize("measure", ["best(won)", "final(best(lead))", "best(reaches_bar)"])
def test_the_best_of_what_only_the_move_played_can_show_is_refused(measure):
    with pytest.raises(bb.ParseError, match="known only for the move that was played"):
        bb.query("greedy", measure)


def test_the_regret_of_learned_by_its_own_ratings_is_nothing():
    regrets = [bb.query(name, "best(learned) - learned", games=600, seed=1) for name in ("learned", "greedy")]
    assert regrets[0].estimate.mean == 0 < regrets[1].estimate.low
