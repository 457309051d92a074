"""A position of Beasty Bar as an RGB image, for video recorders."""

import numpy as np
from numpy.typing import NDArray

from beastbar.bar.game.state import View
from beastbar.model.bar.cards import Card, Species

_SEAT_COLOURS = ((200, 50, 50), (180, 140, 20), (40, 140, 70), (50, 90, 200))  # red, yellow, green, blue
_QUEUE, _HAND, _BAR, _DRAIN = (235, 235, 235), (190, 190, 190), (250, 225, 160), (50, 50, 50)
_INK = (255, 255, 255)
_CELL_HEIGHT, _CELL_WIDTH, _ZOOM = 12, 12, 4
_DIGITS = (
    "###  #  ### ### # # ### ### ### ### ###",
    "# # ##    #   # # # #   #     # # # # #",
    "# #  #  ### ### ### ### ###   # ### ###",
    "# #  #  #     #   #   # # #   # # #   #",
    "### ### ### ###   # ### ###   # ### ###",
)
_FONT = np.array([list(line + " ") for line in _DIGITS]) == "#"


def _draw(card: Card, cell: NDArray[np.uint8]) -> None:
    cell[1:-1, 1:-1] = _SEAT_COLOURS[card.owner]
    digits = np.hsplit(_FONT, 10)
    number = np.hstack([digits[int(digit)] for digit in str(card.species.strength)])
    height, width = number.shape
    top, left = (_CELL_HEIGHT - height) // 2, (_CELL_WIDTH - width) // 2
    cell[top : top + height, left : left + width][number] = _INK


def bar_picture(view: View) -> NDArray[np.uint8]:
    """Rows of cards, each a strength on its owner's colour: the queue, the hand, each bar, each drain."""
    rows = [(_QUEUE, list(view.queue)), (_HAND, [Card(species, view.seat) for species in view.hand])]
    for background, cards in ((_BAR, view.bar), (_DRAIN, view.drain)):
        for seat in range(view.players):
            rows.append((background, sorted(card for card in cards if card.owner == seat)))
    picture = np.empty((len(rows) * _CELL_HEIGHT, len(Species) * _CELL_WIDTH, 3), np.uint8)
    for strip, (background, row) in zip(np.vsplit(picture, len(rows)), rows, strict=True):
        strip[:] = background
        for card, cell in zip(row, np.hsplit(strip, len(Species)), strict=False):
            _draw(card, cell)
    return picture.repeat(_ZOOM, axis=0).repeat(_ZOOM, axis=1)
