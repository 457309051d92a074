"""One self-contained web page from the three studies."""

import base64
import html
from typing import TYPE_CHECKING

from beastbar.bar.analysis.report import figures
from beastbar.bar.analysis.studies.animals import AnimalStudy
from beastbar.bar.analysis.studies.balance import BalanceStudy
from beastbar.bar.analysis.studies.openings import OpeningStudy
from beastbar.display.grids import Grid
from beastbar.display.shown import grids_of
from beastbar.display.text import printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1c1c1c; background: white; overflow-wrap: anywhere;
       max-width: 64rem; margin: 0 auto; padding: 1rem; }
h2 { margin-top: 2.5rem; border-top: 1px solid #ccc; padding-top: 1rem; }
.charts { display: grid; gap: 1.5rem;
          grid-template-columns: repeat(auto-fill, minmax(min(100%, 24rem), 1fr)); }
img { width: 100%; }
.scroll { overflow-x: auto; margin: 1rem 0; }
table { border-collapse: collapse; font-size: 0.9rem; font-variant-numeric: tabular-nums;
        white-space: nowrap; }
caption { text-align: left; font-weight: 600; }
th, td { padding: 0.2rem 0.7rem; border-bottom: 1px solid #e3e3e3; }
summary { cursor: pointer; color: #2166ac; }
"""


def _text(text: str) -> str:
    return f"<p>{html.escape(printable(text))}</p>"


def _pictures(*pictures: "Figure") -> str:
    images = (
        f'<img alt="{html.escape(figure.get_suptitle())}" '
        f'src="data:image/svg+xml;base64,{base64.b64encode(figures.svg(figure)).decode()}">'
        for figure in pictures
    )
    return f'<div class="charts">{"".join(images)}</div>'


def _table(table: Grid, whole: bool = False) -> str:
    return f'<div class="scroll">{table.to_html(whole=whole)}</div>'


def _folded(label: str, table: Grid) -> str:
    return f"<details><summary>{label}</summary>{_table(table, whole=True)}</details>"


def _animals(study: AnimalStudy) -> list[str]:
    tables = grids_of(study)
    return [
        "<h2>What is each animal worth?</h2>",
        _text(
            f"From {study.games:,} games. The holding effect is the win share of a seat that has an animal "
            "in its first hand, less that of a seat that has not. Policies choose when to play a card, so "
            "the figures by turn describe their play; they are not advice on timing."
        ),
        _pictures(
            figures.admission_by_turn(study),
            figures.drains(study),
            figures.effects("Holding it at the start", study.holding_effect),
        ),
        _table(tables["animals"]),
        _folded("The figures by turn, with intervals", tables["reaches_bar_by_turn"]),
        _folded("The drains, with intervals", tables["drains"]),
    ]


def _openings(study: OpeningStudy) -> list[str]:
    tables = grids_of(study)
    return [
        "<h2>How should I open?</h2>",
        _text(
            f"Each of {study.deals:,} deals was played with each card of the first hand forced as the lead. "
            "Among so many hands, those at the two ends owe part of their place to luck."
        ),
        _pictures(
            figures.hand_values(study),
            figures.effects("Leading it, against the average lead", study.lead_gain),
        ),
        _table(tables["hands"]),
        _folded("All hands", tables["hands"]),
    ]


def _balance(study: BalanceStudy) -> list[str]:
    sides = [side for side in (study.base, study.versus) if side]
    second = f", and again with {study.versus.rules} (versus)" if study.versus else ""
    return [
        "<h2>Is the game fair?</h2>",
        _text(f"{study.games:,} deals were played with {study.rules} (base){second}."),
        _pictures(figures.turn_order(sides), figures.margins(sides)),
        *map(_table, grids_of(study).values()),
    ]


def page(animals: AnimalStudy, openings: OpeningStudy, balance: BalanceStudy) -> str:
    return "\n".join(
        [
            '<!doctype html><html lang="en"><head><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>Beasty Bar report</title><style>{_STYLE}</style></head><body>",
            "<h1>Beasty Bar report</h1>",
            _text(
                f"Played by {', '.join(animals.policies)} with {animals.rules}. Seed {animals.seed}, "
                f"beastbar {animals.version}. Intervals and error bars are 95%."
            ),
            *_animals(animals),
            *_openings(openings),
            *_balance(balance),
            "</body></html>\n",
        ]
    )
