"""Draws panels with matplotlib. Users' text stays text."""

import io
import math
import textwrap
from collections.abc import Sequence

import numpy as np

from beastbar.common.extras import needs
from beastbar.display.panels import Curves, Heatmap, Histogram, Intervals, Panel
from beastbar.display.text import printable
from beastbar.stats.estimates import Estimate, bounded_mean

with needs("report"):
    import matplotlib
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

_COLOURS = ("#2166ac", "#d9731a", "#2a9d6f", "#8e5bb5")
_WIDTH = 4.9  # inches, narrow enough to stay legible on a phone
_WIDEST_CELL = 0.25  # an interval, against the largest value of the map
_MOST_MARKED = 40  # points of a curve
_MOST_COLUMNS, _MOST_ROWS = 13, 32  # a larger map does not have its values printed


class Picture(Figure):
    """A figure that a notebook shows without pyplot."""

    def _repr_png_(self) -> bytes:
        return rendered(self, "png")


def rendered(figure: Figure, kind: str) -> bytes:
    """The same figures give the same bytes."""
    file, undated = io.BytesIO(), {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
    with matplotlib.rc_context({"svg.hashsalt": "beastbar"}):
        figure.savefig(file, format=kind, dpi=150, metadata=undated.get(kind))
    return file.getvalue()


def _text(text: str, width: int, lines: int = 2) -> str:
    wrapped = textwrap.wrap(printable(" ".join(text.split())), width, max_lines=lines, placeholder="...")
    return "\n".join(wrapped).replace("$", r"\$")


def _is_known(estimate: Estimate | None) -> bool:
    return estimate is not None and math.isfinite(estimate.mean)


def _ends(estimates: Sequence[Estimate]) -> tuple[list[float], list[float], list[float]]:
    """Means, lows and highs. An end that is infinite is not drawn."""
    lows = [each.low if math.isfinite(each.low) else each.mean for each in estimates]
    highs = [each.high if math.isfinite(each.high) else each.mean for each in estimates]
    return [each.mean for each in estimates], lows, highs


def _draw_intervals(axes: Axes, panel: Intervals) -> None:
    for number, (name, series) in enumerate(panel.series.items()):
        known = {row: each for row, each in enumerate(series) if each and _is_known(each)}
        means, lows, highs = map(np.array, _ends(list(known.values())))
        rows = np.array(list(known)) + 0.6 * ((number + 0.5) / len(panel.series) - 0.5)
        colour, label = _COLOURS[number % len(_COLOURS)], _text(name, 44)
        axes.errorbar(
            means, rows, xerr=[means - lows, highs - means], fmt="o", ms=4, capsize=3, c=colour, label=label
        )
    if panel.even is not None:
        axes.axvline(panel.even, color="black", linewidth=0.8, linestyle="--")
    axes.set_yticks(range(len(panel.labels)), [_text(label, 24) for label in panel.labels])
    axes.set(ylim=(max(len(panel.labels), 1) - 0.5, -0.5), ylabel=_text(panel.side, 30))
    axes.set_xlabel(f"{_text(panel.quantity, 36)}, with 95% intervals")
    axes.grid(axis="y", color="#e8e8e8")
    axes.xaxis.set_major_locator(MaxNLocator(4))
    if panel.percent:
        axes.xaxis.set_major_formatter(PercentFormatter(1))


def _draw_curves(axes: Axes, panel: Curves) -> None:
    for number, (name, series) in enumerate(panel.series.items()):
        known = {place: each for place, each in sorted(series.items()) if _is_known(each)}
        means, lows, highs = _ends(list(known.values()))
        colour = panel.colours.get(name, _COLOURS[number % len(_COLOURS)])
        axes.fill_between(list(known), lows, highs, color=colour, alpha=0.25, linewidth=0)
        marker = "o" if len(known) <= _MOST_MARKED else ""
        axes.plot(list(known), means, color=colour, marker=marker, ms=3.5, label=_text(name, 44))
    for meaning, points in panel.marks.items():
        if points:
            axes.plot(*zip(*points, strict=True), "X", color="black", ms=9, mec="white", label=meaning)
            axes.legend(fontsize=8.5)
    if panel.even is not None:
        axes.axhline(panel.even, color="black", linewidth=0.8, linestyle="--")
    axes.set(xlabel=_text(panel.along, 50), ylabel=f"{_text(panel.quantity, 22)}, with a 95% band")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if panel.percent:
        axes.yaxis.set_major_formatter(PercentFormatter(1))


def _draw_heatmap(axes: Axes, panel: Heatmap) -> None:
    scale = 100 if panel.percent else 1
    means = np.array([[each.mean if each else np.nan for each in row] for row in panel.cells])
    widths = np.array([[each.high - each.low if each else np.nan for each in row] for row in panel.cells])
    is_shown = widths <= _WIDEST_CELL * (1 if panel.percent else np.abs(np.nan_to_num(means)).max())
    if not is_shown.any():  # a small run: rough figures say more than none
        is_shown = np.isfinite(widths)
    cells, margin = np.where(is_shown, scale * means, np.nan), scale * widths[is_shown].max(initial=0) / 2
    lowest, highest = min(np.nan_to_num(cells).min(), 0), np.nan_to_num(cells).max()
    image = axes.imshow(
        cells, cmap="Blues", aspect="auto", vmin=lowest, vmax=highest, interpolation="nearest"
    )
    for axis, names, most in (
        (axes.xaxis, panel.columns, _MOST_COLUMNS),
        (axes.yaxis, panel.rows, _MOST_ROWS),
    ):
        step = math.ceil(len(names) / most)
        axis.set_ticks(range(0, len(names), step), [_text(name, 24, lines=1) for name in names[::step]])
    axes.tick_params(length=0)
    axes.tick_params("x", labelrotation=45 if max(map(len, panel.columns)) > 3 else 0)
    axes.spines[:].set_visible(False)
    unit = " points" if panel.percent else ""
    accuracy = f"\n(95% intervals within ±{margin:.2g}{unit}; blank if rarer)" if margin else ""
    axes.set_xlabel(_text(panel.along, 50) + accuracy)
    axes.set_ylabel(_text(panel.side, 40))
    if len(panel.columns) > _MOST_COLUMNS or len(panel.rows) > _MOST_ROWS:
        axes.figure.colorbar(image, ax=axes, format="%g%%" if panel.percent else None)
        return
    for (row, column), value in np.ndenumerate(cells):
        if not np.isnan(value):
            colour = "white" if value > lowest + 0.6 * (highest - lowest) else "black"
            text = format(value, ".0f" if highest >= 10 else ".2f" if len(panel.columns) < 9 else ".1f")
            axes.text(column, row, text, ha="center", va="center", color=colour, fontsize=8.5)


def _draw_histogram(axes: Axes, panel: Histogram) -> None:
    width = 0.8 / len(panel.series)
    for number, (name, counts) in enumerate(panel.series.items()):
        means, lows, highs = map(
            np.array, _ends([bounded_mean(sum(counts), count, count) for count in counts])
        )
        places = np.arange(len(counts)) - 0.4 + width * (number + 0.5)
        errors = [means - lows, highs - means]
        axes.bar(places, means, width, yerr=errors, color=_COLOURS[number], label=_text(name, 44))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set(xlabel=panel.along, ylabel=f"{panel.quantity}, with 95% intervals")


def draw(axes: Axes, panel: Panel) -> None:
    if not isinstance(axes, Axes):
        raise ValueError(f"ax must be matplotlib's Axes, not a {type(axes).__name__}")
    axes.spines[["top", "right"]].set_visible(False)
    title = f"{panel.title} (%)" if isinstance(panel, Heatmap) and panel.percent else panel.title
    axes.set_title(_text(title, 38, lines=3), fontsize=11, fontweight="bold")
    match panel:
        case Intervals():
            _draw_intervals(axes, panel)
        case Curves():
            _draw_curves(axes, panel)
        case Heatmap():
            _draw_heatmap(axes, panel)
        case Histogram():
            _draw_histogram(axes, panel)
    if not isinstance(panel, Heatmap) and 1 < len(panel.series) <= len(_COLOURS):
        axes.legend(fontsize=8.5)


def _height(panel: Panel) -> float:
    if isinstance(panel, Intervals):
        return max(1.9 + (0.14 + 0.09 * len(panel.series)) * len(panel.labels), 2.4)
    return max(4.6, 2 + 0.2 * min(len(panel.rows), _MOST_ROWS)) if isinstance(panel, Heatmap) else 3.8


def figure_of(panels: Sequence[Panel]) -> Figure:
    """Side by side."""
    figure = Picture(figsize=(_WIDTH * len(panels), max(map(_height, panels))), layout="constrained")
    for axes, panel in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels, strict=True):
        draw(axes, panel)
    return figure
