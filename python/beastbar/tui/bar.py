"""Playing Beasty Bar."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ClassVar

from rich.console import Group
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from beastbar.bar.coach.advice import advise
from beastbar.bar.coach.lines import hint, outlook
from beastbar.bar.coach.rankings import Ranking
from beastbar.bar.coach.replays import summary
from beastbar.bar.coach.reviews import review_of
from beastbar.bar.game.state import View
from beastbar.bar.policies.base import PolicyLike
from beastbar.display.text import counted, for_shell
from beastbar.hosting import bar_scenes
from beastbar.hosting.bar import OPPONENTS, BarHost, UndoWish, free_colours
from beastbar.hosting.bar_scenes import Face, Held, Scene
from beastbar.hosting.hosts import PERSON
from beastbar.hosting.keepers import Keeper
from beastbar.hosting.sight import BarSight, Viewer
from beastbar.model.bar.cards import MAX_PLAYERS
from beastbar.model.bar.rules import Rules
from beastbar.storage.files import as_path
from beastbar.tui.board import COLOURS, board, help_page, strength
from beastbar.tui.dialogs import Help, Prompt
from beastbar.tui.playing import PlayingApp

_BACK = "take it back"


def _public(host: BarHost) -> Scene:
    return BarSight(host, Viewer(is_shared=False)).scene()


class BarApp(PlayingApp[BarHost]):
    """The screen asks for any seats and colours that are not given, and `open_table` then makes the host."""

    TITLE = "Beasty Bar"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("h", "hint", "Hint"),
        Binding("w", "why", "Why"),
        Binding("u", "undo", "Undo"),
        Binding("s", "save", "Save as"),
        Binding("escape", "take_back", show=False),
    ]

    def __init__(
        self,
        open_table: Callable[[Sequence[PolicyLike], Sequence[str]], BarHost],
        keeper: Keeper,
        rules: Rules,
        seats: Sequence[PolicyLike] = (),
        colours: Sequence[str] = (),
        players: int | None = None,
        speed: str = "normal",
    ) -> None:
        super().__init__(keeper, speed)
        self._open_table, self._rules, self._players = open_table, rules, players
        self._seats, self._colours = seats, colours
        self._board = Static(Text("Beasty Bar. Press ? for the rules."), id="table")

    def compose_table(self) -> ComposeResult:
        yield self._board

    def _draw(self, scene: Scene, acting: Face | None = None, waiting: Face | None = None) -> None:
        self._board.update(board(scene, self.size.width, acting, waiting))

    async def _take_seats(self) -> BarHost:
        seats = self._seats or await self.ask_seats(MAX_PLAYERS, OPPONENTS, self._players)
        colours = dict(enumerate(self._colours))
        for seat in sorted(
            set(range(len(seats))) - set(colours), key=lambda seat: (seats[seat] != PERSON, seat)
        ):
            free = free_colours(colours.values())
            colours[seat] = free[
                await self.ask(f"Seat {seat}, choose your colour.", free) if seats[seat] == PERSON else 0
            ]
        self.say(f"The rules: {self._rules}.", "italic")
        return self._open_table(seats, [colours[seat] for seat in range(len(seats))])

    async def script(self) -> None:
        self.host = self.host or await self._take_seats()
        while True:
            host = self.host
            self.save()
            self._draw(_public(host))
            if host.undo_wish and host.undo_wish.open:
                await self._ask_for_consent(host, host.undo_wish)
            elif (seat := host.waits_for) is None:
                await self._linger(host)
            elif host.choosing:
                await self.hand_over(host)
                host.set_aside(seat, await self._ask_aside(host.names[seat]))
                self.viewer = Viewer()
            else:
                await self.hand_over(host)
                await self._turn(host, seat)

    async def _ask_for_consent(self, host: BarHost, wish: UndoWish) -> None:
        asked = wish.open[0]
        question = f"{host.called(asked)}, may {host.called(wish.seat)} take back move {wish.number}?"
        host.answer_undo(asked, wish.number, bool(await self.ask(question, ["no", "yes"])))
        self._tell_if_undone(host, wish.number)

    def _tell_if_undone(self, host: BarHost, number: int) -> None:
        if len(host.record.moves) < number:
            self.say(f"Move {number} is taken back, with any that came after it.", "italic")

    async def _ask_aside(self, name: str) -> list[str]:
        cards, chosen = list(map(str, self._rules.species)), list[str]()
        while len(chosen) < self._rules.set_aside:
            labels = [f"{card} (set aside)" if card in chosen else card for card in cards]
            more = counted(self._rules.set_aside - len(chosen), "more card")
            card = cards[await self.ask(f"{name}, set aside {more}. Choose one again to keep it.", labels)]
            chosen = [each for each in cards if (each in chosen) != (each == card)]
        return chosen

    async def _turn(self, host: BarHost, seat: int) -> None:
        before, name = _public(host), host.names[seat]
        choose = host.policy_move()
        move = (
            await self.move_of(name, choose)
            if choose
            else await self._ask_move(BarSight(host, self.viewer).scene(), name)
        )
        self.tell(f"{name} plays the {str(move).partition(':')[0]}.")
        for step in self.play(host, seat, move):
            self._draw(replace(before, queue=step.queue), step.actor)
            self.say(step.text, COLOURS[host.names[step.actor.owner]] if step.actor else "bold")
            await self.pause()

    async def _ask_move(self, scene: Scene, name: str) -> str:
        labels = [f"{card.face.animal} {strength(card.face)}" for card in scene.hand]
        question, chosen = f"{name}, choose a card to see what it would do.", None
        while True:
            picked = await self.ask(question, labels, chosen)
            card = scene.hand[picked]
            only, *others = card.options
            if picked == chosen and (move := await self._ask_choice(scene, card) if others else only.move):
                return move
            outcome = "Again to choose what it does." if others else f"Again to play it: {only.effect}."
            action = card.action[:1].lower() + card.action[1:]
            question, chosen = f"{card.face.animal}: {action}. {outcome}", picked

    async def _ask_choice(self, scene: Scene, card: Held) -> str | None:
        """The move, or None if the card is taken back."""
        self._draw(scene, waiting=card.face)
        question, chosen = f"The {card.face.animal} waits beside the queue. What should it do?", None
        labels = [option.choice for option in card.options]
        while (picked := await self.ask(question, [*labels, _BACK], chosen)) < len(labels):
            if picked == chosen:
                return card.options[picked].move
            question, chosen = f"Again to do it: {card.options[picked].effect}.", picked
        self._draw(scene)
        return None

    async def _linger(self, host: BarHost) -> None:
        wins = ", ".join(f"{name} {wins:.3g}" for name, wins in zip(host.names, host.wins, strict=True))
        seed = "" if host.record.seed is None else f" Seed {host.record.seed}."
        answers = ["review", "save as", "rematch", "quit"]
        match answers[await self.ask(f"{_public(host).ending} Wins so far: {wins}.{seed}", answers)]:
            case "review":
                await self._review(host)
            case "save as":
                await self._save_as(host)
            case "quit":
                await self.action_quit()
            case _ if await self.may_leave_the_game():
                host = self.host = host.rematch(host.people)
                self.say(f"A new game; {host.names[host.first]} starts.", "bold")

    async def _review(self, host: BarHost) -> None:
        """Step through the people's mistakes, or the policies' if no person played."""
        self.tell("Reviewing the game...")
        recording = BarSight(host, self.viewer).recording()
        review = await self.think(lambda: review_of(recording, 0))
        mistakes = [
            move for move in review.moves if move.is_mistake and move.seat in (host.people or [move.seat])
        ]
        at = 0
        while 0 <= at < len(mistakes):
            mistake = mistakes[at]
            self._draw(bar_scenes.scene_of(mistake.view, host.names, host.players))
            self.show_from_the_top(str(mistake).splitlines())
            hand = ", ".join(map(str, mistake.view.hand))
            question = f"Mistake {at + 1} of {len(mistakes)}. The hand was {hand}. Page Down shows more."
            at = (at + 1, max(at - 1, 0), -1)[await self.ask(question, ["next", "back", "end the review"])]
        for line in ([] if mistakes else ["The review found no clear mistake."]) + summary(
            review, host.names
        ):
            self.say(line, "bold")

    def action_take_back(self) -> None:
        if _BACK in self.answers:
            self.answer(self.answers.index(_BACK))

    def action_help(self) -> None:
        self.push_screen(Help(help_page(self._rules)))

    def _view_to_move(self) -> View | None:
        with contextlib.suppress(ValueError):
            return BarSight(self.host, self.viewer).hinted() if self.host else None
        return None

    @work(exclusive=True, group="hint")
    async def action_hint(self) -> None:
        if self.host and (view := self._view_to_move()):
            ranking = await self.think(lambda: advise(view, seed=0))
            if self._view_to_move() == view:  # By now the screen may be someone else's.
                self.question.update(Text(f"Hint: {hint(view, ranking, self.host.names)}"))

    @work(exclusive=True, group="hint")
    async def action_why(self) -> None:
        """Give the reasons in a dialog, since the log stays for the next person to read."""
        if self.host and (view := self._view_to_move()):
            names = self.host.names
            ranking = Ranking(await self.think(lambda: advise(view, seed=0)), view, names)
            if self._view_to_move() == view:
                lines = ["", *outlook(view, ranking, names), "", f"The code of this position: {view.code}"]
                self.push_screen(Help(Group(ranking, *map(Text, lines))))

    def action_undo(self) -> None:
        if self.host and (number := self.host.undoable):
            self.host.ask_undo(number)
            self._tell_if_undone(self.host, number)
            self.viewer = Viewer()
            self.restart()

    async def _save_as(self, host: BarHost) -> None:
        message, name, warned_of = "Keep this game as:", str(self.keeper.path or ""), None
        while True:
            button, name = await self.push_screen_wait(Prompt(message, ["Save", "Cancel"], name))
            if button != "Save":
                return
            try:
                if as_path(name).exists() and as_path(name) not in (self.keeper.path, warned_of):
                    message, warned_of = "That file exists. Save again to replace it.", as_path(name)
                    continue
                self.keeper.move_to(path := as_path(name), host.record)
            except (OSError, ValueError) as error:
                message = f"Not saved: {error}"
                continue
            self.save()
            if not (message := self.keeper.trouble):
                self.say(f"Saved as {for_shell(str(path))}. --resume goes on from it.", "italic")
                return

    @work(group="dialog")
    async def action_save(self) -> None:
        if self.host:
            await self._save_as(self.host)
