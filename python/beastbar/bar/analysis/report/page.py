"""One self-contained web page from the three studies. Its words and layout are in templates/."""

import base64
from typing import TYPE_CHECKING

from beastbar.bar.analysis.report import figures
from beastbar.bar.analysis.studies.animals import AnimalStudy
from beastbar.bar.analysis.studies.balance import BalanceStudy
from beastbar.bar.analysis.studies.openings import OpeningStudy
from beastbar.common.extras import needs
from beastbar.display.shown import grids_of
from beastbar.display.text import printable

with needs("report"):
    import jinja2

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def _data_url(figure: "Figure") -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(figures.svg(figure)).decode()}"


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters.update(data_url=_data_url, printable=printable, thousands="{:,}".format)


def page(animals: AnimalStudy, openings: OpeningStudy, balance: BalanceStudy) -> str:
    """Return the report as HTML, with its charts inside it."""
    sides = [side for side in (balance.base, balance.versus) if side]
    return _TEMPLATES.get_template("report.html").render(
        animals=animals,
        animal_grids=grids_of(animals),
        animal_charts=[
            figures.admission_by_turn(animals),
            figures.drains(animals),
            figures.effects("Holding it at the start", animals.holding_effect),
        ],
        openings=openings,
        opening_grids=grids_of(openings),
        opening_charts=[
            figures.hand_values(openings),
            figures.effects("Leading it, against the average lead", openings.lead_gain),
        ],
        balance=balance,
        balance_grids=grids_of(balance),
        balance_charts=[figures.turn_order(sides), figures.margins(sides)],
    )
