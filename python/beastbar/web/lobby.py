"""All the tables of one server, and who may come to which."""

import asyncio
import secrets
from typing import Any

from starlette.exceptions import HTTPException

from beastbar.bar.game.saves import COLOURS
from beastbar.bar.policies.built_in import BUILT_IN
from beastbar.charts.chart import Chart
from beastbar.common.plain import plain
from beastbar.hosting import arena, bar
from beastbar.hosting.bar_scenes import entries_of
from beastbar.hosting.folders import AnyHost, Entry, Folder
from beastbar.hosting.following import Follower
from beastbar.model.bar.rules import Rules
from beastbar.web import forms
from beastbar.web.followed_tables import FollowedTable
from beastbar.web.played_tables import ArenaTable, BarTable
from beastbar.web.tables import Table, Viewer

_THINKERS = 4  # policies at once; more than one, so that a network's training holds up no other table


def _is(given: str, key: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), key.encode())


class Lobby:
    def __init__(self, folder: Folder, chart: Chart) -> None:
        self.folder, self._chart = folder, chart
        self._open: dict[str, Table] = {}
        folder.in_use = self._open
        self._thinkers = asyncio.Semaphore(_THINKERS)
        self._is_closed = False

    def viewer_with(self, key: str) -> Viewer:
        if _is(key, self.folder.key):
            return Viewer()
        for entry in self.folder.entries.values():
            for seat, own in enumerate(entry.keys):
                if own and not entry.is_removed and _is(key, own):
                    return Viewer(entry.id, seat)
        raise HTTPException(403, "This needs the whole link, as the server printed it or a friend sent it.")

    def home(self, viewer: Viewer) -> dict[str, Any]:
        """All that the first page needs. A seat's link leads to its table alone."""
        if viewer.table:
            return {"only_table": viewer.table}
        shown = ("id", "kind", "file", "seats", "is_over")
        own = Rules(scoring="points", animals=self.folder.animals)
        return {
            "tables": [
                {name: getattr(entry, name) for name in shown} | {"time": time}
                for entry, time in self.folder.listed()
            ],
            "colours": COLOURS,
            "policies": [*bar.OPPONENTS, *(name for name in BUILT_IN if name not in bar.OPPONENTS)],
            "styles": arena.OPPONENTS,
            "most_arena_seats": arena.most_seats(self._chart),
            "most_effort": bar.MOST_EFFORT,
            "animals": plain(entries_of(Rules(scoring="points"))),
            "own_animals": plain(entries_of(own)) if own.animals else None,
        }

    def _seated(self, entry: Entry, host: AnyHost) -> Table:
        if isinstance(host, Follower):
            table: Table = FollowedTable(self.folder, entry, host)
        elif isinstance(host, bar.BarHost):
            table = BarTable(self.folder, entry, host, self._thinkers)
        else:
            table = ArenaTable(self.folder, entry, host, self._thinkers)
        self._open[entry.id] = table
        table.save()
        table.go_on()
        return table

    def create(self, form: forms.Form) -> Table:
        host = forms.new_host(form, self.folder, self._chart)
        return self._seated(self.folder.add(form["kind"], host, form.get("has_links") is True), host)

    def _entry(self, viewer: Viewer, name: str) -> Entry:
        if viewer.table not in (None, name):
            raise HTTPException(403, "your link is for another table")
        if name not in self._open:
            self.folder.listed()  # which looks at the files again
        if name not in self.folder.entries or self.folder.entries[name].is_removed:
            raise HTTPException(404, "this game is not in the list")
        return self.folder.entries[name]

    def table(self, viewer: Viewer, name: str) -> Table:
        if self._is_closed:
            raise HTTPException(503, "the server is stopping")
        entry = self._entry(viewer, name)
        return self._open.get(name) or self._seated(entry, self.folder.open(entry))

    def remove(self, viewer: Viewer, name: str) -> None:
        """From the list. The game's file stays."""
        entry = self._entry(viewer, name)
        entry.is_removed = True
        self.folder.write(entry)
        if name in self._open:
            self._open.pop(name).close()

    def close(self) -> None:
        self._is_closed = True
        while self._open:
            self._open.popitem()[1].close()
