"""Draws a position of Beasty Bar. Every card names its owner, so colour is never the only sign."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from beastbar.display.text import counted, printable
from beastbar.hosting.bar_scenes import Face, Scene, entries_of
from beastbar.model.bar.rules import Rules

COLOURS = {"red": "#ff7b72", "yellow": "#f2cc60", "green": "#7ee787", "blue": "#79c0ff"}
_CARD_WIDTH = 11


def strength(face: Face) -> str:
    return f"{face.strength}↻" if face.recurs else str(face.strength)


def _styles(scene: Scene) -> list[str]:
    """A followed game may have colours of any name."""
    spare = [style for name, style in COLOURS.items() if name not in [seat.name for seat in scene.seats]]
    return [COLOURS.get(seat.name) or spare.pop() for seat in scene.seats]


def _card(scene: Scene, face: Face | None, title: str, is_acting: bool = False) -> Panel:
    lines = f"{face.animal}\n{strength(face)}\n{scene.seats[face.owner].name}" if face else ""
    style = _styles(scene)[face.owner] if face else "dim"
    text = Text(lines, justify="center", style=f"{style} reverse" if is_acting else style, no_wrap=True)
    return Panel(text, title=title, width=_CARD_WIDTH, height=5, padding=0, border_style=style)


def _pile(scene: Scene, label: str, faces: Sequence[Face], width: int) -> Text:
    """By name if that fits two lines, and otherwise by strength."""
    for by_name in (True, False):
        line = Text(f"{label}: " if faces else f"{label}: empty")
        for number, (seat, style) in enumerate(zip(scene.seats, _styles(scene), strict=True)):
            if own := [
                face.animal if by_name else str(face.strength) for face in faces if face.owner == number
            ]:
                line.append(f"{seat.name} [{' '.join(own)}] ", style)
        if len(line) <= 2 * width - 20:
            break
    return line


def board(
    scene: Scene, width: int, acting: Face | None = None, waiting: Face | None = None
) -> RenderableType:
    """Only the public side of the scene."""
    seats, labels = Table.grid(padding=(0, 1), expand=True), []
    for number, (seat, style) in enumerate(zip(scene.seats, _styles(scene), strict=True)):
        seats.add_column(ratio=1, no_wrap=True)
        marker = "▶ " if number == scene.to_move else ""
        figures = f"score {seat.score}, {counted(seat.cards_left, 'card')}"
        labels.append(Text(f"{marker}{seat.name} ({printable(seat.role)})\n{figures}", style))
    seats.add_row(*labels)

    queued = [*scene.queue, *[None] * (scene.queue_size - len(scene.queue))]
    line = Table.grid()
    line.add_row(
        Text("\n  BAR\n◀ entrance "),
        *(
            _card(scene, face, str(place), bool(face) and face == acting)
            for place, face in enumerate(queued, 1)
        ),
        _card(scene, waiting, "waits") if waiting else Text("\n\n DRAIN ▶"),
    )
    return Group(
        seats, line, _pile(scene, "Bar", scene.bar, width), _pile(scene, "Drain", scene.drain, width)
    )


def help_page(rules: Rules) -> RenderableType:
    table = Table(
        "strength", "animal", "score", "action (↻ means on every turn)", box=None, padding=(0, 1, 0, 0)
    )
    for entry in entries_of(rules):
        table.add_row(strength(entry.face), entry.face.animal, str(entry.points), Text(entry.action))
    tie = " A tie goes to the weaker animals." * (rules.scoring == "count")
    return Group(
        Text(
            "Play a card to the back of the queue. It acts, and then the ↻ animals do. "
            f"When {rules.queue_size} are queued, the door admits {rules.admit} from the front, and the last "
            f"goes down the drain. "
            f"The best score in the bar wins.{tie}\n"
        ),
        table,
        Text("\nChoose a card by its key or a click to see what it would do, and again to play it."),
    )
