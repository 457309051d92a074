"""The page, in a real browser."""

import json
import re

import pytest
from playwright.sync_api import expect

import beastbar as bb
from pages import DESKTOP, DEVICES, OPEN_CARD, PHONE, at_table, is_over, look, play_a_card, saved, tap
from support import random_game


@DEVICES
@pytest.mark.slow
def test_a_whole_game_its_review_and_a_rematch(visit, server, device):
    page = visit(**device)
    look(page, "first-page-empty")
    tap(page, re.compile("Play Beasty Bar"), "link")
    tap(page, "Green")
    page.get_by_text("House rules").click()
    look(page, "new-game")
    tap(page, "Start the game")
    while not is_over(page):
        if len(saved(server).history) == 10:
            tap(page, "Hint")
            page.locator(".rated summary").first.click()
            page.locator(OPEN_CARD).last.click()
            look(page, "hint")
        play_a_card(page)
    game = saved(server)
    assert [int(score.split()[-1]) for score in page.locator(".score").all_text_contents()] == list(
        game.scores
    )
    expect(page.locator(".seat-name").first).to_have_text("Green")
    look(page, "result")
    with page.expect_download() as download:
        tap(page, "Download")
    assert bb.Game.load(download.value.path()).history == game.history

    tap(page, "Review", "link")
    expect(page.locator(".chart")).to_be_visible()
    mistakes = [move for move in bb.review(game, seed=0).moves if move.is_mistake]
    expect(page.locator(".mistake-mark")).to_have_count(len(mistakes))
    look(page, "review")
    tap(page, "To the table", "link")
    tap(page, "Rematch")
    expect(page.locator(".log li").last).to_contain_text("Red")
    assert saved(server, 2).first == 1
    page.locator(".brand").click()
    expect(page.locator(".games li")).to_have_count(2)
    look(page, "first-page")


def resumed(server, game, seats=("person", "greedy")):
    path = server.folder / "beasty-bar-1.json"
    game.save(path)
    company = {"colours": ["red", "yellow", "green", "blue"][: game.players], "seats": seats}
    path.write_text(json.dumps(json.loads(path.read_text()) | company))
    return at_table(server, server.rows()[0]["id"])


def with_a_choice():
    order = [
        "parrot",
        "lion",
        "seal",
        "zebra",
        "hippo",
        "skunk",
        "snake",
        "monkey",
        "giraffe",
        "kangaroo",
        "chameleon",
        "crocodile",
    ]
    game = bb.Game.from_decks([order, [*order[2:], *order[:2]]])
    for move in ("lion", "zebra"):
        game.play(move)
    return game


def test_by_keyboard_a_choice_waits_and_can_be_taken_back(visit, server):
    page = visit(resumed(server, with_a_choice()), reduced_motion="reduce")
    page.locator(OPEN_CARD).first.wait_for()
    for key in ("Tab", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".waiter")).to_contain_text("parrot")
    look(page, "choice")
    page.keyboard.press("Escape")
    for key in ("Enter", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("log")).to_contain_text("red parrot shoos yellow zebra")
    assert page.evaluate("getComputedStyle(document.querySelector('.queued')).transitionProperty") == "none"
    expect(page.locator(".turn :focus")).to_have_count(1)
    assert str(saved(server).history[2]) == "parrot:2"


@pytest.mark.slow
def test_the_steps_of_a_turn_come_one_after_another(visit, server):
    page = visit(resumed(server, with_a_choice()), speed="normal")
    page.locator(OPEN_CARD).first.dblclick()
    page.locator(".choice").first.dblclick()
    for step, words, queued in (
        ("Play", "Red parrot joins", 3),
        ("Action", "shoos red lion", 2),
        ("Play", "Yellow", 3),
    ):
        expect(page.locator(".caption p")).to_contain_text(words)
        expect(page.locator(".caption .now")).to_have_text(step)
        expect(page.locator(".queued:not([aria-hidden])")).to_have_count(queued)
    assert len(saved(server).history) == 4


@DEVICES
@pytest.mark.slow
def test_the_tutor_flags_a_mistake_and_a_review_lets_it_be_tried_again(visit, server, device):
    game = random_game(8, seed=1)
    best, *_, worst = (option for option in bb.advise(game.view(0), seed=0) if ":" not in str(option.move))
    assert best.win_share.mean > worst.win_share.mean + 0.1
    page = visit(resumed(server, game), **device)
    tap(page, "Tutor", "switch")
    for is_last in (False, True):
        page.locator(OPEN_CARD).nth(game.hand(0).index(worst.move.species)).dblclick()
        expect(page.locator(".flag")).to_contain_text(f"{worst.move} was a mistake")
        if not is_last:
            page.get_by_text("Show why").click()
            look(page, "tutor")
            tap(page, "Take it back")
            expect(page.locator(".flag")).to_have_count(0)
    page.goto(page.url.replace("/table/", "/review/"))
    tap(page, "Try move 9 again")
    expect(page.get_by_text("Better", exact=True)).to_have_count(0)
    page.locator(OPEN_CARD).nth(game.hand(0).index(worst.move.species)).dblclick()
    expect(page.get_by_role("heading", name="Try again")).to_be_visible()
    tap(page, "Show the answer")
    expect(page.get_by_text("Better", exact=True)).to_be_visible()
    look(page, "try-again")


@pytest.mark.slow
def test_friends_share_a_screen_and_set_cards_aside(visit, server):
    page = visit(f"{server.link}#/play")
    tap(page, "Four")
    page.get_by_label("Seat 2").select_option("person")
    tap(page, "Red")
    expect(page.get_by_role("button", name="Red").last).to_be_disabled()
    tap(page, "Printed points")
    page.get_by_text("House rules").click()
    page.get_by_label("Cards set aside").fill("4")
    look(page, "friends")
    tap(page, "Start the game")
    for _ in range(2):
        tap(page, "Show my cards")
        for nth in range(4):
            page.locator(".chooser button").nth(nth).click()
        look(page, "set-aside")
        tap(page, "Set these aside")
    for turn in range(16):
        page.locator(".result").or_(page.get_by_text("Show my cards")).wait_for()
        expect(page.locator(".hand .card")).to_have_count(0)
        if page.locator(".result").count():
            break
        tap(page, "Show my cards")
        if turn == 11:
            look(page, "four-players")
        play_a_card(page)
    expect(page.locator(".result")).to_be_visible()
    assert saved(server).view(1).set_aside == tuple(bb.Species)[:4]


@pytest.mark.slow
def test_friends_on_their_own_devices_lose_nothing_to_a_restart(visit, server):
    host = visit(at_table(server, server.create(["person", "person"], has_links=True)), **DESKTOP)
    pages = [visit(host.get_by_label(f"The link of {name}").input_value()) for name in ("red", "blue")]
    expect(host.locator(".hand .card")).to_have_count(0)
    look(host, "links")
    for turn in range(6):
        play_a_card(pages[turn % 2])
        if turn == 2:
            server.kill()
            expect(pages[1].locator("#offline")).to_be_visible()
            server.restart()
            expect(pages[1].locator("#offline")).to_be_hidden()
            pages[0].reload()
    expect(host.locator(".role").last).to_contain_text("9 cards")
    for seat, page in enumerate(pages):
        expect(page.locator(".hand .name")).to_have_text(list(map(str, saved(server).hand(seat))))


@DEVICES
@pytest.mark.slow
def test_a_position_is_laid_out_and_analysed(visit, server, device):
    page = visit(f"{server.link}#/set-up", **device)
    tap(page, "Analyse")
    expect(page.locator(".refusal").last).to_contain_text("The hand has 0 cards")
    for name in ("red lion", "red seal", "red zebra", "red skunk", "^Queue", "yellow hippo"):
        tap(page, re.compile(name))
    look(page, "set-up")
    tap(page, "Analyse")
    view = bb.View.from_position(hand=["lion", "seal", "zebra", "skunk"], queue=[("hippo", 1)])
    code = page.get_by_label("The code of this position")
    expect(code).to_have_value(view.code)
    expect(page.locator(".rating b").first).to_have_text(str(bb.advise(view, seed=0)[0].move).title())
    tap(page, "Try Lion")
    tap(page, re.compile("red snake"))
    expect(code).to_have_value(view.after("lion", draws="snake").code)
    expect(page.locator(".likely li")).to_have_count(11)
    look(page, "analyse")
    page.reload()
    tap(page, "Step back")
    expect(code).to_have_value(view.code)
    tap(page, "New position", "link")
    page.get_by_label("Paste").fill(random_game(7).view(1).code)
    tap(page, "Open the code")
    expect(code).to_have_value(random_game(7).view(1).code)


@pytest.mark.slow
def test_a_real_game_is_followed_on_a_phone(visit, server):
    real, game = random_game(seed=5), bb.Game(seed=5)
    page = visit(f"{server.link}#/follow", **PHONE)
    tap(page, re.compile("^Yellow$"))
    for species in game.hand(1):
        tap(page, re.compile(f"yellow {species}"))
    look(page, "new-followed")
    tap(page, "Start following")
    for number, move in enumerate(real.history):
        colour, hand = ("red", "yellow")[game.to_move], game.hand(1)
        expect(page.locator(".panel h2").first).to_contain_text(colour.title())
        options = [each for each in game.legal_moves() if each.species == move.species]
        if number in (6, 7):
            page.locator(".likely").wait_for()
            look(page, f"follow-{colour}")
        page.locator(".picker").get_by_role("button", name=f"{colour} {move.species}").click()
        if len(options) > 1:
            page.locator(f".choice[data-key='{move}']").click()
        game.play(move)
        if colour == "yellow" and number < 15:
            (drawn,) = set(game.hand(1)) - set(hand)
            page.locator(".picker").get_by_role("button", name=f"yellow {drawn}").click()
    expect(page.locator(".panel h2").first).to_contain_text("win")
    tap(page, "Review", "link")
    expect(page.locator(".accounts tbody th")).to_have_text(["Yellow"])


@pytest.mark.slow
def test_a_file_is_reviewed_and_its_names_stay_text(visit, server, tmp_path_factory):
    page, path = visit(), tmp_path_factory.mktemp("elsewhere") / "game.json"
    path.write_text("<b>not a game</b>")
    page.locator("input[type=file]").set_input_files(path)
    expect(page.locator("#toast")).to_contain_text("This file is cut short, damaged or not")
    random_game().save(path)
    page.locator("input[type=file]").set_input_files(path)
    expect(page.locator(".accounts tbody tr")).to_have_count(2)
    page.goto(f"{server.link}#/analyse/{random_game(3).view(1).code}/%3Cu%3Ea/b")
    expect(page.locator(".seat-name").first).to_have_text("<u>a")


@DEVICES
@pytest.mark.slow
def test_a_session_of_beast_arena(visit, server, device):
    page = visit(f"{server.link}#/arena", **device)
    tap(page, "Add a seat")
    page.get_by_label("Hands at most").fill("12")
    page.get_by_label("Chips to start with").fill("200")
    look(page, "new-arena")
    tap(page, "Start the session")
    tap(page, "Hint")
    expect(page.locator(".betting")).to_contain_text("Among 3")
    fights = 0
    while True:
        next_step = page.locator(".betting .primary").last
        words, told = next_step.inner_text(), page.locator(".log").inner_text()
        if page.locator(".fighters").count():
            fights += 1
            expect(page.locator(".die")).to_contain_text("or less")
            look(page, "fight")
        if words == "Play again":
            break
        if words.startswith("Fight"):
            look(page, "betting")
        next_step.click()
        expect(page.locator(".log")).not_to_have_text(told, use_inner_text=True)
    assert fights and "The session goes to" in page.locator(".result").inner_text()


@pytest.mark.slow
def test_a_double_tap_plays_once_and_a_removed_table_says_so(visit, server):
    hand = ["lion", "seal", "zebra", "skunk"]
    table = server.create(["red", "blue", "green", "yellow"], "follow", seat=3, hand=hand)
    page = visit(at_table(server, table))
    card = page.locator(".picker").get_by_role("button", name="red skunk")
    page.locator(".likely").first.wait_for()  # the cards are drawn again with the advice
    card.scroll_into_view_if_needed()
    box = card.bounding_box()
    page.clock.pause_at(4e9)  # so the second tap comes at once, however slow this machine is
    card.click()
    expect(page.locator(".panel h2").first).to_contain_text("Blue")
    page.mouse.click(box["x"] + 9, box["y"] + 9)
    page.clock.resume()
    page.locator(".picker").get_by_role("button", name="blue lion").click()
    expect(page.locator(".panel h2").first).to_contain_text("Green")
    server.call("remove", table=table)
    expect(page.get_by_role("alert").first).to_contain_text("has been removed")
