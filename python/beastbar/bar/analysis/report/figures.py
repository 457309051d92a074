"""The report's charts. Only the library's own words go into them, never a user's."""

import io
from collections.abc import Mapping, Sequence

import numpy as np

from beastbar.bar.analysis.studies.animals import DRAINERS, OWN_TURNS, AnimalStudy
from beastbar.bar.analysis.studies.balance import Balance
from beastbar.bar.analysis.studies.openings import OpeningStudy
from beastbar.bar.simulation.simulate import PLACES
from beastbar.common.extras import needs
from beastbar.model.bar.cards import Species
from beastbar.stats.estimates import Estimate

with needs("report"):
    import matplotlib
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

_BLUE, _ORANGE = "#2166ac", "#d9731a"
_STRONGEST_FIRST = list(reversed(Species))
_WIDEST = 0.2  # a cell whose interval is wider than this is left blank


def _chart(title: str, height: float = 3.8) -> tuple[Figure, Axes]:
    """Narrow enough to stay legible on a phone."""
    figure = Figure(figsize=(4.9, height), layout="constrained")
    figure.suptitle(title, fontsize=11, fontweight="bold")
    axes = figure.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def svg(figure: Figure) -> bytes:
    file = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "beastbar"}):  # the same figures give the same bytes
        figure.savefig(file, format="svg", metadata={"Date": None})
    return file.getvalue()


def _grid(title: str, values: Sequence[Sequence[float]], columns: Sequence[str], style: str) -> Figure:
    figure, axes = _chart(title, 4.2)
    cells = np.array(values)
    highest = float(np.nan_to_num(cells).max()) or 1.0
    axes.imshow(cells, cmap="Blues", aspect="auto", vmin=0, vmax=highest)
    axes.set_xticks(range(len(columns)), columns, rotation=30 * (len(columns[0]) > 2))
    axes.set_yticks(range(len(Species)), list(map(str, _STRONGEST_FIRST)))
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    for (row, column), value in np.ndenumerate(cells):
        if not np.isnan(value):
            colour = "white" if value > 0.6 * highest else "black"
            axes.text(column, row, format(value, style), ha="center", va="center", color=colour, fontsize=8.5)
    return figure


def admission_by_turn(study: AnimalStudy) -> Figure:
    values = [
        [100 * e.mean if e.high - e.low < _WIDEST else np.nan for e in study.reaches_bar_by_turn[s]]
        for s in _STRONGEST_FIRST
    ]
    figure = _grid("Chance of reaching the bar (%)", values, list(map(str, OWN_TURNS)), ".0f")
    figure.axes[0].set_xlabel("played on its owner's turn (blank: too rare)")
    return figure


def drains(study: AnimalStudy) -> Figure:
    values = [[study.drains[culprit][s].mean or np.nan for culprit in DRAINERS] for s in _STRONGEST_FIRST]
    figure = _grid("Who drains whom, in cards a game", values, DRAINERS, ".2f")
    figure.axes[0].set_xlabel("drained by")
    return figure


def _errors(estimates: Sequence[Estimate]) -> list[list[float]]:
    return [[e.mean - e.low for e in estimates], [e.high - e.mean for e in estimates]]


def effects(title: str, by_species: Mapping[Species, Estimate]) -> Figure:
    figure, axes = _chart(title)
    known = sorted((s for s in Species if not np.isnan(by_species[s].mean)), key=lambda s: by_species[s].mean)
    estimates = [by_species[species] for species in known]
    if known:
        colours = [_BLUE if e.mean > 0 else _ORANGE for e in estimates]
        axes.barh(list(map(str, known)), [e.mean for e in estimates], xerr=_errors(estimates), color=colours)
    axes.axvline(0, color="black", linewidth=0.8)
    axes.xaxis.set_major_locator(MaxNLocator(6))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xlabel("change in win share")
    return figure


def hand_values(study: OpeningStudy) -> Figure:
    figure, axes = _chart("The starting seat's hands")
    shares = [opening.win_share for opening in study.openings if opening.deals]
    ranks = range(1, len(shares) + 1)
    lows, highs = [e.low for e in shares], [e.high for e in shares]
    axes.fill_between(ranks, lows, highs, color=_BLUE, alpha=0.25, linewidth=0, label="95% intervals")
    axes.plot(ranks, [e.mean for e in shares], color=_BLUE)
    axes.axhline(1 / study.players, color="black", linewidth=0.8, linestyle="--", label="an even share")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set(xlabel="hands, best first", ylabel="win share")
    axes.legend(frameon=False)
    return figure


def turn_order(sides: Sequence[Balance]) -> Figure:
    figure, axes = _chart("Win share by turn order")
    players = len(sides[0].win_share_by_turn_order)
    for side, colour, marker, shift in zip(sides, (_BLUE, _ORANGE), "os", (-0.06, 0.06), strict=False):
        shares = side.win_share_by_turn_order
        places, means = np.arange(players) + shift, [e.mean for e in shares]
        axes.errorbar(places, means, _errors(shares), fmt=marker, color=colour, label=str(side.rules))
    axes.axhline(1 / players, color="black", linewidth=0.8, linestyle="--")
    axes.set_xticks(range(players), PLACES[:players])
    axes.set_xlim(-0.5, players - 0.5)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(frameon=False, loc="outside lower center")
    return figure


def margins(sides: Sequence[Balance]) -> Figure:
    figure, axes = _chart("The winner's margin")
    for side, colour, marker in zip(sides, (_BLUE, _ORANGE), "os", strict=False):
        shares = np.array(side.margin_counts) / sum(side.margin_counts)
        axes.plot(shares, marker=marker, markersize=3.5, color=colour, label=str(side.rules))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set(xlabel="best score less second best", ylabel="games", ylim=(0, None))
    figure.legend(frameon=False, loc="outside lower center")
    return figure
