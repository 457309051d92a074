"""Turns what a page sends into games and positions. Nothing in it can name a file or code."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from beastbar.bar.game.saves import colours_in
from beastbar.bar.game.state import View
from beastbar.bar.notation.positions import seat_colours, typed_view
from beastbar.common import checks
from beastbar.common.errors import quote, unknown
from beastbar.hosting import arena, bar, following
from beastbar.hosting.folders import Folder
from beastbar.hosting.hosts import PERSON
from beastbar.hosting.records import Record
from beastbar.model.arena import rules as arena_rules
from beastbar.model.arena.fights.chart import Chart
from beastbar.model.bar.animals import Animal
from beastbar.model.bar.cards import LONGEST_QUEUE, MAX_PLAYERS, Species, distinct_species
from beastbar.model.bar.rules import Rules, full_hand, kinds_of
from beastbar.web.messages import LaidOut, NewTable, RulesFields

MAX_HANDS = 1000  # A session of Beast Arena has no more.
_BAR_RULES = ("scoring", "hand_size", "species", "set_aside", "queue_size", "admit")
_ARENA_RULES = ("ante", "purse", "max_stake", "max_rounds", "first_round_fight", "max_hands")


def _only(form: RulesFields, names: Sequence[str]) -> dict[str, Any]:
    for name in form.rules.keys() - set(names):
        raise unknown("rule", name, names)
    return form.rules


def _bar_rules(form: RulesFields, players: int, animals: Sequence[Animal]) -> Rules:
    """What a form can get wrong is checked here first, in a player's words."""
    given = vars(Rules()) | _only(form, _BAR_RULES)
    kinds = len(checks.items("the animals in play", given["species"], 0, len(Species)))
    aside = checks.whole_number("the number of cards set aside", given["set_aside"], 0, len(Species))
    opens_at = checks.whole_number("the length of a full queue", given["queue_size"], 3, LONGEST_QUEUE)
    if players < 2:
        raise ValueError("a game needs two colours at least")
    if kinds < 2 or kinds <= aside:
        raise ValueError("choose more animals, so that each player has cards to play")
    if checks.whole_number("the number admitted", given["admit"], 1, LONGEST_QUEUE) >= opens_at:
        raise ValueError(f"a queue of {opens_at} can admit {opens_at - 1} at most, as the last is drained")
    if (cards := players * (kinds - aside)) < opens_at:
        raise ValueError(f"the door would never open: {cards} cards cannot fill a queue of {opens_at}")
    return Rules(**form.rules, animals=animals if form.own_animals else ())


def check_own_cards(hand: Sequence[str], aside: Sequence[str], rules: Rules, is_first: bool) -> None:
    """A later hand may be smaller than the first."""
    if not hand or (is_first and len(hand) != full_hand(rules)):
        so_far = f", not {len(hand)}" if hand else ""
        raise ValueError(f"tap the {full_hand(rules)} cards in your hand{so_far}")
    if len(aside) != rules.set_aside:
        raise ValueError(f"tap the {rules.set_aside} cards that you set aside, not {len(aside)}")
    if both := set(hand) & set(aside):
        raise ValueError(f"the {min(both)} cannot be both in your hand and set aside")


def _new_bar(form: NewTable, folder: Folder) -> Record:
    seats = checks.items("the seats", form.seats, 2, MAX_PLAYERS)
    rules = _bar_rules(form, len(seats), folder.animals)
    for seat in seats:
        if seat.startswith("prefer:order="):  # A slip in it is told now, and not at its first move.
            distinct_species("the order", seat.partition("=")[2].split("+"), kinds_of(rules), fewest=1)
        if not (seat in folder.strategies or bar.is_modest(seat)):
            raise ValueError(
                f"a seat has a person or a built-in policy with an effort of at most {bar.MOST_EFFORT}, "
                f"not {quote(seat)}"
            )
    policies = bar.as_seats([folder.strategies.get(seat, seat) for seat in seats])
    return bar.new_record(policies, form.colours, rules, checks.seed(None))


def _new_followed(form: NewTable, animals: Sequence[Animal]) -> Record:
    players = len(form.colours)
    rules = _bar_rules(form, players, animals)
    check_own_cards(form.hand, form.aside, rules, is_first=True)
    view = View.at_start(players=players, seat=form.seat, hand=form.hand, set_aside=form.aside, rules=rules)
    return following.new_record(colours_in({"colours": form.colours}, players), view)


def _new_arena(form: NewTable, chart: Chart) -> Record:
    rules = arena_rules.Rules(**_only(form, _ARENA_RULES))
    checks.whole_number("the number of hands", rules.max_hands, 1, MAX_HANDS)
    arena_rules.as_players(len(form.seats), len(chart.animals))
    if PERSON not in form.seats:
        raise ValueError("one seat at least needs a person")
    if not all(map(arena.is_plain, form.seats)):
        raise ValueError(f"a seat has a person, or one of {', '.join(arena.OPPONENTS)}")
    return arena.new_record(arena.as_seats(form.seats), chart, rules, checks.seed(None))


def new_record(form: NewTable, folder: Folder, chart: Chart) -> Record:
    if form.kind == "follow":
        return _new_followed(form, folder.animals)
    return replace(
        _new_bar(form, folder) if form.kind == "bar" else _new_arena(form, chart),
        names=form.names,
        has_links=form.has_links,
        allows_undo=form.allows_undo,
        allows_hints=form.allows_hints,
    )


def laid_out(form: LaidOut, animals: Sequence[Animal]) -> View:
    rules = _bar_rules(form, len(form.colours), animals)
    check_own_cards(form.hand, form.aside, rules, is_first=False)
    names = seat_colours(form.colours, checks.whole_number("players", len(form.colours), 2, MAX_PLAYERS))
    seat = checks.whole_number("your seat", form.seat, 0, len(names) - 1)
    zones: dict[str, Any] = {"queue": form.queue, "bar": form.bar, "drain": form.drain}
    return typed_view(names, seat, form.hand, form.aside, zones, rules)
