"""Keeps track of a game of Beasty Bar at a real table, for one of its players."""

from beastbar.bar.game.state import View
from beastbar.bar.notation.followed_games import FollowedGame
from beastbar.hosting.autosaves import Autosave
from beastbar.model.bar.cards import SpeciesLike
from beastbar.model.bar.moves import Move, MoveLike

FILES = "followed-game-{}.json"


class Follower:
    """Moves that are taken back stay in the file, and `redo` brings them back, until another is played."""

    def __init__(self, game: FollowedGame, autosave: Autosave) -> None:
        self.colours, self.autosave = game.colours, autosave
        self._views, self._at = list(game.views), len(game.views) - 1
        if autosave.path:
            autosave.holds(game.views[1:], self.view.is_over)
        self._save()

    @property
    def game(self) -> FollowedGame:
        """As far as it stands now."""
        return FollowedGame(self.colours, self._views[: self._at + 1])

    @property
    def view(self) -> View:
        return self._views[self._at]

    @property
    def taken_back(self) -> int:
        return self.autosave.beyond(self.view.history)

    @property
    def can_redo(self) -> bool:
        return self._at + 1 < len(self._views)

    def _save(self) -> None:
        self.autosave.keep(self.game.views[1:], self.view.is_over, self.game.save, corrections=1)

    def play(self, move: MoveLike, draws: SpeciesLike | None = None) -> None:
        """Raises ValueError, and changes nothing, if the move or the draw cannot be."""
        after = self.view.after(move, draws=draws)
        self._at += 1
        if self._views[self._at : self._at + 1] != [after]:
            self._views[self._at :] = [after]
        self._save()

    def undo(self) -> Move:
        if not self._at:
            raise ValueError("there is no move to undo")
        self._at -= 1
        return self._views[self._at + 1].history[-1]

    def redo(self) -> Move:
        if not self.can_redo:
            raise ValueError("there is no move to redo")
        self._at += 1
        return self.view.history[-1]
