"""What a result's picture shows, as plain data. `figures` draws it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from beastbar.stats.estimates import Estimate


@dataclass(frozen=True)
class Intervals:
    """A row for each label, with a mean and its interval from each series. A lone series needs no name."""

    title: str
    labels: Sequence[str]
    series: Mapping[str, Sequence[Estimate | None]]
    quantity: str
    side: str = ""  # what the labels are
    even: float | None = None  # where to draw a line for comparison
    percent: bool = True


@dataclass(frozen=True)
class Curves:
    """A line through the means of each series, and a band for their intervals."""

    title: str
    series: Mapping[str, Mapping[int, Estimate]]
    along: str
    quantity: str
    even: float | None = None
    percent: bool = True
    marks: Mapping[str, Sequence[tuple[int, float]]] = field(default_factory=dict)  # points, by their meaning
    colours: Mapping[str, str] = field(default_factory=dict)  # only some series have a colour of their own


@dataclass(frozen=True)
class Heatmap:
    """Means by row and column. A cell that is None, or whose interval is too wide to trust, stays blank."""

    title: str
    rows: Sequence[str]
    columns: Sequence[str]
    cells: Sequence[Sequence[Estimate | None]]
    side: str
    along: str
    percent: bool = True


@dataclass(frozen=True)
class Histogram:
    """How often each whole number from 0 came up, in each series."""

    title: str
    series: Mapping[str, Sequence[int]]
    along: str
    quantity: str


Panel: TypeAlias = Intervals | Curves | Heatmap | Histogram
