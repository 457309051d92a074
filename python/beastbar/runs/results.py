"""What all results share: their provenance, and their forms as text, HTML and JSON."""

import html
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from beastbar._version import __version__
from beastbar.common.errors import unknown
from beastbar.display.grids import Table, printable
from beastbar.storage.plain import plain

if TYPE_CHECKING:
    import pandas as pd
    from rich.console import RenderableType


class Shown(ABC):
    """Prints as tables in a terminal and in a notebook."""

    @abstractmethod
    def _heading(self) -> str: ...

    @abstractmethod
    def _tables(self) -> dict[str, Table]: ...

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON types, under the names of the members."""
        fields: dict[str, Any] = plain(self)
        return fields

    def to_pandas(self, table: str | None = None) -> "pd.DataFrame":
        """One table by name; by default the first."""
        tables = self._tables()
        if table is not None and table not in list(tables):
            raise unknown("table", table, tables)
        return tables[table or next(iter(tables))].to_pandas()

    def __rich__(self) -> "RenderableType":
        from rich.console import Group
        from rich.text import Text

        parts = [part for table in self._tables().values() if table.shown for part in (Text(), table)]
        return Group(Text(printable(self._heading())), *parts)

    def __repr__(self) -> str:
        from rich.console import Console

        console = Console(width=110, color_system=None, force_jupyter=False)
        with console.capture() as capture:
            console.print(self)
        return "\n".join(line.rstrip() for line in capture.get().splitlines())

    def _repr_html_(self) -> str:
        tables = "".join(table.to_html() for table in self._tables().values() if table.shown)
        return f"<p>{html.escape(printable(self._heading()))}</p>{tables}"


@dataclass(frozen=True, kw_only=True, repr=False)
class Result(Shown):
    """The result of a run. It is `partial` if the run was cut short."""

    seed: int
    version: str = __version__
    partial: bool = False

    @abstractmethod
    def _headline(self) -> str: ...

    def _heading(self) -> str:
        mark = "Partial result: " if self.partial else ""
        return f"{mark}{self._headline()}, seed {self.seed}. Intervals are 95%."
