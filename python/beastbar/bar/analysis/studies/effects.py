"""The picture of what each animal does to a seat's win share."""

import math
from collections.abc import Mapping

from beastbar.display.panels import Intervals
from beastbar.model.bar.cards import Kind
from beastbar.stats.estimates import Estimate


def effects_panel(title: str, effects: Mapping[Kind, Estimate]) -> Intervals:
    """The best animal comes first. An animal that was never seen is left out."""
    known = [species for species in effects if not math.isnan(effects[species].mean)]
    known.sort(key=lambda species: -effects[species].mean)
    series = {"": [effects[species] for species in known]}
    return Intervals(title, list(map(str, known)), series, "change in win share", "animal", even=0)
