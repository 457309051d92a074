import pickle

import pytest

import beastbar as bb


def mappings():
    animals, openings = (
        bb.animal_study("random", games=200, seed=1),
        bb.opening_study("random", deals=9, seed=1),
    )
    yield from (animals.reaches_bar, animals.reaches_bar_by_turn, animals.holding_effect)
    yield from (animals.drains, animals.drains["door"], pickle.loads(pickle.dumps(animals.drains)))
    yield from (openings.lead_gain, openings.opening(["lion", "seal", "zebra", "skunk"]).leads)
    yield bb.Rules(scoring=dict.fromkeys(bb.Species, 1)).scoring


def test_a_species_and_its_name_are_one_key_in_every_way_of_asking():
    for mapping in mappings():
        for key in ("lion", " Lion", bb.Species.LION):
            assert key in mapping and key in mapping.keys()  # noqa: SIM118
            assert mapping.get(key) is mapping[key] is mapping["lion"]
        for key in ("tiger", None, 13):
            assert key not in mapping and mapping.get(key, "none") == "none"
            with pytest.raises(KeyError):
                mapping[key]
