"""The rows of a CSV, TSV or xlsx file, as text."""

import csv
import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

from beastbar.common.errors import ParseError, quote
from beastbar.common.extras import needs
from beastbar.storage.files import PathLike, read_bytes
from beastbar.storage.text import decoded

MAX_BYTES = 2_000_000
MAX_UNPACKED_BYTES = 12_000_000
MAX_ROWS, MAX_COLUMNS, MAX_SHEETS = 2000, 1100, 10
_DELIMITERS = ",;\t|"
Sheet: TypeAlias = list[tuple[int, list[str]]]  # the rows that are not empty, with their numbers


class Formula(str):
    """The address of a workbook's cell that has a formula but no stored value, in place of its text."""


def _sheet(path: PathLike, rows: Iterable[Sequence[object]]) -> Sheet:
    sheet: Sheet = []
    for number, row in enumerate(rows, start=1):
        if any(row) or 0 in row:
            cells = [cell if isinstance(cell, str) else "" if cell is None else str(cell) for cell in row]
            if number > MAX_ROWS or "".join(cells[MAX_COLUMNS:]).strip():
                raise ParseError(f"{path} is past the limit of {MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns")
            if "".join(cells).strip():
                sheet.append((number, cells[:MAX_COLUMNS]))
    return sheet


def _decode_as(path: PathLike, data: bytes, encoding: str) -> str:
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise ParseError(
            f"{path} is not in the encoding {quote(encoding)}; name another, or none ({error})"
        ) from None
    except (LookupError, ValueError):
        raise ParseError(
            f"unknown encoding {quote(encoding)}; give one such as utf-8, cp1250, cp1251 or cp932"
        ) from None
    # A code page reads a file in Unicode without complaint, and garbles it.
    likely, found = decoded(data)
    if (
        found.startswith("utf")
        and likely.splitlines() != text.splitlines()
        and (found != "utf_8" or not data.isascii())
    ):
        raise ParseError(
            f"{path} is in {found.replace('_', '-').upper()}, not in the encoding {quote(encoding)}; "
            "leave out encoding= or --encoding"
        )
    return text


def _from_text(path: PathLike, text: str) -> Sheet:
    lines = re.split(r"\r\n|\r|\n", text.rstrip("\x1a"), maxsplit=MAX_ROWS)[:MAX_ROWS]
    # csv.Sniffer will not do: it wants as many cells in each row, which titles and triangles lack.
    bare = [re.sub(r'"[^"]*"', "", line) for line in lines]
    delimiter = max(reversed(_DELIMITERS), key=lambda mark: sum(line.count(mark) for line in bare))
    try:
        source = io.StringIO(text.rstrip("\x1a"), newline=None)
        return _sheet(path, csv.reader(source, delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise ParseError(f"{path} is not a table of text: {error}") from None


def _workbook_rows(values: Any, formulas: Any) -> Iterator[list[object]]:
    """Takes one page twice, since openpyxl reads either the stored values or the formulas."""
    for page in (values, formulas):
        page.reset_dimensions()  # some programs state a wrong size
    for stored, typed in itertools.islice(zip(values.rows, formulas.rows, strict=True), 2 * MAX_ROWS):
        yield [
            # A formula whose result is empty text has the type "str".
            Formula(source.coordinate)
            if source.data_type == "f" and cell.value is None and cell.data_type != "str"
            else cell.value
            for cell, source in zip(stored, typed, strict=True)
        ]


def _from_workbook(path: PathLike, data: bytes) -> list[Sheet]:
    with needs("xlsx"):
        import openpyxl
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise ParseError(f"{path} unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes")
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            values = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            formulas = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
            pages = sorted(values.worksheets, key=lambda page: page.sheet_state != "visible")[:MAX_SHEETS]
            return [_sheet(path, _workbook_rows(page, formulas[page.title])) for page in pages]
    except ParseError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise
        raise ParseError(f"{path} is damaged or not an xlsx file; save it as xlsx or CSV ({error})") from None


def read_sheets(path: PathLike, encoding: str | None) -> tuple[list[Sheet], str | None]:
    """Read a file by what it holds, whatever its name. Also return the encoding, if it was inferred."""
    data = read_bytes(path, MAX_BYTES, "chart")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ParseError(f"{path} is in Excel's old format, or has a password; save it as xlsx or CSV")
    if data.startswith(b"PK\x03\x04"):
        if encoding is not None:
            raise ParseError(f"{path} is a workbook, which needs no encoding= or --encoding")
        return _from_workbook(path, data), None
    text, inferred = decoded(data) if encoding is None else (_decode_as(path, data, encoding), None)
    return [_from_text(path, text)], inferred
