from dataclasses import replace

import pytest

from beastbar import arena
from beastbar.arena.learning import strong, training
from beastbar.arena.solver import responses

FOUR = arena.Chart(["a", "b", "c", "d"], [[0, 24, 27, 12], [6, 0, 20, 25], [3, 10, 0, 18], [18, 5, 12, 0]])
CAPPED = arena.Rules(max_stake=4, max_rounds=2)


@pytest.mark.heavy
@pytest.mark.parametrize("players", [2, 4, 8])
@pytest.mark.parametrize("preset", ["tight", "loose", "bluffer"])
def test_it_wins_from_every_preset(players, preset):
    assert arena.compare("strong", preset, players=players, deals=50_000, seed=1).chips_per_hand.low > 0.3
    sessions = arena.simulate(["strong", *[preset] * (players - 1)], sessions=300, seed=1)
    assert sessions.win_share[0].low > 1 / players


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 4])
def test_a_learned_response_gains_little(players, monkeypatch):
    monkeypatch.setattr(responses, "PASSES", 200_000)
    monkeypatch.setattr(responses, "HANDS", 1_000_000)
    assert arena.exploitability("strong", players=players, seed=1) < 0.3


def test_the_shipped_player_is_small_and_needs_no_training(monkeypatch):
    monkeypatch.delattr(training.Training, "run")
    assert strong.SHIPPED.stat().st_size < 4_000_000
    rules = arena.Rules(ante=5, purse=77, discussion=True, max_hands=3)
    assert arena.simulate(["strong"] * 8, sessions=5, rules=rules, seed=1).sessions == 5


@pytest.mark.parametrize(
    "rules",
    [CAPPED, arena.Rules(first_round_fight=False, purse=3), arena.Rules(ante=7, purse=20, discussion=True)],
    ids=str,
)
def test_its_moves_are_legal_under_any_rules(rules):
    for seed in range(5):
        table = arena.Table(3, rules=replace(rules, max_hands=12), seed=seed)
        while not table.is_over:
            move = arena.policy("strong").choose(table.view(table.to_move), seed=len(table.history))
            assert move in table.legal_moves()
            table.play(move)


def test_another_chart_is_learned_once_and_to_the_same_bits(tmp_path, monkeypatch):
    monkeypatch.setenv("BEASTBAR_CACHE", str(tmp_path))
    for _ in range(2):
        strong._trained.__wrapped__(FOUR, CAPPED, 2)
        monkeypatch.delattr(training.Training, "run", raising=False)
    (file,) = tmp_path.rglob("*.npz")
    assert training.read(file).digest() == "4f3f87b38153a6ad"


@pytest.mark.heavy
def test_learning_nears_the_equilibrium_of_a_small_game(monkeypatch):
    monkeypatch.setattr(strong, "PASSES", 100_000)
    assert arena.exploitability("strong", rules=arena.Rules(max_stake=3, max_rounds=2)) < 0.2


def test_it_can_be_a_strategy_s_last_line():
    plain, vetoed = (arena.Strategy(f"{line}; strong") for line in ("0", "not swaps"))
    scores = [arena.compare(each, "loose", deals=2000, seed=1).chips_per_hand for each in (plain, "strong")]
    assert scores[0] == scores[1]
    view = arena.View.at_start(card="wolverine")
    moves = [[str(each.choose(view, seed=seed)) for seed in range(100)] for each in (plain, vetoed)]
    assert moves[0].count("swap") > 90 and set(moves[1]) == {"keep"}
    assert [str(next(iter(plain.explain(view, seed=seed)))) for seed in range(100)] == moves[0]


def test_no_move_depends_on_a_hidden_card():
    def moves(others_card):
        table = arena.Table(2, dealer=0, manual=True)
        table.feed(others_card)
        table.feed("lion")
        for move in ("keep", "keep", "raise:3"):
            table.play(move)
        return [arena.policy("strong").choose(table.view(0), seed=seed) for seed in range(50)]

    assert moves("elephant") == moves("wolverine")


def test_a_strategy_s_lines_come_first_in_late_rounds_too():
    view = arena.View.at_start(card="lion").after("keep").after("keep")
    for _ in range(10):
        view = view.after("stick")
    assert [arena.Strategy(f"{kind}s; strong").choose(view).kind for kind in ("stick", "raise")] == [
        "stick",
        "raise",
    ]


@pytest.mark.heavy
def test_it_wins_with_purses_far_beyond_those_that_it_learned():
    match = arena.compare("strong", "tight", players=4, rules=arena.Rules(purse=1_000_000), seed=1)
    assert match.chips_per_hand.low > 0.3
