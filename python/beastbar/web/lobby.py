"""The rooms of one server that are open."""

import asyncio
import sys
from collections import OrderedDict
from weakref import WeakValueDictionary

from starlette.exceptions import HTTPException

from beastbar.display.text import printable
from beastbar.hosting.bar import BarHost
from beastbar.hosting.folders import AnyHost, Folder
from beastbar.hosting.following import Follower
from beastbar.hosting.keepers import Keeper
from beastbar.hosting.records import Record
from beastbar.hosting.registers import Holder
from beastbar.web.followed_rooms import FollowedRoom
from beastbar.web.played_rooms import ArenaRoom, BarRoom
from beastbar.web.rooms import Room
from beastbar.web.trainings import Trainings

MOST_OPEN = 100  # rooms, since each holds a file open; one that was closed opens again when it is asked for


class Lobby:
    """Files are read and written on other threads."""

    def __init__(self, folder: Folder) -> None:
        self.folder, self.trainings = folder, Trainings()
        self._open: OrderedDict[str, Room] = OrderedDict()  # the one that was used last is last
        self._doors: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._is_closed = False

    @property
    def trouble(self) -> str:
        """Why some open game is not saved."""
        return next(filter(None, (room.keeper.trouble for room in self._open.values())), "")

    def _door_of(self, id: str) -> asyncio.Lock:
        """A lock that lets one request at a time open or close a room."""
        return self._doors.setdefault(id, asyncio.Lock())

    def _seated(self, host: AnyHost, keeper: Keeper) -> Room:
        if isinstance(host, Follower):
            room: Room = FollowedRoom(host, keeper)
        elif isinstance(host, BarHost):
            room = BarRoom(host, keeper, self.trainings)
        else:
            room = ArenaRoom(host, keeper, self.trainings)
        self._open[room.record.id] = room
        room.go_on()
        return room

    async def _close(self, id: str) -> None:
        async with self._door_of(id):
            if room := self._open.pop(id, None):
                await room.close()
                if room.keeper.trouble:
                    print(printable(room.keeper.trouble), file=sys.stderr)

    async def _make_room(self) -> None:
        for id, room in list(self._open.items())[:-MOST_OPEN]:
            if not room.keeper.trouble:
                await self._close(id)

    async def create(self, record: Record) -> None:
        self._seated(*await asyncio.to_thread(self.folder.create, record))
        await self._make_room()

    async def room(self, holder: Holder, id: str) -> Room:
        if holder.table not in (None, id):
            raise HTTPException(403, "your link is for another table")
        if id not in self._open:
            await self._make_room()
        async with self._door_of(id):
            if self._is_closed:
                raise HTTPException(503, "the server is stopping")
            if id in self._open:
                self._open.move_to_end(id)
                return self._open[id]
            if opened := await asyncio.to_thread(self.folder.open, id):
                return self._seated(*opened)
        raise HTTPException(404, "this game has been removed from the list, or its file has gone")

    async def remove(self, id: str) -> None:
        """Take a game off the list. Its file stays, so it must be up to date."""
        if id in self._open and self._open[id].keeper.trouble:
            raise ValueError("this game is not saved yet")
        await asyncio.to_thread(self.folder.remove, id)
        await self._close(id)

    async def close(self) -> None:
        self._is_closed = True
        for id in list(self._open):
            await self._close(id)
