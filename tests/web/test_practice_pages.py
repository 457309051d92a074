"""How to win, and the endings to practise, in a real browser."""

import pytest
from playwright.sync_api import expect

from beastbar.bar.coach import puzzles
from beastbar.bar.coach.thumb.shipped import rules_for
from pages import DEVICES, PHONE, at_table, from_menu, look, play_a_card, saved, tap

pytestmark = pytest.mark.slow


def play(page, move):
    page.locator(".hand").get_by_role("button", name=f"red {move.species}").click()
    page.locator(f".choice[data-key='{move}'], .actions [data-key=play]").click()


@DEVICES
def test_an_ending_is_lost_and_won_and_a_win_leads_on(visit, server, device):
    page = visit(**device)
    page.evaluate("localStorage.level = 3; Math.random = () => 0")
    page.get_by_role("link", name="Practise endings").click()
    game = puzzles.puzzle(3, seed=0)
    (right,) = puzzles.winning_moves(game)
    expect(page.locator(".caption h2")).to_have_text("Find the winning move")
    look(page, "practise")
    play(page, next(move for move in game.legal_moves() if move != right))
    tap(page, "Show the answer")
    expect(page.locator(".caption p")).to_contain_text(f"The {right.species}")
    page.evaluate("localStorage.level = 3; location.hash = '#/'")
    page.get_by_role("link", name="Practise endings").click()
    while not game.is_over:
        play(page, move := puzzles.winning_moves(game)[0])
        puzzles.attempt(game, [str(move)])
    expect(page.locator(".result")).to_have_text("Solved!")
    tap(page, "Next ending")
    expect(page.locator("h1")).to_have_text("Level 4 of 8")


def test_the_rules_of_thumb_are_shown_and_played_by_a_level(visit, server):
    page = visit(f"{server.link}#/how-to-win", **PHONE)
    tap(page, "Four")
    expect(page.locator(".tips h3")).to_contain_text([rule.sentence for rule in rules_for(4)])
    look(page, "how-to-win")
    page.goto(at_table(server, server.create(["person", "rules of thumb"])))
    play_a_card(page)
    expect(page.locator(".seat-name").last).to_have_text("Steady")
    from_menu(page, "How to win")
    expect(page.locator(".tips li")).to_have_count(len(rules_for(2)))
    assert len(saved(server).history) == 2
