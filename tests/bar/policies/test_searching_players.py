import pytest

import beastbar as bb
from support import RULES, interrupted, on_reference, python


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.slow
def test_the_expert_plays_whole_games_under_any_rules(rules):
    for lineup in (["expert", "learned"], ["expert", "random", "greedy", "learned"]):
        results = [bb.simulate(lineup, games=3, seed=2, rules=rules, threads=threads) for threads in (1, 2)]
        assert results[0] == results[1] and on_reference(results[0].game(2)).is_over


@pytest.mark.parametrize("rules", RULES[:2], ids=str)
@pytest.mark.heavy
def test_learned_beats_greedy_among_any_number(rules):
    def score(lineup, games):
        return bb.simulate(lineup, games=games, seed=1, rules=rules).win_share[0]

    assert score(["learned", "greedy"], 20_000).low > 0.78
    assert score(["learned", "greedy", "greedy"], 5000).low > 0.6
    assert score(["learned", "greedy", "greedy", "greedy"], 5000).low > 0.5


@pytest.mark.parametrize("rules", RULES[:2], ids=str)
@pytest.mark.parametrize(
    ("spec", "deals"),
    [
        ("search:worlds=8", 300),
        pytest.param("ismcts:iterations=500", 200, marks=pytest.mark.slow),
        ("expert", 60),
    ],
)
@pytest.mark.slow
def test_each_searching_player_beats_learned(spec, deals, rules):
    assert bb.compare(spec, "learned", deals=deals, seed=1, rules=rules).verdict == "better"


@pytest.mark.parametrize(("others", "least"), [("greedy", 0.7), ("learned", 0.38)])
@pytest.mark.slow
def test_the_expert_tops_the_ladder_among_players_of_either_style(others, least):
    assert bb.compare("expert", others, players=4, deals=12, seed=1).score.mean > least


@pytest.mark.parametrize(
    "call",
    [
        "bb.policy('search:worlds=1M,depth=48').choose(view)",
        "[bb.policy('ismcts:iterations=2M').choose(view) for _ in range(99)]",
        "bb.simulate(['expert:effort=10k'] * 2, games=100, threads=2)",
        "bb.tournament(['search:worlds=200'] * 20, players=4, threads=1)",
        "bb.tournament(['search:worlds=200'] * 20, players=4, threads=2)",
        "bb.Batch(100_000).choose('search:worlds=20')",
        "bb.advise(view, effort=10_000)",
        "bb.advise(bb.Game(4).view(0), effort=10_000)",
        "[bb.solve(bb.Game(rules=bb.Rules(hand_size=12)), budget=10**12) for _ in range(99)]",
    ],
)
@pytest.mark.slow
def test_ctrl_c_stops_a_search(call):
    run = interrupted(f"view = bb.Game(seed=1).view(0); begin(); {call}")
    assert run.stderr.strip().endswith("KeyboardInterrupt")


@pytest.mark.slow
def test_every_player_fits_half_of_musl_s_thread_stack():
    code = """
import threading, beastbar as bb
def work():
    for players in (2, 4):
        for spec in ("random", "learned", "search:worlds=1,depth=6", "ismcts:iterations=50", "expert"):
            bb.simulate([spec] * players, games=1, threads=1)
        bb.advise(bb.Game(players).view(0))
    print("done")
work()  # imports need more stack than play does
threading.stack_size(64 * 1024)
threading.Thread(target=work).start()
"""
    assert python("-c", code).stdout.split() == ["done", "done"]
