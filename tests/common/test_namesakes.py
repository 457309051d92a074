"""The two games have classes of the same names. One in the place of the other is named for what it is."""

import pytest

import beastbar as bb
from beastbar import arena, reference


def arena_view():
    table = arena.Table(2, seed=1)
    return table.view(table.to_move)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bb.simulate([arena.policy("tight"), "random"]), "policy of Beast Arena"),
        (lambda: bb.animal_study(arena.policy(lambda view, rng: "keep")), "policy of Beast Arena"),
        (lambda: bb.BatchPolicy(arena.policy("tight")), "BatchPolicy needs"),
        (lambda: arena.simulate([bb.policy("greedy"), "tight"]), "policy of Beasty Bar"),
        (lambda: arena.policy(bb.BatchPolicy(lambda *arrays: [])), "policy of Beasty Bar"),
        (lambda: bb.advise(arena_view()), "View of Beasty Bar, but this one is of Beast Arena"),
        (lambda: arena.policy("tight").choose(bb.Game().view(0)), "View of Beast Arena, but .* Beasty Bar"),
        (lambda: bb.Game(rules=arena.Rules()), "Rules of Beasty Bar, but .* Beast Arena"),
        (lambda: arena.Table(2, rules=bb.Rules()), "Rules of Beast Arena, but .* Beasty Bar"),
        (lambda: bb.Game().play(arena.Move("keep")), "Move of Beasty Bar, but .* Beast Arena"),
        (lambda: arena.Table(2).play(bb.Move.parse("lion")), "Move of Beast Arena, but .* Beasty Bar"),
        (lambda: bb.solve(reference.Game.from_decks([bb.Species] * 2)), "this one is of beastbar.reference"),
    ],
)
def test_the_error_says_whose_it_is(call, message):
    with pytest.raises(ValueError, match=message):
        call()
