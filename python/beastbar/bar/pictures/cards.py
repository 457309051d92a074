"""One card as SVG. Each seat has a colour and a shape of its own."""

import functools
import html
from pathlib import Path

from beastbar.model.bar.cards import Card, Kind, Species

ANIMALS = Path(__file__).with_name("animals")  # a square drawing of each of ours
WIDTH, HEIGHT = 72, 96
INK, PAPER = "#2b2233", "#fffaf0"
_DRAWING = 64  # a drawing's width and height
SEAT_COLOURS = ("#c8372d", "#9a6b00", "#1f7d45", "#2563c9")
_SHAPES = (
    '<circle r="7"/>',
    '<path d="M0-8L8 6H-8z"/>',
    '<path d="M-6.5-6.5h13v13h-13z"/>',
    '<path d="M0-8.5L8.5 0L0 8.5L-8.5 0z"/>',
)


def text(x: float, y: float, words: object, size: float = 13, style: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" font-size="{size:g}" {style}>{html.escape(str(words))}</text>'


def placed(x: float, y: float, drawing: str, scale: float = 1) -> str:
    return f'<g transform="translate({x:g} {y:g}) scale({scale:g})">{drawing}</g>'


def badge(seat: int) -> str:
    """Centred on the origin."""
    return f'<g fill="{SEAT_COLOURS[seat]}">{_SHAPES[seat]}</g>'


@functools.cache
def _drawing(species: Species) -> str:
    """What is between the file's first line and its last."""
    return "".join(map(str.strip, (ANIMALS / f"{species}.svg").read_text("utf-8").splitlines()[1:-1]))


def _portrait(species: Kind) -> str:
    if isinstance(species, Species):
        return _drawing(species)
    disc = f'<circle cx="32" cy="32" r="27" fill="hsl({30 * species.strength},45%,38%)"/>'
    return disc + text(
        32, 41, species.name[:2].title(), 26, 'text-anchor="middle" font-weight="700" fill="#fff"'
    )


def face(card: Card) -> str:
    """Draw a card with its top left corner at the origin."""
    name, colour = str(card.species), SEAT_COLOURS[card.owner]
    return "".join(
        (
            f"<title>{html.escape(str(card))}</title>",
            f'<rect x="1.5" y="1.5" width="{WIDTH - 3}" height="{HEIGHT - 3}" rx="9" fill="#fff" '
            f'stroke="{colour}" stroke-width="3"/>',
            text(8, 20, card.species.strength, 17, 'font-weight="700"'),
            placed(WIDTH - 14, 14, badge(card.owner)),
            placed(9, 23, _portrait(card.species), (WIDTH - 18) / _DRAWING),
            text(WIDTH / 2, HEIGHT - 8, name, min(11, 108 / len(name)), 'text-anchor="middle"'),
        )
    )
