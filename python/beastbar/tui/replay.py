"""Stepping through a saved game of Beasty Bar."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

import beastbar as bb
from beastbar.bar.coach.reviews import Step
from beastbar.bar.notation.narration import ending
from beastbar.hosting.bar_scenes import scene_of
from beastbar.tui.board import board, help_page
from beastbar.tui.dialogs import Help
from beastbar.tui.dialogue import Dialogue


class ReplayApp(Dialogue):
    TITLE = "Beasty Bar replay"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space", "go(0)", "Next"),
        Binding("left", "go(1)", "Back"),
        Binding("f", "speed", show=False),
    ]

    def __init__(self, game: bb.Game, steps: Sequence[Step], names: Sequence[str]) -> None:
        super().__init__()
        self._game, self._steps, self._names, self.moves_shown = game, steps, names, 0
        self._board = Static(id="table")

    def compose_table(self) -> ComposeResult:
        yield self._board

    async def script(self) -> None:
        last, roles = len(self._steps), [f"seat {seat}" for seat in range(self._game.players)]
        while True:
            at = self.moves_shown
            view = self._steps[at].view if at < last else self._game.view(self._game.to_move)
            self._board.update(board(scene_of(view, self._names, roles), self.size.width))
            self.story.clear()
            for line in self._steps[at - 1].lines(self._names) if at else ():
                self.say(line)
            holds = f"{self._names[view.seat]} holds {', '.join(map(str, view.hand))}."
            state = ending(self._game, self._names) if view.is_over else holds
            places = {"next": min(at + 1, last), "back": max(at - 1, 0), "start": 0, "end": last}
            if mistakes := [step.number for step in self._steps[at:] if step.lost]:
                places["next mistake"] = mistakes[0]
            picked = await self.ask(f"After {at} of {last} moves. {state}", list(places))
            self.moves_shown = list(places.values())[picked]

    def action_go(self, answer: int) -> None:
        self.answer(answer)

    def action_help(self) -> None:
        self.push_screen(Help(help_page(self._game.rules)))
