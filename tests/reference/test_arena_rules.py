import pickle
import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import beastbar as bb
from beastbar import arena
from beastbar.reference import ArenaTable

CHART = arena.Chart.sample()


def manual(*arguments, **options):
    return arena.Table(*arguments, manual=True, **options)


@pytest.fixture(params=[manual, ArenaTable], ids=["core", "reference"])
def script(request):
    """A table that has dealt a hand from the last seat and heard `keep` from all, and then the steps."""

    def run(purses, *steps, **rules):
        table = request.param(len(purses), purses=purses, dealer=len(purses) - 1, rules=arena.Rules(**rules))
        seats = sum(map(bool, purses))
        for animal in CHART.animals[:seats]:
            table.feed(animal)
        for step in (*["keep"] * seats, *steps):
            table.feed(step) if isinstance(step, int) else table.play(step)
        return table

    return run


def legal(table):
    return " ".join(map(str, table.legal_moves()))


def test_every_turn_costs_the_whole_stake(script):
    table = script([20, 20], "raise:3", "stick", "stick")
    assert (table.purses, table.pot, table.stake) == ((13, 16), 11, 3)


def test_the_last_one_in_takes_the_pot_without_showing(script):
    table = script([9, 9, 9], "stick", "stack", "stack")
    assert (table.purses, table.dealer) == ((11, 8, 8), 0)
    assert "show" not in [event.kind for event in table.history]


def test_a_short_purse_fights_for_what_it_has_and_can_win_the_whole_pot(script):
    assert legal(script([50, 1], "raise:40")) == "stack fight"
    assert script([50, 1], "raise:40", "fight", 1).purses == (9, 42)


def test_a_short_purse_antes_what_it_has_and_an_empty_one_sits_out(script):
    table = script([2, 0, 9], "fight", ante=5)
    assert (table.purses, table.pot) == ((0, 0, 4), 7) and all(event.seat != 1 for event in table.history)


def test_max_stake_limits_raises_but_not_the_fight(script):
    assert legal(script([50, 50], max_stake=3)) == "stack stick fight raise:2 raise:3"
    assert script([50, 50], "raise:3", "fight", max_stake=3).pot == 11


def test_after_max_rounds_only_stack_and_fight_are_left(script):
    assert "stick" in legal(script([9, 9, 9], "stack", "raise:2", max_rounds=1))
    assert legal(script([9, 9, 9], "stack", "raise:2", "raise:3", max_rounds=1)) == "stack fight"


def test_no_fight_in_the_first_round_except_for_who_cannot_pay(script):
    assert "fight" not in legal(script([9, 9], "stick", first_round_fight=False))
    assert "fight" in legal(script([9, 9], "stick", "stick", first_round_fight=False))
    assert "fight" in legal(script([9, 2], "raise:2", first_round_fight=False))


def test_a_verdict_needs_everyone(script):
    assert script([9, 9], "fight", "verdict:1", "verdict:1", discussion=True).purses == (6, 12)
    for second in ("verdict:0", "roll"):
        assert script([9, 9], "fight", "verdict:1", second, discussion=True).waits_for == "roll"


def test_the_winner_of_each_fight_goes_on_the_left(script):
    table = script([9] * 3, "stick", "fight", 30, 1)
    fights = [(event.seat, event.rival) for event in table.history if event.kind == "fight"]
    assert fights == [(1, 2), (2, 0)] and table.purses == (7, 6, 14)


def test_the_session_ends_with_one_player_or_after_max_hands(script):
    assert script([9, 1], "fight", 1).winners == (0,)
    assert script([9, 7], "stack", max_hands=1).winners == (0, 1)


@pytest.mark.parametrize("make", [manual, ArenaTable])
def test_those_tied_for_dealer_roll_again(make):
    table = make(3)
    for roll in (20, 5, 20, 1, 2):
        table.feed(roll)
    assert (table.dealer, table.to_move, table.waits_for) == (2, 0, "card")


rules = st.builds(
    arena.Rules,
    ante=st.integers(1, 3),
    max_stake=st.none() | st.integers(3, 9),
    max_rounds=st.none() | st.integers(1, 3),
    first_round_fight=st.booleans(),
    discussion=st.booleans(),
    max_hands=st.integers(1, 6),
)
purses = st.lists(st.integers(0, 40), min_size=2, max_size=8).filter(lambda chips: sum(map(bool, chips)) > 1)
ANY_MOVES = "keep swap stack stick fight roll raise:1 raise:4 bluff:41 verdict:0 verdict:7"


@settings(max_examples=150)
@given(rules=rules, purses=purses, seed=st.integers(0, 2**32))
def test_the_engines_agree_and_chips_are_conserved(rules, purses, seed):
    rng, size = random.Random(seed), 2 * len(purses)
    chart = arena.Chart(
        CHART.animals[:size], [[rng.randint(0, 30) for _ in range(size)] for _ in range(size)]
    )
    core, plain = (
        make(len(purses), chart=chart, rules=rules, purses=purses) for make in (manual, ArenaTable)
    )
    while not plain.is_over:
        assert (core.to_move, core.legal_moves(), core.outcomes()) == (
            plain.to_move,
            plain.legal_moves(),
            plain.outcomes(),
        )
        wrong = rng.choice(ANY_MOVES.split())
        if wrong.replace("bluff", "raise") not in map(str, plain.legal_moves()):
            with pytest.raises(bb.IllegalMoveError):
                core.play(wrong)
        if plain.waits_for == "move":
            kind = rng.choice(sorted({move.kind for move in plain.legal_moves()}))
            move = str(rng.choice([move for move in plain.legal_moves() if move.kind == kind]))
            move = move.replace("raise", rng.choice(["raise", "bluff"]))
            core.play(move), plain.play(move)
        else:
            outcome = rng.choice(plain.outcomes())
            core.feed(outcome), plain.feed(outcome)
        core = core.copy() if rng.random() < 0.97 else pickle.loads(pickle.dumps(core))
        for name in ("waits_for", "dealer", "purses", "pot", "stake", "hands_played", "winners", "history"):
            assert getattr(core, name) == getattr(plain, name), name
        assert sum(core.purses) + core.pot == sum(purses) and min(core.purses) >= 0
    assert core.is_over and core.legal_moves() == ()


def test_a_view_shows_neither_other_cards_nor_bluffs():
    def played(hidden, discard, bet):
        table = manual(3, dealer=2)
        for step in ("tiger", discard, "lion"):
            table.feed(step)
        table.play("keep"), table.play("swap")
        assert table.feed(hidden) == ()
        for move in ("keep", "stick", bet):
            table.play(move)
        return table

    one, other = played("moose", "walrus", "raise:5"), played("jaguar", "gorilla", "bluff:5")
    assert vars(one.view(0)) == vars(other.view(0)) and vars(one.view(2)) == vars(other.view(2))
    own = other.view(1)
    assert (own.card, own.discard, str(own.history[-1].move)) == ("jaguar", "gorilla", "bluff:5")
    assert [event.animal for event in other.play("fight") if event.kind == "show"] == [
        "tiger",
        "jaguar",
        "lion",
    ]


def test_the_largest_purses_do_not_overflow():
    table = arena.Table(8, rules=arena.Rules(purse=10**6, max_hands=1), seed=1)
    for move in ["keep"] * 8 + ["raise:999999"] + ["stick"] * 7 + ["fight"]:
        table.play(move)
    assert sorted(table.purses) == [0] * 7 + [8 * 10**6]
    with pytest.raises(ValueError, match="purse must be"):
        arena.Rules(purse=10**6 + 1)


def test_a_seeded_table_repeats_and_travels():
    def finish(table):
        while not table.is_over:
            table.play(arena.policy("loose").choose(table.view(table.to_move), seed=1))
        return table.history

    table = arena.Table(4, seed=7, rules=arena.Rules(purse=9))
    table.play("swap")
    assert finish(pickle.loads(pickle.dumps(table))) == finish(table.copy()) == finish(table)
    assert all(str(event) for event in table.history)


def test_four_even_animals():
    even = arena.Chart("abcd".replace("", " ").split(), [[15] * 4] * 4)
    assert arena.fight_odds(even, list("abcd")) == (
        Fraction(1, 8),
        Fraction(1, 8),
        Fraction(1, 4),
        Fraction(1, 2),
    )


def test_rolled_fights_match_the_odds():
    wins, expected = [0] * 3, [0] * 3
    for seed in range(3000):
        table = arena.Table(3, seed=seed, dealer=2, rules=arena.Rules(max_hands=1))
        odds = arena.fight_odds(CHART, [table.view(seat).card for seat in range(3)])
        for move in ("keep", "keep", "keep", "fight"):
            table.play(move)
        winner, by_chance = table.winners[0], sorted(range(3), key=odds.__getitem__)
        wins[by_chance.index(winner)] += 1
        expected = [total + odds[seat] for total, seat in zip(expected, by_chance, strict=True)]
    assert stats.chisquare(wins, list(map(float, expected))).pvalue > 0.001
