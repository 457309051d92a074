"""A table that is open: it takes its pages' actions, lets its policies move, and says when it has changed."""

import asyncio
import contextlib
import secrets
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from starlette.exceptions import HTTPException

from beastbar.common.errors import quote
from beastbar.common.plain import plain
from beastbar.display.waiting import Watcher
from beastbar.hosting.folders import AnyHost, Entry, Folder
from beastbar.web.forms import Form, field

_LONGEST_WAIT = 25  # seconds, for a page that waits for a change
_MOST_STEPS = 400  # in one answer


class Viewer(NamedTuple):
    """Who asks: the holder of the server's link, or of one seat's link at one table."""

    table: str | None = None
    seat: int | None = None


class Question(NamedTuple):
    """Slow work for the coach. Equal keys give equal answers."""

    key: Hashable
    work: Callable[[Watcher], object]


class Table(ABC):
    """Only the server's own thread touches it, so it needs no lock."""

    def __init__(self, folder: Folder, entry: Entry, host: AnyHost) -> None:
        self.entry, self._folder, self._any_host = entry, folder, host
        self._revision = self._story = secrets.token_hex(4)  # the story is new whenever steps are taken away
        self._change = asyncio.Event()
        self._trouble = ""

    @abstractmethod
    def steps(self) -> Sequence[Any]:
        """All that has happened, as everybody may see it."""

    @abstractmethod
    def _shown(self, viewer: Viewer) -> dict[str, object]:
        """What this kind of table shows to a viewer."""

    @abstractmethod
    def _act(self, viewer: Viewer, action: str, form: Form) -> None:
        """Raises ValueError, and changes nothing, if it may not be done."""

    def question(self, viewer: Viewer, topic: str) -> Question:
        raise ValueError(f"there is no {quote(topic)} here")

    def go_on(self) -> None:  # noqa: B027 (only a table with policies has work of its own)
        """Start any work that needs no person."""

    def _waits_on(self) -> object:
        """What tells two moments with the same steps apart. It must be public."""
        return None

    def _moment(self) -> int:
        """An action names the moment that its page showed, so one that is sent twice is done once."""
        steps = self.steps()
        told = (self.entry.file, len(steps), [step.text for step in steps[-_MOST_STEPS:]], self._waits_on())
        return zlib.crc32(ascii(told).encode())

    def state(self, viewer: Viewer, story: object, have: int) -> dict[str, object]:
        """With the steps that a page lacks, if it has so many of this story."""
        steps = self.steps()
        first = max(have if story == self._story and have <= len(steps) else 0, len(steps) - _MOST_STEPS, 0)
        return {
            "kind": self.entry.kind,
            "revision": self._revision,
            "story": self._story,
            "moment": self._moment(),
            "first_step": first,
            "steps": plain(list(steps[first:])),
            "is_over": self.entry.is_over,
            "trouble": self._any_host.autosave.trouble or self._trouble,
            **plain(self._shown(viewer)),
        }

    def act(self, viewer: Viewer, form: Form) -> None:
        if form.get("moment") != self._moment():
            raise HTTPException(409, "the game has moved on")
        told = len(self.steps())
        self._act(viewer, action := field(form, "action", str), form)
        if len(self.steps()) < told or (action == "rematch" and len(self.steps()) != told):
            self._story = secrets.token_hex(4)
        self.save()
        self.go_on()

    def save(self) -> None:
        try:
            self._folder.note(self.entry, self._any_host)
            self._trouble = ""
        except OSError as error:
            self._trouble = f"Not saved: {error}"
        self.announce()

    def announce(self) -> None:
        self._revision = secrets.token_hex(4)
        self._change.set()
        self._change = asyncio.Event()

    async def changed_from(self, revision: object) -> None:
        if revision == self._revision:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._change.wait(), _LONGEST_WAIT)

    def file(self) -> bytes:
        """It has every card, so nobody gets it before the end."""
        if not (self.entry.is_over or self.entry.kind == "follow") or not self.entry.file:
            raise ValueError("the file holds every card, so it is kept back until the game is over")
        return (self._folder.path / self.entry.file).read_bytes()

    def close(self) -> None:
        self._any_host.autosave.close()
        self.announce()
