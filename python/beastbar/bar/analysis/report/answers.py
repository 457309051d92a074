"""The sentence that opens each section of the report.

It claims a difference only if the intervals show one.
"""

import math
from collections.abc import Mapping

from beastbar.bar.analysis.studies.animals import AnimalStudy
from beastbar.bar.analysis.studies.balance import Balance, BalanceStudy, labels_for
from beastbar.bar.analysis.studies.openings import OpeningStudy
from beastbar.bar.simulation.simulate import PLACES
from beastbar.model.bar.cards import Kind
from beastbar.stats.estimates import Estimate


def _extremes(figures: Mapping[Kind, Estimate]) -> tuple[Kind, Kind] | None:
    """The highest and the lowest, if they can be told apart."""
    known = sorted(
        (species for species in figures if not math.isnan(figures[species].mean)),
        key=lambda species: figures[species].mean,
    )
    return (known[-1], known[0]) if known and figures[known[-1]].low > figures[known[0]].high else None


def _points(estimate: Estimate) -> str:
    return f"{100 * estimate.mean:+.1f} points"


def on_animals(study: AnimalStudy) -> str:
    sentences, reach, holding = [], study.reaches_bar, study.holding_effect
    if ends := _extremes(reach):
        most, least = ends
        sentences.append(
            f"The {most} reaches the bar most often ({reach[most].mean:.0%}), and the {least} least often "
            f"({reach[least].mean:.0%})."
        )
    if ends := _extremes(holding):
        best, worst = ends
        sentences.append(
            f"In a first hand the {best} is worth most ({_points(holding[best])} of win share), and the "
            f"{worst} least ({_points(holding[worst])})."
        )
    return " ".join(sentences) or "These games cannot tell the animals apart."


def on_openings(study: OpeningStudy) -> str:
    if not (ends := _extremes(gain := study.lead_gain)):
        return "These deals cannot tell the leads apart."
    best, worst = ends
    return (
        f"Lead the {best} if you can ({_points(gain[best])} against the average lead), "
        f"and avoid leading the {worst} ({_points(gain[worst])})."
    )


def _favoured(side: Balance) -> str:
    shares = side.win_share_by_turn_order
    place, even = max(range(len(shares)), key=lambda place: shares[place].mean), 1 / len(shares)
    if shares[place].low <= even:
        return "no place in the turn order is clearly favoured"
    return f"the {PLACES[place]} player is favoured, with {shares[place].mean:.1%} of the wins"


def on_balance(study: BalanceStudy) -> str:
    sides = zip(labels_for(study).values(), filter(None, (study.base, study.versus)), strict=True)
    return " ".join(f"{label.capitalize()}: {_favoured(side)}." for label, side in sides)
