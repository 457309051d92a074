"""The games of one folder, and what is noted of each so that its table outlasts the program."""

import contextlib
import hashlib
import secrets
import tempfile
from collections.abc import Container, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from beastbar.bar.game import saves
from beastbar.bar.game.state import Game
from beastbar.bar.notation.followed_games import FOLLOWED_GAME, FollowedGame
from beastbar.common import checks
from beastbar.common.errors import ParseError
from beastbar.hosting import arena, bar, following
from beastbar.hosting.arena_sessions import SAVED_SESSION, Session
from beastbar.hosting.autosaves import Autosave
from beastbar.hosting.following import Follower
from beastbar.hosting.hosts import PERSON
from beastbar.model.bar.animals import Animal
from beastbar.storage.files import Format, kind_of_file

NOTES = Format("beastbar-table", version=1, size_limit=100_000)
KEY = Format("beastbar-web-key", version=1, size_limit=1000)
MAX_TABLES = 200
_PRIVATE = ".beastbar-web"
_PATTERNS = {"bar": bar.FILES, "follow": following.FILES, "arena": arena.FILES}
_FORMATS = {"bar": saves.SAVED_GAME, "follow": FOLLOWED_GAME, "arena": SAVED_SESSION}
_KINDS = {stored.name: kind for kind, stored in _FORMATS.items()}
AnyHost: TypeAlias = bar.BarHost | arena.ArenaHost | Follower


def new_key() -> str:
    return secrets.token_hex(16)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _deal_in(path: Path, kind: str) -> str:
    """A digest of what stays the same throughout the game in a file."""
    with _FORMATS[kind].reading(path) as fields:
        return _digest(ascii([fields.get(name) for name in ("decks", "first", "hand", "seed")]).encode())


@dataclass
class Entry:
    """One table. `keys` is empty if all share a screen, and otherwise has a secret for each person's seat."""

    id: str
    kind: str
    file: str | None = None  # from the folder; None until the cards are dealt
    deal: str = ""  # these two digests are of that file, as it was last seen
    content: str = ""
    seats: list[str] = field(default_factory=list)
    is_over: bool = False
    is_removed: bool = False
    keys: list[str | None] = field(default_factory=list)
    notes: dict[str, Any] = field(default_factory=dict)


class Folder:
    """A game that was saved here in any other way gets an entry too. No game's file is ever deleted."""

    def __init__(self, path: Path, animals: Sequence[Animal]) -> None:
        self.path, self.animals, self._private = path.resolve(), animals, path.resolve() / _PRIVATE
        self._private.mkdir(mode=0o700, exist_ok=True)
        (self._private / ".gitignore").write_text("*\n")
        if not (key_file := self._private / "key.json").exists():
            KEY.write(key_file, {"key": new_key()})
        with KEY.reading(key_file) as fields:
            self.key: str = checks.instance("the key", fields["key"], str)
        self.entries: dict[str, Entry] = {}
        self.in_use: Container[str] = ()  # the tables that are open, and so are ahead of their files
        self._written: dict[str, dict[str, Any]] = {}
        for file in self._private.glob("table-*.json"):
            # Without its notes a game is still found by its file.
            with contextlib.suppress(ParseError), NOTES.reading(file) as fields:
                self.entries[fields["id"]] = Entry(**fields)

    def autosave(self, kind: str, file: str | None = None) -> Autosave:
        return Autosave(self.path / _PATTERNS[kind], None if file is None else self.path / file)

    def _name_of(self, path: Path) -> str:
        return path.name if path.resolve().parent == self.path else str(path.resolve())

    def adopt(self, path: Path) -> Entry:
        """The entry of a game's file. Raises ValueError or OSError if it is none that can be opened."""
        name = self._name_of(path)
        self.catch_up()
        if known := next((entry for entry in self.entries.values() if entry.file == name), None):
            return known
        return self._found(path, name)

    def _found(self, path: Path, name: str) -> Entry:
        entry = Entry(_digest(ascii(name).encode()), _KINDS.get(kind_of_file(path) or "", "bar"), name)
        if entry.id in self.entries:  # its table has moved on to a rematch
            entry.id = secrets.token_hex(6)
        self._read(entry, path)
        self.entries[entry.id] = entry
        return entry

    def _read(self, entry: Entry, path: Path) -> None:
        if entry.kind == "follow":
            followed = FollowedGame.load(path, self.animals)
            entry.seats, entry.is_over = followed.colours, followed.views[-1].is_over
        elif entry.kind == "arena":
            session = Session.load(path)
            entry.seats, entry.is_over = list(session.seats), session.table().is_over
        else:
            game = Game.load(path, animals=self.animals)
            seats = bar.saved_company(path, game.players).seats
            entry.seats, entry.is_over = list(seats or [PERSON] * game.players), game.is_over
        entry.deal, entry.content = _deal_in(path, entry.kind), _digest(path.read_bytes())

    def _forget(self, entry: Entry) -> None:
        del self.entries[entry.id]
        self._written.pop(entry.id, None)
        self._notes_of(entry).unlink(missing_ok=True)

    def catch_up(self) -> None:
        """A game may have gone on elsewhere. Or its file may hold another, which its links must not show."""
        for entry in [each for each in self.entries.values() if each.id not in self.in_use]:
            with contextlib.suppress(ValueError, OSError):  # opening its table tells what is wrong
                if entry.file and _digest((path := self.path / entry.file).read_bytes()) != entry.content:
                    if _deal_in(path, entry.kind) != entry.deal:
                        self._forget(entry)
                        continue
                    self._read(entry, path)
                    entry.notes = entry.notes and entry.notes | {"taken_back": 0}

    def listed(self) -> list[tuple[Entry, float]]:
        """Each with the time of its last move, the latest first."""
        self.catch_up()
        known = {entry.file for entry in self.entries.values()}
        for path in sorted(
            path for pattern in _PATTERNS.values() for path in self.path.glob(pattern.format("*"))
        ):
            if path.name not in known and self._count() < MAX_TABLES:
                with contextlib.suppress(ValueError, OSError):
                    self._found(path, path.name)
        found = []
        for entry in self.entries.values():
            path = self.path / entry.file if entry.file else self._notes_of(entry)
            if not entry.is_removed and path.exists():
                found.append((entry, path.stat().st_mtime))
        return sorted(found, key=lambda pair: -pair[1])

    def _count(self) -> int:
        return sum(
            not entry.is_removed and (not entry.file or (self.path / entry.file).exists())
            for entry in self.entries.values()
        )

    def check_room(self) -> None:
        if self._count() >= MAX_TABLES:
            raise ValueError(f"the limit is {MAX_TABLES} games in the list; remove some first")

    def add(self, kind: str, host: AnyHost, has_links: bool = False) -> Entry:
        entry = Entry(secrets.token_hex(6), kind)
        if has_links and not isinstance(host, Follower):
            entry.keys = [new_key() if role == PERSON else None for role in host.roles]
        self.entries[entry.id] = entry
        self.note(entry, host)
        return entry

    def add_copy(self, data: bytes) -> Entry:
        """Of a game of Beasty Bar that was played or followed elsewhere. Raises ValueError if it is none."""
        self.check_room()
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "the file")).write_bytes(data)
            try:
                kind = "follow" if kind_of_file(path) == FOLLOWED_GAME.name else "bar"
                host = self._opened(kind, path, self.autosave(kind))
            except ParseError as error:
                if kind_of_file(path) == SAVED_SESSION.name:
                    raise ParseError("this is a session of Beast Arena, which has no review") from None
                raise ParseError(str(error).replace(str(path), "this file")) from None
        with contextlib.closing(host.autosave):
            if host.autosave.trouble:
                raise OSError(host.autosave.trouble)
            return self.add(kind, host)

    def _opened(self, kind: str, path: Path, autosave: Autosave) -> AnyHost:
        """From the file alone. A person takes any seat that it cannot fill."""
        if kind == "follow":
            return Follower(FollowedGame.load(path, self.animals), autosave)
        if kind == "arena":
            session = Session.load(path)
            return arena.ArenaHost(
                [seat if arena.is_plain(seat) else PERSON for seat in session.seats], session, autosave
            )
        game = Game.load(path, animals=self.animals)
        colours, seats = bar.saved_company(path, game.players)
        seats = [seat if bar.is_modest(seat) else PERSON for seat in seats or [PERSON] * game.players]
        colours = colours or saves.COLOURS[: game.players]
        return bar.BarHost(seats, colours, game.rules, checks.seed(None), autosave, game)

    def open(self, entry: Entry) -> AnyHost:
        """It is the only writer of the game's file, until its autosave is closed."""
        with contextlib.ExitStack() as unless_it_opens:
            autosave = unless_it_opens.enter_context(
                contextlib.closing(self.autosave(entry.kind, entry.file))
            )
            if entry.kind == "bar" and entry.notes:
                host: AnyHost = bar.BarHost.restored(entry.notes, autosave, self.animals)
            else:
                host = self._opened(entry.kind, self.path / (entry.file or ""), autosave)
            while (
                isinstance(host, Follower)
                and host.view.history
                and host.taken_back < entry.notes.get("taken_back", 0)
            ):
                host.undo()
            unless_it_opens.pop_all()
        return host

    def _notes_of(self, entry: Entry) -> Path:
        return self._private / f"table-{entry.id}.json"

    def note(self, entry: Entry, host: AnyHost) -> None:
        """Bring an entry up to date. Raises OSError if it cannot be written."""
        path = host.autosave.path
        entry.file = self._name_of(path) if path else None
        if path and path.exists():
            entry.deal, entry.content = _deal_in(path, entry.kind), _digest(path.read_bytes())
        if isinstance(host, Follower):
            entry.seats, entry.is_over = host.colours, host.view.is_over
            entry.notes = {"taken_back": host.taken_back}
        else:
            entry.seats, entry.is_over = host.roles, host.waits_for is None
            entry.notes = host.notes() if isinstance(host, bar.BarHost) else {}
        self.write(entry)

    def write(self, entry: Entry) -> None:
        if (fields := asdict(entry)) != self._written.get(entry.id):
            NOTES.write(self._notes_of(entry), fields)
            self._written[entry.id] = fields
