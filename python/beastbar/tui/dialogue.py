"""What both games' screens share: a log, a question with its answers, and a script that asks it."""

import asyncio
from collections.abc import Callable, Sequence
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid
from textual.widgets import Button, Footer, RichLog, Static
from textual.worker import Worker

from beastbar.display.text import printable
from beastbar.hosting.threads import in_thread

T = TypeVar("T")
KEYS = "1234567890-="
_PAUSES = {"normal": 0.9, "fast": 0.25, "instant": 0.0}


class Dialogue(App[None]):
    """Runs `script`. Each answer is a button that a click or its key presses."""

    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    CSS = """
    #table { height: auto; padding: 0 1; }
    #log { height: 1fr; min-height: 2; scrollbar-size: 1 1; overflow-x: hidden; padding: 0 1; }
    #question { height: auto; min-height: 2; padding: 0 1; text-style: bold; }
    #answers { grid-size: 4; grid-rows: 1; grid-gutter: 0 1; height: 3; padding: 0 1; }
    #answers Button { width: 1fr; min-width: 0; text-align: left; background: $primary-muted; }
    #answers Button { text-wrap: nowrap; text-overflow: ellipsis; }
    #answers Button.chosen { background: $primary; text-style: bold reverse; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f", "speed", "Speed"),
        Binding("question_mark", "help", "Help"),
        Binding("q,ctrl+c", "quit", "Quit"),
        Binding("pagedown", "page(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("right,down", "focus_next", show=False),
        Binding("left,up", "focus_previous", show=False),
    ]

    def __init__(self, speed: str = "normal") -> None:
        super().__init__()
        self.speed = speed
        self._keys = KEYS  # These keys choose the answers on offer.
        self.answers: list[str] = []  # those on offer now
        self._answer: asyncio.Future[int] | None = None
        self._script: Worker[None] | None = None
        # Kept here, since a query would search a dialog while one is open.
        self.moves_log = RichLog(id="log", wrap=True, min_width=40, max_lines=2000)
        self.moves_log.can_focus = False
        self.question = Static(id="question")
        self._buttons = [Button(id=f"answer-{index}", compact=True) for index in range(len(KEYS))]

    def compose_table(self) -> ComposeResult:
        raise NotImplementedError

    async def script(self) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from self.compose_table()
        yield self.moves_log
        yield self.question
        yield Grid(*self._buttons, id="answers")
        yield Footer()

    def on_mount(self) -> None:
        for button in self._buttons:
            button.active_effect_duration = 0  # The effect would swallow a quick second click.
        self.restart()

    def restart(self) -> None:
        """Drop whatever the script was waiting for, and run it again from the game as it is now."""
        self.tell("")
        self._script = self.run_worker(self.script, exclusive=True, group="script")

    def say(self, line: str, style: str = "") -> None:
        self.moves_log.write(Text(printable(line), style))

    def show_from_the_top(self, lines: Sequence[str]) -> None:
        """Show lines in place of the log. What does not fit is a page down."""
        self.moves_log.clear()
        for line in lines:
            self.moves_log.write(Text(printable(line)), scroll_end=False)
        self.moves_log.scroll_home(animate=False)

    def give_code(self, code: str) -> None:
        self.copy_to_clipboard(code)
        self.say(f"The code of this position: {code}", "italic")

    def action_page(self, pages: int) -> None:
        self.moves_log.scroll_relative(y=pages * max(self.moves_log.size.height - 1, 1), animate=False)

    def tell(
        self, question: str, answers: Sequence[str] = (), chosen: int | None = None, keys: str = KEYS
    ) -> None:
        self.answers, self._keys = list(answers), keys
        self.question.update(Text(printable(question)))
        for index, button in enumerate(self._buttons):
            button.display = index < len(answers)
            button.set_class(index == chosen, "chosen")
            if index < len(answers):
                button.label = Text(f"{keys[index]}) {printable(answers[index])}")

    async def ask(
        self, question: str, answers: Sequence[str], chosen: int | None = None, keys: str = KEYS
    ) -> int:
        self._answer = asyncio.get_running_loop().create_future()
        self.tell(question, answers, chosen, keys)
        return await self._answer

    def answer(self, index: int) -> None:
        if self._answer and not self._answer.done() and index < len(self.answers):
            self.answers = []
            self._answer.set_result(index)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button in self._buttons:
            self.answer(self._buttons.index(event.button))

    def on_key(self, event: events.Key) -> None:
        if event.character and event.character in self._keys and len(self.screen_stack) == 1:
            self.answer(self._keys.index(event.character))

    async def pause(self) -> None:
        await asyncio.sleep(_PAUSES[self.speed])

    def action_speed(self) -> None:
        speeds = list(_PAUSES)
        self.speed = speeds[(speeds.index(self.speed) + 1) % len(speeds)]
        self.notify(f"Speed: {self.speed}", timeout=1)

    async def think(self, work: Callable[[], T]) -> T:
        """Off the screen's thread, with any progress in the place of the question."""

        def show_progress(task: str, share: float) -> None:
            if self.is_running:
                self.call_from_thread(self.question.update, Text(printable(f"{task}: {share:.0%}")))

        return await in_thread(work, show_progress)
