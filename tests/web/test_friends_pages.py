"""In a real browser: what friends see of each other, and what is said when something goes wrong."""

import re

import pytest
from playwright.sync_api import expect

import beastbar as bb
from hosted import unwritable
from pages import DESKTOP, OPEN_CARD, PHONE, at_table, from_menu, look, play_a_card, saved, tap
from support import random_game

pytestmark = pytest.mark.slow


def test_a_shared_screen_keeps_nothing_of_the_last_player(visit, server):
    table = server.create(["person", "person"], names=["Ann", "Bo"])
    page = visit(at_table(server, table), **PHONE)
    tap(page, "Show my cards")
    tap(page, "Hint")
    expect(page.get_by_role("log")).to_contain_text("The best move is")
    expect(
        visit(at_table(server, table)).get_by_role("heading", name="Pass the screen to Ann")
    ).to_be_visible()
    cover = page.get_by_role("heading", name="Pass the screen to Bo")
    page.locator(".hand [aria-pressed=true]").click(trial=True)
    page.locator(".hand [aria-pressed=true]").focus()
    for _ in range(4):
        page.keyboard.press("Enter")
        expect(cover).to_be_visible()
    page.get_by_role("button", name="Show my cards").click(trial=True)
    page.get_by_role("button", name="Show my cards").focus()
    page.keyboard.down("Enter")
    page.locator(OPEN_CARD).first.wait_for()
    for _ in range(5):
        page.keyboard.down("Enter")  # as a held key repeats
    page.keyboard.up("Enter")
    expect(page.locator(".hand [aria-pressed=true]")).to_have_count(0)
    assert len(saved(server).history) == 1
    page.reload()
    expect(cover).to_be_visible()
    look(page, "cover")
    game, words = saved(server), page.locator("body").text_content().lower()
    secret = {*game.hand(0), *game.hand(1)} - {game.history[0].species}
    assert not [species for species in secret if str(species) in words]


def test_the_log_forgets_a_hint_when_the_screen_is_passed(visit, server):
    page = visit(at_table(server, server.create(["person", "person"])))
    tap(page, "Show my cards")
    tap(page, "Hint")
    expect(page.get_by_role("log")).to_contain_text("The best move is")
    page.keyboard.press("Escape")
    play_a_card(page)
    expect(page.get_by_text("Show my cards")).to_be_visible()
    expect(page.get_by_role("log")).not_to_contain_text(re.compile("best move|Tap it again"))
    expect(page.locator(".coach")).to_be_empty()


def test_an_undo_waits_for_the_friend(visit, server):
    table = server.create(["person", "person"], has_links=True)
    red, blue = (visit(seat.link, **PHONE) for seat in server.seats_of(table))
    play_a_card(red)
    for answer in ("No", "Yes"):
        tap(red, "Undo")
        expect(red.get_by_text("Waiting for blue to allow it")).to_be_visible()
        expect(blue.get_by_text("may red take back move 1?")).to_be_visible()
        look(blue, "undo")
        assert len(saved(server).history) == 1
        tap(blue, answer)
        expect(red.get_by_text("move 1 stands" if answer == "No" else "tap a card").first).to_be_visible()
    assert not saved(server).history
    server.call("remove", table=table)
    expect(blue.get_by_role("alert").filter(has_text="has been removed")).to_be_visible()


def test_undo_and_hints_can_be_turned_off(visit, server):
    page = visit(f"{server.link}#/play", **PHONE)
    page.get_by_label("Seat 2").select_option("person")
    page.get_by_label("Name of player 2").fill("<b>Bo")
    tap(page, "No undo")
    tap(page, "No hints")
    look(page, "manners")
    tap(page, "Start the game")
    expect(page.locator(".seat-name").last).to_contain_text("<b>Bo")
    expect(page.locator("header button")).to_have_text(
        ["Menu", "Rules", "How to win", "The game so far", re.compile("Speed")]
    )


def test_the_tutor_takes_back_only_the_move_that_it_judged(visit, server):
    page = visit(at_table(server, server.create(["person", "greedy"])))
    for is_on in (True, False):
        from_menu(page, "Tutor", "switch")
        page.keyboard.press("Escape")
        play_a_card(page)
        page.locator(OPEN_CARD).first.wait_for()
        expect(page.locator(".caption p").filter(has_text="mistake")).to_have_count(int(is_on))


def test_a_notice_stays_for_as_long_as_saving_fails(visit, server):
    page = visit(at_table(server, server.create(["person", "greedy"])), **PHONE)
    with unwritable(server.folder / "beasty-bar-1.json"):
        for _ in range(2):
            play_a_card(page)
            expect(page.locator("#unsaved")).to_contain_text("Not saved")
        look(page, "unsaved")
        page.locator(OPEN_CARD).first.wait_for()
    expect(page.locator("#unsaved")).to_be_hidden()
    assert len(saved(server).history) == 4


def test_a_hidden_tab_lets_go_of_its_connection(visit, server):
    table = server.create(["person", "greedy"])
    page = visit(at_table(server, table))
    page.locator(OPEN_CARD).first.wait_for()
    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    with page.expect_event("requestfailed"):
        page.evaluate(hide, True)
    server.play(table)
    page.evaluate(hide, False)
    expect(page.locator(".left").first).to_contain_text("11 cards")


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_list_has_pages_and_says_what_is_damaged(visit, server, device):
    for number in range(21):
        random_game(seed=number).save(server.folder / f"beasty-bar-{number}.json")
    (server.folder / "beasty-bar-99.json").write_text('{"format": "beastbar-game", "ver')
    page = visit(**device)
    expect(page.locator(".games li").first).to_contain_text("cut short")
    look(page, "list")
    tap(page, "Earlier")
    expect(page.locator(".games li")).to_have_count(2)
    expect(page.locator(".games li").last).to_contain_text(
        f"{max(bb.Game.load(server.folder / 'beasty-bar-0.json').scores)} to"
    )
