import pytest

import beastbar as bb
from beastbar.bar.game import encoding
from beastbar.bar.policies import training, weights
from beastbar.bar.policies.weights import SHIPPED
from beastcore.bar import playouts
from beastcore.bar.players.learned import Learned
from beastcore.bar.players.player import Random
from beastcore.bar.tallies.outcomes import Outcomes
from beastcore.support.halt import Halt


def test_training_learns_and_repeats():
    first, second = (training.train("count", 2, steps=120) for _ in range(2))
    assert (first.rows == second.rows).all() and SHIPPED.stat().st_size < 2_000_000
    outcomes = Outcomes()
    sitting = playouts.Sitting(encoding.setup(bb.Rules(), 2), [Learned(first), Random()])
    playouts.play((sitting,), (outcomes,), 1, None, 0, 1000, Halt())
    assert outcomes.counts()["winners"][:, 0b01].sum() > 900


def test_weights_for_another_shape_of_network_are_refused(monkeypatch):
    monkeypatch.setattr(weights, "SHAPE", "another")
    with pytest.raises(RuntimeError, match="another shape"):
        weights._network.__wrapped__("count2")
