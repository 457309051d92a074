import platform
from statistics import fmean

import pytest

import beastbar as bb
from beastbar.bar.game import encoding
from beastbar.model.bar.moves import MOVES
from beastcore.bar.kernel import selection
from support import RULES, any_move, on_reference, python, records, share

LINEUPS = [
    ["random"] * 2,
    ["random"] * 3,
    ["random"] * 4,
    ["greedy", "prefer:order=zebra+parrot+lion"],
    ["greedy:weights=1+1+0+-1", any_move, "random", "greedy"],
    ["learned", "search:worlds=2,depth=3", "ismcts:iterations=20"],
]


def check_against_reference(result):
    players = len(result.policies)
    games = [on_reference(result.game(index)) for index in range(result.games)]
    assert all(game.is_over for game in games)
    for seat in range(players):
        assert result.win_share[seat].mean == pytest.approx(fmean(share(game, seat) for game in games))
        assert result.mean_score[seat].mean == pytest.approx(fmean(game.scores[seat] for game in games))
        in_order = fmean(share(game, (game.first + seat) % players) for game in games)
        assert result.win_share_by_turn_order[seat].mean == pytest.approx(in_order)
    assert result.shared_wins.mean == pytest.approx(fmean(len(game.winners) > 1 for game in games))


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.parametrize("lineup", LINEUPS, ids=lambda lineup: f"{lineup[0]} of {len(lineup)}")
def test_games_replay_on_the_reference_to_the_same_tallies(kernel, lineup, rules):
    games = 20 if any_move in lineup else 150 // len(lineup)
    check_against_reference(bb.simulate(lineup, games=games, seed=5, rules=rules, threads=1))


def test_full_blocks_hold_the_same_games_as_single_lanes(kernel):
    result = bb.simulate(["random"] * 3, games=2000, seed=8)
    check = records(result._deals, 2000)
    for index in range(0, 2000, 23):
        game, record = on_reference(result.game(index)), check[index]
        assert [move.index for move in game.history] == list(record["moves"][: record["turns"]])
        assert list(game.scores) == list(record["scores"][:3])
        assert sum(1 << seat for seat in game.winners) == record["winners"]


@pytest.mark.slow
def test_the_kernels_agree_to_the_bit():
    code = (
        "import beastbar as bb, beastcore.bar.kernel.selection as s; print(s.name)\n"
        "runs = [('random', 200_001), ('learned', 2000), ('strong', 700), ('greedy', 5000), ('expert', 2)]\n"
        "print([bb.simulate([p] * n, games=g, seed=3).to_dict() for n in (2, 3, 4) for p, g in runs])"
    )
    outputs = [python("-c", code, BEASTBAR_KERNEL=name).stdout.splitlines() for name in selection.available()]
    assert [lines[0] for lines in outputs] == selection.available()
    assert len({lines[1] for lines in outputs}) == 1
    assert "built and run on this machine" in python("-c", code, BEASTBAR_KERNEL="quantum").stderr


@pytest.mark.parametrize(
    ("avx2", "avx512", "expected"),
    [
        (False, False, ["portable"]),
        (True, False, ["avx2", "portable"]),
        (True, True, ["avx512", "avx2", "portable"]),
    ],
)
def test_a_kernel_is_offered_only_to_a_processor_that_runs_it(monkeypatch, avx2, avx512, expected):
    monkeypatch.setattr(selection, "has_avx2", lambda: avx2)
    monkeypatch.setattr(selection, "has_avx512", lambda: avx512)
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    assert selection.available() == (expected if is_x86 else ["portable"])


def views_and_moves(spec, players, rules):
    """From every part of a whole block."""
    result = bb.simulate([spec] * players, games=512, seed=2, rules=rules, first=0)
    arrays = result.arrays("decks", "moves")
    for decks, moves in zip(arrays["decks"][::47].tolist(), arrays["moves"][::47], strict=True):
        game = bb.Game.from_decks(decks, rules=rules)
        for index in moves[moves >= 0]:
            yield game.view(game.to_move), MOVES[index]
            game.play(MOVES[index])


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_block_of_a_quick_player_moves_as_it_does_in_one_view(kernel, players, rules):
    for view, move in views_and_moves("learned", players, rules):
        assert bb.policy("learned").choose(view) == move
    for view, move in views_and_moves("prefer:order=parrot+chameleon+lion", players, rules):
        assert move.species == next((each for each in (2, 5, 12) if each in view.hand), move.species)
    for view, move in views_and_moves("greedy", players, rules):
        values = {each: greedy_value(view, each) for each in view.legal_moves()}
        assert values[move] == max(values.values())


def greedy_value(view, move):
    turn, setup = view.preview(move), encoding.setup(view.rules, view.players)
    weighted = [*((100, card) for card in turn.admitted), *zip((60, 45, 25, 10), turn.queue, strict=False)]
    return sum(
        weight
        * (view.players - 1 if card.owner == view.seat else -1)
        * (256 * setup.by_count + setup.points[card.species - 1])
        for weight, card in weighted
    )
