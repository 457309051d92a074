"""A board or a turn as SVG, for a notebook. It has its own paper, so it reads on a dark page too."""

import html
import textwrap
from collections.abc import Sequence

from beastbar.bar.pictures.boards import Board
from beastbar.bar.pictures.cards import HEIGHT, INK, PAPER, WIDTH, badge, face, placed, text
from beastbar.model.bar.cards import Card
from beastbar.model.bar.events import Turn

_WIDTH, _MARGIN, _GAP, _LINE = 620, 14, 6, 19
_INDENT = 110  # the cards begin here, and their label is on their left
_LETTERS = 84  # A line of text holds this many.
_SMALL = 0.72
_NOBODY = f'<rect width="{WIDTH}" height="{HEIGHT}" rx="9" fill="none" stroke="#aaa" stroke-dasharray="5"/>'


class _Sheet:
    """It is filled from the top down."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.top: float = _MARGIN

    def write(self, words: str, style: str = "") -> None:
        for line in textwrap.wrap(words, _LETTERS):
            self.parts.append(text(_MARGIN, self.top + 13, line, style=style))
            self.top += _LINE
        self.top += _GAP

    def lay(self, label: str, cards: Sequence[Card], scale: float = 1) -> None:
        step, rise = WIDTH * scale + _GAP, HEIGHT * scale + _GAP
        in_row = int((_WIDTH - _INDENT - _MARGIN) // step)
        self.parts.append(text(_MARGIN, self.top + (rise / 2 if cards else 13), label))
        if not cards:
            self.parts.append(text(_INDENT, self.top + 13, "empty", style='font-style="italic"'))
        for number, card in enumerate(cards):
            row, column = divmod(number, in_row)
            self.parts.append(placed(_INDENT + column * step, self.top + row * rise, face(card), scale))
        self.top += rise * -(-len(cards) // in_row) + _GAP if cards else _LINE + _GAP

    def queue(self, cards: Sequence[Card], places: int, scale: float = 1) -> None:
        step, middle = WIDTH * scale + _GAP, self.top + HEIGHT * scale / 2 + 4
        self.parts.append(text(_MARGIN, middle, "\u2190 Entrance"))
        for place in range(places):
            drawing = face(cards[place]) if place < len(cards) else _NOBODY
            self.parts.append(placed(_INDENT + place * step, self.top, drawing, scale))
        self.parts.append(text(_INDENT + places * step + _GAP, middle, "Drain \u2192"))
        self.top += HEIGHT * scale + 2 * _GAP

    def svg(self, description: str) -> str:
        size = f'width="{_WIDTH}" height="{self.top + _GAP:g}"'
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {_WIDTH} {self.top + _GAP:g}" '
            f'font-family="sans-serif" fill="{INK}" role="img" aria-label="{html.escape(description)}">'
            f'<rect {size} rx="12" fill="{PAPER}"/>{"".join(self.parts)}</svg>'
        )


def _by_owner(cards: Sequence[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: card.owner)


def board_svg(board: Board) -> str:
    sheet = _Sheet()
    sheet.write(board.heading, 'font-weight="700"')
    for seat, name in enumerate(board.names):
        left = _MARGIN + seat * (_WIDTH - 2 * _MARGIN) / 4
        sheet.parts.append(placed(left + 8, sheet.top + 8, badge(seat)))
        sheet.parts.append(text(left + 22, sheet.top + 13, f"{name}: score {board.score(seat)}"))
    sheet.top += _LINE + 2 * _GAP
    sheet.queue(board.queue, board.rules.queue_size)
    for seat, hand in board.hands.items():
        sheet.lay(f"Hand of {board.names[seat]}", [Card(species, seat) for species in hand], _SMALL)
        if board.asides[seat]:
            sheet.lay("Set aside", [Card(species, seat) for species in board.asides[seat]], _SMALL)
    sheet.lay("In the bar", _by_owner(board.bar), _SMALL)
    sheet.lay("Drained", _by_owner(board.drain), _SMALL)
    return sheet.svg(str(board))


def turn_svg(turn: Turn, places: int) -> str:
    """The queue after each step."""
    sheet = _Sheet()
    for number, event in enumerate(turn.events, start=1):
        sheet.write(f"{number}. {event}")
        sheet.queue(event.queue, places, _SMALL)
    for label, cards in (("Admitted", turn.admitted), ("Drained", turn.drained)):
        if cards:
            sheet.lay(label, cards, _SMALL)
    return sheet.svg(str(turn))


def example_svg(queue: Sequence[Card], places: int, hand: Sequence[Card], words: str) -> str:
    """A queue and a hand, with a line about them."""
    sheet = _Sheet()
    sheet.queue(queue, places, _SMALL)
    sheet.lay("Your hand", hand, _SMALL)
    sheet.write(words)
    return sheet.svg(words)
