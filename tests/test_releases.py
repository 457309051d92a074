"""What was released keeps working: its names, parameters and flags, and the files that it wrote."""

import json
import shutil

import pytest

import beastbar as bb
from beastbar import arena
from support import HERE, command
from surface import surface

STORED = HERE / "data" / "stored"
RELEASED = json.loads((STORED / "surface-0.1.0.json").read_text())
# The call that wrote each of the checkpoints in STORED / "checkpoints-0.1.0".
RUNS = {
    "simulate": lambda **how: bb.simulate(["greedy", "random", "random"], games=3000, **how),
    "compare": lambda **how: bb.compare("greedy", "random", deals=3000, **how),
    "sequential": lambda **how: bb.compare("greedy", "random", sequential=True, **how),
    "tournament": lambda **how: bb.tournament(["random", "greedy", "learned"], deals=300, **how),
    "animals": lambda **how: bb.animal_study("greedy", games=3000, **how),
    "openings": lambda **how: bb.opening_study("greedy", deals=3000, rules=bb.Rules(hand_size=2), **how),
    "balance": lambda **how: bb.balance_study("greedy", games=3000, versus=bb.Rules(scoring="points"), **how),
    "arena-hands": lambda **how: arena.simulate(["tight", "loose"], hands=3000, **how),
    "arena-sessions": lambda **how: arena.simulate(["tight", "loose"], sessions=300, **how),
}


@pytest.fixture(scope="module")
def today():
    return surface()


def test_released_names_and_parameters_remain(today):
    for name, released in RELEASED["names"].items():
        assert name in today["names"]
        current = today["names"][name]
        for parameter, (position, default) in released.items():
            assert parameter in current, name
            assert position in (None, current[parameter][0]), (name, parameter)
            assert default in ("required", current[parameter][1]), (name, parameter)
        required = {parameter for parameter, (_, default) in current.items() if default == "required"}
        assert not released or required <= set(released), name


def test_released_commands_and_flags_remain(today):
    for name, released in RELEASED["commands"].items():
        current = today["commands"][name]
        assert current["arguments"][: len(released["arguments"])] == released["arguments"], name
        assert released["flags"].items() <= current["flags"].items(), name


def figures(value, path=""):
    """Every leaf of a result's dict. The ends of intervals are left out: a method may be corrected."""
    if isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            if key not in ("low", "high"):
                yield from figures(member, f"{path}/{key}")
    else:
        yield path, value


@pytest.mark.parametrize("kind", RUNS)
def test_a_released_checkpoint_opens_whole_but_does_not_resume(kind, tmp_path):
    path = shutil.copy(STORED / "checkpoints-0.1.0" / f"{kind}.json", tmp_path / "run.json")
    expected = dict(figures(json.loads((STORED / "checkpoints-0.1.0" / f"{kind}.result.json").read_text())))
    found, before = dict(figures(bb.load_checkpoint(path).to_dict())), path.read_bytes()
    assert {name: found[name] for name in expected} == pytest.approx(expected)
    with pytest.raises(ValueError, match=r"from beastbar '0\.1\.0'.* cannot resume"):
        RUNS[kind](seed=7, checkpoint=path)
    assert path.read_bytes() == before


def test_the_command_shows_a_released_checkpoint():
    assert "3,000 games" in command("show", STORED / "checkpoints-0.1.0" / "animals.json").stdout


def test_a_released_checkpoint_keeps_its_figures():
    result = bb.load_checkpoint(STORED / "checkpoint-v1.json")
    assert (result.version, result.seed, result.games) == ("0.1.0", 7, 1000)
    assert result.win_share[0].mean == 0.9065
