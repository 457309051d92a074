"""A game at a real table, as far as one seat has seen it, and its file."""

from collections.abc import Iterable
from dataclasses import dataclass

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

    def save(self, path: PathLike) -> None:
        first, moves = self.views[0], []
        for before, after in zip(self.views, self.views[1:], strict=False):
            moves.append([str(after.history[-1]), *plain(sorted(set(after.hand) - set(before.hand)))])
        fields = {
            "colours": self.colours,
            "seat": first.seat,
            "hand": first.hand,
            "set_aside": first.set_aside,
        }
        FOLLOWED_GAME.write(path, plain({"rules": first.rules, **fields, "moves": moves}))

    @staticmethod
    def load(path: PathLike, animals: Iterable[Animal] = ()) -> "FollowedGame":
        with FOLLOWED_GAME.reading(path) as fields:
            rules = rules_from_dict(fields["rules"], animals)
            colours = read_colours(
                ",".join(checks.items("the colours", fields["colours"], 2, MAX_PLAYERS)), kinds_of(rules)
            )
            own = {name: fields[name] for name in ("seat", "hand", "set_aside")}
            views = [View.at_start(players=len(colours), rules=rules, **own)]
            for entry in checks.items("the moves", fields["moves"], 0, MAX_PLAYERS * len(Species)):
                move, *drawn = checks.items("a move and the card drawn", entry, 1, 2)
                views.append(views[-1].after(move, draws=drawn[0] if drawn else None))
            return FollowedGame(colours, views)
