import itertools
import pickle
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.sparse import dok_array

import beastbar as bb
from beastbar.bar.game.knowledge import packed_view
from beastbar.bar.policies import built_in
from beastcore.bar.solvers import compiled as core
from hidden_hands import best_response, hands_of, played_to, share_if_open, worlds_of
from support import CUSTOM, cases, command, interrupted, random_game

SMALL = [
    (13, bb.Rules()),
    (13, bb.Rules(scoring="points")),
    (14, bb.Rules(scoring=CUSTOM)),
    (17, bb.Rules(hand_size=2)),
    (19, bb.Rules(hand_size=1)),
]


def undecided(played, rules, count=2):
    games = (played_to(played, seed, rules) for seed in range(400))
    found = (
        game
        for game in games
        if not game.is_over
        and 0.03 < (value := bb.equilibrium(game.view(0), hands="uniform").value) < 0.97
        and value != 0.5
    )
    games = list(itertools.islice(found, count))
    assert len(games) == count
    return games


@pytest.mark.parametrize(
    "case", cases("equilibria"), ids=lambda case: f"{len(case['moves'])} {case['value']}"
)
def test_the_worked_cases(case):
    game = bb.Game.from_decks(case["decks"], rules=bb.Rules(scoring=case["scoring"]))
    for move in case["moves"]:
        game.play(move)
    tolerance = 1e-3 if len(case["moves"]) < 10 else 1e-4
    balance = bb.equilibrium(game.view(0), hands="uniform", tolerance=tolerance)
    assert balance.exploitability <= tolerance
    assert balance.value == pytest.approx(case["value"], abs=balance.exploitability + 2e-4)


def by_linear_program(game, weights):
    """The sequence form, with perfect recall, on the reference engine.

    Its leaves are where nothing is hidden.
    """
    sequences, parents, payoffs = [{(): 0}, {(): 0}], [{}, {}], defaultdict(float)

    def walk(world, chance, memories, last):
        seat = world.to_move
        if world.is_over or len(world.history) >= 23 - 2 * game.rules.hand_size:
            payoffs[last] += chance * share_if_open(world, 0)
            return
        memory = (*memories[seat], world.hand(seat))
        situation = (world.history, memory)
        for move in world.legal_moves():
            own = sequences[seat].setdefault((situation, move), len(sequences[seat]))
            parents[seat].setdefault(situation, (last[seat], set()))[1].add(own)
            world.play(move)
            after = [(memory, own) if each == seat else (memories[each], last[each]) for each in range(2)]
            walk(world, chance, *zip(*after, strict=True))
            world.undo()

    for world, chance in worlds_of(game, weights):
        walk(world, chance, ((), ()), (0, 0))
    flows = []
    for seat in range(2):
        flows.append(dok_array((1 + len(parents[seat]), len(sequences[seat]))))
        flows[seat][0, 0] = 1
        for row, (parent, children) in enumerate(parents[seat].values(), start=1):
            flows[seat][row, [parent, *children]] = [-1] + [1] * len(children)
    own, duals = len(sequences[0]), flows[1].shape[0]
    limits, flow = dok_array((len(sequences[1]), own + duals)), dok_array((flows[0].shape[0], own + duals))
    for (mine, theirs), payoff in payoffs.items():
        limits[theirs, mine] = -payoff
    for (row, column), entry in flows[1].items():
        limits[column, own + row] = entry
    for place, entry in flows[0].items():
        flow[place] = entry
    found = linprog(
        -np.eye(1, own + duals, own)[0],
        limits,
        np.zeros(limits.shape[0]),
        flow,
        np.eye(1, flow.shape[0])[0],
        bounds=[(0, None)] * own + [(None, None)] * duals,
    )
    return -found.fun if game.to_move == 0 else 1 + found.fun


def uneven_weights(game, seed):
    rng, table, weights = np.random.default_rng(seed), np.zeros((2, 4096), np.float32), [{}, {}]
    for seat in range(2):
        for number, hand in enumerate(hands_of(game, seat)):
            weights[seat][hand] = 0 if number == 1 else float(np.float32(rng.random() ** 2))
            table[seat, sum(1 << species - 1 for species in hand)] = weights[seat][hand]
    return table, weights


@pytest.mark.parametrize(("played", "rules"), SMALL, ids=str)
@pytest.mark.slow
def test_the_value_is_that_of_a_linear_program(played, rules):
    for seed, game in enumerate(undecided(played, rules)):
        table, weights = uneven_weights(game, seed)
        solved = core.solve_hidden(packed_view(game.view(0)), table, 1e-5)
        assert solved.value == pytest.approx(by_linear_program(game, weights), abs=2e-5)


@pytest.mark.parametrize(("played", "rules"), SMALL[1:], ids=str)
@pytest.mark.slow
def test_its_strategy_has_the_exploitability_that_it_reports_by_enumeration(played, rules):
    (game,) = undecided(played, rules, count=1)
    balance = bb.equilibrium(game.view(0), hands="uniform", tolerance=0.1)
    even = [dict.fromkeys(hands_of(game, seat), 1) for seat in range(2)]
    best = [best_response(game, even, seat, balance.probabilities) for seat in range(2)]
    assert (sum(best) - 1) / 2 == pytest.approx(balance.exploitability, abs=1e-9)
    assert best[game.to_move] - balance.exploitability == pytest.approx(balance.value, abs=1e-9)


def test_inferred_hands_change_the_value_but_the_view_s_own_hand_does_not():
    (game,) = undecided(12, bb.Rules(), count=1)
    views = [game.view(0), game.view(1), game.view(0).sample(1).view(1)]
    (value,) = {bb.equilibrium(view).value for view in views}
    assert abs(value - bb.equilibrium(views[0], hands="uniform").value) > 0.002


def test_probabilities_need_a_view_that_follows_from_the_position():
    game = played_to(12, 1)
    balance, view = bb.equilibrium(game.view(0)), game.view(0)
    typed = bb.View.from_position(hand=view.hand, queue=view.queue, bar=view.bar, drain=view.drain)
    assert balance.probabilities(typed) == balance.probabilities(view)
    for other in (
        played_to(10, 1),
        played_to(12, 2),
        played_to(14, 2),
        played_to(12, 1, bb.Rules(scoring="points")),
    ):
        with pytest.raises(ValueError, match="not of the solved position"):
            balance.probabilities(other.view(0))


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        (random_game(7), {}, "from 8 cards played, not 7"),
        (random_game(8, rules=bb.Rules(hand_size=1)), {}, "too large"),
        (random_game(20, players=3), {}, "two players"),
        (random_game(), {}, "is over"),
        (random_game(14), {"hands": "even"}, "uniform"),
        (random_game(14), {"tolerance": 0}, "tolerance"),
    ],
)
def test_what_cannot_be_solved_is_refused(game, options, message):
    with pytest.raises(ValueError, match=message):
        bb.equilibrium(game.view(0), **options)


@pytest.mark.slow
def test_ctrl_c_stops_it():
    run = interrupted(
        "game = bb.simulate(['learned'] * 2, games=1, seed=3).game(0)\n"
        "while len(game.history) > 8: game.undo()\n"
        "solve = bb.equilibrium; begin(); solve(game.view(0), tolerance=1e-6)"
    )
    assert "KeyboardInterrupt" in run.stderr


def test_master_is_the_expert_early_and_among_more_players():
    for game in (played_to(9, 1), random_game(30, players=3)):
        view = game.view(game.to_move)
        assert [bb.policy("master").choose(view, seed=seed) for seed in range(5)] == [
            bb.policy("expert").choose(view, seed=seed) for seed in range(5)
        ]


@pytest.mark.heavy
def test_master_solves_half_the_time_at_the_deepest_card_so_that_either_seat_is_as_often_first():
    master, expert = bb.policy("master"), bb.policy("expert")
    for seed in range(100):
        view = played_to(10, seed).view(0)
        chances = bb.equilibrium(view).probabilities(view)
        if all(chances[expert.choose(view, seed=each)] < 0.01 for each in range(6)):
            break
    solved = [chances[master.choose(view, seed=each)] >= 0.01 for each in range(100)]
    assert 35 <= sum(solved) <= 70


def mixed_view():
    views = (played_to(11, seed).view(1) for seed in range(100))
    mixed = (view for view in views if max(bb.equilibrium(view).probabilities(view).values()) < 0.8)
    return next(view for view in mixed if not bb.advise(view)[0].exact)  # a forced win needs no mix


@pytest.mark.heavy
def test_master_and_advice_mix_as_the_equilibrium_does(tmp_path):
    view = mixed_view()
    chances = bb.equilibrium(view).probabilities(view)
    moves = [bb.policy("master").choose(view, seed=seed) for seed in range(2000)]
    for option in bb.advise(view):
        assert moves.count(option.move) / 2000 == pytest.approx(chances[option.move], abs=0.04)
        assert option.frequency == pytest.approx(chances[option.move], abs=0.04)
    view.sample(0).save(tmp_path / "game.json")
    assert "Mix your moves" in command("advise", tmp_path / "game.json").stdout


def test_master_s_move_depends_on_the_view_and_the_seed_alone():
    """Random moves leave the equilibrium, so it has to solve again."""
    games = [random_game(played, seed=seed) for seed in range(3) for played in (11, 13, 15)]
    views = [game.view(1) for game in games + [played_to(13, seed) for seed in range(3)]]

    def choose(view):
        return bb.policy("master").choose(view, seed=5)

    moves = list(map(choose, views))
    built_in.compiled.cache_clear()
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(choose, [view.sample(9).view(1) for view in reversed(views)])) == moves[::-1]


@pytest.mark.slow
def test_master_plays_whole_games_alike_on_any_threads_and_under_any_hand_size():
    for rules in (bb.Rules(), bb.Rules(hand_size=1), bb.Rules(hand_size=6), bb.Rules(hand_size=12)):
        one, two = (
            bb.simulate(["master", "greedy"], games=8, seed=1, rules=rules, threads=n) for n in (1, 2)
        )
        assert one == two and one.win_share[0].mean >= 0.5


def test_advice_keeps_to_what_is_proved():
    decided = 0
    for seed in (34, 75, 96):
        view = played_to(12, seed).view(0)
        value = bb.equilibrium(view, hands="uniform").value
        decided += value in (0, 0.5, 1)
        assert value not in (0, 0.5, 1) or bb.advise(view, seed=1)[0].win_share.mean == value
    assert decided


def test_an_equilibrium_travels_to_another_process():
    view = played_to(12, 1).view(0)
    balance = bb.equilibrium(view, hands="uniform", tolerance=0.01)
    assert pickle.loads(pickle.dumps(balance)).probabilities(view) == balance.probabilities(view)
