"""A room holds one open game: it takes its pages' actions, saves them, and says when it has changed."""

import asyncio
import contextlib
import secrets
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from starlette.exceptions import HTTPException

from beastbar.hosting.keepers import Keeper
from beastbar.hosting.records import Record
from beastbar.hosting.registers import Holder
from beastbar.web.messages import Action, ArenaState, AtTable, BarState, FollowedState, TableState
from beastbar.web.questions import Question

_LONGEST_WAIT = 25  # seconds, for a page that waits for a change
_SAVING_AGAIN_AFTER = 1  # seconds
_MOST_STEPS = 400  # One answer holds no more.


class Version(NamedTuple):
    """A page gets it as one word. `line` is new whenever steps are taken away, and after a restart."""

    line: str
    steps: int
    changes: int

    def __str__(self) -> str:
        return "-".join(map(str, self))

    @staticmethod
    def parse(text: str) -> "Version":
        """Read a version. Any other word gives one that no room has."""
        with contextlib.suppress(ValueError):
            line, steps, changes = text.split("-")
            return Version(line, int(steps), int(changes))
        return Version("", 0, 0)


class Room(ABC):
    """Only the event loop touches a room. A change and its saving hold `_one_at_a_time`, to stay in order."""

    def __init__(self, keeper: Keeper) -> None:
        self.keeper = keeper
        self._line, self._changes = secrets.token_hex(4), 0
        self._changed, self._one_at_a_time = asyncio.Event(), asyncio.Lock()
        self._saving_again: asyncio.Task[None] | None = None

    @property
    @abstractmethod
    def record(self) -> Record:
        """What is to be saved."""

    @property
    @abstractmethod
    def steps(self) -> Sequence[Any]:
        """All that has happened, as everybody may see it."""

    @abstractmethod
    def state(self, holder: Holder, asked: AtTable) -> BarState | ArenaState | FollowedState:
        """What the holder of a link is shown."""

    @abstractmethod
    def file(self, holder: Holder, asked: AtTable) -> str:
        """The game as it stands, to download. Raises ValueError while it would show hidden cards."""

    @abstractmethod
    def review(self, holder: Holder, asked: AtTable) -> Question[Any]:
        """The work of a review, on what it may see. Raises ValueError if there can be none."""

    @abstractmethod
    async def _act(self, holder: Holder, action: Action) -> str | None:
        """Do an action, and return any note. Raises ValueError, and changes nothing, if it is refused."""

    def go_on(self) -> None:  # noqa: B027 (only a room with policies has work of its own)
        """Start any work that needs no person."""

    @property
    def version(self) -> Version:
        return Version(self._line, len(self.steps), self._changes)

    def is_current(self, asked: AtTable) -> bool:
        """Whether no move has been made or taken back since the page was drawn."""
        return Version.parse(asked.version)[:2] == self.version[:2]

    def _news(self, asked: AtTable) -> tuple[TableState, list[Any]]:
        """What every kind of room shows, and the steps that the page lacks."""
        had, oldest = Version.parse(asked.version), max(len(self.steps) - _MOST_STEPS, 0)
        is_afresh = had.line != self._line or not oldest <= had.steps <= len(self.steps)
        state = TableState(str(self.version), is_afresh, self.keeper.trouble)
        return state, list(self.steps[oldest if is_afresh else had.steps :])

    def _begin_new_line(self) -> None:
        self._line = secrets.token_hex(4)

    def _may_act(self, action: Action) -> bool:
        return self.is_current(action)

    async def act(self, holder: Holder, action: Action) -> str:
        """An action names the version that its page showed, so one that is sent twice is done once."""
        async with self._one_at_a_time:
            if not self._may_act(action):
                raise HTTPException(409, "the game has moved on")
            note = await self._act(holder, action)
            await self._save()
        self.go_on()
        return note or ""

    async def _save(self) -> None:
        await asyncio.to_thread(self.keeper.keep, self.record)
        if self.keeper.trouble and (self._saving_again is None or self._saving_again.done()):
            self._saving_again = asyncio.create_task(self._save_until_it_works())
        self.announce()

    async def _save_until_it_works(self) -> None:
        while self.keeper.trouble:
            await asyncio.sleep(_SAVING_AGAIN_AFTER)
            async with self._one_at_a_time:
                await asyncio.to_thread(self.keeper.keep, self.record)
        self.announce()

    def announce(self) -> None:
        self._changes += 1
        self._changed.set()
        self._changed = asyncio.Event()

    async def until_changed(self, version: str) -> None:
        if version == str(self.version):
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), _LONGEST_WAIT)

    async def close(self) -> None:
        """Try once more to save, and let go of the file."""
        if self._saving_again:
            self._saving_again.cancel()
        async with self._one_at_a_time:
            await asyncio.to_thread(self.keeper.keep, self.record)
            await asyncio.to_thread(self.keeper.close)
            self._begin_new_line()  # An action that was waiting must not be played now.
        self.announce()
