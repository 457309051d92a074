"""Tables at which people and policies play, one kind for each game."""

import asyncio
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from beastbar.common.errors import quote
from beastbar.hosting import arena_scenes, bar_scenes
from beastbar.hosting.arena import ArenaHost
from beastbar.hosting.bar import BarHost
from beastbar.hosting.folders import Entry, Folder
from beastbar.hosting.threads import in_thread
from beastbar.web import questions
from beastbar.web.forms import Form, field, texts
from beastbar.web.tables import Question, Table, Viewer

H = TypeVar("H", BarHost, ArenaHost)


class _PlayedTable(Table, Generic[H]):
    def __init__(self, folder: Folder, entry: Entry, host: H, thinkers: asyncio.Semaphore) -> None:
        super().__init__(folder, entry, host)
        self.host: H = host
        self._thinkers = thinkers
        self._policies: asyncio.Task[None] | None = None
        self._progress: dict[str, object] | None = None
        self._failure = ""
        self._want_rematch: set[int] = set()

    def steps(self) -> Sequence[Any]:
        return self.host.steps

    def _seat_of(self, viewer: Viewer) -> int | None:
        """The one whose cards a viewer may see now."""
        return viewer.seat if self.entry.keys else self.host.on_screen

    def _mover(self, viewer: Viewer) -> int:
        seat = self._seat_of(viewer)
        if seat is None or seat != self.host.waits_for:
            raise ValueError("it is not your turn")
        return seat

    def _shown(self, viewer: Viewer) -> dict[str, object]:
        host, is_owner = self.host, viewer.table is None
        return {
            "names": host.names,
            "people": host.people,
            "seat": self._seat_of(viewer),
            "waits_for": host.waits_for,
            "needs_screen": None if self.entry.keys else host.needs_screen,
            "has_links": is_owner and bool(self.entry.keys),
            "want_rematch": sorted(self._want_rematch),
            "progress": self._progress,
            "failure": self._failure,
        }

    def _act(self, viewer: Viewer, action: str, form: Form) -> None:
        if action == "play":
            self.host.play(self._mover(viewer), field(form, "move", str))
        elif action == "hand over" and not self.entry.keys:
            self.host.hand_over()
        elif action == "rematch":
            self._ask_for_rematch(viewer)
        elif action != "go on":
            raise ValueError(f"{quote(action)} cannot be done here")

    def _ask_for_rematch(self, viewer: Viewer) -> None:
        """It takes the finished game off every screen, so friends on their own devices must all want it."""
        self.host.check_over()
        self._want_rematch.update(self.host.people if viewer.seat is None else [viewer.seat])
        if self._want_rematch.issuperset(self.host.people):
            self.host.rematch()
            self._want_rematch.clear()

    def _waits_on(self) -> object:
        return self.host.waits_for

    def go_on(self) -> None:
        if self._policies is None or self._policies.done():
            self._policies = asyncio.create_task(self._let_policies_move())

    async def _let_policies_move(self) -> None:
        loop, self._failure = asyncio.get_running_loop(), ""

        def show(task: str, share: float) -> None:
            self._progress = {"task": task, "share": share} if share < 1 else None
            loop.call_soon_threadsafe(self.announce)

        while choose := self.host.policy_move():
            moment = (self._story, len(self.host.steps))
            try:
                async with self._thinkers:
                    move: Any = await in_thread(choose, show)
            except Exception as error:
                self._failure = f"A policy could not move: {error}"
                self.announce()
                return
            if moment == (self._story, len(self.host.steps)):  # or else a move was taken back meanwhile
                self.host.play(self.host.waits_for, move)
                self.save()

    def close(self) -> None:
        if self._policies:
            self._policies.cancel()
        super().close()


class BarTable(_PlayedTable[BarHost]):
    def _may_undo(self, viewer: Viewer) -> bool:
        last = self.host.last_person()
        return last is not None and (not self.entry.keys or (last == viewer.seat and not self.entry.is_over))

    def _waits_on(self) -> object:
        return self.host.waits_for, self.host.choosing, self.host.first

    def _shown(self, viewer: Viewer) -> dict[str, object]:
        host, seat = self.host, self._seat_of(viewer)
        return super()._shown(viewer) | {
            "scene": host.scene(seat),
            "code": None if seat is None or host.choosing else host.view(seat).code,
            "animals": bar_scenes.entries_of(host.rules),
            "choosing": host.choosing,
            "set_aside": host.rules.set_aside,
            "wins": host.wins,
            "may_undo": self._may_undo(viewer),
            "aside": [] if seat is None or host.choosing else list(map(str, host.view(seat).set_aside)),
        }

    def _act(self, viewer: Viewer, action: str, form: Form) -> None:
        seat = self._seat_of(viewer)
        if action == "set aside" and seat is not None:
            self.host.set_aside(seat, texts(form, "cards"))
        elif action == "undo" and self._may_undo(viewer):
            self.host.undo()
        else:
            super()._act(viewer, action, form)

    def question(self, viewer: Viewer, topic: str) -> Question:
        host = self.host
        if topic == "hint":
            return questions.counsel(host.view(self._mover(viewer)), host.names)
        if topic == "tutor":
            # On a shared screen it is for the person who has just moved, until the next one takes over.
            seat = self._seat_of(viewer)
            seat = host.last_person() if seat is None and not self.entry.keys else seat
            if seat is not None:
                return questions.judgement(*host.last_move_of(seat), host.names)
        if topic == "review":
            has_secrets = self.entry.keys or (len(host.people) > 1 and host.was_dealt_here)
            if has_secrets and not self.entry.is_over:
                raise ValueError("a review shows the hands, so this game can be reviewed when it is over")
            return questions.report(host.recording(host.people or range(len(host.names))))
        return super().question(viewer, topic)


class ArenaTable(_PlayedTable[ArenaHost]):
    def _shown(self, viewer: Viewer) -> dict[str, object]:
        host = self.host
        return super()._shown(viewer) | {
            "board": host.board,
            "scene": host.scene(self._seat_of(viewer)),
            "rules": str(host.rules),
            "ending": host.ending,
        }

    def question(self, viewer: Viewer, topic: str) -> Question:
        if topic != "hint":
            return super().question(viewer, topic)
        view = self.host.view(self._mover(viewer))
        key = (view.chart, view.card, len(view.seats_in), bool(view.amounts("swap")))
        return Question(key, lambda watcher: arena_scenes.hint(view))
