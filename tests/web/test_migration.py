"""A folder that the server of 0.3.0 left, with what that server showed of it."""

import json
import shutil

import pytest

import beastbar as bb
from servers import Client, Server
from support import HERE

STORED = HERE / "data" / "stored" / "0.3.0"
SHOWN = json.loads((STORED / "web-folder.expected.json").read_text())
TABLES = SHOWN["tables"]


def check(server):
    def seats(name):
        return [Client(f"{server.origin}/?key={key}") for key in SHOWN["keys"][name]]

    listed = {row["id"] for row in server.rows()}
    assert server.key == SHOWN["key"] and len(listed) == len(SHOWN["listed"])
    assert [name for name, table in TABLES.items() if table not in listed] == ["removed"]
    assert SHOWN["duel"].items() <= server.look(TABLES["rematch and undo"]).items()
    assert [seat.look(TABLES["links"])["code"] for seat in seats("links")] == SHOWN["codes"]
    assert seats("links")[0].send("look", table=TABLES["arena"]).status_code == 403
    now, then = seats("arena")[0].look(TABLES["arena"])["scene"], SHOWN["arena"]
    assert (now["card"], now["raises"]) == (then["card"], then["raises"])
    assert [each["label"] for each in now["options"]] == [each["label"] for each in then["options"]]
    assert seats("choosing")[1].look(TABLES["choosing"])["choosing"] == [1]
    followed = server.look(TABLES["followed"])
    assert followed["steps"][-1]["code"] == SHOWN["followed"] and followed["may_redo"]
    return seats("choosing")


@pytest.mark.slow
def test_every_game_and_link_goes_on(tmp_path):
    folder = shutil.copytree(STORED / "web-folder", tmp_path / "games")
    twin = json.loads((folder / "beasty-bar-3.json").read_text()) | {"moves": []}  # as an undo left them
    (folder / "beasty-bar-9.json").write_text(json.dumps(twin))
    with Server(folder) as server:
        check(server)
        server.kill()
        server.restart()
        first, second = check(server)
        second.act(TABLES["choosing"], "set aside", cards=["seal"])
        assert [seat.look(TABLES["choosing"])["aside"] for seat in (first, second)] == [["lion"], ["seal"]]
    assert not list(folder.glob(".beastbar-web/table-*"))
    taken_back = json.loads((folder / "beasty-bar-2.json").read_text())["table"]["taken_back"]
    assert taken_back == [list(map(str, bb.Game.load(STORED / "web-folder" / "beasty-bar-2.json").history))]
