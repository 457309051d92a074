"""Playing Beasty Bar, in a real browser."""

import re

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

import beastbar as bb
from pages import (
    DESKTOP,
    OPEN_CARD,
    PHONE,
    TALL_PHONE,
    at_table,
    check_fit,
    from_menu,
    is_over,
    look,
    play_a_card,
    queue_of,
    resumed,
    saved,
    tap,
)
from servers import Server
from support import random_game

pytestmark = pytest.mark.slow
PLACES = "[...document.querySelector('.table').children].map((part) => part.getBoundingClientRect().toJSON())"


@pytest.mark.parametrize(
    ("device", "players"),
    [(PHONE, "Four"), (TALL_PHONE, "Three"), (DESKTOP, "Two")],
    ids=["small", "tall", "wide"],
)
def test_a_whole_game_needs_no_scrolling_and_nothing_moves(visit, server, device, players):
    page = visit(**device)
    look(page, "first-page-empty")
    tap(page, re.compile("Play Beasty Bar"), "link")
    tap(page, players)
    tap(page, "Green")
    look(page, "new-game")
    tap(page, "Start the game")
    is_over(page)
    places = page.evaluate(PLACES)
    while not is_over(page):
        if len(saved(server).history) == 6 * saved(server).players:
            tap(page, "Hint")
            expect(page.locator(".tag .best")).to_have_count(1)
            look(page, "hint")
            page.keyboard.press("Escape")
        play_a_card(page)
        assert page.evaluate(PLACES) == places
    game = saved(server)
    assert (
        tuple(int(score.split()[-1]) for score in page.locator(".score").all_text_contents()) == game.scores
    )
    expect(page.locator(".seat.green .seat-name")).to_have_text("You")
    expect(page.locator(".seat.won")).to_have_count(len(game.winners))
    look(page, "result")
    with page.expect_download() as download:
        from_menu(page, "Download")
    assert bb.Game.load(download.value.path()).history == game.history
    tap(page, "Rematch")
    page.locator(OPEN_CARD).first.wait_for()
    assert saved(server, 2).first == 1
    page.locator(".brand").click()
    expect(page.locator(".games li")).to_have_count(2)
    look(page, "first-page")


def with_a_choice():
    order = "parrot lion seal zebra hippo skunk snake monkey giraffe kangaroo chameleon crocodile".split()  # noqa: SIM905
    game = bb.Game.from_decks([order, [*order[2:], *order[:2]]])
    for move in ("lion", "zebra"):
        game.play(move)
    return game


def test_by_keyboard_each_choice_is_shown_and_can_be_taken_back(visit, server):
    page = visit(resumed(server, with_a_choice()), reduced_motion="reduce")

    def press(*keys):
        for key in keys:
            expect(page.locator(".settling")).to_have_count(0)
            page.keyboard.press(key)

    page.locator(OPEN_CARD).first.focus()
    press("Enter")
    assert queue_of(page) == ["red lion", "yellow zebra", "red parrot"]
    press("Escape")
    assert queue_of(page) == ["red lion", "yellow zebra"]
    press("Enter", "Shift+Tab")
    assert queue_of(page) == ["red lion", "yellow zebra out", "red parrot"]
    look(page, "choice")
    press("Enter")
    expect(page.get_by_role("log")).to_contain_text(
        re.compile("Red parrot shoos yellow zebra.*joins the queue")
    )
    assert page.evaluate("getComputedStyle(document.querySelector('.queued')).transitionProperty") == "none"
    check_fit(page)
    assert str(saved(server).history[2]) == "parrot:2"


def test_a_choice_is_made_by_tapping_the_animal_and_its_steps_follow(visit, server):
    page = visit(resumed(server, with_a_choice()), speed="normal", **PHONE)
    page.locator(OPEN_CARD).first.tap()
    page.locator(".target").first.tap()
    assert queue_of(page) == ["red lion out", "yellow zebra", "red parrot"]
    page.locator(".target").first.tap()
    for words, queued in (("Red parrot joins", 3), ("shoos red lion", 2), ("Yellow", 3)):
        expect(page.locator(".caption p")).to_contain_text(words)
        expect(page.locator(".queued:not([aria-hidden])")).to_have_count(queued)
        if "shoos" in words:
            expect(page.locator("[data-does=parrot] .card")).to_have_css("animation-name", "flap")
    assert len(saved(server).history) == 4


def test_the_tutor_flags_a_mistake(visit, server):
    game = random_game(8, seed=1)
    best, *_, worst = (option for option in bb.advise(game.view(0), seed=0) if ":" not in str(option.move))
    assert best.win_share.mean > worst.win_share.mean + 0.1
    page = visit(resumed(server, game), **PHONE)
    from_menu(page, "Tutor", "switch")
    look(page, "menu")
    page.keyboard.press("Escape")
    page.locator(OPEN_CARD).nth(game.hand(0).index(worst.move.species)).dblclick()
    expect(page.locator(".caption")).to_contain_text(f"Your {worst.move} was a mistake")
    look(page, "tutor")
    tap(page, "Show why")
    look(page, "tutor-why")
    tap(page, "Close")
    tap(page, "Take it back")
    expect(page.locator(".caption")).not_to_contain_text("mistake")
    assert saved(server).history == game.history


def test_a_guided_game_tells_the_goal_the_door_and_each_new_animal(visit, server):
    page, lessons = visit(**PHONE), []
    tap(page, re.compile("Learn to play"))
    got_it = page.get_by_role("button", name="Got it")
    while "The door has opened" not in lessons:
        page.locator(OPEN_CARD).first.or_(got_it).wait_for()
        if got_it.count():
            lessons.append(page.locator(".caption h2").inner_text())
            look(page, "guide") if len(lessons) == 1 else check_fit(page)
            got_it.click()
        else:
            play_a_card(page)
    assert lessons[0] == "Get your animals into the bar" and len(set(lessons)) == len(lessons)
    assert any(lesson.startswith("Meet the") for lesson in lessons)
    from_menu(page, "Rules")
    expect(page.get_by_role("dialog")).to_contain_text("The game ends when")
    look(page, "rules")


def test_friends_share_a_screen_in_the_advanced_game_with_large_text(visit, server):
    page = visit(f"{server.link}#/play", **PHONE)
    page.evaluate("document.documentElement.style.fontSize = '24px'")
    tap(page, "Four")
    page.get_by_label("Seat 2").select_option("person")
    tap(page, "Red")
    expect(page.get_by_role("button", name="Red").last).to_be_disabled()
    tap(page, "Advanced")
    look(page, "friends")
    tap(page, "Start the game")
    for _ in range(2):
        tap(page, "Show my cards")
        expect(page.locator(".caption")).to_contain_text("You will not play these")
        for nth in range(4):
            page.locator(OPEN_CARD).nth(nth).click()
        look(page, "set-aside")
        tap(page, "Set aside 4 of 4")
    for turn in range(6):
        page.get_by_text("Show my cards").wait_for()
        expect(page.locator(".hand .card")).to_have_count(0)
        tap(page, "Show my cards")
        expect(page.locator(".hand .points")).to_have_count(4)
        if turn == 5:
            look(page, "large-text")
        play_a_card(page)
    assert saved(server).view(1).set_aside == tuple(bb.Species)[:4]


def test_settings_that_cannot_seat_a_game_are_refused_before_start(visit, server):
    page = visit(f"{server.link}#/play", **PHONE)
    page.get_by_text("House rules").last.click()
    for label, number, words in [
        ("Cards set aside", "10", "4 cards cannot fill a queue of 5"),
        ("Door opens at", "9", "“Door opens at” takes a whole number from 3 to 5"),
    ]:
        page.get_by_label(label).fill(number)
        expect(page.locator(".refusal")).to_contain_text(words)
        expect(page.get_by_role("button", name="Start the game")).to_be_disabled()
    look(page, "house-rules")
    page.get_by_label("Door opens at").fill("3")
    expect(page.locator(".refusal")).to_be_empty()


def test_a_strategy_file_is_an_opponent(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    (folder / "strong.strategy").write_text("card == lion; card")
    with Server(folder, "--opponent", "strong.strategy") as own:
        table = own.create(["strong.strategy", "person"])
        assert own.call("home")["bar_levels"][-1]["seat"] == "strong.strategy"
        own.kill()
        own.restart()
        assert own.settled(table)["people"] == [1]
        game = saved(own)
        assert game.history[0].species == max(game.decks[0][:4])


def test_friends_on_their_own_devices_lose_nothing_to_a_restart(visit, server):
    host = visit(at_table(server, server.create(["person", "person"], has_links=True)), **DESKTOP)
    tap(host, "Hand out the links")
    links = [host.get_by_label(f"The link of {name}").input_value() for name in ("red", "blue")]
    look(host, "links")
    tap(host, "QR code")
    host.locator(".scan").screenshot(path=server.folder / "scan.png")
    assert zxingcpp.read_barcode(Image.open(server.folder / "scan.png")).text == links[0]
    pages = [visit(link) for link in links]
    expect(host.locator(".hand .card")).to_have_count(0)
    for turn in range(6):
        play_a_card(pages[turn % 2])
        if turn == 2:
            server.kill()
            expect(pages[1].locator("#offline")).to_be_visible()
            server.restart()
            expect(pages[1].locator("#offline")).to_be_hidden()
            pages[0].reload()
    expect(host.locator(".left").last).to_contain_text("9 cards")
    for seat, page in enumerate(pages):
        expect(page.locator(".hand .name")).to_have_text(list(map(str, saved(server).hand(seat))))
