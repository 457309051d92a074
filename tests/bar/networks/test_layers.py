"""The core's layers equal plain matrix arithmetic for any shape, and so does their gradient."""

from dataclasses import replace

import numpy as np
import pytest

import beastbar as bb
from beastbar.bar.game import encoding
from beastbar.bar.networks import files
from beastbar.bar.networks.learning import Recipe, Trainer, recipe_for
from beastbar.bar.networks.network import LARGE, SMALL, Network, Shape
from beastbar.bar.policies.policy import CompiledPolicy
from beastbar.model.bar.rules import tie_break_of
from beastcore.bar.arguments import Method
from beastcore.bar.network.compiled import FIRST_ROWS, TURNS
from beastcore.support.halt import Halt
from support import share

SHAPES = [SMALL, LARGE, Shape(2), Shape(70), Shape(98, 1), Shape(200, 33, 5), Shape(1536, 128, 48)]


def rows_after(view, move):
    """The features of the position after a move, and the cards left; or None if the game is then over."""
    game = view.sample(0)
    game.play(move)
    if game.is_over:
        return None
    seats = [(view.seat + away) % view.players for away in range(view.players)]
    left = 12 * view.players - len(game.history)
    rows = [FIRST_ROWS["hand_size"] + view.rules.hand_size - 1, FIRST_ROWS["cards_left"] + left]
    rows += [FIRST_ROWS["in_hand"] + species - 1 for species in view.hand if species != move.species]
    for away, seat in enumerate(seats):
        undrawn = set(view.unplayed(seat)) - set(view.hand if away == 0 else ())
        rows += [FIRST_ROWS["unplayed"] + 12 * away + species - 1 for species in undrawn]
    codes = [card.species + 16 * seats.index(card.owner) for card in game.queue] + [0] * 4
    shorter = len(game.queue) * (len(game.queue) - 1) // 2
    rows += [FIRST_ROWS["queued"] + 64 * (shorter + place) + codes[place] for place in range(4)]
    tie_breaks = [
        sum(tie_break_of(card.species) for card in game.bar if card.owner == seat) for seat in seats
    ]
    for group, (own, *others) in (("lead", [game.scores[seat] for seat in seats]), ("tie_break", tie_breaks)):
        leads = np.clip(own - np.array(others), -20, 20)
        rows += [FIRST_ROWS[group] + 41 * away + 20 + lead for away, lead in enumerate(leads)]
    return rows, left


def log_odds(layers, rows, left):
    """In floats, from weights in floats."""
    factors = layers["rows"][rows].sum(axis=0).clip(0, 1)
    products = np.prod(np.split(factors, 2), axis=0)
    units = (products @ layers["hidden"][left * len(layers["hidden"]) // TURNS]).clip(0, 8)
    return np.concatenate([products, units]) @ layers["outputs"][left]


def fixed_log_odds(layers, rows, left):
    factors = layers["rows"][rows].sum(axis=0).clip(0, 1024)
    products = np.prod(np.split(factors, 2), axis=0) >> 8
    units = (products @ layers["hidden"][left * len(layers["hidden"]) // TURNS] >> 10).clip(0, 32767)
    return np.float32(np.concatenate([products, units]) @ layers["outputs"][left])


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_a_file_of_any_shape_plays_the_best_move_by_plain_arithmetic(kernel, shape, tmp_path):
    players = 2 + shape.sums % 3
    weights = np.random.default_rng(1).integers(-150, 170, shape.size())
    files.write(tmp_path / "any.npz", Network.of(bb.Rules(), players, shape, weights))
    player, layers = bb.policy(f"learned:weights={tmp_path / 'any.npz'}"), shape.split(weights)
    game = bb.simulate([player] * players, games=40, seed=1).game(39)
    while game.history:
        move, view = game.undo(), game.view(game.to_move)
        features = {each: rows_after(view, each) for each in view.legal_moves()}
        if None not in features.values():
            ratings = {each: fixed_log_odds(layers, *found) for each, found in features.items()}
            assert ratings[move] == max(ratings.values()) and player.choose(view) == move


@pytest.mark.parametrize("shape", [SMALL, Shape(192, 64, 3)], ids=str)
def test_the_first_step_follows_the_gradient_of_the_cross_entropy(kernel, shape):
    """A step leaves a tenth of its gradient as Adam's mean. Each lesson's target is the result."""
    trainer = Trainer(bb.Rules(), 2, Recipe(shape, 1, 0.0, 0.0, Method(0, 0, 1, 0)), steps=1, seed=5)
    state = trainer.state_from(None)
    network = trainer.take_steps(state, range(1), Halt())
    player = CompiledPolicy("learned", network)
    lessons = []
    for game in map(bb.simulate([player] * 2, games=2, seed=5, first=0).game, range(2)):
        shares = [share(game, seat) for seat in range(2)]
        while game.history:
            move = game.undo()
            if features := rows_after(game.view(game.to_move), move):
                lessons.append((features, shares[game.to_move]))

    def loss(weights):
        odds = np.array([log_odds(shape.split(weights), *features) for features, _ in lessons])
        return np.sum(np.logaddexp(0, odds) - odds * [target for _, target in lessons])

    weights, found, rng = network.array() / 1024, 10 * state[1], np.random.default_rng(1)
    for layer in filter(np.size, shape.split(np.arange(shape.size())).values()):
        direction = np.zeros(shape.size())
        direction[layer] = np.sign(found[layer]) * rng.random(layer.shape) + 0.1 * rng.normal(
            size=layer.shape
        )
        slope = (loss(weights + 1e-8 * direction) - loss(weights - 1e-8 * direction)) / 2e-8
        assert found @ direction == pytest.approx(slope, rel=0.02)


@pytest.mark.parametrize(
    ("size", "spread", "digest"),
    [("small", 1, "d6810234f21fa357"), ("large", 1, "676f273d7b317954"), ("large", 2, "a8706ed1bae71bde")],
)
@pytest.mark.parametrize("threads", [1, 2])
def test_a_seed_gives_the_same_weights_everywhere(kernel, size, spread, digest, threads):
    """If this changes, `make weights` no longer gives the shipped networks."""
    recipe = recipe_for(size, encoding.setup(bb.Rules(), 2))
    trainer = Trainer(bb.Rules(), 2, replace(recipe, method=recipe.method._replace(spread=spread)), 8, seed=1)
    assert trainer.take_steps(trainer.state_from(None), range(8), Halt(), threads).digest() == digest
