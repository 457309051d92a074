"""What a study's intervals show, and whether they show it for each player."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from beastbar.display.text import listed
from beastbar.stats.estimates import Estimate

GOOD_PLAYERS = ("learned", "strong")
_WEAK_PLAYERS = ("random", "greedy")
YES, NO, UNCLEAR = "yes", "no", "unclear"
Test: TypeAlias = Callable[["Measure", str], str]  # answers a claim about one row


@dataclass(frozen=True)
class Measure:
    """One of a study's main figures, as one player plays, with what may be claimed of it."""

    title: str
    side: str  # what the rows are
    quantity: str
    rows: Mapping[str, Estimate]
    even: float | None  # what `above` and `below` compare with
    claims: Mapping[Test, str]  # "{}" stands for the names of the rows
    no_claim: str


@dataclass(frozen=True)
class Conclusion:
    """A claim about the game, and how far it depends on the player.

    Attributes
    ----------
    text : str
        The claim, as a sentence without its full stop.
    verdict : str
        "holds" if every player that counts shows it, "differs" if one shows it and another shows it false,
        and otherwise "unsettled". Beside `learned` and `strong`, `greedy` and `random` do not count.
    by_player : mapping of str to str
        "yes", "no" or "unclear", from each player's 95% intervals. It is empty if the text says that
        nothing can be told.
    """

    text: str
    verdict: str
    by_player: Mapping[str, str]


def _exceeds(own: Estimate, rivals: Sequence[Estimate]) -> str:
    if all(own.low > rival.high for rival in rivals):
        return YES
    return NO if any(own.high < rival.low for rival in rivals) else UNCLEAR


def _negated(estimate: Estimate) -> Estimate:
    return Estimate(-estimate.mean, -estimate.high, -estimate.low)


def above(measure: Measure, row: str) -> str:
    """Whether the row's whole interval lies above the even value."""
    even = measure.even or 0
    return _exceeds(measure.rows[row], [Estimate(even, even, even)])


def below(measure: Measure, row: str) -> str:
    """Whether the row's whole interval lies below the even value."""
    return {YES: NO, NO: YES, UNCLEAR: UNCLEAR}[above(measure, row)]


def highest(measure: Measure, row: str) -> str:
    """Whether the row's whole interval lies above that of every other row."""
    return _exceeds(measure.rows[row], [each for name, each in measure.rows.items() if name != row])


def lowest(measure: Measure, row: str) -> str:
    """Whether the row's whole interval lies below that of every other row."""
    rivals = [_negated(each) for name, each in measure.rows.items() if name != row]
    return _exceeds(_negated(measure.rows[row]), rivals)


def family_of(player: str) -> str:
    """A policy's name without its options."""
    return player.partition(":")[0]


def judges_among(players: Sequence[str]) -> list[str]:
    """The players whose answers count. Weak ones are only shown, if both good ones are there."""
    has_good_players = set(GOOD_PLAYERS) <= set(map(family_of, players))
    return [name for name in players if not (has_good_players and family_of(name) in _WEAK_PLAYERS)]


def in_words(judges: Sequence[str]) -> str:
    """Who the judges are, to follow "holds for"."""
    return f"both good players, {listed(judges)}" if set(judges) == set(GOOD_PLAYERS) else listed(judges)


def conclude(measures: Mapping[str, Measure]) -> list[tuple[list[str], Conclusion]]:
    """Return each claim that a judge shows, with the rows that it is about. The measures are by player."""
    found = []
    judges, first = judges_among(list(measures)), next(iter(measures.values()))
    for test, wording in first.claims.items():
        alike: dict[tuple[str, ...], list[str]] = {}
        for row in first.rows:
            alike.setdefault(tuple(test(measure, row) for measure in measures.values()), []).append(row)
        for answers, rows in alike.items():
            by_player = dict(zip(measures, answers, strict=True))
            judged = {by_player[name] for name in judges}
            verdict = "holds" if judged == {YES} else "differs" if {YES, NO} <= judged else "unsettled"
            # Where the signs differ, the claim of `above` has said so already.
            if YES in judged and not (test is below and verdict == "differs"):
                found.append((rows, Conclusion(wording.replace("{}", listed(rows)), verdict, by_player)))
    return found or [([], Conclusion(first.no_claim, "unsettled", {}))]
