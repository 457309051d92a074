"""One game is one file and one row."""

import contextlib
import json
import os
import shutil

import pytest

import beastbar as bb
from beastbar.hosting import folders, records
from beastbar.hosting.keepers import Keeper
from beastbar.hosting.registers import sole_register
from hosted import arena_host, bar_host, play_on
from support import random_game


@pytest.fixture
def folder(tmp_path):
    with sole_register(tmp_path) as register:
        yield folders.Folder(tmp_path, register, ())


def files_listed(folder):
    return [row.file for row in folder.page(0)[0]]


def test_another_line_stays_in_the_same_file_and_a_rematch_gets_a_new_one(folder):
    host, keeper = folder.create(bar_host("person", "greedy").record)
    play_on(host, 8)
    keeper.keep(host.record)
    for number in (7, 5, 3):
        host.ask_undo(number)
    play_on(host, pick=-1)
    keeper.keep(host.record)
    assert files_listed(folder) == ["beasty-bar-1.json"]
    keeper.keep(host.rematch([0]).record)
    keeper.close()
    rows = {row.file: row for row in folder.page(0)[0]}
    assert rows["beasty-bar-2.json"].id == host.record.id and rows["beasty-bar-1.json"].standing.is_over


def test_a_game_that_was_saved_from_python_stays_listed_after_its_rematch(folder):
    random_game().save(folder.path / "beasty-bar-1.json")
    host, keeper = folder.open(folder.page(0)[0][0].id)
    with contextlib.closing(keeper):
        keeper.keep(host.rematch(host.people).record)
    assert sorted(files_listed(folder)) == ["beasty-bar-1.json", "beasty-bar-2.json"]


def test_a_file_that_is_uploaded_twice_is_listed_once(folder, tmp_path_factory):
    random_game().save(path := tmp_path_factory.mktemp("elsewhere") / "game.json")
    first = folder.add_copy(path.read_bytes())
    folder.remove(first.id)
    assert not files_listed(folder)
    assert folder.add_copy(path.read_bytes()).id == first.id and files_listed(folder) == [first.file]


def test_an_upload_is_known_after_an_undo_and_in_another_spelling(folder):
    play_on(played := bar_host("person", "greedy"), 6)
    data = played.record.as_played().encode()
    host, keeper = folder.open(folder.add_copy(data).id)
    host.ask_undo(5)
    keeper.keep(host.record)
    keeper.close()
    assert folder.add_copy(data.replace(b'"lion"', b'"Lion"')).id == host.record.id


def test_the_list_has_pages_with_the_latest_first(folder):
    for number in range(45):
        random_game(number % 24).save(path := folder.path / f"beasty-bar-{number}.json")
        os.utime(path, (number, number))
    pages = [folder.page(number) for number in range(3)]
    assert [row.time for rows, _ in pages for row in rows] == list(range(44, -1, -1)) and pages[0][1] == 45


def test_a_row_says_who_plays_under_which_rules_and_how_it_stands(folder):
    play_on(host := bar_host("person", "greedy", rules=bb.Rules(scoring="points"), names=["Ann", ""]))
    for record in (host.record, arena_host("person", "tight", purse=9).record):
        folder.create(record)[1].close()
    rows = {row.kind: row.standing for row in folder.page(0)[0]}
    scores, winner = host.view(0).scores, ["Ann (red)", "Casual (blue)"][host.wins.index(1)]
    assert (
        rows["bar"].score == f"{winner} won, {max(scores)} to {min(scores)}" and "points" in rows["bar"].rules
    )
    assert (rows["bar"].progress, rows["arena"].progress) == ("move 24", "hand 1")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"moves": ["lion", "lion", "lion"]}, "illegal"),
        ({"moves": None}, "the moves"),
        ({"decks": 3}, "deck"),
        ({"table": {"version": 3}}, "newer beastbar"),
        ({"table": {"names": "Ann"}}, "names"),
        ({"table": {"names": ["Ann"]}}, "names"),
        ({"table": {"wishes": [7]}}, "seat"),
        ({"table": {"seed": -1}}, "seed"),
        ({"table": {"wins": [10**400, 0]}}, "wins"),
        ({"table": {"round": -3}}, "round"),
        ({"format": "chess"}, "not a beastbar-game"),
    ],
)
def test_a_damaged_file_is_listed_with_its_cause(folder, change, cause):
    random_game(3).save(path := folder.path / "beasty-bar-1.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    ((row,), _), before = folder.page(0), path.read_bytes()
    assert row.standing is None and cause in row.fault
    with pytest.raises(ValueError, match=cause):
        folder.open(row.id)
    assert path.read_bytes() == before


def test_a_copy_of_a_file_does_not_take_its_links(folder):
    host, keeper = folder.create(bar_host("person", "person").record)
    keeper.close()
    shutil.copy(keeper.path, folder.path / "beasty-bar-1 (copy).json")
    assert {row.file: row.id for row in folder.page(0)[0]}["beasty-bar-1.json"] == host.record.id


def test_a_keeper_goes_on_trying(tmp_path):
    host, keeper = bar_host("person", "greedy"), Keeper(tmp_path / "later")
    keeper.keep(host.record)
    assert keeper.trouble.startswith("Not saved")
    (tmp_path / "later").mkdir()
    keeper.keep(host.record)
    keeper.close()
    assert not keeper.trouble and records.read(keeper.path).id == host.record.id
