"""The expert's beliefs about another seat equal Bayes' rule over every order of its cards."""

import itertools
from collections import Counter

import pytest

import beastbar as bb
from beastbar.bar.game import encoding
from beastbar.bar.game.state import packed_to_move
from beastbar.bar.policies import built_in
from beastbar.bar.policies.policy import CompiledPolicy
from beastcore.bar.players.compiled import hand_weights
from support import random_game

LEARNED, ERRATIC = 0, 3  # as in styles.pxi
WHIMS = 0.03


def likelihood(style, public, hand, move):
    view = bb.View.from_position(hand=hand, **public)
    on_a_whim = 1 / len(view.legal_moves())
    by_the_network = CompiledPolicy("learned", built_in.network_of("expert", packed_to_move(view).setup))
    planned = on_a_whim if style == ERRATIC else by_the_network.choose(view) == move
    return (1 - WHIMS) * planned + WHIMS * on_a_whim


def enumerated(game, seat, priors):
    past, turns = game.copy(), []
    while past.history:
        move = past.undo()
        if past.to_move == seat:
            zones = {name: getattr(past, name) for name in ("players", "rules", "queue", "bar", "drain")}
            turns.insert(0, (zones | {"seat": seat}, move))

    weights, size = Counter(), game.rules.hand_size
    for style, first_hand in itertools.product(priors, itertools.combinations(bb.Species, size)):
        pile = set(bb.Species) - set(first_hand)
        for draws in itertools.permutations(pile, len(turns)):
            hand, weight = set(first_hand), priors[style]
            for (public, move), drawn in zip(turns, draws, strict=True):
                if move.species not in hand:
                    break
                weight *= likelihood(style, public, hand, move)
                hand = hand - {move.species} | {drawn}
            else:
                weights[style, encoding.pack_species(hand)] += weight
    return {guess: weight / weights.total() for guess, weight in weights.items()}


@pytest.mark.parametrize(("players", "hand_size", "moves"), [(2, 2, 6), (2, 4, 3), (3, 2, 7)])
@pytest.mark.slow
def test_beliefs_equal_enumeration(players, hand_size, moves):
    game = random_game(moves, seed=3, players=players, rules=bb.Rules(hand_size=hand_size))
    packed, other = packed_to_move(game.view(game.to_move)), (game.to_move + 1) % players
    expected = enumerated(game, other, {LEARNED: 0.7, ERRATIC: 0.3})
    assert max(expected.values()) > 2 * min(expected.values())
    weights = hand_weights(built_in.expert(packed.setup), packed, other)
    found = Counter(
        {
            (style, hand): prior * weight
            for style, prior in ((LEARNED, 0.7), (ERRATIC, 0.3))
            for hand, weight in weights[style].items()
        }
    )
    assert {guess: weight / found.total() for guess, weight in found.items()} == pytest.approx(
        expected, rel=1e-3, abs=1e-6
    )
