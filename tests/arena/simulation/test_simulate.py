from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from statistics import fmean

import pytest

import beastbar as bb
from beastbar import arena
from beastbar.arena.game import encoding
from beastbar.arena.simulation.games import Games
from beastbar.reference import ArenaTable
from beastcore.support.halt import Halt
from support import first_move, interrupted


@pytest.mark.parametrize("sessions", [False, True])
@pytest.mark.parametrize(
    ("lineup", "rules"),
    [
        (["random"] * 2, arena.Rules()),
        (
            ["random", "tight", "loose", "bluffer"] * 2,
            arena.Rules(purse=12, max_hands=9, first_round_fight=False),
        ),
        (
            ["random", "random", "bluffer:bluff=1,fight=9"],
            arena.Rules(ante=2, purse=15, max_stake=5, max_rounds=2),
        ),
        (["random", "random"], arena.Rules(purse=6, discussion=True)),
    ],
)
def test_compiled_games_replay_on_the_reference_to_the_same_tallies(lineup, rules, sessions):
    result = arena.simulate(lineup, rules=rules, seed=1, **{"sessions" if sessions else "hands": 40})
    job, tables = (
        Games(tuple(map(arena.policy, lineup)), arena.Chart.sample(), rules, sessions, 1, result.purses),
        [],
    )
    for game in range(40):
        job.play(game, game + 1, Halt(), log := [])
        single = {"rules": replace(rules, max_hands=1), "dealer": game % len(lineup)}
        table = ArenaTable(len(lineup), **{"rules": rules} if sessions else single)
        for kind, value in log:
            if kind < 0:
                table.feed(table.chart.animals[value] if table.waits_for == "card" else value)
            else:
                table.play(encoding.move_of(kind, value))
        assert table.is_over
        tables.append(table)
    for seat in range(len(lineup)):
        if sessions:
            shares = [(seat in table.winners) / len(table.winners) for table in tables]
            assert result.cut_short.mean == fmean(sum(map(bool, table.purses)) > 1 for table in tables)
            assert result.hands_per_session.mean == fmean(table.hands_played for table in tables)
        else:
            shares = [table.history[-1].seat == seat for table in tables]
            assert result.chips_per_hand[seat].mean == fmean(
                table.purses[seat] - rules.purse for table in tables
            )
        assert result.win_share[seat].mean == pytest.approx(fmean(shares))


@pytest.mark.parametrize("count", [{"hands": 60}, {"sessions": 4}])
def test_a_python_policy_meets_the_same_cards_as_a_compiled_one(count):
    def wrapped(view, rng):
        return arena.policy("tight")(view, rng)

    options = {"seed": 1, "rules": arena.Rules(purse=9, max_hands=6), "purses": [3, 12], **count}
    compiled, python = (arena.simulate([first, "loose"], **options).to_dict() for first in ("tight", wrapped))
    assert compiled | {"policies": None} == python | {"policies": None}


def test_threads_executors_and_checkpoints_agree(tmp_path):
    def run(**options):
        return arena.simulate(["random", "bluffer", "tight"], hands=200_000, seed=2, **options)

    with ThreadPoolExecutor(2) as pool:
        assert run(threads=1) == run(threads=3, checkpoint=tmp_path / "run") == run(executor=pool)
    assert bb.load_checkpoint(tmp_path / "run") == run()
    assert sum(chips.mean for chips in run().chips_per_hand) == pytest.approx(0, abs=1e-9)


@pytest.mark.heavy
def test_intervals_for_chips_cover_the_truth():
    runs = [
        arena.simulate(["random"] * 2, hands=300, seed=seed, threads=1).chips_per_hand[0]
        for seed in range(1000)
    ]
    assert 0.93 <= fmean(run.low <= 0 <= run.high for run in runs) <= 0.975


def test_a_policy_s_illegal_move_names_the_hand():
    with pytest.raises(bb.IllegalMoveError, match="choose from keep, swap") as caught:
        arena.simulate([lambda view, rng: "fight", first_move], hands=3, seed=5)
    assert "hand 0 of seed 5" in caught.value.__notes__[0]


@pytest.mark.heavy
def test_ctrl_c_stops_a_long_session():
    rules = "arena.Rules(purse=10**6, max_hands=10**6, max_stake=1)"
    run = interrupted(
        f"from beastbar import arena; begin()\n"
        f"arena.simulate(['loose:fight=1000'] * 8, sessions=999, rules={rules})"
    )
    assert run.stderr.strip().endswith("KeyboardInterrupt")
