"""Beast Arena, in a real browser."""

import pytest
from playwright.sync_api import expect

from beastbar import arena
from beastbar.web.routes import STATIC
from hosted import bust
from pages import DESKTOP, PHONE, at_table, check_fit, look, tap

pytestmark = pytest.mark.slow


def test_every_sample_animal_has_a_drawing():
    drawn = {path.stem.replace("-", " ") for path in (STATIC / "beasts").glob("*.svg")}
    assert drawn == set(arena.Chart.sample().animals)


@pytest.mark.parametrize(("device", "seats"), [(PHONE, 8), (DESKTOP, 3)], ids=["phone", "desktop"])
def test_a_session_and_its_review(visit, server, device, seats):
    page = visit(f"{server.link}#/arena", **device)
    for seat in range(2, seats + 1):
        if seat > 2:
            tap(page, "Add a seat")
        page.get_by_label(f"Seat {seat}").select_option("Bold")
    page.get_by_label("Hands at most").fill("5")
    page.get_by_label("Chips to start with").fill("2000")
    look(page, "new-arena")
    tap(page, "Start the session")
    tap(page, "Hint")
    expect(page.locator(".side")).to_contain_text(f"Among {seats}")
    look(page, "swapping")
    seen = set()
    while "result" not in seen:
        next_step = page.locator(".table .primary:not([aria-disabled=true])").last
        next_step.click(trial=True)
        kinds = {"result": ".result", "fight": ".beast.beaten", "betting": ".bet[data-key=stack]"}
        for name in {name for name, part in kinds.items() if page.locator(part).count()} - seen:
            seen.add(name)
            look(page, f"arena-{name}")
        check_fit(page)
        if "result" not in seen:
            words = next_step.inner_text()
            next_step.click()
            expect(page.locator(".table .primary").last).not_to_have_text(words, use_inner_text=True)
    assert {"fight", "betting"} < seen
    expect(page.locator(".caption p")).to_contain_text("with the most chips after 5 hands")
    expect(page.locator(".ranking li")).to_have_count(seats)
    tap(page, "Review", "link")
    expect(page.locator(".figures tbody tr")).to_have_count(seats)
    look(page, "arena-review")


def test_a_result_outlasts_skip_and_a_reload(visit, server):
    table = server.create(["person", "loose"], "arena")
    page = visit(at_table(server, table), speed="normal", **PHONE)
    for move in ("swap", "stack"):
        if page.get_by_role("button", name="Skip").count():
            tap(page, "Skip")
        page.locator(f".bet[data-key={move}], .amounts .primary").first.click(trial=True)
        if move == "stack" and page.locator(".own").count():
            expect(page.locator(".own")).to_contain_text("You gave up the")
        if page.locator(f".bet[data-key={move}]").count():
            page.locator(f".bet[data-key={move}]").click()
    server.until(table, lambda state: state["board"]["hand"] == 2)
    for _ in range(2):
        expect(page.locator(".caption p")).to_contain_text("the pot of")
        page.reload()
    tap(page, "Next hand")
    page.reload()
    expect(page.locator(".session")).to_have_text("Hand 2 of 1000, with the sample deck")


def test_a_person_who_is_out_of_chips_skips_to_the_end(visit, server):
    bust(server.folder / "beast-arena-1.json")
    page = visit(at_table(server, server.rows()[0]["id"]), **PHONE)
    tap(page, "Skip to the end")
    tap(page, "See the ranking")
    expect(page.locator(".caption p")).to_contain_text("The session goes to")
    expect(page.locator(".ranking li").last).to_have_text("5. YouOut of chips")


def test_friends_see_who_wants_to_play_again(visit, server):
    table = server.create(["person", "person"], "arena", rules={"max_hands": 1}, has_links=True)
    seats = server.seats_of(table)
    for move in ("keep", "keep", "stack"):
        seats[server.look(table)["waits_for"]].act(table, "play", move=move)
    pages = [visit(seat.link, **PHONE) for seat in seats]
    for page in pages:
        tap(page, "See the ranking")
    tap(pages[0], "Play again")
    expect(pages[0].get_by_text("Waiting for player 2 to play again")).to_be_visible()
    tap(pages[1], "Play again with player 1")
    expect(pages[0].locator(".result")).to_have_count(0)


def test_a_fight_that_is_settled_by_agreement_shows_who_is_beaten(visit, server):
    table = server.create(["person", "person"], "arena", names=["Bo? ok", "A" * 30])
    for move in ("keep", "keep", "stick", "fight"):
        server.act(table, "play", move=move)
    page = visit(at_table(server, table), **PHONE)
    expect(page.locator(".caption h2")).to_have_text("Who wins?")
    animals = page.locator(".beast > b").all_text_contents()
    expect(page.locator(".verdict")).to_have_text([*animals, "Roll the die"])
    look(page, "verdict")
    server.act(table, "play", move=(verdict := server.look(table)["scene"]["options"][1]["move"]))
    server.act(table, "play", move=verdict)
    expect(page.locator(".beast.beaten > b")).to_have_text(animals[:1])
