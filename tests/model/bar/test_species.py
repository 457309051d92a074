import pickle

import numpy as np
import pytest

import beastbar as bb

PARROT, LION = bb.Species.PARROT, bb.Species.LION


def test_a_species_counts_as_its_strength():
    assert (int(LION), float(LION), LION.value, f"{LION:d}", f"{LION:>5}") == (12, 12.0, 12, "12", " lion")
    assert LION == 12 != PARROT and PARROT < LION <= 12 and LION > 11.5 and max(bb.Species) is LION
    assert (LION - PARROT, 13 - LION, -LION, sum(bb.Species), LION / 8, 1 << PARROT) == (
        10,
        1,
        -12,
        78,
        1.5,
        4,
    )
    assert "abc"[PARROT] == "c" and {12: "found"}[LION] == {LION: "found"}[12]
    assert pickle.loads(pickle.dumps(LION)) is LION
    strengths = np.arange(13)
    assert (strengths - LION).dtype == strengths.dtype and (strengths == LION).sum() == strengths[LION] / 12


@pytest.mark.parametrize(
    "actions",
    [
        [PARROT] * 2,
        np.array([PARROT] * 2),
        np.array([1, PARROT]),
        np.full(2, PARROT),
        np.where([0, 1], PARROT, 1),
    ],
)
def test_no_array_turns_a_species_into_another_move(actions):
    batch = bb.Batch(2, rules=bb.Rules(hand_size=12))
    with pytest.raises(ValueError, match=r"use Move.parse\('parrot'\).index"):
        batch.step(actions)
    with pytest.raises(ValueError, match=r"use Move.parse\('parrot'\).index"):
        bb.simulate([bb.BatchPolicy(lambda *_: actions), "random"], games=2, first=0)
