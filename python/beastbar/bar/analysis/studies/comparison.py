"""A study's result beside those of other players."""

from __future__ import annotations

import itertools
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from beastbar.bar.analysis.studies.conclusions import (
    Conclusion,
    Measure,
    conclude,
    family_of,
    in_words,
    judges_among,
)
from beastbar.bar.simulation.simulate import BarResult
from beastbar.common.plain import plain
from beastbar.display.grids import Grid
from beastbar.display.panels import Intervals, Panel
from beastbar.display.text import listed

_BY_SKILL = {name: rank for rank, name in enumerate(("random", "greedy", "learned", "strong", "expert"))}


@dataclass(frozen=True, kw_only=True, repr=False)
class ComparedStudy(BarResult):
    """A study that other players may have played too, on the same deals."""

    others: Mapping[str, Self] = field(default_factory=dict)

    @abstractmethod
    def _measures(self) -> dict[str, Measure]: ...

    @abstractmethod
    def _own_grids(self) -> dict[str, Grid]: ...

    @abstractmethod
    def _own_panels(self) -> list[Panel]: ...

    @property
    def conclusions(self) -> tuple[Conclusion, ...]:
        """What the intervals show, and for which players. It is empty if there are no `others`."""
        found = (each for measures in measures_of(self).values() for _, each in conclude(measures))
        return tuple(found) if self.others else ()

    def to_dict(self) -> dict[str, Any]:
        """The members by name, in JSON's own types. A number that is not finite becomes None."""
        others = {name: other.to_dict() for name, other in self.others.items()}
        return super().to_dict() | {"others": others, "conclusions": plain(self.conclusions)}

    def _heading(self) -> str:
        return " ".join((super()._heading(), *remarks_on_others(self)))

    def _grids(self) -> dict[str, Grid]:
        return self._own_grids() | compared_grids(self)

    def _panels(self) -> list[Panel]:
        if not self.others:
            return self._own_panels()
        # The study's own charts of intervals give way to those that have every player.
        panels: list[Panel] = [each for each in self._own_panels() if not isinstance(each, Intervals)]
        for measures in measures_of(self).values():
            first = next(iter(measures.values()))
            series = {name: [each.rows[row] for row in first.rows] for name, each in measures.items()}
            panels.append(
                Intervals(first.title, list(first.rows), series, first.quantity, first.side, first.even)
            )
        return panels


def players_of(study: ComparedStudy) -> dict[str, ComparedStudy]:
    """Each player's result, as skill rises. Players of unknown skill come last, in the order given."""
    own = study.policies[0] if len(set(study.policies)) == 1 else " + ".join(study.policies)
    players: dict[str, ComparedStudy] = {**study.others, own: study}
    return dict(sorted(players.items(), key=lambda entry: _BY_SKILL.get(family_of(entry[0]), len(_BY_SKILL))))


def measures_of(study: ComparedStudy) -> dict[str, dict[str, Measure]]:
    """Each main figure, by its name and then by player."""
    found = {name: result._measures() for name, result in players_of(study).items()}
    return {key: {name: each[key] for name, each in found.items()} for key in study._measures()}


def remarks_on_others(study: ComparedStudy) -> list[str]:
    """Sentences that say who else played, with any warnings that are theirs alone."""
    notes = [(name, note) for name, other in study.others.items() for note in other.notes]
    warnings = [f"For {name}: {note}" for name, note in notes if note not in study.notes]
    networks = {
        name: set(result.networks[0]) for name, result in players_of(study).items() if result.networks
    }
    warnings += [
        f"{one} and {other} use the same network here, so it says less if they agree."
        for one, other in itertools.combinations(networks, 2)
        if networks[one] & networks[other]
    ]
    return [f"Also played by {listed(list(study.others))}.", *warnings] if study.others else []


def compared_grids(study: ComparedStudy) -> dict[str, Grid]:
    """The players side by side, and then the conclusions by their verdict."""
    if not study.others:
        return {}
    grids, players, conclusions = {}, list(players_of(study)), study.conclusions

    def columns(side: str, unit: str) -> dict[str, str]:
        # A user's function may have the very name of the first column.
        return {f"the {side}" if side in players else side: ""} | dict.fromkeys(players, unit)

    for key, measures in measures_of(study).items():
        first = measures[players[0]]
        rows = [(row, *(each.rows[row] for each in measures.values())) for row in first.rows]
        grids[f"{key}_by_player"] = Grid(f"{first.title}, by player", columns(first.side, "±%"), rows)
    titles = {
        "holds": f"Holds for {in_words(judges_among(players))}",
        "differs": "Depends on the player",
        "unsettled": "Not settled by these games",
    }
    for verdict, title in titles.items():
        said = [
            (each.text, *map(each.by_player.get, players)) for each in conclusions if each.verdict == verdict
        ]
        grids[verdict] = Grid(title, columns("conclusion", ""), said, shown=bool(said))
    return grids
