"""Playing Beast Arena."""

import functools
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

import numpy as np
from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from beastbar import arena
from beastbar.arena.policies.base import PolicyLike, name_of
from beastbar.display.text import printable
from beastbar.model.arena.moves import known_to
from beastbar.model.arena.rules import MAX_SEATS
from beastbar.tui.arena_board import Scoreboard, facts, hint, scene
from beastbar.tui.dialogs import Help, Prompt
from beastbar.tui.host import PERSON, Host

_OPPONENTS = ("tight", "loose", "bluffer", "random")
_HELP = """\
Each player holds one hidden animal, and bets that it would win a fight.
You may swap yours once. Then betting goes round, and every turn costs chips.

stack   Fold, and lose what you have paid.
stick   Pay the stake to stay in.
raise   Pay more than the stake. That is the new stake.
bluff   A raise with a weak card. The others see only a raise.
fight   Pay twice the stake, or all you have. Everyone still in shows.

If several people play, you may all agree on who wins the fight. Otherwise the
caller meets the next player, and wins by rolling the chart's number or less on
a 30-sided die. The winner meets the next, and the last one takes the pot.
The last player with chips wins. The sample deck's figures are our own estimates."""


class ArenaApp(Host):
    """`seats` has a policy or "person" for each; without any, it asks."""

    TITLE = "Beast Arena"
    CSS = (
        Host.CSS
        + """
    #table { height: auto; padding: 0 1; }
    #card { height: 4; border: round $primary; padding: 0 1; }
    """
    )
    BINDINGS: ClassVar[list[BindingType]] = [Binding("h", "hint", "Hint")]

    def __init__(
        self,
        seats: Sequence[PolicyLike] = (),
        *,
        chart: arena.Chart,
        rules: arena.Rules,
        seed: int,
        speed: str = "normal",
    ) -> None:
        super().__init__(speed)
        self.table: arena.Table | None = None
        self._seats = [None if seat == PERSON else arena.policy(seat) for seat in seats]
        self._chart, self._rules, self._rng = chart, rules, np.random.default_rng(seed)
        self._names: list[str] = []
        self._told = 0  # events
        self._board, self._is_watched, self._was_needless = Scoreboard([], rules), True, False
        self._choosing: arena.View | None = None
        self._public, self._card = (
            Static(Text("Beast Arena. Press ? for the rules."), id="table"),
            Static(id="card"),
        )

    def compose_table(self) -> ComposeResult:
        yield self._public
        yield self._card

    def action_help(self) -> None:
        self.push_screen(Help(Text(_HELP)))

    async def action_quit(self) -> None:
        if not self.table or self.table.is_over:
            self.exit()
        elif len(self.screen_stack) == 1:
            question = Prompt("Leave this session? It cannot be saved.", ["Leave", "Cancel"])
            self.push_screen(
                question, lambda answer: self.exit() if answer and answer[0] == "Leave" else None
            )

    def action_hint(self) -> None:
        if self._choosing:
            self.question.update(Text(printable(hint(self._choosing))))

    def _show_card(self, view: arena.View | None) -> None:
        if view is None or view.card is None:
            self._card.update(Text("No card is shown.", "dim"))
            return
        others = [animal for animal in view.chart.animals if animal != view.card]
        beats = sum(2 * view.chart.needs(view.card, other) > 30 for other in others)
        swapped = f" (swapped for the {view.discard})" * bool(view.discard)
        heading = Text(printable(f"{self._names[view.seat]} holds the {view.card}{swapped}"), "bold")
        self._card.update(
            Group(
                heading,
                Text(
                    ", ".join([*facts(view.chart, view.card), f"favoured against {beats} of {len(others)}"])
                ),
            )
        )

    async def script(self) -> None:
        self._show_card(None)
        if not self._seats:
            kinds = await self.ask_seats(min(MAX_SEATS, len(self._chart.animals) // 2), _OPPONENTS)
            self._seats = [None if kind == PERSON else arena.policy(kind) for kind in kinds]
        self._names = [
            f"{name_of(policy) if policy else PERSON} {seat}" for seat, policy in enumerate(self._seats)
        ]
        rules = replace(self._rules, discussion=self._seats.count(None) > 1)
        while True:
            table = self.table = arena.Table(len(self._seats), chart=self._chart, rules=rules, seed=self._rng)
            self._told, self._board, self._is_watched = 0, Scoreboard(self._names, rules), True
            await self._narrate(table)
            while not table.is_over and self._is_watched:
                table.play(await self._next_move(table))
                await self._narrate(table)
            await self.move_of("The table", functools.partial(self._finish, table))
            for event in table.history[self._told :]:
                self._board.note(event)
            self._public.update(self._board.drawn())
            winners = " and ".join(self._names[seat] for seat in table.winners)
            if await self.ask(f"The session goes to {winners}.", ["play again", "quit"]):
                self.exit()
                return

    def _finish(self, table: arena.Table) -> None:
        """Play what is left of a session once every person is out."""
        while not table.is_over and (policy := self._seats[table.to_move]):
            table.play(policy.choose(table.view(table.to_move), seed=self._rng))

    async def _narrate(self, table: arena.Table) -> None:
        history = table.history
        news, self._told = known_to(None, history[self._told :]), len(history)
        for event in news:
            out_before = self._board.out
            self._board.note(event)
            self._public.update(self._board.drawn())
            if event.move and self._was_needless:
                continue
            self.tell("")
            words = event.describe(self._names)
            if event.animal and (figures := facts(self._chart, event.animal)):
                words += f": {', '.join(figures)}"
            self.say(words, "bold" if event.kind in ("deal", "win") else "")
            shown = [each for each in news if each.kind == "show"]
            if shown and event is shown[-1]:
                self.say(scene(self._chart, [each.animal or "" for each in shown]), "italic")
            if event.kind == "win":
                await self._end_hand(table, self._board.out - out_before)
            elif event.kind != "ante" and self._is_watched:
                await self.pause()

    async def _end_hand(self, table: arena.Table, bust: set[int]) -> None:
        for seat in sorted(bust):
            self.say(f"{self._names[seat]} has no chips left, and is out", "bold")
        people = {seat for seat, policy in enumerate(self._seats) if policy is None}
        if table.is_over:
            return
        if people - self._board.out:
            await self.ask("The hand is over.", ["next hand"])
        elif people & bust:
            self._is_watched = bool(await self.ask("You are out of chips.", ["skip to the end", "watch"]))
        self._show_card(None)

    async def _next_move(self, table: arena.Table) -> arena.Move:
        view, policy, name = table.view(table.to_move), self._seats[table.to_move], self._names[table.to_move]
        said = {event.move for event in view.history if event.move and event.move.kind in ("verdict", "roll")}
        self._was_needless = arena.Move("roll") in said or len(said) > 1
        if self._was_needless:  # they can no longer all agree
            return arena.Move("roll")
        self._public.update(self._board.drawn(view.seat))
        is_alone = self._seats.count(None) == 1
        self._show_card(table.view(self._seats.index(None)) if is_alone else None)
        if policy:
            return await self.move_of(name, functools.partial(policy.choose, view, seed=self._rng))
        if not view.amounts("verdict"):
            if not is_alone:
                await self.hand_over(name)
            self._choosing = view
        self._show_card(view)
        while (move := await self._ask_move(view)) is None:
            pass
        self._choosing = None
        if not is_alone:
            self._show_card(None)
        return move

    async def _ask_move(self, view: arena.View) -> arena.Move | None:
        """None if the player goes back."""
        name, purse = self._names[view.seat], view.purses[view.seat]
        if view.amounts("swap"):
            return view.legal_moves()[await self.ask(f"{name}, keep this card or swap it?", ["keep", "swap"])]
        if view.amounts("verdict"):
            shown = {event.seat: event.animal for event in view.history if event.kind == "show"}
            labels = [f"{shown[seat]}" for seat in view.seats_in]
            question = f"{name}, who wins? If you do not all agree, the die decides."
            return view.legal_moves()[await self.ask(question, [*labels, "roll the die"])]
        bets = {
            "stack": "stack",
            "stick": f"stick for {view.stake}",
            "raise": "raise...",
            "bluff": "bluff...",
            "fight": f"fight for {min(2 * view.stake, purse)}",
        }
        kinds = [kind for kind in bets if view.amounts(kind.replace("bluff", "raise"))]
        kind = kinds[await self.ask(f"{name}, your bet.", [bets[kind] for kind in kinds])]
        if kind not in ("raise", "bluff"):
            return arena.Move(kind)
        amount = await self._ask_amount(view)
        return None if amount is None else arena.Move(kind, amount)

    async def _ask_amount(self, view: arena.View) -> int | None:
        legal = view.amounts("raise")
        usual = {legal[0], legal[-1], *(view.stake * times for times in (2, 3, 5, 10))}
        offered = sorted(amount for amount in usual if amount and amount in legal)
        question = f"To how many chips, from {legal[0]} to {legal[-1]}?"
        picked = await self.ask(question, [*(f"{amount} chips" for amount in offered), "another...", "back"])
        if picked < len(offered):
            return offered[picked]
        while picked == len(offered):
            button, text = await self.push_screen_wait(Prompt(question, ["Bet", "Cancel"], ""))
            if button == "Cancel":
                break
            if text.isdecimal() and len(text) < 10 and int(text) in legal:
                return int(text)
        return None
