"""Finds a chart in the rows of a spreadsheet, as an owner of the box typed it."""

import itertools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from beastbar.common import checks
from beastbar.common.errors import quote, unknown
from beastbar.model.arena.rules import DIE
from beastbar.storage.sheets import Sheet

MAX_ANIMALS = 256
_HEADER_WITHIN = 50  # rows that are not empty
_BLANKS = {"", "-", "--", "–", "—", "n/a", "na", "#n/a", "nan", "null", "none"}
_REMARKS = {"note", "notes", "remark", "remarks", "comment", "comments"}
_NUMBER = re.compile(r"[+-]?\d{1,9}(?:[.,]\d*)?(?:e[+-]?\d{1,2})?")


def simplified(text: str) -> str:
    """Return what is left when letter case, spacing and invisible characters do not count."""
    text = unicodedata.normalize("NFKC", text).casefold().replace("\u2019", "'")
    return " ".join(re.sub("[\u200b-\u200f\u2060\ufeff\u00ad]", "", text).split())


def as_key(key: Mapping[str, int] | None) -> dict[str, int]:
    if key is not None and not isinstance(key, Mapping):
        raise ValueError(f"key must map each code to its highest winning roll, not {quote(key)}")
    codes: dict[str, int] = {}
    for code, roll in (key or {}).items():
        if simplified(str(code)) in codes:
            raise ValueError(f"the key has the code {quote(code)} twice; letter case does not count")
        codes[simplified(str(code))] = checks.whole_number(f"the key's roll for {quote(code)}", roll, 0, DIE)
    return codes


class Layout(NamedTuple):
    header: int  # an index into the sheet
    side: int  # the column of the names down the side
    shift: int  # 1 if the header has no cell above those names
    in_both: set[str]  # the names that are along the top and down the side


def _find_layout(sheet: Sheet) -> Layout | None:
    """Find the header: the row with most names that come again down one column."""
    last_row: dict[str, dict[int, int]] = defaultdict(dict)  # by name and column
    for index, (_, row) in enumerate(sheet):
        for column, cell in enumerate(row):
            if not cell.isdecimal():
                last_row[cell][column] = index
    places: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for cell, rows in last_row.items():
        if (name := simplified(cell)) not in _BLANKS and not _NUMBER.fullmatch(name):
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


def _roll(text: str, key: Mapping[str, int], where: str) -> int | None:
    code = simplified(text).removeprefix("'")
    if code in key:
        return key[code]
    if code in _BLANKS:
        return None
    if not _NUMBER.fullmatch(code):
        raise ValueError(
            f"{where} is {quote(text)}, not a number from 0 to {DIE}; if it is a code of the printed chart, "
            "give its highest winning roll from the colour key with key= or --key"
        )
    number = float(code.replace(",", "."))
    if not (0 <= number <= DIE and number.is_integer()):
        raise ValueError(f"{where} is {quote(text)}, but must be a whole number from 0 to {DIE}")
    return key.get(str(int(number)), int(number))


def _columns(sheet: Sheet, layout: Layout) -> dict[str, tuple[int, str]]:
    """By simplified name: the column, and the name as it was typed."""
    line, header = sheet[layout.header]
    columns: dict[str, tuple[int, str]] = {}
    for column, cell in enumerate(header, start=layout.shift):
        name = simplified(cell)
        may_lack_a_row = column > layout.side and name and name not in _REMARKS  # as in a triangle
        if name in layout.in_both or may_lack_a_row:
            if name in columns:
                raise ValueError(f"row {line}: {quote(cell)} is in the header twice")
            columns[name] = column, " ".join(cell.strip("\ufeff\u200b").split())
    if len(columns) > MAX_ANIMALS:
        raise ValueError(f"row {line} names {len(columns)} animals, but a chart has at most {MAX_ANIMALS}")
    return columns


def _animal_rows(sheet: Sheet, layout: Layout, names: Iterable[str]) -> Iterator[tuple[int, str, list[str]]]:
    known, seen = list(names), dict[str, int]()
    for line, row in sheet[layout.header + 1 :]:
        typed = row[layout.side] if layout.side < len(row) else ""
        name, filled = simplified(typed), [cell for cell in row if cell.strip()]
        is_note = len(filled) == 1 or filled[0].lstrip().startswith("#")
        if name not in known and (is_note or row == sheet[layout.header][1]):
            continue
        if name not in known:
            raise ValueError(f"row {line}: the header has no such name: {unknown('animal', typed, known)}")
        if name in seen:
            raise ValueError(f"row {line}: {quote(typed)} is there twice; it has row {seen[name]} already")
        seen[name] = line
        yield line, name, row


def read_chart(
    sheets: Iterable[Sheet], key: Mapping[str, int], mirrored: bool
) -> tuple[list[str], list[list[int]]]:
    """Return the names and cells of the first sheet that holds a chart."""
    found = next(((sheet, layout) for sheet in sheets if (layout := _find_layout(sheet))), None)
    if found is None:
        raise ValueError("found no chart: the animals' names must run along the top and down the left")
    sheet, layout = found
    columns = _columns(sheet, layout)
    typed = {name: text for name, (_, text) in columns.items()}
    used = {column for column, cell in enumerate(sheet[layout.header][1], layout.shift) if cell.strip()}
    given: dict[tuple[str, str], int | None] = {}
    lines = dict.fromkeys(columns, sheet[layout.header][0])
    for line, left, row in _animal_rows(sheet, layout, columns):
        lines[left] = line
        for column, text in enumerate(row):
            if column > layout.side and column not in used and _NUMBER.fullmatch(text.strip()):
                raise ValueError(
                    f"row {line}: {typed[left]} has {quote(text)} under no name; is a cell too many?"
                )
        for top, (column, _) in columns.items():
            if top != left and column < len(row):
                given[left, top] = _roll(row[column], key, f"row {line}: {typed[left]} against {typed[top]}")

    cells = {}
    for left, top in itertools.permutations(columns, 2):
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
    return list(typed.values()), [[cells.get((left, top), 0) for top in columns] for left in columns]
