"""The rows of a CSV, TSV or xlsx file, as text."""

import csv
import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from beastbar.common.errors import ParseError
from beastbar.common.extras import needs
from beastbar.storage.files import PathLike, read_bytes

MAX_BYTES = 2_000_000
MAX_UNPACKED_BYTES = 12_000_000
MAX_ROWS, MAX_COLUMNS, MAX_SHEETS = 2000, 1100, 10
_DELIMITERS = ",;\t|"
# Left to choose among all encodings, charset-normalizer misreads small files in Windows-1252.
# Those that name a byte order are for files without a byte order mark.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
Sheet: TypeAlias = list[tuple[int, list[str]]]  # the rows that are not empty, with their numbers


def _sheet(path: PathLike, rows: Iterable[Sequence[object]]) -> Sheet:
    sheet: Sheet = []
    for number, row in enumerate(rows, start=1):
        if any(row) or 0 in row:
            cells = ["" if cell is None else str(cell) for cell in row]
            if number > MAX_ROWS or "".join(cells[MAX_COLUMNS:]).strip():
                raise ParseError(f"{path} is past the limit of {MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns")
            if "".join(cells).strip():
                sheet.append((number, cells[:MAX_COLUMNS]))
    return sheet


def _decode(path: PathLike, data: bytes, encoding: str | None) -> str:
    if encoding is not None:
        return data.decode(encoding)
    import charset_normalizer  # here, so that only those who read a chart wait for it

    match = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS).best()
    if match is None:
        raise ParseError(
            f"{path} is not text, or its encoding is unclear; save it as CSV in UTF-8, or as xlsx"
        )
    return str(match)


def _from_text(path: PathLike, text: str) -> Sheet:
    lines = re.split(r"\r\n|\r|\n", text.rstrip("\x1a"), maxsplit=MAX_ROWS)[:MAX_ROWS]
    # Not csv.Sniffer: it wants as many cells in each row, which titles and triangles do not have.
    bare = [re.sub(r'"[^"]*"', "", line) for line in lines]
    delimiter = max(reversed(_DELIMITERS), key=lambda mark: sum(line.count(mark) for line in bare))
    try:
        source = io.StringIO(text.rstrip("\x1a"), newline=None)
        return _sheet(path, csv.reader(source, delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise ParseError(f"{path} is not a table of text: {error}") from None


def _from_workbook(path: PathLike, data: bytes) -> list[Sheet]:
    with needs("xlsx"):
        import openpyxl
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise ParseError(f"{path} unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes")
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = []
            for page in sorted(book.worksheets, key=lambda page: page.sheet_state != "visible")[:MAX_SHEETS]:
                page.reset_dimensions()  # some programs state a wrong size
                sheets.append(_sheet(path, itertools.islice(page.iter_rows(values_only=True), 2 * MAX_ROWS)))
            return sheets
    except ParseError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise
        raise ParseError(f"{path} is damaged or not an xlsx file; save it as xlsx or CSV ({error})") from None


def read_sheets(path: PathLike, encoding: str | None) -> list[Sheet]:
    """Read a file by what it holds, whatever its name."""
    data = read_bytes(path, MAX_BYTES)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ParseError(f"{path} is in Excel's old format, or has a password; save it as xlsx or CSV")
    if data.startswith(b"PK\x03\x04"):
        return _from_workbook(path, data)
    return [_from_text(path, _decode(path, data, encoding))]
