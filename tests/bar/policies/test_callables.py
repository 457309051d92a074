import copy
import pickle
import threading

import numpy as np
import pytest

import beastbar as bb
from support import first_move


def test_callables_get_a_view_on_the_calling_thread():
    seen = set()

    def spy(view, rng):
        seen.add((type(view), type(rng), view.seat, view.to_move, threading.get_ident()))
        return str(view.legal_moves()[-1])

    bb.simulate(["random", spy], games=10, threads=4)
    assert seen == {(bb.View, np.random.Generator, 1, 1, threading.get_ident())}


@pytest.mark.parametrize(
    ("policy", "error"),
    [(lambda view, rng: 1 / 0, ZeroDivisionError), (lambda view, rng: "parrot:4", bb.IllegalMoveError)],
)
def test_a_policy_s_error_names_the_game_and_position(policy, error):
    with pytest.raises(error) as caught:
        bb.simulate(["random", policy], games=5, seed=4)
    assert "game 0 of seed 4, move 2: seat 1 holds" in caught.value.__notes__[0]


@pytest.mark.parametrize(
    ("policies", "message"),
    [
        (["gredy", "random"], "did you mean 'greedy'"),
        (["greedy:weight=1+1+1+1", "random"], "did you mean 'weights'"),
        (["greedy:weights=1+1", "random"], "four numbers"),
        (["greedy:weights=1+1+nan+1", "random"], "a weight"),
        (["prefer", "random"], "needs its order"),
        (["prefer:order=lion+lion", "random"], "lion twice"),
        (["mine.py:play", "random"], "unknown policy"),
        (["random"] * 5, "2 to 4"),
        ("random", "must be a list"),
        ([1, 2], "a policy is"),
    ],
)
def test_a_bad_policy_is_refused(policies, message):
    with pytest.raises(ValueError, match=message):
        bb.simulate(policies, games=1)


def test_a_callable_s_views_are_those_of_the_game_and_its_numbers_depend_on_the_move_alone():
    seen = {}

    def note(view, rng):
        numbers = (rng.random(), rng.spawn(1)[0].random(), rng.integers(1000, dtype="uint32"))
        assert seen.setdefault(view, numbers) == numbers
        return first_move(view, rng)

    result = bb.simulate([note, "random", note], games=12, seed=1)
    assert len({numbers[0] for numbers in seen.values()}) == len(seen)
    for game in map(result.game, range(12)):  # which asks again, in another order
        while game.history:
            game.undo()
            assert game.to_move == 1 or game.view(game.to_move) in seen


@pytest.mark.parametrize("rules", [bb.Rules(scoring="points"), bb.Rules(queue_size=4, admit=1)], ids=str)
def test_rate_knows_the_rules_of_the_observations(rules):
    learned = bb.Strategy("learned")

    def in_batches(observations, masks, rng):
        values = learned.rate(observations.copy())
        np.testing.assert_array_equal(values, learned.rate(observations, rules=rules))
        return np.nanargmax(values[:, :, 0], axis=1)

    def one_by_one(view, rng):
        return bb.Move.from_index(in_batches(view.observation()[None], None, rng)[0])

    for policy, deals in [(bb.BatchPolicy(in_batches), 500), (one_by_one, 20)]:
        score = bb.compare(policy, "learned", rules=rules, deals=deals, seed=1).score
        assert score.mean == pytest.approx(0.5, abs=0.03)
    batch = bb.Batch(50, rules=rules, seed=1)
    for _ in range(9):
        batch.step(batch.choose("random"))
    expected = learned.rate(batch.observe().copy(), rules=rules)
    np.testing.assert_array_equal(learned.rate(batch.observe()), expected)
    np.testing.assert_array_equal(learned.rate(batch.observe()[:5]), expected[:5])
    np.testing.assert_array_equal(learned.rate(batch.view(0).observation()[None]), expected[:1])
    for carrier in (
        batch.observe()[batch.to_move >= 0],
        batch.observe().astype(float),
        copy.deepcopy(batch.observe()),
    ):
        np.testing.assert_array_equal(learned.rate(carrier), expected)


@pytest.mark.parametrize("rules", [bb.Rules(), bb.Rules(scoring="points")], ids=str)
def test_rate_never_guesses_the_rules_of_a_plain_array(rules, tmp_path):
    learned, observations = bb.Strategy("learned"), bb.Batch(50, rules=rules, seed=1).observe()
    np.save(tmp_path / "saved.npy", observations)
    bb.Batch(1, rules=bb.Rules(hand_size=2)).observe()
    for plain in (
        np.load(tmp_path / "saved.npy"),
        pickle.loads(pickle.dumps(observations)),
        observations.tolist(),
    ):
        with pytest.raises(ValueError, match="pass rules="):
            learned.rate(plain)
        np.testing.assert_array_equal(learned.rate(plain, rules=rules), learned.rate(observations.copy()))


@pytest.mark.parametrize(
    "write",
    [
        lambda buffer, batch: batch.observe(out=buffer),
        lambda buffer, batch: batch.observe(out=buffer[:]),
        lambda buffer, batch: buffer.__setitem__(slice(None), batch.observe()),
        lambda buffer, batch: buffer[:2].__setitem__(0, np.asarray(batch.observe()[0])),
        lambda buffer, batch: np.copyto(buffer, batch.observe()),
        lambda buffer, batch: np.concatenate([batch.observe()], out=buffer),
    ],
)
@pytest.mark.parametrize("made", [lambda rows: rows, np.zeros_like])
def test_a_buffer_that_takes_rows_of_other_rules_forgets_its_own(made, write):
    buffer = made(bb.Batch(5, seed=1).observe())
    write(buffer, bb.Batch(5, rules=bb.Rules(scoring="points"), seed=1))
    with pytest.raises(ValueError, match="pass rules="):
        bb.Strategy("after(score)").rate(buffer)


def test_a_buffer_that_is_filled_again_under_its_rules_keeps_them():
    batch = bb.Batch(5, rules=bb.Rules(scoring="points"), seed=1)
    buffer = batch.observe()
    buffer.copy()[:] = 0
    assert bb.Strategy("card").rate(batch.observe(out=buffer)).shape == (5, 33, 1)


def test_what_is_worked_out_from_observations_is_plain():
    observations = bb.Batch(5, seed=1).observe()
    assert type(observations == 1) is type(observations.sum(axis=1)) is np.ndarray
    assert type(observations.max()) is np.uint8 and repr(observations).startswith("array(")
