"""The chart: who wins a fight on which roll."""

from __future__ import annotations

import functools
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from beastbar.common import checks
from beastbar.common.errors import ParseError, quote, unknown
from beastbar.model.arena.fights import sample
from beastbar.model.arena.fights.cells import as_key, simplified
from beastbar.model.arena.fights.spreadsheets import MAX_ANIMALS, find_chart, read_cells
from beastbar.model.arena.rules import DIE
from beastbar.storage.files import PathLike
from beastbar.storage.sheets import read_sheets


def _is_short_for(short: str, name: str) -> bool:
    """Each of its words begins a word of the name, in order."""
    words = iter(name.split())
    return bool(short) and all(any(word.startswith(part) for word in words) for part in short.split())


def _check_encoding(path: PathLike, names: Iterable[str], inferred: str | None) -> None:
    """Almost any bytes fit Windows-1252, so only the reader of the names can tell if that is right."""
    accented = next((name for name in names if not name.isascii()), None)
    advice = "save it as CSV in UTF-8, or name its encoding with encoding= or --encoding, such as cp1251"
    if accented and inferred == "latin_1":
        raise ValueError(f"it is neither Unicode nor Windows-1252, so its encoding is unclear; {advice}")
    if accented and inferred == "cp1252":
        read_as = f"{path} is not in Unicode, and was read as Windows-1252 (cp1252)"
        warnings.warn(
            f"{read_as}, with names such as {quote(accented)}. If that is wrong, {advice}.", stacklevel=3
        )


@dataclass(frozen=True, init=False, repr=False)
class Chart:
    """A deck of animals, and who wins each fight on which roll.

    Parameters
    ----------
    animals : iterable of str
        From 2 to 256 names, which differ in more than letter case and spacing.
    cells : iterable of iterable of int
        A row and a column for each animal, with values from 0 to 30. The diagonal is ignored.

    Attributes
    ----------
    animals : tuple of str
        The names, in the order of the rows and columns.
    cells : tuple of tuple of int
        ``cells[left][top]`` is the highest roll with which the left animal wins.

    Raises
    ------
    ValueError
        If a name is empty or doubled, or a cell is missing or out of range.

    Examples
    --------
    >>> from beastbar import arena
    >>> chart = arena.Chart(["Tiger", "Anaconda"], [[0, 22], [8, 0]])
    >>> chart.needs("tiger", "anaconda")
    22
    """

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
    def sample() -> Chart:
        """Return thirty animals with model-estimated statistics of our own: not the publisher's chart."""
        figures = sample.ANIMALS.values()
        return Chart(list(sample.ANIMALS), [[sample.needs(left, top) for top in figures] for left in figures])

    @staticmethod
    def load(
        path: PathLike,
        *,
        key: Mapping[str, int] | None = None,
        mirrored: bool = True,
        encoding: str | None = None,
    ) -> Chart:
        """Read a chart from a spreadsheet with the animals' names along the top and down the left.

        Parameters
        ----------
        path : str or os.PathLike
            A CSV, TSV or xlsx file. An empty cell is 30 less its mirror, so one triangle is enough.
        key : mapping of str to int, optional
            The highest winning roll for each code of a printed chart.
        mirrored : bool, default True
            Whether a cell and its mirror must add up to 30.
        encoding : str, optional
            The encoding of a text file, such as ``"cp1251"``. Unicode needs none. Any other file is read as
            Windows-1252, with a warning if a name has accents.

        Returns
        -------
        Chart
            The first chart in the file.

        Raises
        ------
        OSError
            If the file cannot be read.
        ParseError
            If it holds no chart or a faulty one, or its encoding is wrong or unclear.
            The message names the row at fault.
        ImportError
            If it is a workbook and the xlsx extra is not installed.
        """
        codes = as_key(key)
        stated = None if encoding is None else checks.instance("encoding", encoding, str)
        sheets, inferred = read_sheets(path, stated)
        try:
            typed_chart = find_chart(sheets, codes, stated)
            _check_encoding(path, typed_chart.names.values(), inferred)
            return Chart(list(typed_chart.names.values()), read_cells(typed_chart, codes, mirrored))
        except ValueError as error:
            raise ParseError(f"{path}: {error}") from None

    def index(self, animal: str) -> int:
        """Find an animal's place in `animals`, by its name or a short one such as "saltwater croc".

        Letter case and spacing do not matter. Raises ValueError unless exactly one animal fits.
        """
        name = simplified(animal) if isinstance(animal, str) else ""
        found = (
            [name] if name in self._numbers else [full for full in self._numbers if _is_short_for(name, full)]
        )
        if len(found) > 1:
            raise ParseError(
                f"{quote(animal)} could be {' or '.join(map(quote, found[:8]))}; type more of the name"
            )
        if not found:
            raise unknown("animal", animal, self._numbers)
        return self._numbers[found[0]]

    def needs(self, left: str, top: str) -> int:
        """Return the highest roll with which `left` beats `top`.

        Raises ValueError if an animal is unknown, or both are the same.
        """
        row, column = self.index(left), self.index(top)
        if row == column:
            raise ValueError(f"{quote(left)} cannot fight itself")
        return self.cells[row][column]

    def statistics(self, animal: str) -> dict[str, float]:
        """Return the figures on an animal's card. Only the sample deck has any.

        Raises ValueError if the animal is unknown.
        """
        name = self.animals[self.index(animal)]
        return sample.ANIMALS[name]._asdict() if self == Chart.sample() else {}

    def __hash__(self) -> int:
        return hash(self._packed)

    def __repr__(self) -> str:
        return f"<Chart of {len(self.animals)} animals>"


def as_chart(chart: Chart | None) -> Chart:
    return Chart.sample() if chart is None else checks.instance("chart", chart, Chart)


def packed_cells(chart: Chart) -> bytes:
    """Return a byte a cell, row by row."""
    return chart._packed
