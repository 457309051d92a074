"""What playing either game in the terminal takes: seats, a cover for hidden cards, and saving."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from beastbar.display.text import printable
from beastbar.hosting.hosts import PERSON, Host
from beastbar.hosting.keepers import Keeper
from beastbar.hosting.sight import Sight, Viewer
from beastbar.tui.dialogs import Prompt
from beastbar.tui.dialogue import Dialogue

UNCOVER = "v"  # no other answer has this key, so one that is pressed twice or held cannot show a hand
_DOUBLE_CLICK = 0.4  # seconds, in which a click was meant for the button before
_SAVING_AGAIN_AFTER = 1  # seconds
H = TypeVar("H", bound=Host[Any, Any, Any])
T = TypeVar("T")


class PlayingApp(Dialogue, Generic[H]):
    """`viewer` says who has lifted the cover, until the next move."""

    CSS = Dialogue.CSS + "#trouble { height: auto; padding: 0 1; background: $error; display: none; }"

    def __init__(self, keeper: Keeper, speed: str) -> None:
        super().__init__(speed)
        self.host: H | None = None
        self.keeper, self.viewer = keeper, Viewer()
        self._trouble = Static(id="trouble")

    def compose(self) -> ComposeResult:
        yield self._trouble
        yield from super().compose()

    def on_mount(self) -> None:
        self.set_interval(_SAVING_AGAIN_AFTER, self._save_if_it_failed)

    def _save_if_it_failed(self) -> None:
        if self.keeper.trouble:
            self.save()

    def save(self) -> None:
        """A line says so for as long as it fails."""
        if self.host:
            self.keeper.keep(self.host.record)
        self._trouble.display = bool(self.keeper.trouble)
        self._trouble.update(Text(printable(f"{self.keeper.trouble}. Still trying.")))

    def play(self, host: H, seat: int, move: object) -> list[Any]:
        """Make a move, cover the cards and save. Returns the move's steps."""
        steps = host.play(seat, move)
        self.viewer = Viewer()
        self.save()
        return steps

    async def move_of(self, name: str, choose: Callable[[], T]) -> T:
        """Ask a policy for its move. If it fails, the game stays open."""
        while True:
            self.tell(f"{name} is thinking...")
            try:
                return await self.think(choose)
            except Exception as error:
                await self.ask(f"{name}'s policy failed: {error}", ["Try again"])

    async def hand_over(self, host: H) -> None:
        """Wait for the next person to lift the cover, if the screen is passed round."""
        if (seat := Sight(host, self.viewer).covered) is None:
            return
        self.set_focus(None)  # Enter must not press a button that has taken the last one's place.
        words = f"Pass the screen to {host.called(seat)}. Everyone else, look away."
        self.tell(words)
        await asyncio.sleep(_DOUBLE_CLICK)
        await self.ask(words, ["Show my cards"], keys=UNCOVER)
        self.set_focus(None)
        self.viewer = Viewer(seat)

    async def may_leave_the_game(self) -> bool:
        """Ask before a rematch takes an unsaved game off the screen."""
        return not self.keeper.trouble or bool(
            await self.ask("It is not saved.", ["go back", "rematch anyway"])
        )

    async def action_quit(self) -> None:
        """Ask first if the game is not saved."""
        if not self.keeper.trouble:
            self.exit()
        elif len(self.screen_stack) == 1:
            question = Prompt(f"{self.keeper.trouble}. Leave all the same?", ["Leave", "Cancel"])
            self.push_screen(
                question, lambda answer: self.exit() if answer and answer[0] == "Leave" else None
            )

    async def ask_seats(self, most: int, policies: Sequence[str], players: int | None = None) -> list[str]:
        players = players or 2 + await self.ask(
            "How many players?", [f"{n} players" for n in range(2, most + 1)]
        )
        kinds = [PERSON, *policies]
        return [kinds[await self.ask(f"Who plays seat {seat}?", kinds)] for seat in range(players)]
