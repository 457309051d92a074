"""Stepping through a saved game of Beasty Bar."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from beastbar.bar.coach.replays import replayed, summary
from beastbar.bar.coach.reviews import Review
from beastbar.bar.notation.narration import ending
from beastbar.bar.notation.recordings import Recording
from beastbar.bar.pictures.boards import seat_names
from beastbar.hosting.bar_scenes import scene_of
from beastbar.tui.board import board, help_page
from beastbar.tui.dialogs import Help
from beastbar.tui.dialogue import Dialogue


class ReplayApp(Dialogue):
    TITLE = "Beasty Bar replay"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space", "go(0)", "Next"),
        Binding("left", "go(1)", "Back"),
        Binding("c", "code", "Code"),
        Binding("f", "speed", show=False),
    ]

    def __init__(self, recording: Recording, review: Review | None = None) -> None:
        super().__init__()
        self._recording, self._review, self.moves_shown = recording, review, 0
        self._board = Static(id="table")

    def compose_table(self) -> ComposeResult:
        yield self._board

    async def script(self) -> None:
        moves, names = replayed(self._recording, self._review), self._recording.names
        last, totals = len(moves), summary(self._review, names) if self._review else []
        while True:
            at = self.moves_shown
            view = self._recording.after(at)
            self._board.update(board(scene_of(view, names, seat_names(len(names))), self.size.width))
            self.show_from_the_top(moves[at - 1].lines(names) + totals * (at == last) if at else totals)
            holds = f"{names[view.seat]} holds {', '.join(map(str, view.hand))}."
            places = {"next": min(at + 1, last), "back": max(at - 1, 0), "start": 0, "end": last}
            if mistakes := [move.number for move in moves[at:] if move.is_mistake]:
                places["next mistake"] = mistakes[0]
            state = ending(view, names) if view.is_over else holds
            picked = await self.ask(f"After {at} of {last} moves. {state}", list(places))
            self.moves_shown = list(places.values())[picked]

    def action_code(self) -> None:
        self.give_code(self._recording.after(self.moves_shown).code)

    def action_go(self, answer: int) -> None:
        self.answer(answer)

    def action_help(self) -> None:
        self.push_screen(Help(help_page(self._recording.last.rules)))
