"""The core plays a strategy as the reference reads it."""

import itertools

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy import stats

import beastbar as bb
import formula_texts
from beastbar import reference
from beastbar.reference.bar.formulas import values
from beastbar.reference.formulas import rank
from beastcore.bar.kernel import selection
from support import RULES, cases, on_reference, random_game, using_kernel

EVERY_READING = "\n".join(f"{reading}; after({reading})" for reading in formula_texts.READINGS)
GIVEN = ("learned", "random", "noise")
LEARNED = bb.Strategy("learned")
UNLIKELY = 1e-4
tables = {"players": st.integers(2, 4), "rules": st.sampled_from(RULES), "seed": st.integers(0, 10**6)}


def view_of(game):
    return game.view(game.to_move)


def midgame_batch(size, *, seed, **options):
    """Its games are at all stages."""
    batch, steps = bb.Batch(size, seed=seed, **options), np.random.default_rng(seed).integers(48, size=size)
    for step in range(steps.max()):
        batch.step(batch.choose("random"), where=step < steps)
    return batch


def showing_the_given(text):
    """Its first lines show what the reference has to be told."""
    return bb.Strategy("; ".join(GIVEN) + "\n" + text)


def check_values(text, game, found):
    plain = on_reference(game)
    assert sorted(found) == list(plain.legal_moves())
    given = {name: {move: float(row[line]) for move, row in found.items()} for line, name in enumerate(GIVEN)}
    for move, row in found.items():
        expected = values(text, plain, move, **given)
        np.testing.assert_array_equal(row[len(GIVEN) :], expected, err_msg=f"{move} after {game.history}")


def best_moves(text, game):
    plain, ratings = (
        on_reference(game),
        {move: row[0] for move, row in LEARNED.explain(view_of(game)).items()},
    )
    ranks = {move: rank(values(text, plain, move, learned=ratings)) for move in ratings}
    return [move for move in ranks if ranks[move] == max(ranks.values())]


def decisions(game):
    """Goes back through a game, and gives the move that was played from each position."""
    while game.history:
        yield game.undo()


def test_the_worked_cases(engine):
    for case in cases("formulas"):
        game = engine.Game.from_decks(case["decks"], rules=bb.Rules(scoring=case["scoring"]))
        for move in case["moves"]:
            game.play(move)
        if engine is reference:
            found = {move: values(case["text"], game, move) for move in game.legal_moves()}
        else:
            found = bb.Strategy(case["text"]).explain(view_of(game))
        assert {str(move): list(row) for move, row in found.items()} == case["values"]


@pytest.mark.parametrize(("players", "rules"), list(zip([2, 3, 4, 3, 2, 3], RULES, strict=True)), ids=str)
def test_every_name_before_and_after(kernel, players, rules):
    batch = midgame_batch(70, players=players, rules=rules, seed=players)
    rated = showing_the_given(EVERY_READING).rate(batch.observe(), rules=rules, seed=1)
    for index in (0, 35, 69):
        game = batch.view(index).sample(1)
        check_values(EVERY_READING, game, {move: rated[index, move.index] for move in game.legal_moves()})


@settings(max_examples=100)
@given(text=formula_texts.strategies(), back=st.integers(1, 48), **tables)
def test_explain_equals_the_reference(kernel, text, back, players, rules, seed):
    game = random_game(players=players, rules=rules, seed=seed)
    for _ in range(min(back, len(game.history))):
        game.undo()
    check_values(text, game, showing_the_given(text).explain(view_of(game), seed=seed))

    player = bb.Strategy(text)
    table = player.explain(view_of(game), seed=seed)
    assert list(map(rank, table.values())) == sorted(map(rank, table.values()), reverse=True)
    assert player.choose(view_of(game), seed=seed) == next(iter(table))


@settings(max_examples=25)
@given(text=formula_texts.strategies(history=False), size=st.sampled_from([1, 17, 64, 600]), **tables)
def test_rate_equals_the_reference(kernel, text, size, players, rules, seed):
    batch = midgame_batch(size, players=players, rules=rules, seed=seed)
    rated = showing_the_given(text).rate(batch.observe(), rules=rules, seed=seed)
    assert rated.dtype == np.float32
    assert np.isnan(rated[~batch.legal_mask()]).all()
    for index in {0, size // 3, size // 2, size - 1}:
        game = batch.view(index).sample(seed)
        check_values(text, game, {move: rated[index, move.index] for move in game.legal_moves()})


@settings(max_examples=25)
@given(text=formula_texts.strategies(luck=False), size=st.sampled_from([1, 17, 64, 600]), **tables)
def test_a_batch_chooses_among_the_best(kernel, text, size, players, rules, seed):
    batch = midgame_batch(size, players=players, rules=rules, seed=seed)
    actions = batch.choose(bb.Strategy(text))
    for index in {0, size // 3, size // 2, size - 1}:
        assert bb.Move.from_index(actions[index]) in best_moves(text, batch.view(index).sample(seed))


def played_in_blocks(player, games, **options):
    """`Simulation.game` replays one game alone, so take the moves from the records of whole blocks."""
    result = bb.simulate([player] * options.pop("players"), games=games, threads=1, **options)
    return result, result.arrays("first", "turns", "decks", "moves")


def replayed(result, records, index):
    alone = result.game(index)
    moves = records["moves"][index, : records["turns"][index]]
    assert [move.index for move in alone.history] == list(moves)
    return alone


@settings(max_examples=6)
@given(text=formula_texts.strategies(luck=False), index=st.integers(0, 599), **tables)
@example(text="after(lead + 0.6 * side(1) + 0.45 * side(2))", index=599, players=2, rules=RULES[0], seed=0)
@example(text="not (card == skunk and own_turn < 6); learned", index=77, players=3, rules=RULES[1], seed=0)
@pytest.mark.heavy
def test_a_block_plays_among_the_best(kernel, text, index, players, rules, seed):
    result, records = played_in_blocks(bb.Strategy(text), 600, players=players, rules=rules, seed=seed)
    game = replayed(result, records, index)
    for move in decisions(game):
        assert move in best_moves(text, game)


@pytest.mark.parametrize(
    ("players", "rules"), [(2, RULES[1]), (3, RULES[0]), (4, RULES[3]), (2, RULES[5])], ids=str
)
def test_a_block_reads_every_name_as_rate_does(kernel, players, rules):
    """A block fetches only what its formula needs, so each reading has to play alone."""
    for reading in [*formula_texts.NAMES, *formula_texts.READINGS[len(formula_texts.NAMES) + players :: 3]]:
        player = bb.Strategy(f"abs(card - 5 * after({reading})) * ({reading}); card")
        _, records = played_in_blocks(player, 40, players=players, rules=rules, seed=2)
        batch = bb.Batch(40, players=players, rules=rules, seed=2)
        for turn in range(records["turns"].min()):
            rated, moves = player.rate(batch.observe(), rules=rules)[:, :, 0], records["moves"][:, turn]
            assert (rated[np.arange(40), moves] == np.nanmax(rated, axis=1)).all(), reading
            batch.step(moves)


@settings(max_examples=25)
@given(text=formula_texts.strategies(), **tables)
@example(text=EVERY_READING, players=4, rules=RULES[1], seed=0)
@pytest.mark.slow
def test_the_kernels_agree_to_the_bit(text, players, rules, seed):
    player, outcomes = bb.Strategy(text), set()
    rows = midgame_batch(100, players=players, rules=rules, seed=seed).observe()
    for name in selection.available():
        with using_kernel(name):
            _, records = played_in_blocks(player, 100, players=players, rules=rules, seed=seed)
            moves = records["moves"].tobytes()
            rated = None if "last_" in text else player.rate(rows, rules=rules, seed=seed).tobytes()
            outcomes.add((rated, moves))
    assert len(outcomes) == 1


@settings(max_examples=5)
@given(text=formula_texts.strategies(luck=False), **tables)
@example(text="after(total(hand)) + after(lion in pile)", players=2, rules=RULES[1], seed=0)
@pytest.mark.heavy
def test_no_value_changes_when_only_hidden_cards_do(text, players, rules, seed):
    """A block holds all the cards, and the reference does too. Neither may be swayed by another deal."""
    player = bb.Strategy(text)
    game = replayed(*played_in_blocks(player, 8, players=players, rules=rules, seed=seed), 5)
    for move in decisions(game):
        twin = view_of(game).sample(seed)
        assert move in best_moves(text, twin)
        np.testing.assert_equal(*(player.explain(view_of(each)) for each in (game, twin)))
        ratings = dict.fromkeys(game.legal_moves(), 0)
        np.testing.assert_equal(
            *(values(text, on_reference(each), move, learned=ratings) for each in (game, twin))
        )
    assert twin.decks != game.decks


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.slow
def test_zero_has_the_win_shares_of_random_play(players):
    zero, chance = (
        bb.simulate([player] * players, games=200_000, seed=seed)
        for seed, player in enumerate([bb.Strategy("0"), "random"])
    )
    for member in ("win_share_by_turn_order", "mean_score"):
        for ours, theirs in zip(getattr(zero, member), getattr(chance, member), strict=True):
            assert abs(ours.mean - theirs.mean) < (ours.high - ours.low) + (theirs.high - theirs.low) / 2
    mixed = bb.simulate([bb.Strategy("0"), *["random"] * (players - 1)], games=200_000, seed=2)
    assert mixed.win_share[0].mean == pytest.approx(1 / players, abs=0.004)


@pytest.mark.parametrize("text", ["0", "random", "noise", "3e38 * 9 * 0", "0 * (card - 6)"])
def test_tied_moves_are_drawn_evenly(kernel, text):
    player, batch = bb.Strategy(text), bb.Batch(6000, seed=4)
    _, records = played_in_blocks(player, len(batch), players=2, seed=4)
    for turn in range(8):
        legal = batch.legal_mask()
        expected = (legal / legal.sum(axis=1, keepdims=True)).sum(axis=0)
        for moves in (records["moves"][:, turn], batch.choose(player)):
            counts = np.bincount(moves, minlength=len(expected))
            assert stats.chisquare(counts[expected > 0], expected[expected > 0]).pvalue > UNLIKELY
        batch.step(records["moves"][:, turn])


def test_one_view_s_tied_moves_are_drawn_evenly():
    view = bb.View.from_position(hand=["lion", "parrot", "skunk", "chameleon"], queue=[("kangaroo", 1)])
    player = bb.Strategy("card != lion")
    moves = [player.choose(view, seed=seed) for seed in range(2000)]
    assert set(moves) == set(view.legal_moves()) - {bb.Move.parse("lion")}
    assert stats.chisquare([moves.count(move) for move in set(moves)]).pvalue > UNLIKELY


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("rules", RULES[:3], ids=str)
def test_learned_rates_that_player_s_move_highest(kernel, players, rules):
    batch = midgame_batch(600, players=players, rules=rules, seed=6)
    rated = LEARNED.rate(batch.observe(), rules=rules)[:, :, 0]
    assert (rated[np.arange(len(batch)), batch.choose("learned")] == np.nanmax(rated, axis=1)).all()
    for index in range(0, len(batch), 50):
        for move, (rating,) in LEARNED.explain(batch.view(index)).items():
            assert rating == rated[index, move.index]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_learned_scores_as_that_player_does(players):
    """The two differ only in how they settle ties."""
    ours, theirs = (
        bb.simulate([player, *["greedy"] * (players - 1)], games=10_000, seed=3).win_share[0]
        for player in (LEARNED, "learned")
    )
    assert theirs.low < ours.mean < theirs.high


@pytest.mark.heavy
def test_random_and_noise_are_uniform_and_independent(kernel):
    view = bb.View.from_position(hand=["lion", "seal", "skunk", "zebra"])
    player = bb.Strategy("random; noise; after(random); after(noise)")
    rows, legal = np.tile(view.observation(), (5000, 1)), [move.index for move in view.legal_moves()]
    rated, other_seed = (player.rate(rows, seed=seed)[:, legal] for seed in (1, 2))
    assert (rated[:, :, :2] == rated[:, :, 2:]).all()
    assert (rated[:, :, 0] == rated[:, :1, 0]).all()

    draws = np.column_stack([rated[:, 0, 0], rated[:, :, 1], other_seed[:, 0, :2]])
    draws = np.column_stack([draws, np.roll(draws[:, :2], 1, axis=0)])  # with those of the row before
    assert ((draws >= 0) & (draws < 1)).all()
    for one in draws.T:
        assert stats.kstest(one, "uniform").pvalue > UNLIKELY
    for one, other in itertools.combinations(draws.T, 2):
        assert stats.chisquare(np.histogram2d(one, other, 5, [(0, 1)] * 2)[0].ravel()).pvalue > UNLIKELY


def test_a_block_draws_random_afresh_for_each_decision(kernel):
    """With every card in hand, a move tells on which side of 0.3 the draw fell."""
    player, rules = bb.Strategy("card if random < 0.3 else -card"), bb.Rules(hand_size=12)
    _, records = played_in_blocks(player, 8000, players=2, rules=rules, seed=5)
    species = np.array([bb.Move.from_index(index).species for index in range(33)])
    was_low = species[records["moves"][:, :3]] > 6
    chances = [np.prod(three) for three in itertools.product([0.7, 0.3], repeat=3)]
    assert stats.chisquare(np.bincount(was_low @ [4, 2, 1]), 8000 * np.array(chances)).pvalue > UNLIKELY


def opening_rows(changes=()):
    """Two rows, of which the second has other codes at some indices."""
    rows = np.zeros((2, 25), np.int64)
    rows[:, :4] = 1
    for index, code in dict(changes).items():
        rows[1, index] = code
    return rows


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({5: 8}, "unknown code"),
        ({12: 1}, "another seat's hand"),
        ({5: 1}, "hand has another size"),
        ({0: 0}, "hand has another size"),
        ({12: 3}, "gap"),
        ({5: 2, 12: 2}, "two animals in one place"),
        ({12: 7, 13: 7}, "counts of cards played"),
        ({24: 2}, "not at the table"),
    ],
)
def test_rate_names_an_impossible_row(changes, cause):
    with pytest.raises(ValueError, match=f"row 1 .*{cause}"):
        LEARNED.rate(opening_rows(changes), rules=bb.Rules())


@pytest.mark.parametrize(
    "rows",
    [
        *(opening_rows()[0], opening_rows()[:, :24], opening_rows()[None], opening_rows().astype(str), None),
        *(opening_rows({0: 257}), opening_rows({0: -255}), opening_rows() + 0.5, opening_rows() * np.nan),
    ],
)
def test_rate_refuses_what_is_no_observations(rows):
    with pytest.raises(ValueError, match="observations must"):
        LEARNED.rate(rows, rules=bb.Rules())


def test_rate_takes_any_array_of_the_right_numbers():
    rows = midgame_batch(20, seed=1).observe()
    frozen = np.frombuffer(rows.tobytes(), np.uint8).reshape(rows.shape)
    for same in (rows.tolist(), rows.astype(np.float32), np.asfortranarray(rows), frozen):
        np.testing.assert_array_equal(
            LEARNED.rate(same, rules=bb.Rules()), LEARNED.rate(rows, rules=bb.Rules())
        )
    assert LEARNED.rate(rows[:0], rules=bb.Rules()).shape == (0, 33, 1)


def test_a_seat_that_is_not_to_move_has_no_values():
    waiting, over = random_game(3), random_game()
    views = [waiting.view(1 - waiting.to_move), view_of(over)]
    assert np.isnan(LEARNED.rate([view.observation() for view in views], rules=bb.Rules())).all()
    for view in views:
        with pytest.raises(ValueError, match=r"turn|over"):
            LEARNED.explain(view)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_damaged_row_is_rated_or_refused(kernel, players):
    player, rng, refusals = showing_the_given(EVERY_READING), np.random.default_rng(players), []
    rows = midgame_batch(400, players=players, seed=9).observe()
    for row in rows:
        row[rng.integers(len(row))] = rng.integers(9)
        try:
            player.rate([row], rules=bb.Rules())
        except ValueError as error:
            refusals.append(str(error))
    assert 0 < len(refusals) < len(rows)
    assert all("row 0 of the observations is impossible" in refusal for refusal in refusals)
