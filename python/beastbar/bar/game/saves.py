"""The file of a saved game."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from beastbar.bar.game.positions import Start, as_start
from beastbar.common import checks
from beastbar.common.plain import plain
from beastbar.model.bar.animals import Animal
from beastbar.model.bar.cards import MAX_PLAYERS, Decks, Species, as_seat
from beastbar.model.bar.moves import Move
from beastbar.model.bar.rules import Rules, as_decks, own_animals_of, rules_from_dict
from beastbar.model.bar.vocabulary import COLOURS
from beastbar.storage.files import Format

SAVED_GAME = Format("beastbar-game", version=1, size_limit=1_000_000)
_ZONES = ("queue", "bar", "drain")


class SavedGame(NamedTuple):
    """The rules, deal and moves from which a game can be played again."""

    rules: Rules
    decks: Decks
    start: Start
    moves: Sequence[Move]

    def fields(self) -> dict[str, Any]:
        """The game as the fields of its file."""
        fields = {"rules": plain(self.rules), "first": self.start.first, "decks": plain(self.decks)}
        if self.start.cards:
            fields["position"] = {
                zone: [[str(card.species), card.owner] for card in getattr(self.start, zone)]
                for zone in _ZONES
            }
        return fields | {"moves": list(map(str, self.moves))}


def saved_game(fields: Mapping[str, Any], animals: Iterable[Animal]) -> SavedGame:
    """Read a game from the fields of a file. The caller checks that its moves are legal."""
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
    return SavedGame(rules, decks, start, list(map(own_animals_of(rules).move, moves)))


def colours_in(fields: Mapping[str, Any], players: int) -> list[str]:
    """Each seat's colour. A game that was saved from Python has the first few colours."""
    colours = checks.items("the colours", fields.get("colours", COLOURS[:players]), players, players)
    if len({colour for colour in COLOURS if colour in colours}) != players:
        raise ValueError(f"each seat needs a colour of its own from {', '.join(COLOURS)}")
    return colours
