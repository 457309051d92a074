import random
import subprocess
import sys
from pathlib import Path

import new_beasts
import pytest

import beastbar as bb
from beastbar import reference
from beastbar.bar.policies import built_in
from beastcore.bar.kernel import selection

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.mark.parametrize("engine", [reference, bb], ids=["reference", "core"])
def test_python_loop(rate, engine):
    decks = [bb.Game(seed=seed).decks for seed in range(200)]

    def play_all():
        pick, moves = random.Random(0).choice, 0
        for game in games:
            while legal := game.legal_moves():
                game.play(pick(legal))
                moves += 1
        return moves

    def fresh():
        nonlocal games
        games = [engine.Game.from_decks(deal) for deal in decks]

    games = []
    fresh()
    rate(play_all, play_all(), "moves", setup=fresh)


@pytest.mark.parametrize("call", ["legal_moves", "view", "resolve", "choose"])
def test_one_call(rate, call):
    game, greedy = bb.Game(seed=1), bb.policy("greedy")
    view = game.view(0)
    work = {
        "legal_moves": game.legal_moves,
        "view": lambda: game.view(0),
        "resolve": lambda: bb.resolve([], 0, "lion"),
        "choose": lambda: greedy.choose(view, seed=1),
    }[call]
    rate(lambda: [work() for _ in range(5000)], 5000, "calls")


def test_import_and_first_game(rate):
    code = "import beastbar as bb; g = bb.Game()\nwhile not g.is_over: g.play(g.legal_moves()[0])"
    rate(lambda: subprocess.run([sys.executable, "-c", code], check=True), 1, "starts")


def simulation(rate, lineup, games, threads=1):
    rate(lambda: bb.simulate(lineup, games=games, seed=1, threads=threads), games, "games")


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("kernel", selection.available())
@pytest.mark.parametrize(
    ("policy", "games"), [("random", 3_000_000), ("learned", 50_000), ("strong", 10_000)]
)
def test_kernel(rate, monkeypatch, policy, games, kernel, players):
    monkeypatch.setattr(selection, "active", selection.load(kernel))
    built_in.compiled.cache_clear()
    simulation(rate, [policy] * players, games)
    built_in.compiled.cache_clear()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_two_threads(rate, players):
    simulation(rate, ["random"] * players, 10_000_000, threads=2)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("policy", ["greedy", "prefer:order=zebra+parrot+lion"])
def test_policy(rate, policy, players):
    simulation(rate, [policy] * players, 500_000)


def test_python_policy(rate):
    simulation(rate, [lambda view, rng: view.legal_moves()[0], "random"], 3000)


def test_batch_policy(rate):
    simulation(
        rate, [bb.BatchPolicy(lambda observations, masks, rng: masks.argmax(axis=1)), "random"], 100_000
    )


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("name", ["greedy", "patient"])
def test_strategy(rate, name, players):
    simulation(rate, [bb.Strategy.load(EXAMPLES / f"{name}.strategy")] * players, 200_000)


@pytest.mark.parametrize(("final_policy", "games"), [("greedy", 500_000), ("strong", 10_000)])
def test_habit(rate, final_policy, games):
    simulation(rate, [bb.Strategy(f"card != zebra or own_turn > 6; {final_policy}")] * 2, games)


@pytest.mark.parametrize(
    ("policy", "games"), [("random", 3_000_000), ("greedy", 500_000), ("learned", 50_000)]
)
def test_own_animals(rate, policy, games):
    rules = bb.Rules(animals=[new_beasts.rhino, new_beasts.llama])
    rate(lambda: bb.simulate([policy] * 2, rules=rules, games=games, seed=1, threads=1), games, "games")
