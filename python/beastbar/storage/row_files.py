"""Writes rows to CSV or Parquet, one batch at a time."""

import csv
import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from beastbar.common.extras import needs
from beastbar.display.text import printable
from beastbar.storage.claims import claimed
from beastbar.storage.files import PathLike, as_path, check_writable, replacing


class Labels(NamedTuple):
    """A column of text, as indices into its distinct values."""

    indices: NDArray[Any]
    texts: Sequence[str]


Columns: TypeAlias = Mapping[str, NDArray[Any] | Labels]
_PARQUET = (".parquet", ".pq")


def check_target(path: PathLike) -> None:
    suffix = as_path(path).suffix.lower()
    if suffix not in (".csv", *_PARQUET):
        raise ValueError(f"{path} must end in .csv or .parquet")
    if suffix in _PARQUET:
        with needs("parquet"):
            import pyarrow.parquet  # noqa: F401
    check_writable(path)


def spreadsheet_text(text: str) -> str:
    """Put an apostrophe before a cell that begins like a formula, or a spreadsheet would run it."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _cells(column: NDArray[Any] | Labels) -> list[Any]:
    if isinstance(column, Labels):
        column = np.array(list(map(spreadsheet_text, column.texts)), object)[column.indices]
    cells: list[Any] = column.tolist()
    return cells


def _write_csv(path: Path, batches: Iterable[Columns]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        for number, columns in enumerate(batches):
            if number == 0:
                writer.writerow(columns)
            writer.writerows(zip(*map(_cells, columns.values()), strict=True))


def _write_parquet(path: Path, batches: Iterable[Columns], provenance: Mapping[str, Any]) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    def arrow(column: NDArray[Any] | Labels) -> Any:
        if not isinstance(column, Labels):
            return column
        # A policy's name may come from a file name that is not in Unicode.
        texts = [text.encode(errors="backslashreplace") for text in column.texts]
        return pa.array(texts, pa.string()).take(column.indices)

    metadata = {"beastbar": json.dumps(provenance)}
    tables = (pa.table({name: arrow(batch[name]) for name in batch}, metadata=metadata) for batch in batches)
    first = next(tables)
    # Given a path, Arrow would refuse a name that is not Unicode.
    with path.open("wb") as file, pq.ParquetWriter(file, first.schema) as writer:
        writer.write_table(first)
        for table in tables:
            writer.write_table(table)


def write_rows(path: PathLike, batches: Iterable[Columns], provenance: Mapping[str, Any]) -> None:
    """Write in the format that the file's ending names. The file appears only when it is complete."""
    check_target(path)
    try:
        with claimed(path), replacing(path) as draft:
            if as_path(path).suffix.lower() in _PARQUET:
                _write_parquet(draft, batches, provenance)
            else:
                _write_csv(draft, batches)
    except (KeyboardInterrupt, ConnectionError) as error:
        error.add_note(f"{path} was not written.")
        raise
