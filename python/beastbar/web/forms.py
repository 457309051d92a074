"""Turns what a page sends into games and positions. Nothing in it can name a file or code."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from beastbar.bar.game.saves import colours_in
from beastbar.bar.game.state import View
from beastbar.bar.notation.positions import typed_view
from beastbar.common import checks
from beastbar.common.errors import quote, unknown
from beastbar.hosting import arena, bar, following
from beastbar.hosting.hosts import LONGEST_NAME, PERSON
from beastbar.hosting.records import Record
from beastbar.model.arena import rules as arena_rules
from beastbar.model.arena.fights.chart import Chart
from beastbar.model.bar.animals import Animal
from beastbar.model.bar.cards import MAX_PLAYERS, distinct_species
from beastbar.model.bar.rules import Rules, kinds_of
from beastbar.model.bar.vocabulary import COLOURS
from beastbar.web.messages import LaidOut, NewTable, RulesFields

MAX_HANDS = 1000  # A session of Beast Arena has no more.
_BAR_RULES = ("scoring", "hand_size", "species", "set_aside", "queue_size", "admit")
_ARENA_RULES = ("ante", "purse", "max_stake", "max_rounds", "first_round_fight", "max_hands")


def _only(form: RulesFields, names: Sequence[str]) -> dict[str, Any]:
    for name in form.rules.keys() - set(names):
        raise unknown("rule", name, names)
    return form.rules


def _bar_rules(form: RulesFields, animals: Sequence[Animal]) -> Rules:
    return Rules(**_only(form, _BAR_RULES), animals=animals if form.own_animals else ())


def seat_names(given: Sequence[str], players: int) -> list[str]:
    """The seats' colours. Any words will do, since a followed game may have other colours than ours."""
    colours = list(given or COLOURS[:players])
    if not len(set(colours)) == len(colours) == players or not all(
        0 < len(each) <= LONGEST_NAME for each in colours
    ):
        raise ValueError(f"each of the {players} seats needs a colour of its own")
    return colours


def _new_bar(form: NewTable, animals: Sequence[Animal]) -> Record:
    rules = _bar_rules(form, animals)
    for seat in checks.items("the seats", form.seats, 2, MAX_PLAYERS):
        if seat.startswith("prefer:order="):  # a slip in it is told now, and not at its first move
            distinct_species("the order", seat.partition("=")[2].split("+"), kinds_of(rules), fewest=1)
        if not bar.is_modest(seat):
            raise ValueError(
                f"a seat has a person or a built-in policy with an effort of at most {bar.MOST_EFFORT}, "
                f"not {quote(seat)}"
            )
    return bar.new_record(bar.as_seats(form.seats), form.colours, rules, checks.seed(None))


def _new_followed(form: NewTable, animals: Sequence[Animal]) -> Record:
    players, rules = len(form.colours), _bar_rules(form, animals)
    view = View.at_start(players=players, seat=form.seat, hand=form.hand, set_aside=form.aside, rules=rules)
    return following.new_record(colours_in({"colours": form.colours}, players), view)


def _new_arena(form: NewTable, chart: Chart) -> Record:
    rules = arena_rules.Rules(**_only(form, _ARENA_RULES))
    checks.whole_number("the number of hands", rules.max_hands, 1, MAX_HANDS)
    arena_rules.as_players(len(form.seats), len(chart.animals))
    if PERSON not in form.seats or not all(map(arena.is_plain, form.seats)):
        raise ValueError(
            f"one seat at least needs a person, and the others one of {', '.join(arena.OPPONENTS)}"
        )
    return arena.new_record(arena.as_seats(form.seats), chart, rules, checks.seed(None))


def new_record(form: NewTable, animals: Sequence[Animal], chart: Chart) -> Record:
    if form.kind == "follow":
        return _new_followed(form, animals)
    return replace(
        _new_bar(form, animals) if form.kind == "bar" else _new_arena(form, chart),
        names=form.names,
        has_links=form.has_links,
        allows_undo=form.allows_undo,
        allows_hints=form.allows_hints,
    )


def laid_out(form: LaidOut, animals: Sequence[Animal]) -> View:
    names = seat_names(form.colours, checks.whole_number("players", len(form.colours), 2, MAX_PLAYERS))
    seat = checks.whole_number("your seat", form.seat, 0, len(names) - 1)
    zones: dict[str, Any] = {"queue": form.queue, "bar": form.bar, "drain": form.drain}
    return typed_view(names, seat, form.hand, form.aside, zones, _bar_rules(form, animals))
