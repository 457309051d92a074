"""What a page can ask of the server. Each call takes the holder of its link and one message."""

import asyncio
import math
from collections.abc import Sequence
from typing import TypeVar

import segno

from beastbar.bar.game.state import View
from beastbar.bar.notation.positions import code_and_colours, seat_colours
from beastbar.common import checks
from beastbar.hosting import arena, bar, bar_scenes, folders, practice
from beastbar.hosting.arena_coaching import Hint, Report
from beastbar.hosting.coach_scenes import AdviceScene, GameReport, Judged, Position, played, position_of
from beastbar.hosting.hosts import LONGEST_NAME
from beastbar.hosting.levels import ARENA_LEVELS, BAR_LEVELS, STEADY, Level, title_of
from beastbar.hosting.registers import Holder
from beastbar.model.arena.fights import sample
from beastbar.model.arena.fights.chart import Chart
from beastbar.model.bar.cards import as_players
from beastbar.model.bar.rules import Rules
from beastbar.model.bar.vocabulary import COLOURS
from beastbar.web import forms, questions
from beastbar.web.jobs import Jobs
from beastbar.web.lobby import Lobby
from beastbar.web.messages import (
    AboutMove,
    Action,
    Answer,
    ArenaState,
    AtTable,
    Attempt,
    BarState,
    Coded,
    Done,
    FollowedState,
    Home,
    LaidOut,
    Link,
    Links,
    Listing,
    ListPage,
    Look,
    Made,
    NewTable,
    Nothing,
    Reached,
    TableSize,
)
from beastbar.web.played_rooms import ArenaRoom, BarRoom
from beastbar.web.rooms import Room

OPEN_TO_SEATS = frozenset(
    {"home", "look", "act", "file", "hint", "tutor", "arena_hint", "review", "position", "counsel", "tips"}
)
T = TypeVar("T", bound=Room)


class Api:
    """`origin` is the start of a link, and `reaches_others` whether other devices can follow it."""

    def __init__(self, lobby: Lobby, chart: Chart, origin: str, reaches_others: bool) -> None:
        self._lobby, self._folder, self._chart = lobby, lobby.folder, chart
        self._origin, self._reaches_others, self._jobs = origin, reaches_others, Jobs(lobby.trainings)

    async def _room(self, kind: type[T], holder: Holder, asked: AtTable) -> T:
        if not isinstance(room := await self._lobby.room(holder, asked.table), kind):
            raise ValueError("that cannot be asked at this kind of table")
        return room

    async def _check_may_explore(self, holder: Holder) -> None:
        """A seat's link may explore positions only while it may have a review. Otherwise asking raises."""
        if holder.table:
            (await self._lobby.room(holder, holder.table)).review(holder, AtTable(table=holder.table))

    async def _view(self, holder: Holder, asked: Coded) -> tuple[View, list[str]]:
        await self._check_may_explore(holder)
        code, colours = code_and_colours(asked.code)
        view = View.from_code(code, animals=self._folder.animals)
        return view, seat_colours(asked.colours or colours, view.players)

    async def home(self, holder: Holder, asked: Nothing) -> Home:
        own = Rules(scoring="points", animals=self._folder.animals)
        own_levels = (
            Level(name, title_of(name, ()), "Plays by your strategy file.")
            for name in self._folder.strategies
            if name != STEADY
        )
        return Home(
            only_table=holder.table,
            colours=COLOURS,
            bar_levels=[*BAR_LEVELS, *own_levels],
            arena_levels=ARENA_LEVELS,
            drawn_beasts=list(sample.ANIMALS),
            most_arena_seats=arena.most_seats(self._chart),
            most_effort=bar.MOST_EFFORT,
            longest_name=LONGEST_NAME,
            animals=bar_scenes.entries_of(Rules(scoring="points")),
            own_animals=bar_scenes.entries_of(own) if own.animals else None,
        )

    async def games(self, holder: Holder, asked: ListPage) -> Listing:
        rows, count = await asyncio.to_thread(self._folder.page, max(asked.number, 0))
        return Listing(rows, math.ceil(count / folders.PAGE), self._lobby.trouble)

    async def check(self, holder: Holder, asked: NewTable) -> Nothing:
        folders.host_for(forms.new_record(asked, self._folder, self._chart), self._folder.animals)
        return Nothing()

    async def create(self, holder: Holder, asked: NewTable) -> Made:
        record = forms.new_record(asked, self._folder, self._chart)
        await self._lobby.create(record)
        return Made(record.id)

    async def upload(self, holder: Holder, asked: bytes) -> folders.Row:
        return await asyncio.to_thread(self._folder.add_copy, asked)

    async def remove(self, holder: Holder, asked: AtTable) -> Nothing:
        await self._lobby.remove(asked.table)
        return Nothing()

    async def look(self, holder: Holder, asked: Look) -> BarState | ArenaState | FollowedState:
        if asked.waits:
            await (await self._lobby.room(holder, asked.table)).until_changed(asked.version)
        return (await self._lobby.room(holder, asked.table)).state(holder, asked)

    async def act(self, holder: Holder, asked: Action) -> Done:
        return Done(await (await self._lobby.room(holder, asked.table)).act(holder, asked))

    async def file(self, holder: Holder, asked: AtTable) -> str:
        return (await self._lobby.room(holder, asked.table)).file(holder, asked)

    async def links(self, holder: Holder, asked: AtTable) -> Links:
        room, links = await self._lobby.room(holder, asked.table), []
        if isinstance(room, BarRoom | ArenaRoom) and room.record.has_links:
            for seat in room.host.people:
                link = f"{self._origin}?key={self._folder.register.key_of(asked.table, seat)}"
                links.append(Link(seat, link, segno.make(link).svg_data_uri(scale=4, light="#fff")))
        return Links(self._reaches_others, links)

    async def hint(self, holder: Holder, asked: AtTable) -> Answer[AdviceScene]:
        room = await self._room(BarRoom, holder, asked)
        return await self._jobs.answer(questions.counsel(room.sight(holder, asked).hinted(), room.host.names))

    async def tutor(self, holder: Holder, asked: AboutMove) -> Answer[Judged]:
        room = await self._room(BarRoom, holder, asked)
        view, move = room.sight(holder, asked).tutored(asked.number)
        return await self._jobs.answer(questions.judgement(view, move, room.host.names))

    async def arena_hint(self, holder: Holder, asked: AtTable) -> Answer[Hint]:
        room = await self._room(ArenaRoom, holder, asked)
        return await self._jobs.answer(questions.arena_hint(room.sight(holder, asked).hinted()))

    async def review(self, holder: Holder, asked: AtTable) -> Answer[GameReport | Report]:
        return await self._jobs.answer((await self._lobby.room(holder, asked.table)).review(holder, asked))

    async def tips(self, holder: Holder, asked: TableSize) -> Sequence[practice.Tip]:
        return practice.tips_for(as_players(asked.players))

    async def practise(self, holder: Holder, asked: Attempt) -> practice.Practice:
        return await asyncio.to_thread(practice.practice, asked.level, asked.seed, asked.moves)

    async def lay_out(self, holder: Holder, asked: LaidOut) -> Position:
        return position_of(forms.laid_out(asked, self._folder.animals), asked.colours)

    async def position(self, holder: Holder, asked: Coded) -> Reached:
        view, names = await self._view(holder, asked)
        move = None
        if asked.move is not None:
            before, view = view, view.after(asked.move, draws=asked.draws)
            move = played(before, view, names)
        return Reached(position_of(view, names), bar_scenes.last_steps(view, names), move)

    async def counsel(self, holder: Holder, asked: Coded) -> Answer[AdviceScene]:
        effort = checks.whole_number("the effort", asked.effort, 1, bar.MOST_EFFORT)
        return await self._jobs.answer(questions.counsel(*await self._view(holder, asked), effort))
