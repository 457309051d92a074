"""A saved game or a followed one, as far as its cards are known."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from beastbar.bar.game import saves
from beastbar.bar.game.state import Game, View, replay
from beastbar.bar.notation.followed_games import FOLLOWED_GAME, FollowedGame
from beastbar.common import checks
from beastbar.model.bar.animals import Animal
from beastbar.storage.files import PathLike, kind_of_file


@dataclass(frozen=True)
class Recording:
    """`views` has, for each seat whose cards are known, its view before each move and after the last."""

    names: Sequence[str]
    views: Mapping[int, Sequence[View]]

    @property
    def last(self) -> View:
        """One seat's view after the last move."""
        return self.after(-1)

    def after(self, moves: int) -> View:
        """The view of the seat to move if its cards are known, and otherwise another's."""
        any_view = next(iter(self.views.values()))[moves]
        return self.views[any_view.to_move][moves] if any_view.to_move in self.views else any_view

    def before(self, number: int | None) -> View:
        """The view of the seat that makes a move, counted from 1; by default the one that is to come."""
        made = len(self.last.history)
        if number is None and self.last.is_over:
            raise ValueError(f"this game is over; choose one of its {made} moves with --move")
        most = made + (not self.last.is_over)
        number = most if number is None else checks.whole_number("--move", number, 1, most)
        view = self.after(number - 1)
        if view.seat != view.to_move:
            own = [str(each) for each in range(1, most + 1) if self.after(each - 1).to_move == view.seat]
            raise ValueError(
                f"move {number} is {self.names[view.to_move]}'s, whose cards are not known; "
                f"{self.names[view.seat]}'s for --move are {', '.join(own) or 'still to come'}"
            )
        return view


def of_game(game: Game, names: Sequence[str]) -> Recording:
    game = game.copy()
    views = {seat: [game.view(seat)] for seat in range(game.players)}
    while game.history:
        game.undo()
        for seat, own in views.items():
            own.insert(0, game.view(seat))
    return Recording(names, views)


def of_followed(game: FollowedGame) -> Recording:
    return Recording(game.colours, {game.views[0].seat: game.views})


def load(path: PathLike, animals: Iterable[Animal] = ()) -> Recording:
    """Raises ParseError unless it is one of the two kinds of file."""
    if kind_of_file(path) == FOLLOWED_GAME.name:
        return of_followed(FollowedGame.load(path, animals))
    with saves.SAVED_GAME.reading(path) as fields:
        game = replay(saves.saved_game(fields, animals))
        return of_game(game, saves.colours_in(fields, game.players))
