"""Playing Beast Arena."""

import contextlib
from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.console import Group
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from beastbar.arena.policies.base import PolicyLike
from beastbar.display.text import printable
from beastbar.hosting import arena_coaching, arena_scenes
from beastbar.hosting.arena import OPPONENTS, ArenaHost
from beastbar.hosting.arena_scenes import Board, Scene
from beastbar.hosting.keepers import Keeper
from beastbar.hosting.sight import ArenaSight
from beastbar.tui.dialogs import Help, Prompt
from beastbar.tui.playing import PlayingApp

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


class ArenaApp(PlayingApp[ArenaHost]):
    """The screen asks for the seats if none are given, and `open_table` then makes the host."""

    TITLE = "Beast Arena"
    CSS = PlayingApp.CSS + "#card { height: 4; border: round $primary; padding: 0 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("h", "hint", "Hint")]

    def __init__(
        self,
        open_table: Callable[[Sequence[PolicyLike]], ArenaHost],
        keeper: Keeper,
        most_seats: int,
        seats: Sequence[PolicyLike] = (),
        players: int | None = None,
        speed: str = "normal",
    ) -> None:
        super().__init__(keeper, speed)
        self._open_table, self._most_seats, self._seats, self._players = (
            open_table,
            most_seats,
            seats,
            players,
        )
        self._public = Static(Text("Beast Arena. Press ? for the rules."), id="table")
        self._card = Static(id="card")
        self._is_card_shown = False
        self._watched: ArenaHost | None = None  # the session that the people have chosen to watch to its end

    def compose_table(self) -> ComposeResult:
        yield self._public
        yield self._card

    def action_help(self) -> None:
        self.push_screen(Help(Text(_HELP)))

    @work(exclusive=True, group="hint")
    async def action_hint(self) -> None:
        if self.host and self.answers and (self._is_card_shown or not self.host.needs_cards):
            with contextlib.suppress(ValueError):
                view = ArenaSight(self.host, self.viewer).hinted()
                hint = await self.think(lambda: arena_coaching.hint(view))
                if ArenaSight(self.host, self.viewer).hinted() == view:  # by now it may be another's turn
                    self.question.update(Text(printable(f"Hint: {hint.words} {hint.odds}")))

    def _hide_card(self) -> None:
        self._is_card_shown = False
        self._card.update(Text("No card is shown.", "dim"))

    def _show_card(self, sight: ArenaSight) -> None:
        if not (card := sight.scene().card) or sight.seat is None:
            self._hide_card()
            return
        self._is_card_shown = True
        swapped = f" (in place of the {card.discard})" if card.discard else ""
        facts = [*arena_scenes.in_words(card.figures), f"favoured against {card.favoured} of {card.others}"]
        heading = Text(printable(f"{sight.host.names[sight.seat]} holds the {card.animal}{swapped}"), "bold")
        self._card.update(Group(heading, Text(", ".join(facts))))

    async def script(self) -> None:
        self._hide_card()
        seats = self._seats or await self.ask_seats(self._most_seats, OPPONENTS, self._players)
        self.host = self._open_table(seats)
        while True:
            self.save()
            host = self.host
            this_hand = [step for step in host.steps if step.board.hand == host.board.hand]
            await self._narrate(host, this_hand if host.board.hand > 1 else list(host.steps))
            while (seat := (host := self.host).waits_for) is not None:
                await self._narrate(host, self.play(host, seat, await self._next_move(host, seat)))
            self._public.update(_drawn(host.board))
            if await self.ask(
                f"{host.result()} Its seed was {host.record.game['seed']}.", ["play again", "quit"]
            ):
                await self.action_quit()
            elif await self.may_leave_the_game():
                self.host = host.rematch(host.people)

    async def _narrate(self, host: ArenaHost, steps: Sequence[arena_scenes.Step]) -> None:
        if len(host.people) > 1:
            self._hide_card()
        for before, step in zip([None, *steps], steps, strict=False):
            if step.kind == "deal" and before and before.kind in ("win", "out"):
                if not host.people_are_out:
                    await self.ask("The hand is over.", ["next hand"])
                elif host.people and await self._skips_to_the_end(host):
                    return
                self._hide_card()
            self._public.update(_drawn(step.board))
            self.tell("")
            self.say(step.text, _STYLES.get(step.kind, ""))
            if step.kind in ("roll", "deal", "move", "show", "fight"):
                await self.pause()

    async def _skips_to_the_end(self, host: ArenaHost) -> bool:
        """Ask once in a session, and play it to its end if the people want that."""
        if self._watched is host or await self.ask("You are out of chips.", ["skip to the end", "watch"]):
            self._watched = host
            return False
        self.host = await self.move_of("The table", host.finishing())
        self.save()
        return True

    async def _next_move(self, host: ArenaHost, seat: int) -> str:
        self._public.update(_drawn(host.board, seat))
        await self.hand_over(host)
        self._show_card(sight := ArenaSight(host, self.viewer))
        if choose := host.policy_move():
            return str(await self.move_of(host.names[seat], choose))
        while (move := await self._ask_move(sight.scene())) is None:
            pass
        return move

    async def _ask_move(self, scene: Scene) -> str | None:
        """The move, or None if the player goes back."""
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
