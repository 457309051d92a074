"""Keeps track of a game of Beasty Bar at a real table, for one of its players."""

import contextlib
from collections.abc import Iterable, Sequence
from dataclasses import replace

from beastbar.bar.game.knowledge import pile_of
from beastbar.bar.game.state import View
from beastbar.bar.notation.followed_games import FollowedGame
from beastbar.common import checks
from beastbar.display.text import counted
from beastbar.hosting.records import Record, begins_with
from beastbar.model.bar.animals import Animal
from beastbar.model.bar.cards import SpeciesLike
from beastbar.model.bar.moves import Move, MoveLike


def new_record(colours: list[str], view: View) -> Record:
    return Record("follow", FollowedGame(colours, [view]).fields())


def _after(view: View, entry: Sequence[str]) -> View:
    """An entry of the file has a move and any card drawn. The last card of a pile needs no naming."""
    move, *drawn = checks.items("a move and the card drawn", entry, 1, 2)
    return view.after(move, draws=drawn[0] if drawn and len(pile_of(view)) > 1 else None)


def no_longer_legal(moves: int) -> str:
    """What to say after a correction that has cost so many later moves."""
    if not moves:
        return ""
    return (
        f"{counted(moves, 'later move')} could not follow. Enter them again, or change it back and redo them."
    )


class Follower:
    """Plays a record on. Saving that is left to the caller."""

    def __init__(self, record: Record, animals: Iterable[Animal] = ()) -> None:
        self.record, self.game = record, FollowedGame.of(record.game, animals)
        self.colours = self.game.colours

    @property
    def view(self) -> View:
        return self.game.views[-1]

    def _go_to(self, views: list[View]) -> None:
        self.game = FollowedGame(self.colours, views)
        fields = self.game.fields()
        self.record = replace(self.record.with_moves(fields["moves"]), game=fields)

    def play(self, move: MoveLike, draws: SpeciesLike | None = None) -> None:
        """Raises ValueError, and changes nothing, if the move or the draw cannot be."""
        self._go_to([*self.game.views, self.view.after(move, draws=draws)])

    def undo(self) -> Move:
        if not self.view.history:
            raise ValueError("there is no move to undo")
        move = self.view.history[-1]
        self._go_to(self.game.views[:-1])
        return move

    @property
    def redone(self) -> View | None:
        """The view after the next move of the latest line that went on from here, if that is legal."""
        made = self.record.moves
        for line in self.record.taken_back:
            with contextlib.suppress(ValueError):
                if len(line) > len(made) and begins_with(line, made):
                    return _after(self.view, line[len(made)])
        return None

    def redo(self) -> Move:
        if not (view := self.redone):
            raise ValueError("there is no move to redo")
        self._go_to([*self.game.views, view])
        return view.history[-1]

    def before(self, number: int) -> View:
        """The view before a move that has been made, counted from 1."""
        if not self.view.history:
            raise ValueError("no move has been made yet")
        return self.game.views[
            checks.whole_number("the move's number", number, 1, len(self.view.history)) - 1
        ]

    def correct(self, number: int, move: MoveLike, draws: SpeciesLike | None = None) -> int:
        """Change an earlier move or its draw. Returns the number of later moves that are no longer legal."""
        after = self.before(number).after(move, draws=draws)
        return self._go_on_from([*self.game.views[:number], after])

    def correct_hand(self, hand: Iterable[SpeciesLike], aside: Iterable[SpeciesLike] | None = None) -> int:
        """Change the first hand, and any cards set aside. Returns what `correct` does."""
        first = self.game.views[0]
        aside = first.set_aside if aside is None else aside
        view = View.at_start(
            players=first.players, seat=first.seat, hand=hand, set_aside=aside, rules=first.rules
        )
        return self._go_on_from([view])

    def _go_on_from(self, views: list[View]) -> int:
        """Play the later moves again, as far as they are legal."""
        made = self.record.moves
        with contextlib.suppress(ValueError):
            for entry in made[len(views) - 1 :]:
                views.append(_after(views[-1], entry))
        self._go_to(views)
        return len(made) - len(self.record.moves)
