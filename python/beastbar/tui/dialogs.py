"""Screens that open over a game."""

from collections.abc import Sequence
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Static

from beastbar.display.text import printable


class Prompt(ModalScreen[tuple[str, str]]):
    """Gives the button pressed and the text typed. Enter is the first button, and Escape the last."""

    DEFAULT_CSS = """
    Prompt { align: center middle; }
    Prompt > Vertical { width: 64; height: auto; border: round $primary; padding: 0 1; background: $surface; }
    Prompt Horizontal { height: 3; }
    Prompt Button { margin-right: 1; }
    """
    AUTO_FOCUS = "Input, Button"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "press(-1)", "Cancel")]

    def __init__(self, message: str, buttons: Sequence[str], text: str | None = None) -> None:
        super().__init__()
        self._message, self._choices = message, buttons
        self._input = None if text is None else Input(text)

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Static(Text(printable(self._message)))
            if self._input:
                yield self._input
            yield Horizontal(
                *(Button(label, id=f"choice-{index}") for index, label in enumerate(self._choices))
            )

    def action_press(self, index: int) -> None:
        self.dismiss((self._choices[index], self._input.value.strip() if self._input else ""))

    def on_input_submitted(self) -> None:
        self.action_press(0)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        self.action_press(self._choices.index(str(event.button.label)))


class Help(ModalScreen[None]):
    DEFAULT_CSS = "Help { background: $surface; padding: 0 1; } Help VerticalScroll { scrollbar-size: 1 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q,question_mark,enter", "dismiss", "Close")]

    def __init__(self, content: RenderableType) -> None:
        super().__init__()
        self._content = content

    def compose(self) -> ComposeResult:
        yield VerticalScroll(Static(self._content))
        yield Button("Close (Esc)", id="close", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        self.dismiss()
