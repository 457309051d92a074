"""Rooms in which people and policies play, one kind for each game."""

import asyncio
from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from beastbar.common.errors import quote
from beastbar.display.waiting import Watcher
from beastbar.hosting import bar_scenes
from beastbar.hosting.arena import ArenaHost
from beastbar.hosting.arena_coaching import Report
from beastbar.hosting.bar import BarHost
from beastbar.hosting.coach_scenes import GameReport
from beastbar.hosting.keepers import Keeper
from beastbar.hosting.records import Record
from beastbar.hosting.registers import Holder
from beastbar.hosting.sight import ArenaSight, BarSight, Sight, Viewer
from beastbar.hosting.threads import in_thread
from beastbar.model.arena.fights.chart import Chart
from beastbar.web import questions
from beastbar.web.messages import Action, ArenaState, AtTable, BarState, PlayedState, Progress
from beastbar.web.rooms import Room, Version
from beastbar.web.trainings import Trainings

H = TypeVar("H", BarHost, ArenaHost)


class PlayedRoom(Room, Generic[H]):
    """A room's policies think on a thread of their own, so that no room waits for another's."""

    def __init__(self, host: H, keeper: Keeper, trainings: Trainings) -> None:
        super().__init__(keeper)
        self.host: H = host
        self._trainings = trainings
        self._policies: asyncio.Task[None] | None = None
        self._progress: Progress | None = None
        self._failure = ""

    @property
    def record(self) -> Record:
        return self.host.record

    @property
    def steps(self) -> Sequence[Any]:
        return self.host.steps

    @abstractmethod
    def sight(self, holder: Holder, asked: AtTable) -> Sight[H]:
        """All that the holder of a link may see."""

    def _viewer(self, holder: Holder, asked: AtTable) -> Viewer:
        """A cover stays lifted only for the page that lifted it, and only until the next move."""
        if self.record.has_links or holder.table:
            return Viewer(holder.seat, is_shared=False)
        return Viewer(asked.seat if self.is_current(asked) else None)

    def _played(self, holder: Holder, asked: AtTable) -> tuple[PlayedState, list[Any]]:
        (common, steps), host, sight = self._news(asked), self.host, self.sight(holder, asked)
        state = PlayedState(
            **vars(common),
            is_over=host.waits_for is None,
            names=host.names,
            called=list(map(host.called, range(len(host.names)))),
            titles=sight.titles,
            own_seat=sight.own_seat,
            ending=sight.ending,
            people=host.people,
            speaks_for=list(filter(sight.speaks_for, host.people)),
            seat=sight.seat,
            mover=sight.mover,
            covered=sight.covered,
            waits_for=host.waits_for,
            shows_links=self.record.has_links and holder.table is None,
            allows_hints=self.record.allows_hints,
            wishes=self.record.wishes,
            progress=self._progress,
            failure=self._failure,
        )
        return state, steps

    def file(self, holder: Holder, asked: AtTable) -> str:
        return self.sight(holder, asked).file()

    async def _act(self, holder: Holder, action: Action) -> None:
        if action.action == "play":
            self.host.play(self.sight(holder, action).mover, action.move)
        elif action.action == "rematch":
            if self.keeper.trouble:
                raise ValueError("this game is not saved yet, and a new one would take its place")
            self._take(self.host.rematch(self.host.people if holder.seat is None else [holder.seat]))
        elif action.action != "go on":
            raise ValueError(f"{quote(action.action)} cannot be done here")

    def _take(self, host: H) -> None:
        if host is not self.host:
            self.host = host
            self._begin_new_line()

    def go_on(self) -> None:
        if self._policies is None or self._policies.done():
            self._policies = asyncio.create_task(self._let_policies_move())

    async def _get_ready(self, watcher: Watcher) -> None:
        """Wait for whatever the policy to move needs."""

    async def _let_policies_move(self) -> None:
        loop, self._failure = asyncio.get_running_loop(), ""

        def show(task: str, share: float) -> None:
            self._progress = Progress(task, share) if share < 1 else None
            loop.call_soon_threadsafe(self.announce)

        while choose := self.host.policy_move():
            asked_at = self.version[:2]
            try:
                await self._get_ready(show)
                move: Any = await in_thread(choose, show)
            except Exception as error:
                self._failure, self._progress = f"Your opponent could not move: {error}", None
                self.announce()
                return
            async with self._one_at_a_time:
                if asked_at == self.version[:2]:  # A move may have been taken back meanwhile.
                    self.host.play(self.host.waits_for, move)
                    await self._save()

    async def close(self) -> None:
        if self._policies:
            self._policies.cancel()
        await super().close()


class BarRoom(PlayedRoom[BarHost]):
    def sight(self, holder: Holder, asked: AtTable) -> BarSight:
        return BarSight(self.host, self._viewer(holder, asked))

    def state(self, holder: Holder, asked: AtTable) -> BarState:
        (played, steps), host, sight = self._played(holder, asked), self.host, self.sight(holder, asked)
        view = sight.view
        return BarState(
            **vars(played),
            kind="bar",
            steps=steps,
            scene=sight.scene(),
            moves=len(self.record.moves),
            code=view.code if view and self.record.allows_hints else None,
            animals=bar_scenes.entries_of(host.rules),
            choosing=host.choosing,
            set_aside=host.rules.set_aside,
            aside=list(map(str, view.set_aside if view else ())),
            wins=host.wins,
            allows_undo=self.record.allows_undo,
            undoable=sight.undoable,
            undo_wish=host.undo_wish,
            has_tutor=sight.has_tutor,
        )

    def review(self, holder: Holder, asked: AtTable) -> questions.Question[GameReport]:
        sight = self.sight(holder, asked)
        return questions.report(sight.recording(), sight.titles, sight.own_seat)

    def _may_act(self, action: Action) -> bool:
        """An undo names its move, so it holds though a policy has replied meanwhile."""
        if action.action == "undo":
            return Version.parse(action.version).line == self.version.line
        return super()._may_act(action)

    async def _act(self, holder: Holder, action: Action) -> None:
        sight, told = self.sight(holder, action), len(self.steps)
        match action.action:
            case "set aside":
                self.host.set_aside(sight.chooser, action.cards)
            case "undo" if action.number == sight.undoable:
                self.host.ask_undo(action.number)
            case "undo":
                raise ValueError(f"you cannot take back move {action.number} now")
            case "agree" | "refuse" if sight.speaks_for(action.person):
                self.host.answer_undo(action.person, action.number, action.action == "agree")
            case _:
                return await super()._act(holder, action)
        if len(self.steps) < told:
            self._begin_new_line()
        return None

    async def _get_ready(self, watcher: Watcher) -> None:
        if self.host.mover_needs_network:
            await self._trainings.until_ready(self.host.view(0), watcher)


class ArenaRoom(PlayedRoom[ArenaHost]):
    def sight(self, holder: Holder, asked: AtTable) -> ArenaSight:
        return ArenaSight(self.host, self._viewer(holder, asked))

    def state(self, holder: Holder, asked: AtTable) -> ArenaState:
        (played, steps), host = self._played(holder, asked), self.host
        is_sample = host.chart == Chart.sample()
        return ArenaState(
            **vars(played),
            kind="arena",
            steps=steps,
            board=host.board,
            scene=self.sight(holder, asked).scene(),
            rules=str(host.rules),
            chart="the sample deck" if is_sample else f"your chart of {len(host.chart.animals)} animals",
            most_hands=host.rules.max_hands,
            ranking=host.ranking if host.waits_for is None else (),
            may_finish=host.people_are_out and host.waits_for is not None,
        )

    def review(self, holder: Holder, asked: AtTable) -> questions.Question[Report]:
        return questions.session_report(
            self.sight(holder, asked).session(), self.host.names, self.host.people
        )

    def _may_act(self, action: Action) -> bool:
        """The policies move too fast for a page to keep up, and the rest of their play is the same to it."""
        if action.action == "finish":
            return Version.parse(action.version).line == self.version.line
        return super()._may_act(action)

    async def _act(self, holder: Holder, action: Action) -> None:
        if action.action == "finish":
            self._take(await asyncio.to_thread(self.host.finishing()))
        else:
            await super()._act(holder, action)
