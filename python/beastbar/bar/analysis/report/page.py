"""One self-contained web page from the three studies. Its words and layout are in templates/."""

import base64

from beastbar.bar.analysis.report.answers import answer
from beastbar.bar.analysis.studies.animals import AnimalStudy
from beastbar.bar.analysis.studies.balance import BalanceStudy
from beastbar.bar.analysis.studies.comparison import compared_grids, remarks_on_others
from beastbar.bar.analysis.studies.openings import OpeningStudy
from beastbar.common.extras import needs
from beastbar.display import figures
from beastbar.display.panels import Panel
from beastbar.display.plotted import panels_of
from beastbar.display.shown import grids_of
from beastbar.display.text import printable

with needs("report"):
    import jinja2


def _data_url(panel: Panel) -> str:
    picture = figures.rendered(figures.figure_of([panel]), "svg")
    return f"data:image/svg+xml;base64,{base64.b64encode(picture).decode()}"


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters.update(answer=answer, compared_grids=compared_grids)
_TEMPLATES.filters.update(data_url=_data_url, printable=printable, thousands="{:,}".format)


def page(animals: AnimalStudy, openings: OpeningStudy, balance: BalanceStudy) -> str:
    """Return the report as HTML, with its charts inside it."""
    return _TEMPLATES.get_template("report.html").render(
        remarks=(*remarks_on_others(animals), *remarks_on_others(balance)),
        animals=animals,
        animal_grids=grids_of(animals),
        animal_charts=panels_of(animals),
        openings=openings,
        opening_grids=grids_of(openings),
        opening_charts=panels_of(openings),
        balance=balance,
        balance_grids=grids_of(balance),
        balance_charts=panels_of(balance),
    )
