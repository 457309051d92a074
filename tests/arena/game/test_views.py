import random

import pytest

import beastbar as bb
from beastbar import arena


@pytest.mark.parametrize("seed", range(30))
def test_a_typed_hand_is_the_view_of_a_real_one(seed):
    rng = random.Random(seed)
    purses = [rng.choice([1, 3, 20, 100]) for _ in range(rng.randint(2, 6))]
    options = {"purses": purses, "dealer": rng.randrange(len(purses)), "rules": arena.Rules(ante=2)}
    table, seat = arena.Table(len(purses), seed=seed, **options), rng.randrange(len(purses))
    typed = arena.View.at_start(players=len(purses), seat=seat, card=table.view(seat).card, **options)
    while not table.hands_played:
        assert typed == table.view(seat)
        move, is_own = rng.choice(table.legal_moves()[:4]), table.to_move == seat
        table.play(move)
        typed = typed.after(move, draws=table.view(seat).card if is_own and move.kind == "swap" else None)
    with pytest.raises(bb.IllegalMoveError, match="betting of this hand is over"):
        typed.after("stick")


@pytest.mark.parametrize(
    ("move", "draws", "reason"),
    [
        ("swap", None, "draws="),
        ("keep", "wolf", "draws="),
        ("swap", "lion", "swapped"),
        ("fight", None, "illegal"),
    ],
)
def test_a_wrong_move_or_card_is_refused(move, draws, reason):
    with pytest.raises(ValueError, match=reason):
        arena.View.at_start(card="lion").after(move, draws=draws)
