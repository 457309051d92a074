"""What each viewer may see of a game. A screen gets all that shows a card from here alone.

Until a game between people is over, nothing here depends on the cards of any seat but the viewer's own.
"""

from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from beastbar.arena.game import views as arena_views
from beastbar.arena.game.saves import Session
from beastbar.arena.game.table import Table, table_of
from beastbar.bar.game.state import View
from beastbar.bar.notation.recordings import Recording
from beastbar.hosting import arena_scenes, bar_scenes
from beastbar.hosting.arena import ArenaHost
from beastbar.hosting.bar import BarHost
from beastbar.hosting.hosts import PERSON, Host
from beastbar.model.bar.moves import Move

H = TypeVar("H", bound=Host[Any, Any, Any])


@dataclass(frozen=True)
class Viewer:
    """One seat's own device; or a screen that all people share, where `seat` is whoever has lifted its cover.

    A viewer that is not shared and has no seat only looks on.
    """

    seat: int | None = None
    is_shared: bool = True


@dataclass(frozen=True)
class Sight(Generic[H]):
    """One viewer's part of a game, as it stands now."""

    host: H
    viewer: Viewer

    @property
    def is_passed_round(self) -> bool:
        """Whether several people take turns at this screen."""
        return self.viewer.is_shared and len(self.host.people) > 1

    @property
    def seat(self) -> int | None:
        """The seat whose cards are shown."""
        host, seat = self.host, self.viewer.seat
        if self.is_passed_round:
            is_alone = host.needs_cards and not host.gathers_people
            return seat if seat in host.people and seat == host.waits_for and is_alone else None
        return next(iter(host.people), None) if self.viewer.is_shared else seat

    @property
    def own_seat(self) -> int | None:
        """The seat that the screen calls "you". One that is passed round has none."""
        return None if self.is_passed_round else self.seat

    @property
    def ending(self) -> str:
        """The result in words, once there is one."""
        return self.host.result(self.own_seat) if self.host.waits_for is None else ""

    @property
    def titles(self) -> list[str]:
        """What each seat's place at the table says."""
        titles = list(map(self.host.title, range(len(self.host.names))))
        if (seat := self.own_seat) is not None:
            titles[seat] = "you" if self.host.players[seat] == PERSON else f"{titles[seat]} (you)"
        return titles

    @property
    def mover(self) -> int | None:
        """The seat for which this viewer may move now."""
        seat = self.host.waits_for
        is_public = self.viewer.is_shared and not self.host.needs_cards
        return seat if seat in self.host.people and (seat == self.seat or is_public) else None

    @property
    def covered(self) -> int | None:
        """The person who must take this screen and lift its cover before the game can go on."""
        seat = self.host.waits_for
        if not self.is_passed_round or self.host.gathers_people:
            return None
        return seat if seat in self.host.people and self.mover is None else None

    def speaks_for(self, seat: int | None) -> bool:
        """Whether this viewer may say what that person wants, which takes no sight of any card."""
        return seat in self.host.people and (self.viewer.is_shared or seat == self.viewer.seat)

    def hinted_seat(self) -> int:
        """The seat that may have a hint now. Raises ValueError if there is none."""
        if not self.host.record.allows_hints:
            raise ValueError("this table has no hints")
        if self.mover is None:
            raise ValueError("it is not your turn")
        return self.mover

    def file(self) -> str:
        """The game as it stands. Raises ValueError until it is over."""
        if self.host.waits_for is not None:
            raise ValueError("the file holds every card, so it is kept back until the game is over")
        return self.host.record.as_played()


class BarSight(Sight[BarHost]):
    """One viewer's part of a game of Beasty Bar."""

    @property
    def view(self) -> View | None:
        """The view of the seat shown, once the deal is final."""
        return None if self.seat is None or self.host.choosing else self.host.view(self.seat)

    @property
    def chooser(self) -> int | None:
        """The seat for which this viewer may set cards aside now."""
        return self.seat if self.seat in self.host.choosing else None

    @property
    def undoable(self) -> int | None:
        """The number of the move that this viewer may ask to take back."""
        number = self.host.undoable
        return number if number and self.speaks_for(self.host.mover_of(number)) else None

    def scene(self) -> bar_scenes.Scene:
        view = self.view or self.host.view(0)
        return bar_scenes.scene_of(view, self.host.names, self.host.players, shows_hand=bool(self.view))

    def hinted(self) -> View:
        """The view to give a hint on. Raises ValueError if there is none."""
        self.hinted_seat()
        if not self.view:
            raise ValueError("the cards are not dealt yet")
        return self.view

    @property
    def has_tutor(self) -> bool:
        """A verdict tells of the mover's hand, so a screen that is passed round gets none."""
        return self.host.record.allows_hints and self.seat is not None and not self.is_passed_round

    def tutored(self, number: int) -> tuple[View, Move]:
        """A move of the seat, counted from 1, with what it knew then. Raises ValueError for others."""
        views = self.host.recording().views[self.seat] if self.has_tutor and self.seat is not None else ()
        if not 0 < number < len(views) or self.host.mover_of(number) != self.seat:
            raise ValueError("the tutor judges only your own moves, where hints are allowed")
        return views[number - 1], views[number].history[-1]

    def recording(self) -> Recording:
        """The cards that a review may show. Raises ValueError if it would show another person's."""
        host, whole = self.host, self.host.recording()
        if host.waits_for is None or not host.people:
            return whole
        if self.seat is None or len(host.people) > 1 or host.choosing or not host.record.allows_hints:
            raise ValueError("a review shows the hands, so this game can be reviewed when it is over")
        return replace(whole, views={self.seat: whole.views[self.seat]})


class ArenaSight(Sight[ArenaHost]):
    """One viewer's part of a session of Beast Arena."""

    def scene(self) -> arena_scenes.Scene:
        """What the viewer sees besides the board."""
        seat = self.mover if self.seat is None else self.seat
        if seat is None:
            return arena_scenes.Scene(None)
        scene = arena_scenes.scene_of(self.host.view(seat), self.host.names[seat])
        return scene if seat == self.seat else replace(scene, card=None)

    def hinted(self) -> arena_views.View:
        """The view to give a hint on. Raises ValueError if there is none."""
        return self.host.view(self.hinted_seat())

    def session(self) -> Table:
        """The session to review. Raises ValueError until it is over."""
        if self.host.waits_for is not None:
            raise ValueError("a review shows the cards, so this session can be reviewed when it is over")
        return table_of(Session.of(self.host.record.game))
