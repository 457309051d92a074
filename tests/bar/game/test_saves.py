import contextlib
import json
import os

import pytest

import beastbar as bb
from support import HERE, random_game

STORED = HERE / "data" / "stored" / "game-v1.json"


def test_a_released_save_still_opens():
    game = bb.Game.load(STORED)
    assert (game.players, game.first, len(game.history), game.to_move) == (3, 1, 10, 2)
    assert game.rules == bb.Rules(scoring="points", hand_size=5)
    assert list(map(str, game.history)) == json.loads(STORED.read_text())["moves"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_save_survives_an_editor(tmp_path, encoding):
    path = tmp_path / "game.json"
    path.write_text(STORED.read_text().replace("lion", "Lion"), encoding=encoding, newline="\r\n")
    assert bb.Game.load(path).view(0) == bb.Game.load(STORED).view(0)


def test_a_save_that_is_not_unicode_is_refused(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(STORED.read_text().replace("lion", "Löwe"), encoding="cp1252")
    with pytest.raises(bb.ParseError, match="not saved as UTF-8"):
        bb.Game.load(path)


def changed(**fields):
    return json.dumps(json.loads(STORED.read_text()) | fields)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (STORED.read_text()[:200], "cut short"),
        ("", "cut short"),
        ("[" * 100_000, "nested too deeply"),
        (" " * 2_000_000, "larger than the limit"),
        ('{"name": "other"}', "not a beastbar-game file"),
        ('{"format": "beastbar-game", "version": 1}', "lacks the field 'decks'"),
        ('{"version": 1, "version": 1}', "given twice"),
        (changed(version=2), "newer beastbar"),
        (changed(moves=["parrot:4"]), "move 1: 'parrot:4' is illegal"),
        (changed(first=3), "first"),
        (changed(rules={"scoring": "count", "handsize": 4}), "hand_size"),
        (changed(position={"queue": [["lion", 0]], "bar": [], "drain": []}), "must begin with"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_save_is_refused(tmp_path, text, message):
    path = tmp_path / "game.json"
    path.write_text(text)
    with pytest.raises(bb.ParseError, match=message):
        bb.Game.load(path)


def test_a_failed_save_leaves_the_old_file_alone(tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    random_game(3).save(path)

    def full_disk(descriptor):
        raise OSError("no space")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="no space"):
        random_game(9).save(path)
    assert list(tmp_path.iterdir()) == [path] and len(bb.Game.load(path).history) == 3


def test_saving_writes_through_a_link(tmp_path):
    with contextlib.suppress(OSError):
        (tmp_path / "link").symlink_to(tmp_path / "real")
    if os.name == "nt" and not (tmp_path / "link").is_symlink():
        pytest.skip("Wine makes no symbolic links, and Windows only with a privilege")
    random_game(3).save(tmp_path / "link")
    assert (tmp_path / "link").is_symlink() and len(bb.Game.load(tmp_path / "real").history) == 3
