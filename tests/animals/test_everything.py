"""All that works with our animals works with a user's own."""

import json
import pickle
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context

import numpy as np
import pytest

import beastbar as bb
import own_animals
from beastbar.bar.policies.built_in import BUILT_IN
from own_animals import ANIMALS, CUCKOO, MULE
from support import HERE, command, python, random_game

pytestmark = pytest.mark.xdist_group("own animals")
FILE = own_animals.__file__


@pytest.fixture(scope="module")
def rules():
    return bb.Rules(animals=ANIMALS)


@pytest.fixture(scope="module")
def changed():
    """A cuckoo with the same card, which stays where it is."""
    return [bb.Animal("cuckoo", strength=6, points=3, choices=own_animals.each_place), MULE]


def test_the_moves_of_the_rules(rules):
    assert bb.Rules().moves == tuple(map(bb.Move.from_index, range(33)))
    assert [move.index for move in rules.moves] == list(range(len(rules.moves)))
    texts = set(map(str, rules.moves))
    assert {"cuckoo", "cuckoo:4", "chameleon:cuckoo:1", "chameleon:mule"} < texts
    assert "chameleon:cuckoo" not in texts and rules.moves[:33] == bb.Rules().moves


def test_a_move_has_one_number_whatever_the_animals(rules):
    result = bb.simulate(["random"] * 2, games=200, seed=1, rules=rules)
    numbers = result.arrays("moves")["moves"]
    for game in range(20):
        for number, move in zip(numbers[game].tolist(), result.game(game).history, strict=False):
            if "cuckoo" in str(move) or "mule" in str(move):
                with pytest.raises(ValueError, match=r"rules.moves\[index\]"):
                    bb.Move.from_index(number)
            else:
                assert bb.Move.from_index(number) == move and bb.Move.parse(str(move)).index == number
    assert bb.Move.parse("seal").index not in numbers
    view = bb.View.from_position(
        hand=["cuckoo", "kangaroo", "lion", "mule"], seat=1, queue=[("hippo", 0)], rules=rules
    )
    batch = bb.Batch(1, start=view, seed=1)
    with pytest.raises(bb.IllegalMoveError):
        batch.step([bb.Move.parse("seal").index])
    batch.step([bb.Move.parse("kangaroo:1").index])
    assert str(batch.view(0).history[-1]) == "kangaroo:1"


def test_what_0_3_0_stored_with_own_animals_still_opens(rules):
    stored = HERE / "data" / "stored" / "0.3.0"
    expected = json.loads((stored / "own-animals.expected.json").read_text())
    game = bb.Game.load(stored / "own-animals.json", animals=rules.animals)
    view = bb.View.from_code(expected["code"], animals=rules.animals)
    assert list(map(str, game.history)) == list(map(str, view.history)) == expected["moves"]
    assert game.view(view.seat) == view and view.code == expected["code"]


def test_a_turn_names_them(rules):
    turn = bb.resolve([("lion", 1), ("mule", 1)], 0, "cuckoo:1", rules=rules)
    assert turn.queue == (bb.Card(CUCKOO, 0), bb.Card(MULE, 1))
    assert "mule" in str(turn.events[-1]) and turn.drained == (bb.Card("lion", 1),)
    with pytest.raises(ValueError, match="the seal is not in play: the cuckoo has its place"):
        bb.resolve([("seal", 1)], 0, "lion", rules=rules)


@pytest.mark.parametrize("name", [name for name in BUILT_IN if name != "random"])
@pytest.mark.heavy
def test_every_player_beats_random(rules, name):
    spec = {"prefer": "prefer:order=lion+hippo+cuckoo", "ismcts": "ismcts:iterations=50"}.get(name, name)
    deals = 12 if name in ("search", "ismcts", "expert", "master") else 500
    match = bb.compare(spec, "random", deals=deals, seed=1, rules=rules)
    assert match.score.low > (0.3 if name == "prefer" else 0.5)
    game = random_game(5, rules=rules)
    assert bb.policy(spec).choose(game.view(game.to_move), seed=1) in game.legal_moves()


def test_their_names_are_words_of_formulas(rules):
    eager = bb.Strategy("card == cuckoo; card == skunk; card == mule")
    view = bb.View.from_position(hand=["cuckoo", "skunk", "lion", "mule"], rules=rules)
    assert list(eager.explain(view).values()) == [(1, 0, 0), (0, 1, 0), (0, 0, 1), (0, 0, 0)]
    assert eager.rate(view.observation()[None], rules=rules).shape == (1, len(rules.moves), 3)
    answer = bb.query(
        eager, "points(card)", by="card", games=50, seed=1, rules=replace(rules, scoring="points")
    )
    assert answer.estimates["mule"].mean == answer.estimates[MULE].mean == 5 and "cuckoo" in str(answer)
    answer.plot()


@pytest.mark.parametrize("spec", ["strategy: card == seal", "prefer:order=seal"])
def test_a_replaced_animal_is_an_error(rules, spec):
    with pytest.raises(ValueError, match="seal is not in play: the cuckoo has its place"):
        bb.simulate([spec, "random"], games=1, rules=rules)


def test_an_own_animal_is_an_error_under_other_rules():
    with pytest.raises(bb.ParseError, match="cuckoo is not in play"):
        bb.simulate(["strategy: card == cuckoo", "random"], games=1)


def test_the_studies(rules):
    how = {"seed": 1, "rules": rules}
    animals = bb.animal_study("greedy", games=500, **how)
    assert animals.drains["mule"]["zebra"].low > 0 == animals.drains["cuckoo"]["lion"].mean
    opening = bb.opening_study("greedy", deals=3000, **how).opening(["cuckoo", "mule", "lion", "skunk"])
    assert opening.lead_difference("mule", "mule").mean == 0
    decks = bb.deck_study("greedy", deals=20, seed=1, rules=replace(rules, set_aside=1))
    assert decks.win_share[["mule"]] == decks.win_share[frozenset([MULE])]
    balance = bb.balance_study("greedy", games=500, seed=1, versus=rules)
    assert balance.versus.rules == rules and "with cuckoo + mule" in str(balance)
    for result in (animals, decks, balance):
        assert "cuckoo" in json.dumps(result.to_dict())
    assert bb.Game(rules=balance.versus.rules).legal_moves()


def test_rollouts_advice_and_the_solvers(rules):
    view = bb.View.from_position(
        hand=["cuckoo", "lion", "zebra", "mule"], seat=1, queue=[("hippo", 0)], rules=rules
    )
    assert bb.rollouts(view, "greedy", games=50, seed=1).win_share["cuckoo:1"].high > 0
    assert {advice.move for advice in bb.advise(view, seed=1)} == set(view.legal_moves())

    def minimax(game):
        if game.is_over:
            return (0 in game.winners) / len(game.winners)
        values = []
        for move in game.legal_moves():
            game.play(move)
            values.append(minimax(game))
            game.undo()
        return (min if game.to_move else max)(values)

    for seed in range(10):
        game = random_game(18, seed=seed, rules=rules)
        assert bb.solve(game).value == minimax(game)
    view = random_game(14, rules=rules).view(0)
    assert set(bb.equilibrium(view).probabilities(view)) == set(view.legal_moves())


def test_rows_name_them(rules, tmp_path):
    bb.simulate(["random"] * 2, games=20, seed=1, rules=rules).write_moves(tmp_path / "moves.csv")
    text = (tmp_path / "moves.csv").read_text()
    assert "cuckoo:4" in text and "seal" not in text


def test_a_policy_in_python_and_an_animal_as_an_action(rules):
    last = bb.BatchPolicy(lambda rows, masks, rng: masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1))
    one, other = (
        bb.simulate([policy, "greedy"], games=40, seed=1, rules=rules).mean_score
        for policy in (last, lambda view, rng: view.legal_moves()[-1])
    )
    assert one == other
    with pytest.raises(ValueError, match=r"has the Animal mule; use its move's place in rules.moves"):
        bb.Batch(1, rules=rules).step([MULE])


@pytest.mark.heavy
def test_the_environments(rules):
    gymnasium, pyspiel = pytest.importorskip("gymnasium"), pytest.importorskip("pyspiel")
    from pettingzoo.test import api_test

    import beastbar.envs.openspiel  # noqa: F401
    from beastbar.envs import gymnasium as solo
    from beastbar.envs import pettingzoo

    api_test(pettingzoo.beasty_bar(rules=rules), num_cycles=30)
    env = solo.BeastyBarEnv(opponent="greedy", rules=rules, strict=True)
    assert env.action_space == gymnasium.spaces.Discrete(len(rules.moves))
    env.reset(seed=1)
    for _ in range(12):
        *_, is_over, _, _ = env.step(np.flatnonzero(env.action_masks())[-1])
    assert is_over
    game = pyspiel.load_game("beasty_bar", {"animals": "mule"})
    assert game.rules.animals == (MULE,)
    pyspiel.random_sim_test(game, num_sims=2, serialize=False, verbose=False)
    state = game.new_initial_state()
    for _ in range(12):
        state.apply_action(state.legal_actions()[-1])
    assert str(pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))[1]) == str(
        state
    )


def test_another_process_needs_none_of_their_code(rules):
    how = {"games": 3000, "seed": 1, "rules": rules}
    lineup = ["strategy: card == cuckoo; place", "prefer:order=mule"]
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert bb.simulate(lineup, executor=pool, **how) == bb.simulate(lineup, **how)
    assert pickle.loads(pickle.dumps(rules)) == rules


def test_a_saved_game_says_what_it_needs(rules, changed, tmp_path):
    game, path = random_game(15, rules=rules), tmp_path / "game.json"
    game.save(path)
    assert bb.Game.load(path, animals=ANIMALS).view(0) == game.view(0)
    with pytest.raises(bb.ParseError, match="needs the cuckoo and the mule; give"):
        bb.Game.load(path)
    with pytest.raises(bb.ParseError, match="needs the cuckoo as that was"):
        bb.Game.load(path, animals=changed)


@pytest.mark.heavy
def test_a_checkpoint_and_weights_say_what_they_need(rules, changed, tmp_path):
    run, weights = tmp_path / "run.json", tmp_path / "own.npz"
    lineup = ["strategy: card == cuckoo", "random"]
    result = bb.simulate(lineup, games=100, seed=1, rules=rules, checkpoint=run)
    bb.train(rules, games=40_000, seed=1).save(weights)
    code = f"import beastbar as bb; print(ascii(bb.load_checkpoint({str(run)!r})))"
    assert python("-c", code, PYTHONIOENCODING="utf-8").stdout.strip() == ascii(result)
    with pytest.raises(ValueError, match="holds no code"):  # here too, though this process has the animals
        bb.simulate(lineup, games=1, rules=bb.load_checkpoint(run).rules)
    assert not bb.simulate([f"learned:weights={weights}"] * 2, games=10, rules=rules).notes
    with pytest.raises(ValueError, match="it needs the cuckoo; give its own animals as they were"):
        bb.simulate(lineup, games=100, seed=1, rules=bb.Rules(animals=changed), checkpoint=run)
    for other in (bb.Rules(), bb.Rules(animals=changed)):
        with pytest.raises(ValueError, match="trained with the cuckoo and the mule"):
            bb.simulate([f"learned:weights={weights}"] * 2, games=10, rules=other)


def test_a_changed_animal_gets_a_network_of_its_own(rules, changed):
    one, other = (
        bb.simulate(["learned"] * 2, games=1, rules=each).networks
        for each in (rules, bb.Rules(animals=changed))
    )
    assert one != other


@pytest.mark.slow
def test_the_command_line(tmp_path):
    rules = bb.Rules(animals=[CUCKOO])
    study = command(
        "study",
        "balance",
        "greedy",
        "--games",
        200,
        "--versus-animals",
        f"{FILE}:CUCKOO",
        "--seed",
        1,
        "--json",
    )
    assert json.loads(study.stdout) == bb.balance_study("greedy", games=200, seed=1, versus=rules).to_dict()
    random_game(rules=rules).save(path := tmp_path / "game.json")
    assert "plays cuckoo" in command("replay", path, "--animals", FILE).stdout
    for arguments, words in [
        ((), "needs the cuckoo"),
        (("--animals", f"{FILE}:swaps"), "it has CUCKOO, MULE, ANIMALS"),
    ]:
        refused = command("replay", path, *arguments)
        assert refused.returncode == 2 and words in " ".join(refused.stderr.split())


def test_an_animal_that_joins_a_typed_scoring_has_its_printed_points():
    options = ["--scoring", "seal=5", "--versus-animals", f"{HERE.parent}/examples/new_beasts.py:rhino"]
    study = json.loads(command("study", "balance", "greedy", "--games", 9, *options, "--json").stdout)
    assert [study["versus"]["rules"]["scoring"][name] for name in ("seal", "rhino")] == [5, 3]
