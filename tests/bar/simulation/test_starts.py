"""Runs and batches that start from a position."""

import pickle
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import beastbar as bb
from beastbar.bar.policies import built_in
from beastcore.bar.players.compiled import Probe
from support import RULES, first_move, random_game, share, starts

KINDS = list(starts(2))
LOWEST = bb.BatchPolicy(lambda observations, masks, rng: masks.argmax(axis=1))


@pytest.fixture
def probe(monkeypatch):
    monkeypatch.setitem(built_in.BUILT_IN, "probe", built_in.Builder({}, lambda setup: Probe()))
    return bb.policy("probe")


def position_of(start):
    return start.view(0) if isinstance(start, bb.Game) else start


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("players", "rules"), [(2, RULES[0]), (3, RULES[2]), (4, RULES[4])], ids=str)
def test_every_kind_of_player_plays_on_from_the_position(kind, players, rules, probe):
    """The probe reads the history too. Each move is the one that its player makes on the game's own view."""
    start = starts(players, rules)[kind]
    strongest = bb.Strategy("learned; card; acts_as; choice")
    for lineup in ([probe, first_move, LOWEST, strongest], [LOWEST, strongest, "learned", probe]):
        result = bb.simulate(lineup[:players], start=start, games=6, seed=1)
        games = list(map(result.game, range(6)))
        assert result.win_share[0].mean == pytest.approx(np.mean([share(game, 0) for game in games]))
        for game in games:
            assert game.is_over and (not isinstance(start, bb.Game) or game.decks == start.decks)
            while len(game.history) > len(start.history):
                move = game.undo()
                assert bb.policy(lineup[game.to_move]).choose(game.view(game.to_move)) == move
            assert game.view(position_of(start).seat) == position_of(start)


def test_a_callable_is_shown_the_whole_game():
    for start in starts(2).values():
        seen = []
        result = bb.simulate(
            [lambda view, rng, seen=seen: seen.append(view) or first_move(view, rng)] * 2,
            start=start,
            games=1,
        )
        shown, game = list(seen), result.game(0)
        for view in reversed(shown):
            game.undo()
            assert view == game.view(game.to_move) and view.sample(1).view(view.seat) == view


def test_random_play_is_uniform_on_the_first_move_from_a_position():
    queue = [("parrot", 0), ("kangaroo", 1), ("zebra", 0), ("lion", 1)]
    view = bb.View.from_position(hand=["chameleon", "kangaroo", "seal", "lion"], queue=queue)
    moves = bb.simulate(["random"] * 2, start=view, games=30_000, seed=1).arrays("moves")["moves"][:, 0]
    counts = Counter(moves.tolist())
    assert sorted(counts) == [move.index for move in view.legal_moves()]
    assert stats.chisquare(list(counts.values())).pvalue > 1e-3


@pytest.mark.heavy
def test_deals_from_a_view_are_uniform_and_never_use_the_real_cards():
    view = random_game(15, seed=3).view(1)
    decks = bb.simulate(["random"] * 2, start=view, games=60_000, seed=1).arrays("decks")["decks"]
    # Seat 0 has four cards left, and seat 1 holds four and has one in its pile.
    orders = Counter(map(bytes, decks[:, 0, 8:]))
    assert len(orders) == 24 and stats.chisquare(list(orders.values())).pvalue > 1e-3
    view = random_game(6, seed=3).view(0)
    result = bb.simulate(["greedy"] * 2, start=view, games=60_000, seed=1)
    decks = result.arrays("decks")["decks"]
    pairs = Counter(
        zip(decks[:, 0, 7].tolist(), decks[:, 1, 3].tolist(), decks[:, 1, 11].tolist(), strict=True)
    )
    assert len(pairs) == 5 * 9 * 8 and stats.chisquare(list(pairs.values())).pvalue > 1e-3
    assert bb.simulate(["greedy"] * 2, start=view.sample(9).view(0), games=60_000, seed=1) == result


@pytest.mark.parametrize("kind", KINDS)
def test_a_batch_starts_each_game_there(kind, probe):
    start = starts(3)[kind]
    batch, result = bb.Batch(4, start=start, seed=2), bb.simulate([probe] * 3, start=start, games=12, seed=2)
    assert (
        batch.players == 3 and (batch.turn == 1 + sum(map(len, (start.queue, start.bar, start.drain)))).all()
    )
    assert not batch.final_observation.any()
    while batch.game_index.max() < 8:
        numbers = batch.game_index
        assert batch.scores.tolist() == [list(batch.view(lane).scores) for lane in range(4)]
        assert (batch.observe() == [batch.view(lane).observation() for lane in range(4)]).all()
        rewards, done = batch.step(batch.choose(probe))
        batch = pickle.loads(pickle.dumps(batch))
        for lane in np.flatnonzero(done):
            game = result.game(int(numbers[lane]))
            assert rewards[lane].tolist() == pytest.approx([share(game, seat) for seat in range(3)])
            assert (batch.final_observation[lane] == game.view(game.to_move).observation()).all()
            assert batch.game_index[lane] == numbers[lane] + 4


@pytest.mark.parametrize("kind", ["view", "typed"])
def test_rows_executors_and_checkpoints(kind, tmp_path):
    start, path = starts(2)[kind], tmp_path / "run.json"
    result = bb.simulate(["greedy", "random"], start=start, games=300, seed=1, checkpoint=path)
    with ProcessPoolExecutor(1) as pool:
        assert bb.simulate(["greedy", "random"], start=start, games=300, seed=1, executor=pool) == result
    assert bb.load_checkpoint(path) == result and "with 7 of the cards played" in str(result)
    with pytest.raises(ValueError, match="other settings"):
        bb.simulate(["greedy", "random"], start=starts(2)["game"], games=300, checkpoint=path)
    result.write_moves(tmp_path / "moves.csv")
    rows, game = (
        pd.read_csv(tmp_path / "moves.csv", keep_default_na=False).query("game == 299"),
        result.game(299),
    )
    assert list(rows["move"]) == list(map(str, game.history))
    game.undo()
    assert rows["queue"].iloc[-1] == " ".join(f"{card.species}:{card.owner}" for card in game.queue)
    assert rows["seat"].iloc[-1] == game.to_move


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda view: bb.simulate(["random"] * 2, start=random_game()), "is over"),
        (lambda view: bb.simulate(["random"] * 2, start=view), "3 players, not of 2"),
        (lambda view: bb.simulate(["random"] * 3, start=view, rules=RULES[1]), "its own rules"),
        (lambda view: bb.simulate(["random"] * 3, start=view, first=0), "first= does not go with it"),
        (lambda view: bb.query("random", "won", start=view, players=4), "3 players, not of 4"),
        (lambda view: bb.rollouts(view, ["random"] * 2), "3 players need one policy or 3"),
        (lambda view: bb.Batch(1, start=view, players=2), "3 players, not of 2"),
        (lambda view: bb.Batch(1, start="lion"), "start must be a View or a Game"),
    ],
)
def test_what_contradicts_the_position_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call(starts(3)["view"])
