"""What was released keeps working: its names, parameters and flags, and the files that it wrote."""

import json
import shutil

import pytest

import beastbar as bb
from beastbar.hosting import records
from support import HERE, command
from surface import surface

STORED = HERE / "data" / "stored"
SURFACES = [json.loads(path.read_text()) for path in sorted(STORED.glob("surface-*.json"))]
CHECKPOINTS = sorted(path for path in STORED.glob("checkpoints-*/*.json") if ".result" not in path.suffixes)
# Defaults that have changed on purpose. CHANGELOG.md has the upgrade step for each.
NEW_DEFAULTS = {
    **{
        (f"beastbar.{name}", "policies"): "'strong'"
        for name in ("animal_study", "opening_study", "balance_study", "deck_study", "rollouts")
    },
    **{("beastbar report", flag): "'150k'" for flag in ("--games", "--deals")},
}
# These were there only to be refused.
REMOVED = {(f"beastbar.Simulation.{name}", "checkpoint") for name in ("write_games", "write_moves")}


@pytest.fixture(scope="module")
def today():
    return surface()


@pytest.mark.parametrize("release", SURFACES)
def test_released_names_and_parameters_remain(today, release):
    for name, released in release["names"].items():
        assert name in today["names"]
        current = today["names"][name]
        for parameter, (position, default) in released.items():
            if (name, parameter) in REMOVED:
                continue
            assert parameter in current, name
            assert position in (None, current[parameter][0]), (name, parameter)
            assert NEW_DEFAULTS.get((name, parameter), default) in ("required", current[parameter][1]), name
        required = {parameter for parameter, (_, default) in current.items() if default == "required"}
        assert not released or required <= set(released), name


@pytest.mark.parametrize("release", SURFACES)
def test_released_commands_and_flags_remain(today, release):
    for name, released in release["commands"].items():
        current = today["commands"][name]
        assert current["arguments"][: len(released["arguments"])] == released["arguments"], name
        for flag, default in released["flags"].items():
            assert current["flags"][flag] == NEW_DEFAULTS.get((name, flag), default), (name, flag)


def figures(value, path=""):
    """Every leaf of a result's dict. The ends of intervals are left out: a method may be corrected."""
    if isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            if key not in ("low", "high"):
                yield from figures(member, f"{path}/{key}")
    else:
        yield path, value


@pytest.mark.parametrize("stored", CHECKPOINTS, ids=lambda path: f"{path.parent.name} {path.stem}")
def test_a_released_checkpoint_opens_whole_but_does_not_resume(stored, tmp_path):
    path = shutil.copy(stored, tmp_path / "run.json")
    expected = dict(figures(json.loads(stored.with_suffix(".result.json").read_text())))
    found, before = dict(figures(bb.load_checkpoint(path).to_dict())), path.read_bytes()
    assert {name: found[name] for name in expected} == pytest.approx(expected)
    with pytest.raises(ValueError, match=r"from beastbar '0\.[12]\.0'.* cannot resume"):
        bb.simulate(["greedy", "random"], seed=7, checkpoint=path)
    assert path.read_bytes() == before


def test_the_command_shows_a_released_checkpoint():
    assert "3,000 games" in command("show", STORED / "checkpoints-0.1.0" / "animals.json").stdout


def test_a_released_checkpoint_keeps_its_figures():
    result = bb.load_checkpoint(STORED / "checkpoint-v1.json")
    assert (result.version, result.seed, result.games) == ("0.1.0", 7, 1000)
    assert result.win_share[0].mean == 0.9065


def test_a_session_of_version_2_opens():
    table = bb.arena.Table.load(STORED / "0.4.0" / "manual-session.json")
    assert (table.purses, table.dealer, table.waits_for) == ((7, 32), 0, "card")


def test_a_game_with_a_table_of_version_2_opens():
    record = records.read(STORED / "0.4.0" / "game-with-table.json")
    assert (record.names, len(record.moves), len(record.taken_back)) == (["Ann", ""], 2, 1)
