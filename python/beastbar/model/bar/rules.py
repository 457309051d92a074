"""The rules that can be varied."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from beastbar.common import checks
from beastbar.common.errors import quote, unknown
from beastbar.common.plain import UNLESS_USUAL, plain
from beastbar.model.bar.cards import (
    LONGEST_QUEUE,
    MAX_PLAYERS,
    Card,
    Decks,
    Species,
    SpeciesLike,
    as_cards,
    as_species,
    distinct_species,
)

PRINTED_POINTS = (4, 4, 4, 3, 3, 2, 4, 3, 2, 3, 2, 2)  # from the skunk up
MAX_POINTS = 100
_SHORTEST_QUEUE = 3
_ALL_SPECIES = tuple(Species)


class PointTable(Mapping[Species, int]):
    """Points by species, which cannot be changed."""

    def __init__(self, points: Mapping[Any, Any], in_play: Sequence[Species]) -> None:
        named = distinct_species("the scoring", list(points))
        if missing := [str(species) for species in in_play if species not in named]:
            raise ValueError(
                f"the scoring needs points for all {len(in_play)} species in play; it lacks "
                f"{', '.join(missing)}"
            )
        self._points = dict.fromkeys(Species, 0) | {
            species: checks.whole_number(f"the {species}'s points", value, 0, MAX_POINTS)
            for species, value in zip(named, points.values(), strict=True)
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


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """The rules that can be varied. A bad value raises ValueError.

    Attributes
    ----------
    scoring : str or mapping
        "count" scores 1 for each animal in the bar, and "points" scores the points printed on the cards.
        A mapping gives each species in play from 0 to 100 points.
    hand_size : int
        From 1 to 12. A hand is as full as its deck allows.
    species : sequence of Species
        The animals that every player has, at least two. They may be given by name, in any order.
    set_aside : int
        The number of cards that each player puts away unseen before the deal. At least one card stays.
    queue_size : int
        The number of animals that open the door, from 3 to 5.
    admit : int
        The number that then enter the bar, from 1 to ``queue_size - 1``. The last in line is drained.

    Examples
    --------
    >>> import beastbar as bb
    >>> print(bb.Rules(scoring="points", hand_size=3))
    points scoring, hands of 3
    """

    scoring: str | Mapping[Any, int] = "count"
    hand_size: int = 4
    species: Sequence[Any] = field(default=_ALL_SPECIES, metadata=UNLESS_USUAL)
    set_aside: int = field(default=0, metadata=UNLESS_USUAL)
    queue_size: int = field(default=LONGEST_QUEUE, metadata=UNLESS_USUAL)
    admit: int = field(default=2, metadata=UNLESS_USUAL)

    def __post_init__(self) -> None:
        species = tuple(sorted(distinct_species("species", self.species, fewest=2)))
        scoring: str | PointTable
        if isinstance(self.scoring, Mapping):
            scoring = PointTable(self.scoring, species)
        elif not isinstance(self.scoring, str):
            raise ValueError(f"scoring is 'count', 'points' or a mapping, not {quote(self.scoring)}")
        elif (scoring := self.scoring.strip().lower()) not in ("count", "points"):
            raise unknown("scoring", self.scoring, ("count", "points"))
        queue_size = checks.whole_number("queue_size", self.queue_size, _SHORTEST_QUEUE, LONGEST_QUEUE)
        vars(self).update(
            scoring=scoring,
            hand_size=checks.whole_number("hand_size", self.hand_size, 1, len(Species)),
            species=species,
            set_aside=checks.whole_number(
                f"set_aside, with {len(species)} species,", self.set_aside, 0, len(species) - 1
            ),
            queue_size=queue_size,
            admit=checks.whole_number(f"admit, with queue_size={queue_size},", self.admit, 1, queue_size - 1),
        )
        check_door_can_open(self, MAX_PLAYERS)

    def __str__(self) -> str:
        scoring = self.scoring if isinstance(self.scoring, str) else "custom"
        parts = [f"{scoring} scoring", f"hands of {self.hand_size}"]
        out = [str(species) for species in Species if species not in self.species]
        if len(out) > len(self.species):
            parts.append(f"only {' + '.join(map(str, self.species))}")
        elif out:
            parts.append(f"without {' + '.join(out)}")
        if self.set_aside:
            parts.append(f"{self.set_aside} set aside")
        if (self.queue_size, self.admit) != (Rules.queue_size, Rules.admit):
            parts.append(f"a queue of {self.queue_size} admits {self.admit}")
        return ", ".join(parts)

    def __repr__(self) -> str:
        given = (f"{name}={value!r}" for name, value in plain(self).items())
        return f"Rules({', '.join(given)})"


def deck_size(rules: Rules) -> int:
    """The cards that each seat has to play."""
    return len(rules.species) - rules.set_aside


def full_hand(rules: Rules) -> int:
    return min(rules.hand_size, deck_size(rules))


def check_door_can_open(rules: Rules, players: int) -> None:
    if players * deck_size(rules) < rules.queue_size:
        raise ValueError(
            f"the door could never open: {len(rules.species)} species less set_aside={rules.set_aside} give "
            f"{players} players {players * deck_size(rules)} cards, fewer than queue_size={rules.queue_size}"
        )


DEFAULT_RULES = Rules()


def as_rules(rules: Rules | None) -> Rules:
    return DEFAULT_RULES if rules is None else checks.instance("rules", rules, Rules)


def points_of(rules: Rules, species: Species) -> int:
    """What an animal in the bar adds to its owner's score."""
    if isinstance(rules.scoring, str):
        return 1 if rules.scoring == "count" else PRINTED_POINTS[species.strength - 1]
    return rules.scoring[species]


def tie_break_of(species: Species) -> int:
    """What an animal in the bar adds to the tie-break of count scoring: 13 less its strength."""
    return len(Species) + 1 - species.strength


def rules_from_dict(stored: object) -> Rules:
    given, names = checks.instance("rules", stored, dict), [each.name for each in fields(Rules)]
    for key in given:
        if key not in names:
            raise unknown("rule", key, names)
    return Rules(**given | {"scoring": given["scoring"], "hand_size": given["hand_size"]})


def highest_score(rules: Rules) -> int:
    return sum(points_of(rules, species) for species in rules.species)


def check_in_play(rules: Rules, animals: Iterable[Species]) -> None:
    for species in animals:
        if species not in rules.species:
            raise ValueError(f"the {species} is not in play under these rules ({rules})")


def as_queue(cards: object, rules: Rules) -> tuple[Card, ...]:
    queue = as_cards("queue", cards, rules.queue_size - 1)
    check_in_play(rules, (card.species for card in queue))
    return queue


def as_decks(decks: Iterable[Iterable[SpeciesLike]], rules: Rules) -> Decks:
    listed = checks.items("the decks, one for each player,", decks, 2, MAX_PLAYERS)
    check_door_can_open(rules, len(listed))
    found = tuple(
        distinct_species(f"the deck of seat {seat}", deck, len(rules.species))
        for seat, deck in enumerate(listed)
    )
    check_in_play(rules, (species for deck in found for species in deck))
    return found


def as_aside(cards: object, rules: Rules, name: str = "set_aside") -> tuple[Species, ...]:
    """The cards that one seat sets aside, weakest first."""
    aside = distinct_species(name, cards)
    if len(aside) != rules.set_aside:
        raise ValueError(f"the rules have set_aside={rules.set_aside}, but {name} lists {len(aside)}")
    check_in_play(rules, aside)
    return tuple(sorted(aside))
