"""Whole games through Textual's pilot, in 80 by 24."""

import asyncio
import threading
from pathlib import Path

import pytest

import beastbar as bb
from beastbar import arena
from beastbar.bar.notation import narration
from beastbar.bar.notation.recordings import of_game
from beastbar.hosting import arena as arena_hosting
from beastbar.hosting import bar as bar_hosting
from beastbar.hosting import records
from beastbar.hosting.keepers import Keeper
from beastbar.tui.arena import ArenaApp
from beastbar.tui.bar import BarApp
from beastbar.tui.replay import ReplayApp
from support import command, random_game


class Player:
    def __init__(self, pilot, clicks):
        self.pilot, self.app, self.clicks = pilot, pilot.app, clicks

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                await asyncio.sleep(0.005)

    async def offered(self):
        await self.until(lambda: self.app.answers)
        return self.app.answers

    async def pick(self, label):
        index = label if isinstance(label, int) else (await self.offered()).index(label)
        await self.offered()
        if self.clicks:
            await self.pilot.pause()
            assert await self.pilot.click(f"#answer-{index}")
        else:
            await self.pilot.press(self.app._keys[index])

    async def screen(self):
        await self.pilot.pause()
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())


def drive(app, script, clicks=False):
    async def run():
        async with app.run_test(size=(80, 24)) as pilot:
            await script(Player(pilot, clicks))

    asyncio.run(run())


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def bar(*seats, rules=None, record=None, colours=(), folder="."):
    rules = rules or bb.Rules()

    def open_table(seats, colours):
        seats = bar_hosting.as_seats(seats)
        return bar_hosting.BarHost(record or bar_hosting.new_record(seats, colours, rules, 7), seats)

    return BarApp(open_table, Keeper(Path(folder)), rules, seats, colours, speed="instant")


def beast_arena(seats, rules, seed=3):
    seats = arena_hosting.as_seats(seats)
    host = arena_hosting.ArenaHost(arena_hosting.new_record(seats, arena.Chart.sample(), rules, seed), seats)
    return ArenaApp(lambda seats: host, Keeper(Path()), 8, seats, speed="instant")


@pytest.mark.parametrize("clicks", [False, True], ids=["keys", "clicks"])
@pytest.mark.slow
def test_a_whole_game_of_beasty_bar_and_a_rematch(clicks):
    async def script(player):
        for answer in ("2 players", "person", "greedy", "green"):
            await player.pick(answer)
        while "rematch" not in await player.offered():
            assert "Seed" not in await player.screen()
            await player.pick(0)
        game = app.host._game
        assert "Seed 7" in await player.screen()
        assert game.is_over and app.host.names == ["green", "red"]
        assert narration.ending(game, app.host.names)[:15] in await player.screen()
        await player.pick(0)  # once too often
        while "rematch" not in await player.offered():
            assert "A mistake that lost" in (screen := await player.screen()), screen
            await player.pick("next")
        assert app.host._game is game
        await player.pick("rematch")
        await player.offered()
        assert app.host._game.first == 1 and sum(app.host.wins) == 1 and app.host.wins[game.winners[0]] > 0

    drive(app := bar(), script, clicks)


@pytest.mark.slow
def test_preview_choices_hint_and_undo():
    hand = ["parrot", "seal", "zebra", "lion"]
    bb.View.from_position(hand=hand, queue=[("snake", 1), ("monkey", 0)]).sample(1).save("game.json")

    async def script(player):
        await player.pick("red")
        await player.offered()
        game = app.host._game
        await player.pick(1)
        assert "red seal reverses the queue" in await player.screen() and not game.history
        await player.pick(0), await player.pick(0)
        assert await player.offered() == ["shoo yellow snake", "shoo red monkey", "take it back"]
        assert "waits" in await player.screen()
        await player.pilot.press("escape", "h")
        await player.until(lambda: "Hint" in str(app.question.content))
        assert str(bb.advise(game.view(0), seed=0)[0].move.species) in str(app.question.content)
        await player.pick(3), await player.pick(3)
        await player.until(lambda: len(game.history) == 2 and app.answers)
        assert str(game.history[0]) == "lion"
        await player.pilot.press("u")
        assert not game.history and (await player.offered())[3] == "lion 12"
        await player.pilot.press("question_mark")
        assert "Eats weaker animals" in await player.screen()

    drive(app := bar("person", "greedy", record=records.read("game.json")), script)


def test_several_people_do_not_see_each_other_s_hands():
    async def script(player):
        await player.pick("blue")
        assert await player.offered() == ["red", "yellow", "green"]
        await player.pick("red")
        for seat in (0, 1):
            assert await player.offered() == ["Show my cards"]
            queued = {card.species for card in app.host._game.queue}
            hidden = {*app.host._game.hand(0), *app.host._game.hand(1)} - queued
            screen = await player.screen()
            assert hidden and not any(str(species) in screen for species in hidden)
            await player.pick(0)
            while app.host._game.to_move == seat:
                await player.pick(0)

    drive(app := bar("person", "person"), script)


def test_undo_while_the_screen_is_passed_shows_no_hand():
    async def script(player):
        for answer in ("red", "blue", "Show my cards"):
            await player.pick(answer)
        while not app.host._game.history:
            await player.pick(0)
        assert await player.offered() == ["Show my cards"]
        await player.pilot.press("u")
        assert await player.offered() == ["no", "yes"] and "blue, may red" in await player.screen()
        await player.pick("no")
        assert await player.offered() == ["Show my cards"] and app.host._game.history
        await player.pilot.press("u")
        await player.pick("yes")
        assert await player.offered() == ["Show my cards"] and not app.host._game.history

    drive(app := bar("person", "person"), script)


@pytest.mark.parametrize("key", ["1", "enter"])
def test_a_key_that_is_held_plays_one_card_and_lifts_no_cover(key):
    async def script(player):
        await player.pick("Show my cards")
        await player.offered()
        await player.pilot.press("right")
        while not app.host._game.history:
            await player.pilot.press(key)
        await player.offered()
        await player.pilot.press(*[key] * 4)
        assert await player.offered() == ["Show my cards"] and len(app.host._game.history) == 1

    drive(app := bar("person", "person", colours=["red", "blue"]), script)


@pytest.mark.slow
def test_it_says_so_for_as_long_as_it_cannot_save(tmp_path):
    async def script(player):
        while await player.offered() and len(app.host._game.history) < 4:
            assert "Not saved" in await player.screen()
            await player.pick(0)
        (tmp_path / "later").mkdir()
        await player.until(lambda: not app.keeper.trouble)
        assert "Not saved" not in await player.screen()

    drive(app := bar("person", "greedy", colours=["red", "blue"], folder="later"), script)
    assert len(bb.Game.load("later/beasty-bar-1.json").history) == 4


@pytest.mark.slow
def test_a_person_sets_cards_aside_and_a_save_keeps_the_colours_and_seats(tmp_path):
    async def script(player):
        for answer in ("blue", "seal", "seal (set aside)", "lion", "snake"):
            await player.pick(answer)
        await player.pick(0)
        assert f"{app.host._game.hand(0)[0]}: " in await player.screen()
        await player.pilot.press("s")
        await player.until(lambda: len(app.screen_stack) == 2)
        await player.pilot.press(*"mine", "enter")
        await player.until((tmp_path / "mine").exists)

    drive(app := bar("person", "greedy", rules=bb.Rules(set_aside=2)), script)
    game, record = bb.Game.load("mine"), records.read("mine")
    colours, seats = record.game["colours"], record.game["seats"]
    assert game.view(0).set_aside == (9, 12) and (colours, seats) == (["blue", "red"], ["person", "greedy"])
    assert "seat 0 is blue" in command("replay", "mine").stdout and not list(tmp_path.glob("*.json"))

    async def resumed(player):
        assert len(await player.offered()) == 4 and "blue, choose a card" in await player.screen()

    drive(bar(*seats, record=record, colours=colours), resumed)


def test_the_screen_lives_while_a_policy_thinks_and_the_game_is_saved_already():
    release = threading.Event()

    async def script(player):
        await player.pick("red")
        await player.offered()
        while not app.host._game.history:
            await player.pick(0)
        await player.pilot.press("question_mark")
        assert "Eats weaker animals" in await player.screen()

    drive(app := bar("person", lambda view, rng: release.wait() and view.legal_moves()[0]), script)
    release.set()
    assert bb.Game.load("beasty-bar-1.json").history == app.host._game.history != ()


@pytest.mark.parametrize("clicks", [False, True], ids=["keys", "clicks"])
@pytest.mark.parametrize("seats", [("person", "loose"), ("person", "person")], ids=["alone", "two people"])
@pytest.mark.slow
def test_a_whole_session_of_beast_arena(seats, clicks):
    async def script(player):
        wishes, cards_seen = ["bluff...", "fight"], 0
        while "play again" not in (answers := await player.offered()):
            if answers == ["Show my cards"]:
                assert "holds the" not in await player.screen()
            if "swap" in answers:
                cards_seen += (
                    f"holds the {app.host._table.view(app.host._table.to_move).card}" in await player.screen()
                )
            wanted = [
                index for wish in wishes for index, answer in enumerate(answers) if answer.startswith(wish)
            ]
            wishes = ["fight"] if "bluff..." in answers else wishes
            await player.pick(wanted[0] if wanted else len(answers) - 1 if "roll the die" in answers else 0)
        moves = {event.move.kind for event in app.host._table.history if event.move}
        assert app.host._table.is_over and cards_seen and {"bluff", "fight"} <= moves
        assert ("roll" in moves) == (seats[1] == "person")
        screen = await player.screen()
        assert "or less against" in screen and "bluff" not in screen

    rules = arena.Rules(purse=20, max_hands=2)
    drive(app := beast_arena(seats, rules), script, clicks)


def test_an_arena_verdict_shows_the_cards_and_ends_once_the_die_is_asked_for():
    async def script(player):
        for answer in ("Show my cards", "keep", "Show my cards"):
            await player.pick(answer)
        await player.offered()
        await player.pilot.press("h")
        assert "against unknown cards" in await player.screen()
        for answer in ("keep", "Show my cards", "fight for 2"):
            await player.pick(answer)
        await player.offered()
        assert (await player.screen()).count(" kg, weapons") >= 2 and "round arena" in await player.screen()
        await player.pick("roll the die")
        assert await player.offered() == ["next hand"]
        screen = await player.screen()
        assert "pot 0" in screen and screen.count("takes the pot") == 1

    drive(beast_arena(["person"] * 2, arena.Rules()), script)


@pytest.mark.slow
def test_a_person_who_goes_bust_is_told_and_may_skip_to_the_end():
    async def script(player):
        while "skip to the end" not in (answers := await player.offered()):
            assert "play again" not in answers
            await player.pick("stack" if "stack" in answers else 0)
        assert "you have no chips left" in await player.screen()
        await player.pick("skip to the end")
        assert "play again" in await player.offered() and player.app.host._table.is_over

    seats = ["person", *["strategy: keeps; sticks and round < 2; stacks"] * 2]
    drive(beast_arena(seats, arena.Rules(purse=4, max_hands=30), seed=5), script)


def test_stepping_through_a_replay():
    game = random_game(players=4)

    async def script(player):
        await player.pick("end")
        assert f"After {len(game.history)} of" in await player.screen()
        await player.pilot.press("left")
        assert f"plays {game.history[-2]}" in await player.screen()

    drive(ReplayApp(of_game(game, ["red", "yellow", "green", "blue"])), script, clicks=True)
