"""A game at a real table, as far as one seat has seen it, and its file."""

import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from beastbar.bar.game.state import View
from beastbar.bar.notation.positions import read_colours
from beastbar.common import checks
from beastbar.common.plain import plain
from beastbar.model.bar.animals import Animal
from beastbar.model.bar.cards import MAX_PLAYERS, Species
from beastbar.model.bar.rules import kinds_of, rules_from_dict
from beastbar.storage.files import Format, PathLike

FOLLOWED_GAME = Format("beastbar-followed-game", version=1, size_limit=100_000)


@dataclass
class FollowedGame:
    """The first colour starts. `views` has the view at the start, and after each move."""

    colours: list[str]
    views: list[View]

    def fields(self) -> dict[str, Any]:
        """The game as the fields of its file."""
        first = self.views[0]
        moves = [
            [after.history[-1], *(set(after.hand) - set(before.hand))]
            for before, after in itertools.pairwise(self.views)
        ]
        own = {"seat": first.seat, "hand": first.hand, "set_aside": first.set_aside}
        fields: dict[str, Any] = plain({"rules": first.rules, "colours": self.colours, **own, "moves": moves})
        return fields

    @staticmethod
    def of(fields: Mapping[str, Any], animals: Iterable[Animal]) -> "FollowedGame":
        """Read a game from the fields of a file."""
        rules = rules_from_dict(fields["rules"], animals)
        listed = checks.items("the colours", fields["colours"], 2, MAX_PLAYERS)
        colours = read_colours(",".join(listed), kinds_of(rules))
        own = {name: fields[name] for name in ("seat", "hand", "set_aside")}
        views = [View.at_start(players=len(colours), rules=rules, **own)]
        for entry in checks.items("the moves", fields["moves"], 0, MAX_PLAYERS * len(Species)):
            move, *drawn = checks.items("a move and the card drawn", entry, 1, 2)
            views.append(views[-1].after(move, draws=drawn[0] if drawn else None))
        return FollowedGame(colours, views)

    @staticmethod
    def load(path: PathLike, animals: Iterable[Animal] = ()) -> "FollowedGame":
        with FOLLOWED_GAME.reading(path) as fields:
            return FollowedGame.of(fields, animals)
