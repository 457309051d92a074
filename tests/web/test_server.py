"""What the server lets through, what it keeps, and what it refuses."""

import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

import beastbar as bb
import page_types
from beastbar.web import api, guards, lobby, routes
from hosted import unwritable
from own_animals import CUCKOO
from servers import Client, Server, first_move
from support import HERE, command, random_game

pytestmark = pytest.mark.xdist_group("server")


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("games")) as running:
        yield running


def game_at(server, table):
    return bb.Game.load(server.folder / next(row["file"] for row in server.rows() if row["id"] == table))


def test_the_page_has_the_types_of_the_server_s_calls():
    assert page_types.FILE.read_text(encoding="utf-8") == page_types.text(), "run: python tests/page_types.py"


def test_the_link_is_on_loopback_and_only_static_files_come_without_it(shared):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?key=[0-9a-f]{32}", shared.link)
    stranger = Client(f"{shared.origin}/?key={'0' * 32}")
    assert {stranger.send(name).status_code for name in routes.CALLS} == {403}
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
    assert shared.http.post("/home", json={}, headers=headers).status_code == 403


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
    assert seats[0].send("look", table=other).status_code == 403
    assert {seats[0].send(name).status_code for name in routes.CALLS.keys() - api.OPEN_TO_SEATS} == {403}
    assert Client(seats[0].link.replace("-0-", "-1-")).send("look", table=table).status_code == 403
    assert seats[0].call("home")["only_table"] == table
    while not (game := game_at(shared, table)).is_over:
        for seat, client in (*enumerate(seats), (None, shared)):
            here = {"table": table, "version": client.look(table)["version"], "seat": game.to_move}
            state = client.look(table) | client.look(**here)
            del state["animals"]  # the list in the help
            own = () if seat is None else game.hand(seat)
            assert set(faces_in(state)) == {
                *game.queue,
                *game.bar,
                *game.drain,
                *(bb.Card(card, seat) for card in own),
            }
            assert state["code"] == (None if seat is None else game.view(seat).code)
            refused = [client.send("file", **here), client.send("review", **here)]
            refused += [seats[0].send(name, code=bb.Game().view(0).code) for name in ("position", "counsel")]
            if seat != game.to_move:
                refused.append(client.send("hint", **here))
                refused.append(client.send("act", action="play", move=str(game.legal_moves()[0]), **here))
            assert {answer.status_code for answer in refused} == {400}
        seats[game.to_move].act(table, "play", move=str(game.legal_moves()[0]))
    assert json.loads(seats[1].call("file", table=table))["moves"] == list(map(str, game.history))


def test_a_move_that_is_sent_twice_is_played_once(shared):
    table = shared.create(["person", "person"], rules={"hand_size": 12})
    move = {"table": table, "version": shared.look(table)["version"], "seat": 0, "move": "lion"}
    with ThreadPoolExecutor() as pool:
        answers = pool.map(lambda _: shared.send("act", action="play", **move).status_code, range(4))
    assert sorted(answers) == [200, 409, 409, 409] and len(game_at(shared, table).history) == 1


def test_a_cover_is_lifted_for_one_page_and_one_turn(shared):
    table = shared.create(["person", "person"])
    lifted = shared.settled(table)
    assert lifted["scene"]["hand"] and not shared.look(table)["scene"]["hand"]
    shared.play(table, 2)
    assert shared.look(table, version=lifted["version"], seat=0)["covered"] == 0


def test_a_shared_screen_is_covered_while_all_are_asked_about_an_undo(shared):
    shared.play(table := shared.create(["person", "person"]))
    shared.undo(table)
    assert not shared.look(table, version=shared.look(table)["version"], seat=1)["scene"]["hand"]


def test_an_undo_names_its_move_and_only_friends_can_allow_it(shared):
    table = shared.create(["person", "person"], has_links=True)
    red, blue = shared.seats_of(table)
    red.play(table), blue.play(table)

    def send(client, action, **form):
        return client.send("act", table=table, version=client.look(table)["version"], action=action, **form)

    assert not any(
        send(*each, number=number).is_success
        for *each, number in ((red, "undo", 1), (red, "undo", 2), (shared, "undo", 2))
    )
    blue.undo(table)
    assert not any(send(client, "agree", number=2, person=0).is_success for client in (blue, shared))
    assert send(red, "agree", number=2, person=0).is_success and len(game_at(shared, table).history) == 1


def test_a_table_without_hints_gives_none(shared):
    table = shared.create(["person", "greedy"], allows_hints=False)
    shared.play(table)
    assert shared.settled(table)["code"] is None
    refused = [
        shared.send("tutor", table=table, number=1),
        *(shared.send(name, table=table) for name in ("hint", "review")),
    ]
    assert {answer.status_code for answer in refused} == {400}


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
        ({"kind": "arena", "seats": ["person", "best.json"]}, "one of strong"),
        ({"kind": "arena", "seats": ["person", "tight"], "rules": {"max_hands": 1001}}, "1,?000"),
        ({"kind": "follow", "seat": 0, "hand": ["lion"]}, "4 cards in your hand, not 1"),
        ({"kind": "chess"}, "unknown kind"),
        ({"names": ["A" * 31, ""]}, "at most 30"),
        ({"allows_undo": "no"}, "allows_undo"),
        ({"rules": {"species": [1, 2], "hand_size": 1}}, "door"),
    ],
)
def test_a_table_that_cannot_be_is_refused(shared, form, words):
    usual = {"kind": "bar", "seats": ["person", "random"], "colours": ["red", "blue"], "rules": {}}
    answer = shared.send("create", **usual | form)
    assert answer.status_code == 400 and re.search(words, answer.json()["error"])


def test_the_limits(shared):
    assert shared.http.post("/upload", content=b" " * (routes.MAX_BYTES + 1)).status_code == 413
    for body in (b"[" * 50_000, b"\xff", b"[]", b"{}"):
        assert shared.http.post("/position", content=body).status_code == 400
    code = bb.Game(seed=1).view(0).code
    assert "effort" in shared.send("counsel", code=code, effort=11).json()["error"]


@pytest.mark.slow
def test_a_table_that_made_room_for_others_opens_again(server):
    table = server.create(["person", "person"])
    server.play(table)
    for _ in range(lobby.MOST_OPEN + 5):
        server.create(["person", "person"])
    assert len(list(server.folder.glob(".*-writer"))) == lobby.MOST_OPEN
    assert server.look(table)["moves"] == 1


def test_an_uploaded_game_brings_no_policy_from_a_file_and_shows_no_hand(shared, tmp_path):
    random_game(3).save(tmp_path / "game.json")
    company = {"colours": ["red", "blue"], "seats": ["mine.py:play", "person"]}
    table = shared.call("upload", **json.loads((tmp_path / "game.json").read_text()) | company)["id"]
    assert shared.look(table)["people"] == [0, 1]
    assert "when it is over" in shared.send("review", table=table).json()["error"]


@pytest.mark.slow
def test_friends_keep_their_finished_game_until_all_want_a_rematch(server):
    table = server.create(["person", "person"], has_links=True)
    seats = server.seats_of(table)
    while (seat := server.look(table)["waits_for"]) is not None:
        seats[seat].play(table)
    for seat, is_over in ((0, True), (0, True), (1, False)):
        seats[seat].act(table, "rematch")
        server.kill()
        server.restart()
        assert seats[seat].look(table)["is_over"] == is_over
    server.call("remove", table=table)
    assert "has been removed" in seats[0].send("look", table=table).json()["error"]


@pytest.mark.slow
def test_a_second_server_says_where_the_first_is(server):
    second = command("web", "--port", 0, "--no-open", cwd=server.folder)
    assert second.returncode == 2 and server.link in second.stderr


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
    assert link.send("look", table=old).is_client_error and server.seats_of(new)[0].look(new)["scene"]["hand"]
    assert [row["file"] for row in server.rows()] == ["beasty-bar-1.json"]


@pytest.mark.slow
def test_moves_that_were_played_elsewhere_are_shown(server):
    table = server.create(["person", "greedy"])
    server.play(table, 3)
    server.settled(table)
    server.undo(table)
    server.kill()
    game = bb.Game.load(path := server.folder / "beasty-bar-1.json")
    for _ in range(2):
        game.play(game.legal_moves()[0])
    game.save(path)
    server.restart()
    (row,) = server.rows()
    assert server.settled(row["id"])["code"] == game.view(0).code


@pytest.mark.slow
def test_a_move_that_is_played_again_after_an_undo_is_saved_before_it_is_answered(server):
    table = server.create(["person", "master:effort=10"])
    server.play(table)
    server.settled(table)
    server.undo(table)
    server.act(table, "play", move=(move := first_move(server.look(table))))
    server.kill()
    server.restart()
    assert str(bb.Game.load(server.folder / "beasty-bar-1.json").history[0]) == move


@pytest.mark.slow
def test_a_game_that_is_not_saved_is_not_given_up(server):
    table = server.create(["person", "person"])
    with unwritable(server.folder / "beasty-bar-1.json"):
        server.play_to_the_end(table)
        here = {"table": table, "version": server.look(table)["version"]}
        for refused in (server.send("act", action="rematch", **here), server.send("remove", **here)):
            assert "not saved" in refused.json()["error"]
        assert "Not saved" in server.call("games")["trouble"]
    server.until(table, lambda state: not state["trouble"])
    assert game_at(server, table).is_over


@pytest.mark.slow
def test_saving_follows_a_folder_that_is_renamed(server):
    table = server.create(["person", "person"])
    server.folder = server.folder.rename(server.folder.with_name(f"{server.folder.name}-moved"))
    server.play(table, 2)
    assert len(game_at(server, table).history) == 2 and server.create(["person", "person"])


@pytest.mark.slow
def test_a_restart_loses_nothing(server):
    duel = server.create(["person", "greedy"], names=["Ann", ""])
    choosing = server.create(["person", "person"], rules={"set_aside": 1})
    server.play_to_the_end(duel)
    server.act(duel, "rematch")
    server.play(duel, 2)
    server.settled(duel)
    server.undo(duel)
    server.act(choosing, "set aside", cards=["lion"])
    followed = server.create(["red", "blue"], "follow", seat=1, hand=["lion", "seal", "zebra", "skunk"])
    server.act(followed, "play", move="hippo")
    server.act(followed, "play", move="seal", draws="snake")
    server.act(followed, "undo")
    arena = server.create(["person", "tight"], "arena")
    server.settled(arena)

    def states():
        return [server.look(table) | {"version": ""} for table in (duel, choosing, followed, arena)]

    before = states()
    server.kill()
    server.restart()
    assert states() == before and sum(before[0]["wins"]) == 1 and before[2]["may_redo"]
    assert len(server.rows()) == 5  # with the game before the rematch
    server.call("remove", table=duel)
    assert len(server.rows()) == 4 and len(list(server.folder.glob("beasty-bar-*.json"))) == 3


@pytest.mark.slow
def test_it_opens_at_a_file_or_a_code_with_own_animals(tmp_path, tmp_path_factory):
    game, animals = (
        random_game(6, rules=bb.Rules(animals=[CUCKOO])),
        ("--animals", HERE / "own_animals.py:CUCKOO"),
    )
    game.save(tmp_path / "mine.json")
    with Server(tmp_path, "mine.json", *animals) as server:
        server.play(server.link.partition("#/table/")[2])
        assert len(bb.Game.load(tmp_path / "mine.json", animals=[CUCKOO]).history) == 7
        port, elsewhere = server.origin.rpartition(":")[2], tmp_path_factory.mktemp("elsewhere")
        taken = command("web", "--port", port, "--no-open", cwd=elsewhere)
        assert taken.returncode == 2 and "another --host or --port" in taken.stderr
    with Server(tmp_path, game.view(0).code, *animals) as server:
        assert server.link.endswith(f"#/analyse/{game.view(0).code}")
    refused = command("web", "mine.json", "--no-open", cwd=elsewhere)
    assert refused.returncode == 2 and "mine.json" in refused.stderr
