import sys

import pandas as pd
import pytest

import beastbar as bb
from support import first_move, share


def formula(view, rng):
    return first_move(view, rng)


formula.__name__ = '=HYPERLINK("x"),\n'


def written(cards):
    return " ".join(f"{card.species}:{card.owner}" for card in cards)


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_rows_match_the_games(tmp_path, suffix):
    result = bb.simulate([formula, "greedy", "random"], games=25, seed=1)
    result.write_games(tmp_path / f"games.{suffix}")
    result.write_moves(tmp_path / f"moves.{suffix}")
    read = pd.read_parquet if suffix == "parquet" else lambda path: pd.read_csv(path, keep_default_na=False)
    games, moves = read(tmp_path / f"games.{suffix}"), read(tmp_path / f"moves.{suffix}")
    assert set(games.policy_0) == {formula.__name__ if suffix == "parquet" else '\'=HYPERLINK("x"),\\n'}
    assert list(games.game) == list(range(25))
    for row in games.itertuples():
        game = result.game(row.game)
        assert (row.first, row.moves, row.score_2) == (game.first, len(game.history), game.scores[2])
        assert (row.win_share_1, row.hand_1.split()) == (
            share(game, 1),
            list(map(str, sorted(game.decks[1][:4]))),
        )
        again = bb.Game.from_decks(game.decks, first=game.first)
        for move in moves[moves.game == row.game].itertuples():
            assert (move.turn, move.seat, move.queue) == (
                len(again.history) + 1,
                again.to_move,
                written(again.queue),
            )
            turn = again.play(move.move)
            assert (move.admitted, move.drained) == (written(turn.admitted), written(turn.drained))
            assert move.win_share == pytest.approx(share(game, move.seat))
        assert again.history == game.history


def test_rows_from_many_batches_add_up_to_the_result(tmp_path):
    result = bb.simulate(["random"] * 2, games=50_000, seed=1)
    result.write_games(tmp_path / "games.parquet", threads=2)
    games = pd.read_parquet(tmp_path / "games.parquet")
    assert list(games.game) == list(range(50_000)) and games.win_share_0.mean() == result.win_share[0].mean


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match=r'pandas extra; run: pip install "pandas>=2\.1"'):
        bb.simulate(["random"] * 2, games=1).to_pandas()
