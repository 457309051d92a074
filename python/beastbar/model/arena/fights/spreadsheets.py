"""Finds a chart in the rows of a spreadsheet, as an owner of the box typed it.

The animals are the names that are both in the header and down one column. Only a triangle may leave
out a row: the one that would be empty, if its name is plainly an animal's.
"""

import itertools
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from beastbar.common.errors import quote, unknown
from beastbar.model.arena.fights.animal_names import names_an_animal
from beastbar.model.arena.fights.cells import (
    check_computed,
    is_value,
    is_words,
    roll,
    roll_if_any,
    simplified,
)
from beastbar.model.arena.rules import DIE
from beastbar.storage.sheets import Formula, Sheet

MAX_ANIMALS = 256
_HEADER_WITHIN = 50  # rows that are not empty
_SUMS = {"total", "sum", "average", "mean"}
# Headings that are no animal's, unless they have a row.
_LABEL = re.compile(
    r"(total|sum|average|mean|note|remark|comment|source|page|(card )?(no|nr|n[o°]|num|number|id|#)|index"
    r"|row|rank|score|point|win|losse?|odd|rating|order|place|position|tier|level|count|value|cost"
    r"|age|leg|weight|height|length|size|speed|strength|power)s?[.:]?( ?\(.*\))?"
)


class Layout(NamedTuple):
    header: int  # an index into the sheet
    side: int  # the column of the names down the side
    shift: int  # 1 if the header has no cell above those names
    in_both: set[str]  # the names that are along the top and down the side


class TypedChart(NamedTuple):
    """The texts of a chart, cut out of its sheet. Animals are known by their simplified names."""

    line: int  # the header's line
    names: dict[str, str]  # the names as they were typed, in the header's order
    lines: dict[str, int]  # the line of each animal that has a row
    texts: dict[tuple[str, str], str]  # the cells, by left and top animal


def _find_layout(sheet: Sheet) -> Layout | None:
    """Find the header: the row with most names that come again down one column."""
    last_row: dict[str, dict[int, int]] = defaultdict(dict)  # by name and column
    for index, (_, row) in enumerate(sheet):
        for column, cell in enumerate(row):
            if not (cell.isdecimal() or isinstance(cell, Formula)):
                last_row[cell][column] = index
    places: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for cell, rows in last_row.items():
        if is_words(cell, {}) and (name := simplified(cell)) not in _SUMS:
            places[name] += rows.items()

    best = None
    for index, (_, header) in enumerate(sheet[:_HEADER_WITHIN]):
        names = [simplified(cell) for cell in header]
        below: dict[int, set[str]] = defaultdict(set)
        for name in set(names):
            for column, last in places.get(name, ()):
                if last > index:
                    below[column].add(name)
        for side, in_both in sorted(below.items()) if sum(map(bool, names)) > 1 else ():
            if best is None or len(in_both) > len(best.in_both):
                repeats = any(row == header for _, row in sheet[index + 1 :])
                best = Layout(
                    index, side, int(side < len(names) and names[side] in in_both and not repeats), in_both
                )
    return best


def _headings(sheet: Sheet, layout: Layout) -> dict[str, tuple[int, str]]:
    """The headings that may be animals: by simplified name, the column and the name as it was typed."""
    line, header = sheet[layout.header]
    cells = list(enumerate(header, start=layout.shift))
    names_are_left = any(
        column > layout.side and simplified(cell) in layout.in_both for column, cell in cells
    )
    headings: dict[str, tuple[int, str]] = {}
    for column, cell in cells:
        name = simplified(cell)
        is_over_cells = column > layout.side if names_are_left else column < layout.side
        if name in layout.in_both or (is_over_cells and name and not _LABEL.fullmatch(name)):
            check_computed(cell)
            if name in headings:
                raise ValueError(f"row {line}: {quote(cell)} is in the header twice")
            headings[name] = column, " ".join(cell.strip("\ufeff\u200b").split())
    if len(headings) > MAX_ANIMALS:
        raise ValueError(f"row {line} names {len(headings)} animals, but a chart has at most {MAX_ANIMALS}")
    return headings


def _cut_out(sheet: Sheet, layout: Layout, key: Mapping[str, int]) -> TypedChart:
    """Take every heading that may be an animal's, and the rows below them."""
    header_line, header = sheet[layout.header]
    headings = _headings(sheet, layout)
    chart = TypedChart(header_line, {name: typed for name, (_, typed) in headings.items()}, {}, {})
    used = {column for column, cell in enumerate(header, layout.shift) if cell.strip()}
    for line, row in sheet[layout.header + 1 :]:
        typed = row[layout.side] if layout.side < len(row) else ""
        left = simplified(typed)
        if left not in headings:
            filled = [cell.strip() for cell in row if cell.strip() and not isinstance(cell, Formula)]
            if len(filled) < 2 or filled[0].startswith("#") or left in _SUMS or row == header:
                continue
            check_computed(typed)
            raise ValueError(f"row {line}: the header has no such name: {unknown('animal', typed, headings)}")
        if left in chart.lines:
            raise ValueError(
                f"row {line}: {quote(typed)} is there twice; it has row {chart.lines[left]} already"
            )
        chart.lines[left] = line
        for column, text in enumerate(row):
            if column > layout.side and column not in used and is_value(text, key):
                raise ValueError(
                    f"row {line}: {chart.names[left]} has {quote(text)} under no name; is a cell too many?"
                )
        for top, (column, _) in headings.items():
            chart.texts[left, top] = row[column] if column < len(row) else ""
    return chart


def _halves(chart: TypedChart, key: Mapping[str, int]) -> tuple[bool, bool]:
    """Whether the animals with a row have values above the diagonal, and below it."""
    pairs = list(itertools.combinations([name for name in chart.names if name in chart.lines], 2))
    return (
        any(is_value(chart.texts[first, second], key) for first, second in pairs),
        any(is_value(chart.texts[second, first], key) for first, second in pairs),
    )


def _animals(chart: TypedChart, key: Mapping[str, int]) -> dict[str, str]:
    """Decide on each heading without a row: the end of a triangle, remarks, or a doubt."""
    places = [place for place, name in enumerate(chart.names) if name in chart.lines]
    above, below = _halves(chart, key)
    ends = [place for place, is_open in ((places[0] - 1, not above), (places[-1] + 1, not below)) if is_open]
    animals = {}
    for place, (name, typed) in enumerate(chart.names.items()):
        texts = [chart.texts[left, name] for left in chart.lines]
        values, words = (sum(test(text, key) for text in texts) for test in (is_value, is_words))
        if name in chart.lines or (place in ends and values and names_an_animal(name)):
            animals[name] = typed
        elif words <= values or (place in ends and all(len(text.split()) == 1 for text in texts)):
            for text in texts:
                check_computed(text)
            raise ValueError(
                f"row {chart.line}: the column {quote(typed)} has no row. If it is an animal, add its row, "
                "even an empty one; if not, remove the column or head it 'Notes'"
            )
    return animals


def _check_not_shifted(chart: TypedChart, corner: str, key: Mapping[str, int]) -> None:
    """Cells that lie one column too far left fill the diagonal, and leave the last column empty."""
    *others, last = chart.names
    if len(chart.lines) > 1 and any(is_value(chart.texts.get((left, last), ""), key) for left in others):
        return
    diagonal = {name: roll_if_any(chart.texts[name, name], key) for name in chart.lines}
    rolls = set(diagonal.values()) - {None}
    above, _ = _halves(chart, key)
    if any(rolls <= {filler} for filler in (0, DIE // 2, DIE)) or not (corner or above):
        return
    name = next(name for name, value in diagonal.items() if value is not None)
    advice = (
        "does each row leave a cell for the diagonal?"
        if above
        else f"put an empty cell before {quote(corner)} if it is an animal, or else clear the diagonal"
    )
    raise ValueError(
        f"row {chart.lines[name]}: {chart.names[name]} has {quote(chart.texts[name, name])} against itself, "
        f"so the cells seem shifted; {advice}"
    )


def find_chart(sheets: Sequence[Sheet], key: Mapping[str, int], encoding: str | None) -> TypedChart:
    """Return the first chart. The encoding is the one that the user named, for the message."""
    found = next(((sheet, layout) for sheet in sheets if (layout := _find_layout(sheet))), None)
    if found is None:
        for _, row in itertools.chain(*sheets):
            for cell in row:
                check_computed(cell)
        hint = f"; is {quote(encoding)} the right encoding?" if encoding else ""
        raise ValueError(f"found no chart: the animals' names must run along the top and down the left{hint}")
    sheet, layout = found
    chart = _cut_out(sheet, layout, key)
    chart = chart._replace(names=_animals(chart, key))
    corner = "".join(sheet[layout.header][1][layout.side : layout.side + 1]).strip()
    _check_not_shifted(chart, "" if simplified(corner) in chart.names else corner, key)
    return chart


def read_cells(chart: TypedChart, key: Mapping[str, int], mirrored: bool) -> list[list[int]]:
    """Return a row and a column for each animal, in the header's order."""
    typed, lines = chart.names, dict.fromkeys(chart.names, chart.line) | chart.lines
    given = {
        (left, top): roll(text, key, f"row {lines[left]}: {typed[left]} against {typed[top]}")
        for (left, top), text in chart.texts.items()
        if top != left and top in typed
    }
    cells = {}
    for left, top in itertools.permutations(typed, 2):
        cell, mirror = given.get((left, top)), given.get((top, left))
        where = f"row {lines[left]}: {typed[left]} against {typed[top]}"
        if cell is None and mirror is None:
            raise ValueError(f"{where} is missing, and so is its mirror")
        if mirrored and cell is not None and mirror is not None and cell + mirror != DIE:
            raise ValueError(
                f"{where} is {cell}, and its mirror in row {lines[top]} is {mirror}, but they must add up "
                f"to {DIE}; if that is meant, use mirrored=False or --no-mirrored"
            )
        cells[left, top] = DIE - (mirror or 0) if cell is None else cell
    return [[cells.get((left, top), 0) for top in typed] for left in typed]
