"""Rows and columns of figures, for a terminal, a notebook or pandas. Text given to them stays text."""

import html
import math
import statistics
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from beastbar.common.extras import needs
from beastbar.common.plain import plain
from beastbar.display.text import printable
from beastbar.stats.estimates import Estimate

if TYPE_CHECKING:
    import pandas as pd
    import rich.table


_MEAN_ONLY = {"mean": ".3f", "mean%": ".1%", "whole%": ".0%"}


def _decimals(column: Iterable[object], unit: str) -> int:
    """Enough to show two digits of the width of a usual interval of the column."""
    widths = [
        (100 if "%" in unit else 1) * (each.high - each.low) for each in column if isinstance(each, Estimate)
    ]
    known = [width for width in widths if 0 < width < math.inf]
    return min(5, max(0, 1 - math.floor(math.log10(statistics.median(known))))) if known else 1


def cell_text(value: object, unit: str, decimals: int) -> str:
    """The unit "%" shows a percentage. For wide grids, "±%" shortens the interval and _MEAN_ONLY drop it."""
    kind = "%" if "%" in unit else "f"
    if isinstance(value, Estimate):
        if math.isnan(value.mean):
            return "-"
        if unit in _MEAN_ONLY:
            return format(value.mean, _MEAN_ONLY[unit]).removesuffix("%" * (unit == "whole%"))
        if unit == "±%":
            margin = max(value.high - value.mean, value.mean - value.low)
            return f"{value.mean:.{decimals}%} ±{100 * margin:.{decimals}f}"
        return format(value.mean if value.low == value.high else value, f".{decimals}{kind}")
    if unit == "value" and value is not None:
        # A formula's value gets enough digits to tell apart what is no tie.
        return f"{value:.6g}"
    if isinstance(value, float):
        return "-" if math.isnan(value) else f"{value:.{1 if unit else 2}{kind}}"
    return f"{value:,}" if type(value) is int else "" if value is None else printable(str(value))


class Grid:
    """`columns` maps each column's name to its unit. A long grid may print only its ends, or not at all.

    `labels` are printed in the place of some names and cells. pandas gets those as they are.
    """

    def __init__(
        self,
        title: str,
        columns: Mapping[str, str],
        rows: Iterable[Sequence[object]],
        *,
        ends: int | None = None,
        shown: bool = True,
        labels: Mapping[str, str] | None = None,
    ) -> None:
        self.title, self.columns, self.rows, self.ends = title, dict(columns), list(rows), ends
        self.shown, self._labels = shown, labels or {}

    def _headers(self) -> list[str]:
        # Only the library's own column names are identifiers with underscores to drop.
        names = (self._labels.get(name, name) for name in self.columns)
        return [printable(name.replace("_", " ") if name.isidentifier() else name) for name in names]

    def _texts(self, whole: bool = False) -> list[list[str]]:
        rows = self.rows
        if self.ends and not whole and len(rows) > 2 * self.ends:
            rows = [*rows[: self.ends], ["..."] * len(self.columns), *rows[-self.ends :]]
        units = list(self.columns.values())
        decimals = [_decimals([row[column] for row in rows], unit) for column, unit in enumerate(units)]
        labelled = (
            [self._labels.get(cell, cell) if isinstance(cell, str) else cell for cell in row] for row in rows
        )
        return [list(map(cell_text, row, units, decimals)) for row in labelled]

    def _is_numeric(self, column: int) -> bool:
        return any(type(row[column]) in (int, float, Estimate) for row in self.rows)

    def __rich__(self) -> "rich.table.Table":
        from rich import box, table
        from rich.text import Text

        title = printable(self.title)
        shown = table.Table(
            title=Text(title, style="bold"),
            title_justify="left",
            box=box.SIMPLE_HEAD,
            show_edge=False,
            pad_edge=False,
            collapse_padding=True,
            min_width=min(len(title), 76),
        )
        for column, header in enumerate(self._headers()):
            shown.add_column(
                Text(header), justify="right" if self._is_numeric(column) else "left", overflow="fold"
            )
        for row in self._texts():
            shown.add_row(*map(Text, row))
        return shown

    def to_html(self, *, whole: bool = False) -> str:
        sides = ["right" if self._is_numeric(column) else "left" for column in range(len(self.columns))]

        def line(tag: str, texts: list[str]) -> str:
            cells = zip(sides, map(html.escape, texts), strict=True)
            inner = "".join(f'<{tag} style="text-align:{side}">{text}</{tag}>' for side, text in cells)
            return f"<tr>{inner}</tr>"

        body = "\n".join(line("td", row) for row in self._texts(whole))
        caption = html.escape(printable(self.title))
        head = line("th", self._headers())
        return f"<table><caption>{caption}</caption><thead>{head}</thead><tbody>{body}</tbody></table>"

    def to_pandas(self) -> "pd.DataFrame":
        """An estimate becomes three columns: name, name_low and name_high."""
        with needs("pandas"):
            import pandas as pd

        data: dict[str, list[object]] = {}
        for column, name in enumerate(self.columns):
            cells = [row[column] for row in self.rows]
            if any(isinstance(cell, Estimate) for cell in cells):
                for suffix, member in (("", "mean"), ("_low", "low"), ("_high", "high")):
                    data[name + suffix] = [getattr(cell, member, math.nan) for cell in cells]
            else:
                data[name] = plain(cells)
        return pd.DataFrame(data)
