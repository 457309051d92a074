"""Beast Arena on screen and in words."""

from collections.abc import Sequence

from rich.console import Group
from rich.text import Text

from beastbar import arena
from beastbar.arena.analysis.odds import chances_against_unknown
from beastbar.charts.sample import WATER_ANIMALS
from beastbar.display.text import printable


class Scoreboard:
    """The table as far as its events have been told. The table itself has already dealt the next hand."""

    def __init__(self, names: Sequence[str], rules: arena.Rules) -> None:
        self._names, self._ante, self.purses = names, rules.ante, [rules.purse] * len(names)
        self._hand = self._pot = self._stake = 0
        self._dealer: int | None = None
        self._stacked: set[int] = set()
        self.out: set[int] = set()

    def note(self, event: arena.Event) -> None:
        if event.kind == "deal":
            self._hand, self._stake, self._dealer, self._stacked = (
                self._hand + 1,
                self._ante,
                event.seat,
                set(),
            )
        paid = -(event.chips or 0) if event.kind == "win" else event.chips or 0
        self._pot += paid
        self.purses[event.seat] -= paid
        if event.kind == "win":
            self.out = {seat for seat, purse in enumerate(self.purses) if not purse}
        elif event.move and event.move.kind == "stack":
            self._stacked.add(event.seat)
        elif event.move and event.move.kind in ("raise", "bluff"):
            self._stake = paid

    def drawn(self, to_move: int | None = None) -> Group:
        cells = []
        for seat, name in enumerate(self._names):
            state = "out" if seat in self.out else "stacked" if seat in self._stacked else ""
            state = f"dealer {state}" if seat == self._dealer else state
            cells.append(
                f"{'▶' if seat == to_move else ' '} {printable(name)[:14]:<14} {self.purses[seat]:>6} "
                f"{state:<15}"
            )
        rows = ("".join(cells[start : start + 2]).rstrip() for start in range(0, len(cells), 2))
        return Group(
            Text(f"Hand {self._hand}    pot {self._pot}    stake {self._stake}", "bold"), *map(Text, rows)
        )


def facts(chart: arena.Chart, animal: str) -> list[str]:
    return [
        f"{name} {value:g}{' kg' if name == 'weight' else ''}"
        for name, value in chart.statistics(animal).items()
    ]


def scene(chart: arena.Chart, animals: Sequence[str]) -> str:
    """Only the sample deck says which animals live in water."""
    water = "just enough water for the largest water animal"
    if chart == arena.Chart.sample():
        water = next(
            (f"just enough water for the {each}" for each in WATER_ANIMALS if each in animals), "no water"
        )
    return f"They meet face to face in a round arena, with {water}."


def hint(view: arena.View) -> str:
    chances = chances_against_unknown(view.chart, len(view.seats_in))
    own = chances[view.chart.index(view.card or "")]
    words = (
        f"Hint: the {view.card} wins {own:.0%} of fights among {len(view.seats_in)} against unknown cards."
    )
    return f"{words} A fresh card wins {chances.mean():.0%}." if view.amounts("swap") else words
