"""Analysing, following and reviewing, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

import beastbar as bb
from pages import DEVICES, OPEN_CARD, PHONE, at_table, check_fit, from_menu, look, queue_of, resumed, tap
from support import random_game

pytestmark = pytest.mark.slow
CHANCE = re.compile(r"chance: \d+%")


def copied(page):
    from_menu(page, "Copy the position")
    text = page.get_by_label("The code of this position").input_value()
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    return text


def card(page, name):
    return page.locator(".hand").get_by_role("button", name=name)


@DEVICES
def test_a_position_is_laid_out_and_analysed(visit, server, device):
    page = visit(f"{server.link}#/set-up", **device)
    expect(page.locator(".refusal").last).to_contain_text("Tap the 4 cards in your hand.")
    for name in (
        "red lion",
        "red seal",
        "red zebra",
        "red skunk",
        "^Green",
        "^Yellow",
        "^Queue",
        "yellow hippo",
    ):
        tap(page, re.compile(name))
    look(page, "set-up")
    tap(page, "Analyse")
    view = bb.View.from_position(hand=["lion", "seal", "zebra", "skunk"], queue=[("hippo", 1)])
    assert copied(page) == f"{view.code}/green/yellow"
    from_menu(page, "New position", "link")
    tap(page, "Analyse")
    expect(page.locator(".rating b").first).to_have_text(str(bb.advise(view, seed=0)[0].move).title())
    tap(page, re.compile("Show the best"))
    expect(page.locator(".caption h2")).to_have_text(re.compile(r"step (\d+) of \1"))
    assert queue_of(page) != ["yellow hippo"]
    look(page, "line")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".caption h2")).not_to_have_text(re.compile(r"step (\d+) of \1"))
    tap(page, "Back to the position")
    card(page, "green lion").dblclick()
    card(page, "green snake").click()
    expect(page.locator(".hand .tag")).to_have_count(11)
    expect(page.locator(".chance")).to_contain_text(CHANCE)
    look(page, "analyse")
    page.reload()
    assert copied(page).startswith(view.after("lion", draws="snake").code)
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".caption h2")).to_have_text("Your move, green")
    address = page.url
    from_menu(page, "New position", "link")
    page.get_by_label("Paste").fill(address.replace("green/yellow", "blue/red"))
    tap(page, "Open it")
    assert copied(page) == f"{view.code}/blue/red"


def test_a_real_game_is_followed_on_a_phone(visit, server):
    real, game = random_game(seed=5), bb.Game(seed=5)
    page = visit(f"{server.link}#/follow", **PHONE)
    for species in game.hand(1):
        tap(page, re.compile(f"red {species}"))
    tap(page, "Yellow")
    look(page, "new-followed")
    tap(page, "Start following")
    for number, move in enumerate(real.history):
        colour, hand = ("red", "yellow")[game.to_move], game.hand(1)
        expect(page.locator(".caption h2")).to_contain_text(colour, ignore_case=True)
        options = [each for each in game.legal_moves() if each.species == move.species]
        if number in (6, 7):
            expect(page.locator(".chance")).to_contain_text(CHANCE)
            look(page, f"follow-{colour}")
        card(page, f"{colour} {move.species}").click()
        check_fit(page)
        if len(options) > 1:
            page.locator(f".choice[data-key='{move}']").click()
        game.play(move)
        if colour == "yellow" and number < 15:
            (drawn,) = set(game.hand(1)) - set(hand)
            card(page, f"yellow {drawn}").click()
    expect(page.locator(".caption p")).to_contain_text("win")
    from_menu(page, "Review", "link")
    expect(page.locator(".figures tbody th")).to_have_text(["You"])


def test_a_followed_game_is_corrected_by_tapping_a_move(visit, server):
    table = server.create(["red", "blue"], "follow", seat=1, hand=["lion", "seal", "zebra", "skunk"])
    for move, draws in (("hippo", None), ("seal", "snake"), ("giraffe", None)):
        server.act(table, "play", move=move, draws=draws)
    page = visit(at_table(server, table), **PHONE)
    tap(page, "1. Red hippo")
    expect(page.locator(".caption h2")).to_have_text("Correct move 1?")
    look(page, "correcting")
    card(page, "red monkey").dblclick()
    expect(page.locator(".caption h2")).to_have_text("Your move, blue")
    from_menu(page, "Correct my first hand")
    page.get_by_role("dialog").get_by_role("button", name="blue lion").click()
    tap(page, "Correct it")
    expect(page.locator(".refusal")).to_have_text("Tap the 4 cards in your hand, not 3.")
    page.get_by_role("dialog").get_by_role("button", name="blue parrot").click()
    tap(page, "Correct it")
    expect(page.locator(".hand .name")).to_have_text(["skunk", "parrot", "zebra", "snake"])
    moves = [move["text"] for move in server.look(table)["steps"]]
    assert moves == ["red monkey", "blue seal, drew the snake", "red giraffe"]


@DEVICES
def test_a_review_goes_to_one_s_own_mistakes_first_and_lets_them_be_tried(visit, server, device):
    game = random_game(seed=1)
    mistakes = [move for move in bb.review(game, seed=0).moves if move.is_mistake]
    own = next(move for move in mistakes if move.seat == 1)
    assert mistakes[0].seat == 0
    page = visit(resumed(server, game, ("greedy", "person")).replace("/table/", "/review/"), **device)
    expect(page.locator(".mistake-mark")).to_have_count(len(mistakes))
    look(page, "review")
    tap(page, "Next mistake")
    expect(page.locator(".caption h2")).to_have_text(f"Move {own.number} was a mistake")
    expect(page.locator(".hand .tag")).to_have_count(0)
    tap(page, "Show the answer")
    expect(page.locator(".tag .best")).to_have_count(1)
    look(page, "mistake")
    card(page, f"yellow {own.best.species}").click()
    page.locator(f".choice[data-key='{own.best}'], .actions [data-key=play]").click()
    page.locator(OPEN_CARD).first.click()
    expect(page.locator(".caption p")).to_contain_text("as good as any")
    tap(page, "Back to the game")
    expect(page.locator(".move-list button")).to_have_count(len(game.history) + 1)
    page.locator(".chart svg").click(position={"x": 1, "y": 9})
    expect(page.locator(".move-list [aria-current=true]")).to_contain_text(re.compile(r"^1\D"))
    tap(page, "Forward")
    expect(page.locator(".queued:not([aria-hidden])")).to_have_count(1)


def test_a_file_is_reviewed_and_its_names_stay_text(visit, server, tmp_path_factory):
    page, path = visit(), tmp_path_factory.mktemp("elsewhere") / "game.json"
    path.write_text("<b>not a game</b>")
    page.locator("input[type=file]").set_input_files(path)
    expect(page.get_by_role("dialog")).to_contain_text("This file is cut short, damaged or not")
    tap(page, "Close")
    random_game().save(path)
    page.locator("input[type=file]").set_input_files(path)
    expect(page.locator(".figures tbody tr")).to_have_count(2)
    page.goto(f"{server.link}#/analyse/{random_game(3).view(1).code}/%3Cu%3Ea%/b")
    expect(page.locator(".seat-name").first).to_have_text("<u>a%")


def test_a_double_tap_plays_once_and_a_removed_table_says_so(visit, server):
    hand = ["lion", "seal", "zebra", "skunk"]
    table = server.create(["red", "blue", "green", "yellow"], "follow", seat=3, hand=hand)
    page = visit(at_table(server, table))
    card(page, "red skunk").click(trial=True)
    box = card(page, "red skunk").bounding_box()
    page.clock.pause_at(4e9)  # The second tap comes at once, however slow this machine is.
    page.mouse.click(box["x"] + 9, box["y"] + 9)
    expect(page.locator(".caption h2")).to_contain_text("Blue")
    page.mouse.click(box["x"] + 9, box["y"] + 9)
    card(page, "blue skunk").press("Enter")
    page.clock.resume()
    card(page, "blue lion").click()
    expect(page.locator(".caption h2")).to_contain_text("Green")
    assert [move["text"] for move in server.look(table)["steps"]] == ["red skunk", "blue lion"]
    server.call("remove", table=table)
    expect(page.get_by_role("alert").filter(has_text="has been removed")).to_be_visible()
