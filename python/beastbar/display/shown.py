"""An object's forms as text, HTML, JSON and pandas."""

import html
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

from beastbar.common.errors import unknown
from beastbar.common.hints import DataFrame
from beastbar.common.plain import plain
from beastbar.display.grids import Grid
from beastbar.display.text import printable

if TYPE_CHECKING:
    from rich.console import RenderableType


class Shown(ABC):
    """Prints as tables in a terminal and in a notebook."""

    @abstractmethod
    def _heading(self) -> str: ...

    @abstractmethod
    def _grids(self) -> dict[str, Grid]: ...

    def to_dict(self) -> dict[str, Any]:
        """The members by name, in JSON's own types. A number that is not finite becomes None."""
        fields: dict[str, Any] = plain(self)
        return fields

    def to_pandas(self, table: str | None = None) -> DataFrame:
        """One table, by default the first. An unknown name raises ParseError. Needs the pandas extra."""
        grids = self._grids()
        if table is not None and table not in list(grids):
            raise unknown("table", table, grids)
        return grids[table or next(iter(grids))].to_pandas()

    def __rich__(self) -> "RenderableType":
        from rich.console import Group
        from rich.text import Text

        parts = [part for grid in self._grids().values() if grid.shown for part in (Text(), grid)]
        return Group(Text(printable(self._heading())), *parts)

    def __repr__(self) -> str:
        from rich.console import Console

        console = Console(width=110, color_system=None, force_jupyter=False)
        with console.capture() as capture:
            console.print(self)
        return "\n".join(line.rstrip() for line in capture.get().splitlines())

    def _repr_html_(self) -> str:
        grids = "".join(grid.to_html() for grid in self._grids().values() if grid.shown)
        return f"<p>{html.escape(printable(self._heading()))}</p>{grids}"


def grids_of(shown: Shown) -> dict[str, Grid]:
    """An object's grids, by the names that `to_pandas` takes."""
    return shown._grids()
