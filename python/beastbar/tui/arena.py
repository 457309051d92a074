"""Playing Beast Arena."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from beastbar.arena.policies.base import PolicyLike
from beastbar.display.text import printable
from beastbar.hosting import arena_scenes
from beastbar.hosting.arena import OPPONENTS, ArenaHost
from beastbar.hosting.arena_scenes import Board, Scene
from beastbar.tui.dialogs import Help, Prompt
from beastbar.tui.dialogue import Dialogue

_STYLES = {"deal": "bold", "win": "bold", "out": "bold", "scene": "italic"}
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


def _drawn(board: Board, to_move: int | None = None) -> Group:
    cells = [
        f"{'▶' if seat == to_move else ' '} {printable(place.name)[:14]:<14} {place.purse:>6} "
        f"{f'dealer {place.state}' if place.is_dealer else place.state:<15}"
        for seat, place in enumerate(board.places)
    ]
    rows = ("".join(cells[start : start + 2]).rstrip() for start in range(0, len(cells), 2))
    return Group(
        Text(f"Hand {board.hand}    pot {board.pot}    stake {board.stake}", "bold"), *map(Text, rows)
    )


class ArenaApp(Dialogue):
    """It asks for the seats if none are given, and `open_table` then makes the host."""

    TITLE = "Beast Arena"
    CSS = Dialogue.CSS + "#card { height: 4; border: round $primary; padding: 0 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("h", "hint", "Hint")]

    def __init__(
        self,
        open_table: Callable[[Sequence[PolicyLike]], ArenaHost],
        most_seats: int,
        seats: Sequence[PolicyLike] = (),
        players: int | None = None,
        speed: str = "normal",
    ) -> None:
        super().__init__(speed)
        self.host: ArenaHost | None = None
        self._open_table, self._most_seats, self._seats, self._players = (
            open_table,
            most_seats,
            seats,
            players,
        )
        self._public = Static(Text("Beast Arena. Press ? for the rules."), id="table")
        self._card = Static(id="card")
        self._card_of: int | None = None

    def compose_table(self) -> ComposeResult:
        yield self._public
        yield self._card

    def action_help(self) -> None:
        self.push_screen(Help(Text(_HELP)))

    async def action_quit(self) -> None:
        self.leave(self.host.autosave.trouble if self.host else "")

    def action_hint(self) -> None:
        if self.host and self._card_of is not None and self._card_of == self.host.waits_for:
            self.question.update(Text(printable(f"Hint: {arena_scenes.hint(self.host.view(self._card_of))}")))

    def _show_card(self, seat: int | None) -> None:
        card = self.host.scene(seat).card if self.host else None
        self._card_of = seat if card else None
        if not (self.host and card) or seat is None:
            self._card.update(Text("No card is shown.", "dim"))
            return
        swapped = f" (swapped for the {card.discard})" if card.discard else ""
        facts = [*arena_scenes.in_words(card.figures), f"favoured against {card.favoured} of {card.others}"]
        heading = Text(printable(f"{self.host.names[seat]} holds the {card.animal}{swapped}"), "bold")
        self._card.update(Group(heading, Text(", ".join(facts))))

    async def script(self) -> None:
        self._show_card(None)
        seats = self._seats or await self.ask_seats(self._most_seats, OPPONENTS, self._players)
        host = self.host = self._open_table(seats)
        while True:
            this_hand = [step for step in host.steps if step.board.hand == host.board.hand]
            await self._narrate(host, this_hand if host.board.hand > 1 else list(host.steps))
            while (seat := host.waits_for) is not None:
                await self._narrate(host, host.play(seat, await self._next_move(host, seat)))
            self._public.update(_drawn(host.board))
            if await self.ask(host.ending, ["play again", "quit"]):
                self.exit()
                return
            host.rematch()

    async def _narrate(self, host: ArenaHost, steps: Sequence[arena_scenes.Step]) -> None:
        self.report(host.autosave.trouble)
        if len(host.people) > 1:
            self._show_card(None)
        for before, step in zip([None, *steps], steps, strict=False):
            if step.kind == "deal" and before and before.kind in ("win", "out"):
                is_out = any(each.kind == "out" and each.seat in host.people for each in steps)
                if not host.people_are_out:
                    await self.ask("The hand is over.", ["next hand"])
                elif is_out and not await self.ask("You are out of chips.", ["skip to the end", "watch"]):
                    await self.move_of("The table", host.finish)
                    return
                self._show_card(None)
            self._public.update(_drawn(step.board))
            self.tell("")
            self.say(step.text, _STYLES.get(step.kind, ""))
            if step.kind in ("roll", "deal", "move", "show", "fight"):
                await self.pause()

    async def _next_move(self, host: ArenaHost, seat: int) -> str:
        self._public.update(_drawn(host.board, seat))
        await self.hand_over(host, host.names[seat])
        self._show_card(host.on_screen)
        if choose := host.policy_move():
            return str(await self.move_of(host.names[seat], choose))
        while (move := await self._ask_move(host.scene(seat))) is None:
            pass
        return move

    async def _ask_move(self, scene: Scene) -> str | None:
        """None if the player goes back."""
        kinds = ["raise", "bluff"] if scene.raises else []
        labels = [*(option.label for option in scene.options), *(f"{kind}..." for kind in kinds)]
        picked = await self.ask(scene.question, labels)
        if picked < len(scene.options):
            return scene.options[picked].move
        amount = await self._ask_amount(scene.raises)
        return None if amount is None else f"{kinds[picked - len(scene.options)]}:{amount}"

    async def _ask_amount(self, usual: Sequence[int]) -> int | None:
        question = f"To how many chips, from {usual[0]} to {usual[-1]}?"
        picked = await self.ask(question, [*(f"{amount} chips" for amount in usual), "another...", "back"])
        if picked < len(usual):
            return usual[picked]
        while picked == len(usual):
            button, text = await self.push_screen_wait(Prompt(question, ["Bet", "Cancel"], ""))
            if button == "Cancel":
                break
            if text.isdecimal() and len(text) < 10 and usual[0] <= int(text) <= usual[-1]:
                return int(text)
        return None
