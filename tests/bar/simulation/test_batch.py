import pickle
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import beastbar as bb
from beastbar import reference
from beastbar.bar.game.state import dealt
from support import HERE, RULES, on_reference, python, random_game, share


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("rules", RULES, ids=str)
def test_a_batch_follows_the_reference(players, rules):
    def new(number):
        return reference.Game.from_decks(
            dealt(7, number, players, rules), first=number % players, rules=rules
        )

    batch, numbers, rng = (
        bb.Batch(5, players=players, seed=7, rules=rules),
        list(range(5)),
        np.random.default_rng(0),
    )
    games = list(map(new, numbers))
    for step in range(80):
        observations, masks, actions = batch.observe(), batch.legal_mask(), batch.choose("random")
        for index, game in enumerate(games):
            view = batch.view(index)
            assert (view.history, view.hand) == (game.history, game.hand(batch.to_move[index]))
            assert (view.observation() == observations[index]).all()
            assert np.flatnonzero(masks[index]).tolist() == [move.index for move in game.legal_moves()]
        where = rng.random(5) < 0.9
        rewards, done = batch.step(actions, where=where)
        for index, game in enumerate(games):
            if where[index]:
                game.play(bb.Move.from_index(actions[index]))
            assert done[index] == game.is_over
            expected = [share(game, seat) if game.is_over else 0 for seat in range(players)]
            assert rewards[index].tolist() == pytest.approx(expected)
            if game.is_over:
                numbers[index] += 5
                games[index] = new(numbers[index])
        batch = pickle.loads(pickle.dumps(batch)) if step % 20 == 0 else batch
    assert min(numbers) >= 5


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("rules", [RULES[0], RULES[-1]], ids=str)
def test_a_large_batch_deals_and_observes_as_single_games_do(kernel, players, rules):
    """Only here are the kernel's vectors full, and a crowd followed by part of another."""
    batch = bb.Batch(600, players=players, seed=7, rules=rules)
    rng = np.random.default_rng(0)
    for step in range(70):
        observations, numbers = batch.observe(), batch.game_index
        for index in range(step % 41, 600, 41):
            decks, view = dealt(7, int(numbers[index]), players, rules), batch.view(index)
            game = bb.Game.from_decks(decks, first=int(numbers[index]) % players, rules=rules)
            for move in view.history:
                game.play(move)
            assert (game.view(game.to_move).observation() == observations[index]).all()
        batch.step(batch.choose("random"), where=rng.random(600) < 0.9)
    assert batch.game_index.min() >= 600


def test_the_documented_layout_is_the_code_s():
    page = (HERE.parent / "docs" / "research.md").read_text(encoding="utf-8")
    code = {meaning: int(value) for value, meaning in re.findall(r"^\| (\d) \| (.*?) \|$", page, re.M)}
    assert f"layout {bb.Batch.OBSERVATION_VERSION}" in page and "| 12 k + strength − 1 |" in page
    for moves in range(30):
        view = random_game(moves, players=3, seed=moves).view(1)
        expected = np.full(37, code["Unplayed and out of sight"])
        zones = {"In the observer's hand": [bb.Card(species, 1) for species in view.hand]}
        zones |= {"In the bar": view.bar, "Down the drain": view.drain}
        zones |= {f"In place {place} of the queue": [card] for place, card in enumerate(view.queue, start=1)}
        for meaning, cards in zones.items():
            expected[[12 * ((card.owner - 1) % 3) + card.species - 1 for card in cards]] = code[meaning]
        expected[36] = (view.to_move - 1) % 3
        assert (
            view.observation().tolist() == expected.tolist() == view.sample(1).view(1).observation().tolist()
        )


def test_returned_arrays_never_change_and_out_is_filled():
    batch = bb.Batch(64, seed=1)
    arrays = [batch.observe(), batch.legal_mask(), batch.to_move, *batch.step(batch.choose("greedy"))]
    copies = [array.copy() for array in arrays]
    for _ in range(22):
        batch.step(batch.choose("learned"))
    assert all((array == copy).all() for array, copy in zip(arrays, copies, strict=True))
    assert batch.observe(out=copies[0]) is copies[0] and (copies[0] == batch.observe()).all()
    assert batch.step(batch.choose("random"), out=(copies[3], copies[4]))[1] is copies[4]
    with pytest.raises(ValueError, match="out must be"):
        batch.legal_mask(out=copies[1][::-1])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda actions: [*actions[:2], 17, 33], r"game 2: action 17 \(parrot:4\) is illegal"),
        (lambda actions: [*actions[:3], -1], "game 3: action -1"),
        (lambda actions: [*actions[:3], 2**40], "game 3"),
        (lambda actions: actions[:3], "game 3 has none"),
        (lambda actions: [actions[0], 1.5, 1, 1], "game 1 has 1.5"),
    ],
)
def test_a_bad_step_names_the_game_and_steps_none(spoil, message):
    batch = bb.Batch(4, seed=1)
    with pytest.raises(ValueError, match=message):
        batch.step(spoil(batch.choose("random").tolist()))
    assert (batch.observe() == bb.Batch(4, seed=1).observe()).all()


def test_a_refusal_quotes_what_was_given():
    batch = bb.Batch(4, seed=1)
    with pytest.raises(bb.IllegalMoveError, match=f"action {2**64 - 1} is illegal"):
        batch.step(np.full(4, 2**64 - 1, np.uint64))
    huge = bb.BatchPolicy(lambda observations, masks, rng: np.full(len(masks), 2**64 - 1, np.uint64))
    with pytest.raises(bb.IllegalMoveError, match=f"action {2**64 - 1} is illegal"):
        bb.simulate([huge, "random"], games=4)
    with pytest.raises(ValueError, match=r"a pair of arrays, \(rewards, done\)"):
        batch.step(batch.choose("random"), out=np.zeros((4, 2), np.float32))


def test_a_compiled_policy_chooses_as_on_a_view():
    batch = bb.Batch(20, players=3, seed=2)
    for _ in range(20):
        actions = batch.choose("learned")
        assert actions.tolist() == [
            bb.policy("learned").choose(batch.view(index)).index for index in range(20)
        ]
        batch.step(actions)
    assert (batch.choose("expert", where=np.arange(20) == 3) >= 0).tolist() == (np.arange(20) == 3).tolist()


def any_action(observations, masks, rng):
    return (rng.random(masks.shape) * masks).argmax(axis=1)


def test_a_batch_policy_takes_a_seat_and_repeats():
    sizes = []
    policy = bb.BatchPolicy(lambda *arguments: sizes.append(len(arguments[0])) or any_action(*arguments))
    result = bb.simulate([policy, "greedy"], games=2500, seed=1)
    assert max(sizes) == 512 and len(sizes) < 80
    with ThreadPoolExecutor(2) as pool:
        assert result == bb.simulate([policy, "greedy"], games=2500, seed=1, executor=pool)
    small = bb.simulate([policy, "greedy"], games=30, seed=1)
    assert small.win_share[0].mean == pytest.approx(
        np.mean([share(on_reference(small.game(i)), 0) for i in range(30)])
    )
    assert bb.compare(policy, "greedy", deals=100, seed=1).verdict == "worse"
    assert next(iter(bb.tournament([policy, "greedy"], deals=100, seed=1).ratings)) == "greedy"
    with pytest.raises(bb.IllegalMoveError, match="game 0: action 32"):
        bb.simulate([bb.BatchPolicy(lambda seen, masks, rng: [32] * len(seen)), "random"], games=5)


@pytest.mark.slow
def test_the_example_learns():
    assert "better" in python(HERE.parent / "examples" / "train_agent.py", 60, OMP_NUM_THREADS="1").stdout


@pytest.mark.parametrize("action", [bb.Species.ZEBRA, bb.Move.parse("zebra"), True, np.True_])
def test_what_only_looks_like_an_index_is_refused(action):
    batch = bb.Batch(2, seed=1, rules=bb.Rules(hand_size=12))
    before = batch.observe()
    for actions in ([0, action], (np.int64(0), action), np.array([0, action], object)):
        with pytest.raises(ValueError, match="move indices, but game 1"):
            batch.step(actions)
    assert (batch.observe() == before).all()
    answer = bb.BatchPolicy(lambda observations, masks, rng: [action] * len(masks))
    with pytest.raises(ValueError, match="move indices"):
        bb.simulate([answer, "random"], games=4, rules=batch.rules)
