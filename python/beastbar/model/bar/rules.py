"""The rules that can be varied."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from beastbar.common import checks
from beastbar.common.errors import quote, unknown
from beastbar.model.bar.cards import Species, as_species, distinct_species

PRINTED_POINTS = (4, 4, 4, 3, 3, 2, 4, 3, 2, 3, 2, 2)  # from the skunk up
MAX_POINTS = 100


class PointTable(Mapping[Species, int]):
    """Points by species, which cannot be changed."""

    def __init__(self, points: Mapping[Any, Any]) -> None:
        named = distinct_species("the scoring", list(points))
        if missing := [str(species) for species in Species if species not in named]:
            raise ValueError(
                f"the scoring needs points for all twelve species; it lacks {', '.join(missing)}"
            )
        self._points = {
            species: checks.whole_number(f"the {species}'s points", value, 0, MAX_POINTS)
            for species, value in sorted(zip(named, points.values(), strict=True))
        }

    def __getitem__(self, species: Species | str) -> int:
        try:
            return self._points[as_species(species)]
        except ValueError:
            raise KeyError(species) from None

    def __iter__(self) -> Iterator[Species]:
        return iter(self._points)

    def __len__(self) -> int:
        return len(self._points)

    def __hash__(self) -> int:
        return hash(tuple(self._points.values()))

    def __repr__(self) -> str:
        return repr({str(species): points for species, points in self.items()})


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The rules that can be varied. A bad value raises ValueError.

    Attributes
    ----------
    scoring : str or mapping
        "count" scores 1 for each animal in the bar, and "points" scores the points printed on the cards.
        A mapping gives each of the twelve species from 0 to 100 points.
    hand_size : int
        From 1 to 12.

    Examples
    --------
    >>> import beastbar as bb
    >>> print(bb.Rules(scoring="points", hand_size=3))
    points scoring, hands of 3
    """

    scoring: str | Mapping[Any, int] = "count"
    hand_size: int = 4

    def __post_init__(self) -> None:
        scoring: str | PointTable
        if isinstance(self.scoring, Mapping):
            scoring = PointTable(self.scoring)
        elif not isinstance(self.scoring, str):
            raise ValueError(f"scoring is 'count', 'points' or a mapping, not {quote(self.scoring)}")
        elif (scoring := self.scoring.strip().lower()) not in ("count", "points"):
            raise unknown("scoring", self.scoring, ("count", "points"))
        object.__setattr__(self, "scoring", scoring)
        object.__setattr__(
            self, "hand_size", checks.whole_number("hand_size", self.hand_size, 1, len(Species))
        )

    def __str__(self) -> str:
        scoring = self.scoring if isinstance(self.scoring, str) else "custom"
        return f"{scoring} scoring, hands of {self.hand_size}"


DEFAULT_RULES = Rules()


def as_rules(rules: Rules | None) -> Rules:
    return DEFAULT_RULES if rules is None else checks.instance("rules", rules, Rules)


def points_of(rules: Rules, species: Species) -> int:
    """What an animal in the bar adds to its owner's score."""
    if isinstance(rules.scoring, str):
        return 1 if rules.scoring == "count" else PRINTED_POINTS[species - 1]
    return rules.scoring[species]


def tie_break_of(species: Species) -> int:
    """What an animal in the bar adds to the tie-break of count scoring: 13 less its strength."""
    return len(Species) + 1 - species


def rules_from_dict(fields: object) -> Rules:
    given = checks.instance("rules", fields, dict)
    for key in given:
        if key not in ("scoring", "hand_size"):
            raise unknown("rule", key, ("scoring", "hand_size"))
    return Rules(scoring=given["scoring"], hand_size=given["hand_size"])


def highest_score(rules: Rules) -> int:
    return sum(points_of(rules, species) for species in Species)
