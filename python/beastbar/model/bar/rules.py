"""The rules that can be varied."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, cast

from beastbar.common import checks
from beastbar.common.errors import quote, unknown
from beastbar.common.plain import plain
from beastbar.model.bar.animals import MAX_POINTS, Animal
from beastbar.model.bar.cards import (
    LONGEST_QUEUE,
    MAX_PLAYERS,
    Card,
    Decks,
    Kind,
    Kinds,
    Species,
    SpeciesLike,
    as_cards,
    as_species,
    distinct_species,
)
from beastbar.model.bar.moves import Move
from beastbar.model.bar.own_animals import NO_OWN_ANIMALS, OwnAnimals, as_own_animals
from beastbar.model.bar.stored_animals import read_animals, supplied_from
from beastbar.model.bar.strengths import as_number

PRINTED_POINTS = (4, 4, 4, 3, 3, 2, 4, 3, 2, 3, 2, 2)  # the skunk's come first
_SHORTEST_QUEUE = 3
_MOST_NAMED = 3  # changes to the printed points, in a description
_ALL_SPECIES = tuple(Species)


class _InPlay(tuple[Kind, ...]):
    """The species of some rules."""

    @functools.cached_property
    def as_set(self) -> frozenset[Kind]:
        """The kinds as a set, which finds a member far sooner than a tuple does."""
        return frozenset(self)


def _in_place(kinds: Kinds, name: str, values: object, fewest: int = 0) -> tuple[Kind, ...]:
    """An animal stands for whichever has its strength, so the animals can change while other rules stay."""
    given = distinct_species(name, list(values) if isinstance(values, Mapping) else values, kinds, fewest)
    for each in () if isinstance(values, _InPlay | PointTable) else given:
        if isinstance(each, Animal) and each not in kinds:
            raise ValueError(f"{name} has the {each}, which these rules lack; give it in animals= too")
    return tuple(kinds[each.strength - 1] for each in given)


class PointTable(Mapping[Kind, int]):
    """Points by species, which cannot be changed."""

    def __init__(self, points: Mapping[Any, Any], kinds: Kinds, in_play: Sequence[Kind]) -> None:
        named = distinct_species("the scoring", _in_place(kinds, "the scoring", points), kinds)
        if missing := [str(species) for species in in_play if species not in named]:
            raise ValueError(
                f"the scoring needs points for all {len(in_play)} species in play; it lacks "
                f"{', '.join(missing)}"
            )
        self._kinds = kinds
        self._points = dict.fromkeys(kinds, 0) | {
            species: checks.whole_number(f"the {species}'s points", as_number(value), 0, MAX_POINTS)
            for species, value in zip(named, points.values(), strict=True)
        }

    def __getitem__(self, species: Kind | str) -> int:
        try:
            return self._points[as_species(species, self._kinds)]
        except ValueError:
            raise KeyError(species) from None

    def __iter__(self) -> Iterator[Kind]:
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
    animals : sequence of Animal
        Animals of your own. Each takes the place of the one of its strength, for every seat. Their functions
        are tried on every queue now, which takes about a second for each, and the rules keep those answers.

    Examples
    --------
    >>> import beastbar as bb
    >>> print(bb.Rules(scoring="points", hand_size=3))
    points scoring, hands of 3
    """

    scoring: str | Mapping[Any, int] = "count"
    hand_size: int = 4
    species: Sequence[Any] = _ALL_SPECIES
    set_aside: int = 0
    queue_size: int = LONGEST_QUEUE
    admit: int = 2
    animals: Sequence[Animal] = NO_OWN_ANIMALS

    def __post_init__(self) -> None:
        own = as_own_animals(self.animals)
        in_play = _in_place(own.kinds, "species", self.species, fewest=2)
        species = _InPlay(sorted(distinct_species("species", in_play, own.kinds)))
        scoring: str | PointTable
        if isinstance(self.scoring, Mapping):
            scoring = PointTable(self.scoring, own.kinds, species)
        elif not isinstance(self.scoring, str):
            raise ValueError(f"scoring is 'count', 'points' or a mapping, not {quote(self.scoring)}")
        elif (scoring := self.scoring.strip().lower()) not in ("count", "points"):
            raise unknown("scoring", self.scoring, ("count", "points"))
        queue_size = checks.whole_number("queue_size", self.queue_size, _SHORTEST_QUEUE, LONGEST_QUEUE)
        vars(self).update(
            animals=own,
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

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move, in the order of its action number: the usual 33, and then those of own animals."""
        return own_animals_of(self).moves

    def __hash__(self) -> int:
        # Rules are a key for each move that a policy is asked for, and their species are slow to hash.
        return hash(
            (self.hand_size, len(self.species), self.set_aside, self.queue_size, self.scoring == "count")
        )

    def _plain(self) -> dict[str, Any]:
        """House rules are left out while they are as usual."""
        usual = vars(DEFAULT_RULES) | {"scoring": None, "hand_size": None, "species": kinds_of(self)}
        given = {rule.name: getattr(self, rule.name) for rule in fields(self)}
        unusual = {name: plain(value) for name, value in given.items() if value != usual[name]}
        return unusual | ({"animals": own_animals_of(self).described()} if self.animals else {})

    def __str__(self) -> str:
        parts = [_scoring_in_words(self), f"hands of {self.hand_size}"]
        if self.animals:
            parts.append(f"with {' + '.join(map(str, self.animals))}")
        out = [str(species) for species in kinds_of(self) if species not in self.species]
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
        shown = self._plain() | ({"animals": list(self.animals)} if self.animals else {})
        given = (f"{name}={value!r}" for name, value in shown.items())
        return f"Rules({', '.join(given)})"


def _scoring_in_words(rules: Rules) -> str:
    if isinstance(rules.scoring, str):
        return f"{rules.scoring} scoring"
    points = {species: rules.scoring[species] for species in rules.species}
    changes = [f"{species}={value}" for species, value in points.items() if value != printed_points(species)]
    return f"custom scoring ({' '.join(changes)})" if 0 < len(changes) <= _MOST_NAMED else "custom scoring"


def own_animals_of(rules: Rules) -> OwnAnimals:
    return rules.animals  # type: ignore[return-value]  # `cast` would be one more call for each move


def kinds_of(rules: Rules) -> Kinds:
    """All twelve animals, whether they are in play or not."""
    return own_animals_of(rules).kinds


def deck_size(rules: Rules) -> int:
    """The cards that each seat has to play."""
    return len(rules.species) - rules.set_aside


def full_hand(rules: Rules) -> int:
    return min(rules.hand_size, deck_size(rules))


def check_door_can_open(rules: Rules, players: int) -> None:
    if players * deck_size(rules) < rules.queue_size:
        raise ValueError(
            f"the door could never open: {len(rules.species)} species less set_aside={rules.set_aside} give "
            f"{'even ' if players == MAX_PLAYERS else ''}{players} players "
            f"{players * deck_size(rules)} cards, fewer than queue_size={rules.queue_size}"
        )


DEFAULT_RULES = Rules()


def as_rules(rules: Rules | None) -> Rules:
    return DEFAULT_RULES if rules is None else checks.instance("rules", rules, Rules)


def printed_points(species: Kind) -> int:
    return species.points if isinstance(species, Animal) else PRINTED_POINTS[species.strength - 1]


def points_of(rules: Rules, species: Kind) -> int:
    """What an animal in the bar adds to its owner's score."""
    if isinstance(rules.scoring, str):
        return 1 if rules.scoring == "count" else printed_points(species)
    return rules.scoring[species]


def scores_of(rules: Rules, bar: Sequence[Card], players: int) -> tuple[int, ...]:
    return tuple(
        sum(points_of(rules, card.species) for card in bar if card.owner == seat) for seat in range(players)
    )


def tie_break_of(species: Kind) -> int:
    """What an animal in the bar adds to the tie-break of count scoring: 13 less its strength."""
    return len(Species) + 1 - species.strength


def named_rules(stored: object) -> Rules:
    """Rules, or their form in a file, whose own animals can be shown and compared but not played."""
    if isinstance(stored, Rules):
        return stored
    given, names = checks.instance("rules", stored, dict), [each.name for each in fields(Rules)]
    for key in given:
        if key not in names:
            raise unknown("rule", key, names)
    required: dict[str, Any] = {name: given[name] for name in ("scoring", "hand_size")}
    required["animals"] = read_animals(given.get("animals", ()))
    return Rules(**given | required)


def rules_from_dict(stored: object, animals: Iterable[Animal] = ()) -> Rules:
    """Read rules from a file, with any own animals that it names."""
    rules = named_rules(stored)
    return replace(rules, animals=supplied_from(own_animals_of(rules), animals))


def highest_score(rules: Rules) -> int:
    return sum(points_of(rules, species) for species in rules.species)


def check_in_play(rules: Rules, animals: Iterable[Kind]) -> None:
    in_play = cast(_InPlay, rules.species).as_set
    for species in animals:
        if species not in in_play:
            raise ValueError(f"the {species} is not in play under these rules ({rules})")


def as_queue(cards: object, rules: Rules) -> tuple[Card, ...]:
    queue = as_cards("queue", cards, kinds_of(rules), rules.queue_size - 1)
    check_in_play(rules, [card.species for card in queue])
    return queue


def as_decks(decks: Iterable[Iterable[SpeciesLike]], rules: Rules) -> Decks:
    listed = checks.items("the decks, one for each player,", decks, 2, MAX_PLAYERS)
    check_door_can_open(rules, len(listed))
    found = tuple(
        distinct_species(f"the deck of seat {seat}", deck, kinds_of(rules), len(rules.species))
        for seat, deck in enumerate(listed)
    )
    check_in_play(rules, (species for deck in found for species in deck))
    return found


def as_aside(cards: object, rules: Rules, name: str = "set_aside") -> tuple[Kind, ...]:
    """The cards that one seat sets aside, weakest first."""
    aside = distinct_species(name, cards, kinds_of(rules))
    if len(aside) != rules.set_aside:
        raise ValueError(f"the rules have set_aside={rules.set_aside}, but {name} lists {len(aside)}")
    check_in_play(rules, aside)
    return tuple(sorted(aside))
