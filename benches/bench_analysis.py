import random

import pytest

import beastbar as bb
from beastbar import arena


def positions(count, cards_left):
    for seed in range(count):
        game, rng = bb.Game(seed=seed), random.Random(seed)
        for _ in range(24 - cards_left):
            game.play(bb.policy("learned").choose(game.view(game.to_move), seed=rng.getrandbits(32)))
        yield game


@pytest.mark.parametrize("policy", ["search", "ismcts", "expert", "expert:effort=10", "master"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_searcher(rate, policy, players):
    games = 1 if "effort" in policy else 20 // players
    run = bb.simulate([policy] * players, games=games, seed=1)
    moves = sum(len(run.game(index).history) for index in range(games))
    rate(lambda: bb.simulate(run.policies, games=games, seed=1, threads=1), moves, "moves", rounds=2)


@pytest.mark.parametrize("cards_left", [12, 16])
def test_solve(rate, cards_left):
    games = list(positions(300, cards_left))
    rate(lambda: [bb.solve(game) for game in games], len(games), "positions")


@pytest.mark.parametrize(("played", "count"), [(10, 40), (9, 10), (8, 3)])
def test_equilibrium(rate, played, count):
    views = [game.view(0) for game in positions(count, 24 - played)]
    rate(lambda: [bb.equilibrium(view, hands="uniform") for view in views], count, "positions", rounds=1)


def test_animal_tallies(rate):
    rate(lambda: bb.animal_study("random", games=1_000_000, seed=1, threads=1), 1_000_000, "games")


@pytest.mark.parametrize("policy", ["random", "tight", "strong"])
def test_arena_hands(rate, policy):
    rate(lambda: arena.simulate([policy] * 2, hands=3_000_000, seed=1, threads=1), 3_000_000, "hands")


@pytest.mark.parametrize("kind", ["strategy", "solution"])
def test_arena_against_a_preset(rate, kind):
    rules = arena.Rules(max_stake=4, max_rounds=2)
    text = "swaps == (odds < 0.5); raises and odds > 0.8; fights and round > 1; sticks"
    lineup = [arena.Strategy(text) if kind == "strategy" else arena.solve(rules=rules), "tight"]
    rate(lambda: arena.simulate(lineup, hands=1_000_000, rules=rules, seed=1, threads=1), 1_000_000, "hands")


def test_arena_solve(rate):
    rate(lambda: arena.solve(rules=arena.Rules(max_stake=4, max_rounds=2)), 1, "solutions", rounds=1)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_batch(rate, players):
    batch, script = bb.Batch(4096, players=players, seed=1), []
    for _ in range(300):
        script.append(batch.choose("random"))
        batch.step(script[-1])

    def play():
        for actions in script:
            batch.observe(), batch.legal_mask(), batch.step(actions)

    rate(play, 300 * 4096, "moves", setup=lambda: batch.reset(seed=1))


def test_query(rate):
    question = {"where": "own_turn == 7 and lead > 0", "by": "card", "games": 1_000_000}
    rate(lambda: bb.query("random", "won", **question, seed=1, threads=1), question["games"], "games")


def test_arrays(rate):
    result = bb.simulate(["random"] * 2, games=1_000_000, seed=1, threads=1)
    rate(lambda: result.arrays("scores", "moves"), result.games, "games")


@pytest.mark.parametrize(("policy", "games"), [("random", 3_000_000), ("learned", 200_000)])
def test_from_a_position(rate, policy, games):
    view = next(positions(1, cards_left=16)).view(0)
    rate(lambda: bb.simulate([policy] * 2, start=view, games=games, seed=1, threads=1), games, "games")
