"""The chart: who wins a fight on which roll."""

import functools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from beastbar.charts import sample
from beastbar.charts.spreadsheets import MAX_ANIMALS, as_key, read_chart, simplified
from beastbar.common import checks
from beastbar.common.errors import ParseError, quote, unknown
from beastbar.model.arena.rules import DIE
from beastbar.storage.files import PathLike
from beastbar.storage.sheets import read_sheets


@dataclass(frozen=True, init=False, repr=False)
class Chart:
    """`cells[left][top]` is the highest roll with which the left animal wins. The diagonal is ignored."""

    animals: tuple[str, ...]
    cells: tuple[tuple[int, ...], ...]
    _numbers: dict[str, int] = field(compare=False)
    _packed: bytes = field(compare=False)

    def __init__(self, animals: Iterable[str], cells: Iterable[Iterable[int]]) -> None:
        names = [
            checks.instance("a name", name, str) for name in checks.items("animals", animals, 2, MAX_ANIMALS)
        ]
        numbers = {simplified(name): number for number, name in enumerate(names)}
        for number, name in enumerate(names):
            if not simplified(name) or numbers[simplified(name)] != number:
                raise ValueError(
                    f"each animal needs a name of its own, but {quote(name)} is empty or doubled"
                )
        size = len(names)
        rows = tuple(
            tuple(
                DIE // 2
                if left == top
                else checks.whole_number(f"{names[left]} against {names[top]}", cell, 0, DIE)
                for top, cell in enumerate(
                    checks.items(f"the cells of {quote(names[left])}", row, size, size)
                )
            )
            for left, row in enumerate(checks.items("the rows of cells", cells, size, size))
        )
        packed = b"".join(map(bytes, rows))
        vars(self).update(animals=tuple(names), cells=rows, _numbers=numbers, _packed=packed)

    @staticmethod
    @functools.cache
    def sample() -> "Chart":
        """Thirty animals with model-estimated statistics of our own: not the publisher's chart."""
        figures = sample.ANIMALS.values()
        return Chart(list(sample.ANIMALS), [[sample.needs(left, top) for top in figures] for left in figures])

    @staticmethod
    def load(path: PathLike, *, key: Mapping[str, int] | None = None, mirrored: bool = True) -> "Chart":
        """From CSV, TSV or xlsx. `key` maps each code of a printed chart to its highest winning roll."""
        codes, sheets = as_key(key), read_sheets(path)
        try:
            return Chart(*read_chart(sheets, codes, mirrored))
        except ValueError as error:
            raise ParseError(f"{path}: {error}") from None

    def index(self, animal: str) -> int:
        """An animal's place in `animals`. Letter case and spacing do not matter."""
        number = self._numbers.get(simplified(animal)) if isinstance(animal, str) else None
        if number is None:
            raise unknown("animal", animal, self._numbers)
        return number

    def needs(self, left: str, top: str) -> int:
        if self.index(left) == self.index(top):
            raise ValueError(f"{quote(left)} cannot fight itself")
        return self.cells[self.index(left)][self.index(top)]

    def statistics(self, animal: str) -> dict[str, float]:
        """What the card says. Only the sample deck has any."""
        name = self.animals[self.index(animal)]
        return sample.ANIMALS[name]._asdict() if self == Chart.sample() else {}

    def __hash__(self) -> int:
        return hash(self._packed)

    def __repr__(self) -> str:
        return f"<Chart of {len(self.animals)} animals>"


def as_chart(chart: Chart | None) -> Chart:
    return Chart.sample() if chart is None else checks.instance("chart", chart, Chart)


def packed_cells(chart: Chart) -> bytes:
    """A byte a cell, row by row."""
    return chart._packed
