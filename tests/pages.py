"""What the tests of the page do. With BEASTBAR_SCREENSHOTS set to a folder, each screen is saved there."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import beastbar as bb

PHONE, DESKTOP = {"size": (360, 740), "has_touch": True}, {"size": (1280, 860), "color_scheme": "dark"}
DEVICES = pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
OPEN_CARD = ".hand [aria-disabled=false]"


def look(page, name):
    """Nothing may stick out sideways."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
    if folder := os.environ.get("BEASTBAR_SCREENSHOTS"):
        page.wait_for_timeout(400)
        page.screenshot(path=Path(folder, f"{page.viewport_size['width']}-{name}.png"), full_page=True)


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=isinstance(name, str)).first.click()


def play_a_card(page, nth=0):
    card, told = page.locator(OPEN_CARD).nth(nth), page.locator("#spoken").inner_text()
    card.click()
    has_choice = "choose what it does" in page.locator(".preview").inner_text()
    card.click()
    if has_choice:
        page.locator(".choice").first.click()
    expect(page.locator(".picker [aria-pressed=true], .choice")).to_have_count(0)
    expect(page.locator("#spoken")).to_contain_text(
        re.compile(r"joins the queue(?!.*Tap it again)", re.DOTALL)
    )
    assert page.locator("#spoken").inner_text() != told


def is_over(page):
    page.locator(f"{OPEN_CARD}, .result").first.wait_for()
    return page.locator(".result").count()


def saved(server, number=1):
    return bb.Game.load(server.folder / f"beasty-bar-{number}.json")


def at_table(server, table):
    return f"{server.link}#/table/{table}"
