"""What the tests of the page do. With BEASTBAR_SCREENSHOTS set to a folder, each screen is saved there."""

import json
import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import beastbar as bb

PHONE = {"size": (360, 560), "has_touch": True}
TALL_PHONE = {"size": (390, 720), "has_touch": True, "color_scheme": "dark"}
DESKTOP = {"size": (1280, 800), "color_scheme": "dark"}
DEVICES = pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
OPEN_CARD = ".hand .card-button:not([aria-disabled=true])"
AXE = Path(__file__).parent.parent / "node_modules" / "axe-core" / "axe.min.js"
_CODE_WORDS = re.compile(r"[a-z]:\d|\w=|[a-z]_[a-z]|seat 0|Error|undefined|null|NaN|\bseed\b")
_FAULTS = Path(__file__).with_name("page_faults.js").read_text(encoding="utf-8")


def check_fit(page):
    """All of a table is in view, the focus is somewhere, and all text is readable and in a player's words."""
    faults = page.evaluate(_FAULTS) + _CODE_WORDS.findall(page.locator("#screen").text_content())
    assert not faults, faults


def look(page, name):
    """Check the fit, and with axe-core that the screen is accessible."""
    if folder := os.environ.get("BEASTBAR_SCREENSHOTS"):
        page.wait_for_timeout(300)
        page.screenshot(path=Path(folder, f"{page.viewport_size['width']}-{name}.png"), full_page=True)
    check_fit(page)
    page.evaluate(f"() => {{ if (!window.axe) {{ {AXE.read_text(encoding='utf-8')} }} }}")
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((found) => found.violations)")
    faults = [(fault["id"], [node["html"][:150] for node in fault["nodes"][:3]]) for fault in found]
    assert not faults, (name, faults)


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=isinstance(name, str)).first.click()


def from_menu(page, name, role="button"):
    tap(page, "Menu")
    page.locator("#menu").get_by_role(role, name=name).click()


def play_a_card(page, nth=0):
    card = page.locator(OPEN_CARD).nth(nth)
    key = card.get_attribute("data-key")
    card.click()
    expect(page.locator(".weighed")).to_have_count(1)
    check_fit(page)
    (page.locator(".choice").first if page.locator(".choice").count() else card).click()
    expect(page.locator(f".hand [data-key='{key}']")).to_have_count(0)


def queue_of(page):
    """The cards that are drawn in the queue, door first, each with any fate that a preview gives it."""
    return page.evaluate("""[...document.querySelectorAll(".queued:not([aria-hidden])")]
        .sort((one, other) => one.style.getPropertyValue("--place") - other.style.getPropertyValue("--place"))
        .map((each) => `${each.firstChild.ariaLabel.split(",")[0]} ${each.dataset.fate}`.trim())""")


def is_over(page):
    page.locator(f"{OPEN_CARD}, .result").first.wait_for()
    return page.locator(".result").count()


def saved(server, number=1):
    return bb.Game.load(server.folder / f"beasty-bar-{number}.json")


def at_table(server, table):
    return f"{server.link}#/table/{table}"


def resumed(server, game, seats=("person", "greedy")):
    path = server.folder / "beasty-bar-1.json"
    game.save(path)
    company = {"colours": ["red", "yellow", "green", "blue"][: game.players], "seats": seats}
    path.write_text(json.dumps(json.loads(path.read_text()) | company))
    return at_table(server, server.rows()[0]["id"])
