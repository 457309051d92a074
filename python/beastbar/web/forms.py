"""From what a page sends to games and positions. Nothing in it can name a file or code."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from beastbar.bar.game.saves import COLOURS
from beastbar.bar.game.state import View
from beastbar.bar.notation.followed_games import FollowedGame
from beastbar.bar.notation.positions import typed_view
from beastbar.charts.chart import Chart
from beastbar.common import checks
from beastbar.common.errors import quote, unknown
from beastbar.hosting import arena, bar
from beastbar.hosting.folders import AnyHost, Folder
from beastbar.hosting.following import Follower
from beastbar.hosting.hosts import PERSON
from beastbar.model.arena import rules as arena_rules
from beastbar.model.bar.animals import Animal
from beastbar.model.bar.cards import MAX_PLAYERS, distinct_species
from beastbar.model.bar.rules import Rules, kinds_of

MAX_HANDS = 1000  # in a session of Beast Arena
_LONGEST_NAME = 30
_BAR_RULES = ("scoring", "hand_size", "species", "set_aside", "queue_size", "admit")
_ARENA_RULES = ("ante", "purse", "max_stake", "max_rounds", "first_round_fight", "max_hands")
Form = Mapping[str, Any]
T = TypeVar("T")


def field(form: Form, name: str, kind: type[T]) -> T:
    return checks.instance(name, form.get(name), kind)


def texts(form: Form, name: str, most: int = 12) -> list[str]:
    return [checks.instance(name, each, str) for each in checks.items(name, form.get(name, ()), 0, most)]


def _only(form: Form, names: Sequence[str]) -> dict[str, Any]:
    given: dict[str, Any] = field(form, "rules", dict)
    for name in given.keys() - set(names):
        raise unknown("rule", name, names)
    return given


def bar_rules(form: Form, animals: Sequence[Animal]) -> Rules:
    """Own animals are those that the server was started with."""
    return Rules(**_only(form, _BAR_RULES), animals=animals if form.get("own_animals") is True else ())


def colours_in(form: Form, players: int) -> list[str]:
    """Any words will do, since a followed game may have others than ours."""
    colours = texts(form, "colours", MAX_PLAYERS) or list(COLOURS[:players])
    if (
        len(set(colours)) != players
        or len(colours) != players
        or not all(0 < len(each) <= _LONGEST_NAME for each in colours)
    ):
        raise ValueError(f"each of the {players} seats needs a colour of its own")
    return colours


def _new_bar(form: Form, folder: Folder) -> AnyHost:
    seats, rules = texts(form, "seats", MAX_PLAYERS), bar_rules(form, folder.animals)
    for seat in seats:
        if seat.startswith("prefer:order="):  # a slip in it is told now, and not at its first move
            distinct_species("the order", seat.partition("=")[2].split("+"), kinds_of(rules), fewest=1)
        if not bar.is_modest(seat):
            raise ValueError(
                f"a seat has a person or a built-in policy with an effort of at most {bar.MOST_EFFORT}, "
                f"not {quote(seat)}"
            )
    return bar.BarHost(seats, texts(form, "colours"), rules, checks.seed(None), folder.autosave("bar"))


def _new_follower(form: Form, folder: Folder) -> AnyHost:
    colours = texts(form, "colours", MAX_PLAYERS)
    if len(set(colours) & set(COLOURS)) != len(colours):
        raise ValueError(f"each seat needs a colour of its own from {', '.join(COLOURS)}")
    view = View.at_start(
        players=len(colours),
        seat=field(form, "seat", int),
        hand=texts(form, "hand"),
        set_aside=texts(form, "aside"),
        rules=bar_rules(form, folder.animals),
    )
    return Follower(FollowedGame(colours, [view]), folder.autosave("follow"))


def _new_arena(form: Form, folder: Folder, chart: Chart) -> AnyHost:
    seats, rules = texts(form, "seats", arena_rules.MAX_SEATS), arena_rules.Rules(**_only(form, _ARENA_RULES))
    checks.whole_number("the number of hands", rules.max_hands, 1, MAX_HANDS)
    arena_rules.as_players(len(seats), len(chart.animals))
    if PERSON not in seats or not all(map(arena.is_plain, seats)):
        raise ValueError(
            f"one seat at least needs a person, and the others one of {', '.join(arena.OPPONENTS)}"
        )
    return arena.ArenaHost(
        seats, arena.new_session(seats, chart, rules, checks.seed(None)), folder.autosave("arena")
    )


def new_host(form: Form, folder: Folder, chart: Chart) -> AnyHost:
    folder.check_room()
    match field(form, "kind", str):
        case "bar":
            return _new_bar(form, folder)
        case "follow":
            return _new_follower(form, folder)
        case "arena":
            return _new_arena(form, folder, chart)
    raise unknown("kind of game", form["kind"], ("bar", "follow", "arena"))


def view_in(form: Form, animals: Sequence[Animal]) -> View:
    """From a code, or from the cards as they lie."""
    if "code" in form:
        return View.from_code(field(form, "code", str), animals=animals)
    names = colours_in(form, checks.whole_number("players", form.get("players"), 2, MAX_PLAYERS))
    zones = {zone: field(form, zone, list) for zone in ("queue", "bar", "drain")}
    seat = checks.whole_number("your seat", form.get("seat"), 0, len(names) - 1)
    return typed_view(names, seat, texts(form, "hand"), texts(form, "aside"), zones, bar_rules(form, animals))
