"""What the server lets through, what it keeps, and what it refuses."""

import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

import beastbar as bb
from beastbar.hosting import folders
from beastbar.web import guards, routes
from own_animals import CUCKOO
from servers import Client, Server, first_move
from support import HERE, command, random_game

pytestmark = pytest.mark.xdist_group("server")


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("games")) as running:
        yield running


def game_at(server, table):
    listed = next(each for each in server.get("/home")["tables"] if table.endswith(each["id"]))
    return bb.Game.load(server.folder / listed["file"])


def test_the_link_is_on_loopback_and_only_static_files_come_without_it(shared):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?key=[0-9a-f]{32}", shared.link)
    table, stranger = shared.create(["person", "random"]), Client(f"{shared.origin}/?key={'0' * 32}")
    asked = [
        ("GET", "/home"),
        ("POST", "/tables"),
        ("POST", "/uploads"),
        ("POST", "/position"),
        ("POST", "/counsel"),
    ]
    asked += [
        (method, table + end)
        for method, end in (
            ("GET", ""),
            ("POST", ""),
            ("DELETE", ""),
            ("GET", "/file"),
            ("GET", "/links"),
            ("POST", "/hint"),
        )
    ]
    assert {stranger.http.request(*request).status_code for request in asked} == {403}
    with httpx.Client(trust_env=False) as browser:
        page, script = browser.get(shared.link), browser.get(f"{shared.origin}/static/js/main.js")
        assert (page.status_code, script.status_code, browser.get(stranger.link).status_code) == (
            200,
            200,
            403,
        )
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "headers", [{"Host": "example.test"}, {"Origin": "http://example.test"}, {"Origin": "null"}]
)
def test_another_site_is_refused(shared, headers):
    assert shared.http.get("/home", headers=headers).status_code == 403


@pytest.mark.parametrize(
    ("listens_on", "ours", "others"),
    [
        (
            "127.0.0.1",
            ["localhost:1", "[::1]:1", "127.0.0.1"],
            ["192.0.2.1", "localhost.example.test", "", "["],
        ),
        ("0.0.0.0", ["192.0.2.1:1", socket.gethostname()], ["example.test"]),
        ("Table.Test", ["table.test:1"], ["example.test"]),
    ],
)
def test_the_names_that_it_answers_to(listens_on, ours, others):
    assert [guards._is_ours(host, listens_on) for host in ours + others] == [True] * len(ours) + [
        False
    ] * len(others)


def faces_in(value):
    if isinstance(value, dict) and "animal" in value:
        yield bb.Card(value["animal"], value["owner"])
    for member in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from faces_in(member)


def test_a_seat_sees_its_own_cards_alone_until_the_end(shared):
    table, other = shared.create(["person", "person"], has_links=True), shared.create(["person", "random"])
    seats = shared.seats_of(table)
    seed = json.loads(next(shared.folder.glob(f".beastbar-web/*{table[8:]}.json")).read_text())["notes"][
        "seed"
    ]
    for path in (other, f"{table}/links"):
        assert seats[0].http.get(path).status_code == 403
    assert seats[0].get("/home") == {"only_table": table[8:]}
    while not (game := game_at(shared, table)).is_over:
        for seat, client in (*enumerate(seats), (None, shared)):
            state = client.get(table)
            del state["animals"]  # the list in the help
            own = () if seat is None else game.hand(seat)
            assert set(faces_in(state)) == {
                *game.queue,
                *game.bar,
                *game.drain,
                *(bb.Card(card, seat) for card in own),
            }
            assert state["code"] == (None if seat is None else game.view(seat).code) and str(seed) not in str(
                state
            )
            refused = [client.http.get(f"{table}/file"), client.http.post(f"{table}/review")]
            if seat != game.to_move:
                refused.append(client.http.post(f"{table}/hint"))
                move = {"action": "play", "moment": state["moment"], "move": str(game.legal_moves()[0])}
                refused.append(client.http.post(table, json=move))
            assert {answer.status_code for answer in refused} == {400}
        seats[game.to_move].act(table, "play", move=str(game.legal_moves()[0]))
    assert seats[1].get(f"{table}/file")["moves"] == list(map(str, game.history))


def test_a_move_that_is_sent_twice_is_played_once(shared):
    table = shared.create(["person", "person"], rules={"hand_size": 12})
    shared.act(table, "hand over")
    move = {"action": "play", "moment": shared.get(table)["moment"], "move": "lion"}
    with ThreadPoolExecutor() as pool:
        answers = pool.map(lambda _: shared.http.post(table, json=move).status_code, range(4))
    assert sorted(answers) == [200, 409, 409, 409] and len(game_at(shared, table).history) == 1


@pytest.mark.parametrize(
    ("form", "words"),
    [
        *(
            ({"seats": ["person", seat]}, "built-in policy")
            for seat in (
                "mine.py:play",
                "mine.strategy",
                "strategy: card",
                "strong:weights=mine.npz",
                "master:effort=11",
                "search:depth=48",
            )
        ),
        ({"seats": ["person", "prefer:order=dodo"]}, "dodo"),
        ({"seats": ["person"]}, "seats"),
        ({"colours": ["red", "red"]}, "a colour of its own"),
        ({"rules": {"animals": "mine.py"}}, "unknown rule"),
        ({"rules": {"hand_size": "many"}}, "hand_size"),
        ({"rules": None}, "rules"),
        ({"kind": "arena", "seats": ["person", "best.json"]}, "one of tight"),
        ({"kind": "arena", "seats": ["person", "tight"], "rules": {"max_hands": 1001}}, "1,?000"),
        ({"kind": "follow", "seat": 0, "hand": ["lion"]}, "the hand has 1"),
        ({"kind": "chess"}, "kind of game"),
    ],
)
def test_a_table_that_cannot_be_is_refused(shared, form, words):
    usual = {"kind": "bar", "seats": ["person", "random"], "colours": ["red", "blue"], "rules": {}}
    answer = shared.http.post("/tables", json=usual | form)
    assert answer.status_code == 400 and re.search(words, answer.json()["error"])


def test_the_limits(shared, tmp_path, monkeypatch):
    assert shared.http.post("/uploads", content=b" " * (routes.MAX_BYTES + 1)).status_code == 413
    for body in (b"[" * 50_000, b"\xff", b"[]"):
        assert shared.http.post("/position", content=body).status_code == 400
    code = bb.Game(seed=1).view(0).code
    assert "effort" in shared.http.post("/counsel", json={"code": code, "effort": 11}).json()["error"]
    monkeypatch.setattr(folders, "MAX_TABLES", 1)
    random_game(3).save(tmp_path / "game.json")
    folder, data = folders.Folder(tmp_path, ()), (tmp_path / "game.json").read_bytes()
    folder.add_copy(data)
    with pytest.raises(ValueError, match="the limit is 1 games"):
        folder.add_copy(data)


def test_an_uploaded_game_cannot_bring_a_policy_from_a_file(shared, tmp_path):
    random_game(3).save(tmp_path / "game.json")
    company = {"colours": ["red", "blue"], "seats": ["mine.py:play", "greedy"]}
    table = shared.post("/uploads", **json.loads((tmp_path / "game.json").read_text()) | company)["id"]
    assert shared.get(f"/tables/{table}")["people"] == [0, 1]


def finish(table, seats):
    while not (state := seats[0].get(table))["is_over"]:
        mover = seats[state["waits_for"]]
        mover.act(table, "play", move=first_move(mover.get(table)))


def test_friends_keep_their_finished_game_until_all_want_a_rematch(shared):
    table = shared.create(["person", "person"], has_links=True)
    finish(table, seats := shared.seats_of(table))
    assert not any(seat.get(table)["may_undo"] for seat in seats)  # they have seen every card by now
    for seat, is_over in ((0, True), (0, True), (1, False)):
        seats[seat].act(table, "rematch")
        assert shared.get(table)["is_over"] == is_over


def test_a_shared_screen_has_no_review_while_hands_are_secret(shared):
    answer = shared.http.post(f"{shared.create(['person', 'person'])}/review")
    assert "when it is over" in answer.json()["error"]


@pytest.mark.slow
def test_old_links_do_not_show_a_new_game_that_took_their_file_s_name(server):
    old = server.create(["person", "person"], has_links=True)
    link = server.seats_of(old)[0]
    server.kill()
    (server.folder / "beasty-bar-1.json").unlink()
    server.restart()
    new = server.create(["person", "person"], has_links=True)
    server.kill()
    server.restart()
    assert link.http.get(old).is_client_error and server.seats_of(new)[0].get(new)["scene"]["hand"]
    assert [each["file"] for each in server.get("/home")["tables"]] == ["beasty-bar-1.json"]


@pytest.mark.slow
def test_moves_that_were_played_elsewhere_are_shown(server):
    table = server.create(["person", "greedy"])
    for _ in range(3):
        server.act(table, "play", move=first_move(server.settled(table)))
    server.settled(table)
    server.act(table, "undo")
    server.kill()
    game = bb.Game.load(path := server.folder / "beasty-bar-1.json")
    for _ in range(2):
        game.play(game.legal_moves()[0])
    game.save(path)
    server.restart()
    assert server.get(table)["code"] == game.view(0).code


@pytest.mark.slow
def test_a_restart_loses_nothing(server):
    duel, choosing = (
        server.create(["person", "greedy"]),
        server.create(["person", "person"], rules={"set_aside": 1}),
    )
    while not (state := server.settled(duel))["is_over"]:
        server.act(duel, "play", move=first_move(state))
    server.act(duel, "rematch")
    for _ in range(2):
        server.act(duel, "play", move=first_move(server.settled(duel)))
    server.settled(duel)
    server.act(duel, "undo")
    server.act(choosing, "hand over")
    server.act(choosing, "set aside", cards=["lion"])
    followed = server.create(["red", "blue"], "follow", seat=1, hand=["lion", "seal", "zebra", "skunk"])
    server.act(followed, "play", move="hippo")
    server.act(followed, "play", move="seal", draws="snake")
    server.act(followed, "undo")
    arena = server.create(["person", "tight"], "arena")
    server.settled(arena)

    def states():
        tables = (server.get(table) for table in (duel, choosing, followed, arena))
        return [
            {name: value for name, value in each.items() if name not in ("revision", "story")}
            for each in tables
        ]

    before = states()
    server.kill()
    server.restart()
    assert states() == before and sum(before[0]["wins"]) == 1 and before[2]["may_redo"]
    assert len(server.get("/home")["tables"]) == 5  # with the game before the rematch
    server.http.delete(duel)
    assert len(server.get("/home")["tables"]) == 4 and len(list(server.folder.glob("beasty-bar-*.json"))) == 2


@pytest.mark.slow
def test_it_opens_at_a_file_or_a_code_with_own_animals(tmp_path):
    game, animals = (
        random_game(6, rules=bb.Rules(animals=[CUCKOO])),
        ("--animals", HERE / "own_animals.py:CUCKOO"),
    )
    game.save(tmp_path / "mine.json")
    with Server(tmp_path, "mine.json", *animals) as server:
        table = f"/tables/{server.link.partition('#/table/')[2]}"
        server.act(table, "hand over")
        server.act(table, "play", move=first_move(server.get(table)))
        assert len(bb.Game.load(tmp_path / "mine.json", animals=[CUCKOO]).history) == 7
        taken = command("web", "--port", server.origin.rpartition(":")[2], "--no-open", cwd=tmp_path)
        assert taken.returncode == 2 and "another --host or --port" in taken.stderr
    with Server(tmp_path, game.view(0).code, *animals) as server:
        assert server.link.endswith(f"#/analyse/{game.view(0).code}")
    refused = command("web", "mine.json", "--no-open", cwd=tmp_path / "..")
    assert refused.returncode == 2 and "mine.json" in refused.stderr
