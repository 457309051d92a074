"""Draws a position of Beasty Bar. Every card names its owner, so colour is never the only sign."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from beastbar.bar.game.views import View
from beastbar.display.text import counted, printable
from beastbar.model.bar.cards import Card, Species
from beastbar.model.bar.rules import Rules, deck_size, points_of

COLOURS = {"red": "#ff7b72", "yellow": "#f2cc60", "green": "#7ee787", "blue": "#79c0ff"}
_CARD_WIDTH = 11
_EVERY_TURN = (Species.HIPPO, Species.CROCODILE, Species.GIRAFFE, Species.ZEBRA)
ACTIONS = {
    Species.LION: "Drains monkeys, goes first. A second lion is drained",
    Species.HIPPO: "Pushes ahead, up to a lion, hippo or zebra",
    Species.CROCODILE: "Eats weaker animals ahead, up to a zebra",
    Species.SNAKE: "Sorts the queue, strongest first",
    Species.GIRAFFE: "Passes one weaker animal",
    Species.ZEBRA: "Blocks hippos and crocodiles behind it",
    Species.SEAL: "Turns the queue round",
    Species.CHAMELEON: "Acts once as a species in the queue",
    Species.MONKEY: "Two or more go first, and drain hippos and crocodiles",
    Species.KANGAROO: "Jumps one animal or two",
    Species.PARROT: "Drains an animal of your choice",
    Species.SKUNK: "Drains the two strongest species, but no skunk",
}


def strength(species: Species) -> str:
    return f"{species:d}{'↻' * (species in _EVERY_TURN)}"


def _card(card: Card | None, title: str, names: Sequence[str], is_acting: bool = False) -> Panel:
    lines = f"{card.species}\n{strength(card.species)}\n{names[card.owner]}" if card else ""
    style = COLOURS[names[card.owner]] if card else "dim"
    face = Text(lines, justify="center", style=f"{style} reverse" if is_acting else style)
    return Panel(face, title=title, width=_CARD_WIDTH, height=5, padding=0, border_style=style)


def _pile(label: str, cards: Sequence[Card], names: Sequence[str], width: int) -> Text:
    """By name if that fits two lines, and otherwise by strength."""
    for spec in ("", "d"):
        line = Text(f"{label}: " + "empty" * (not cards))
        for seat, name in enumerate(names):
            if own := [format(card.species, spec) for card in cards if card.owner == seat]:
                line.append(f"{name} [{' '.join(own)}] ", COLOURS[name])
        if len(line) <= 2 * width - 20:
            break
    return line


def board(
    view: View,
    names: Sequence[str],
    roles: Sequence[str],
    width: int,
    queue: Sequence[Card] | None = None,
    acting: Card | None = None,
    waiting: Card | None = None,
) -> RenderableType:
    """Only the public side of the view. `queue` shows a step on the way to the next position."""
    seats = Table.grid(padding=(0, 1), expand=True)
    labels = []
    for seat, name in enumerate(names):
        seats.add_column(ratio=1, no_wrap=True)
        marker = "▶ " * (seat == view.to_move and not view.is_over)
        left = deck_size(view.rules) - sum(card.owner == seat for card in view.queue + view.bar + view.drain)
        figures = f"score {view.scores[seat]}, {counted(left, 'card')}"
        labels.append(Text(f"{marker}{name} ({printable(roles[seat])})\n{figures}", COLOURS[name]))
    seats.add_row(*labels)

    queued: list[Card | None] = [*(view.queue if queue is None else queue), *[None] * view.rules.queue_size]
    places = [
        _card(card, str(place), names, bool(card) and card == acting)
        for place, card in enumerate(queued[: view.rules.queue_size], start=1)
    ]
    line = Table.grid()
    line.add_row(
        Text("\n  BAR\n◀ entrance "),
        *places,
        _card(waiting, "waits", names) if waiting else Text("\n\n DRAIN ▶"),
    )
    return Group(seats, line, _pile("Bar", view.bar, names, width), _pile("Drain", view.drain, names, width))


def help_page(rules: Rules) -> RenderableType:
    table = Table(
        "strength", "animal", "score", "action (↻ means on every turn)", box=None, padding=(0, 1, 0, 0)
    )
    for species, action in ACTIONS.items():
        if species in rules.species:
            table.add_row(strength(species), str(species), str(points_of(rules, species)), action)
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
