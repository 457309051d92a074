"""The file of a saved game."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from beastbar.bar.game.positions import Start, as_start
from beastbar.common import checks
from beastbar.common.plain import plain
from beastbar.model.bar.animals import Animal
from beastbar.model.bar.cards import MAX_PLAYERS, Decks, Species, as_seat
from beastbar.model.bar.moves import Move
from beastbar.model.bar.rules import Rules, as_decks, deck_of, rules_from_dict
from beastbar.storage.files import Format, PathLike

SAVED_GAME = Format("beastbar-game", version=1, size_limit=1_000_000)
COLOURS = ("red", "yellow", "green", "blue")
_ZONES = ("queue", "bar", "drain")
T = TypeVar("T")


class Record(NamedTuple):
    """All that it takes to play a game again."""

    rules: Rules
    decks: Decks
    start: Start
    moves: Sequence[Move]


class Company(NamedTuple):
    """Who sat at the table in the terminal: by seat, a colour and "person" or a policy's name."""

    colours: Sequence[str]
    seats: Sequence[str]


def write(path: PathLike, record: Record, company: Company | None = None) -> None:
    fields: dict[str, Any] = {
        "rules": plain(record.rules),
        "first": record.start.first,
        "decks": plain(record.decks),
    }
    if record.start.cards:
        fields["position"] = {
            zone: [[str(card.species), card.owner] for card in getattr(record.start, zone)] for zone in _ZONES
        }
    if company:
        fields |= company._asdict()
    SAVED_GAME.write(path, {**fields, "moves": list(map(str, record.moves))})


def read(path: PathLike, replay: Callable[[Record], T], animals: Iterable[Animal]) -> T:
    """An illegal move that `replay` finds is the file's fault too."""
    with SAVED_GAME.reading(path) as fields:
        listed, rules = fields["decks"], rules_from_dict(fields["rules"], animals)
        decks = as_decks(listed, rules)
        start = Start(as_seat(fields["first"], len(decks), "first"))
        if fields.get("position") is not None:
            position = checks.instance("position", fields["position"], dict)
            start = as_start(rules, len(decks), start.first, *(position[zone] for zone in _ZONES))
        for seat, deck in enumerate(decks):
            played = start.played(seat)
            if sorted(deck[: len(played)]) != played:
                raise ValueError(f"the deck of seat {seat} must begin with its cards in the position")
        moves = checks.items("the moves", fields["moves"], 0, MAX_PLAYERS * len(Species))
        return replay(Record(rules, decks, start, list(map(deck_of(rules).move, moves))))


def read_company(path: PathLike, players: int) -> Company | None:
    with SAVED_GAME.reading(path) as fields:
        if "colours" not in fields:
            return None
        colours, seats = (
            [
                checks.instance(name, each, str)
                for each in checks.items(f"the {name}", fields[name], players, players)
            ]
            for name in Company._fields
        )
        if len(set(colours) & set(COLOURS)) != players:
            raise ValueError(f"each seat needs a colour of its own from {', '.join(COLOURS)}")
        return Company(colours, seats)
