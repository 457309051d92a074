"""The games of one folder, for the one server that has it."""

import contextlib
import hashlib
import tempfile
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from beastbar.arena.game.saves import Session
from beastbar.bar.coach.thumb import shipped
from beastbar.bar.game.saves import saved_game
from beastbar.bar.notation.followed_games import FollowedGame
from beastbar.bar.policies.base import Policy
from beastbar.common.errors import ParseError
from beastbar.hosting import arena, bar, records
from beastbar.hosting.following import Follower
from beastbar.hosting.hosts import PERSON
from beastbar.hosting.keepers import Keeper
from beastbar.hosting.levels import STEADY
from beastbar.hosting.records import FILINGS, Kind, Record
from beastbar.hosting.registers import Register
from beastbar.hosting.rows import Standing, standing_of
from beastbar.model.bar.animals import Animal
from beastbar.storage.files import blaming

PAGE = 20  # rows
_NONE: Mapping[str, Policy] = MappingProxyType({})
AnyHost: TypeAlias = bar.BarHost | arena.ArenaHost | Follower


@dataclass(frozen=True)
class Row:
    """One game of the list. One that cannot be opened has no standing, and `fault` says why."""

    id: str
    kind: Kind
    file: str
    time: float  # The file last changed this many seconds after 1970.
    standing: Standing | None
    fault: str


class _File(NamedTuple):
    """A file as it was last read. `stamp` changes whenever it is written."""

    path: Path
    stamp: tuple[int, int, int]
    record: Record
    fault: str

    @property
    def deal(self) -> str:
        """A digest that tells this game from another that has since taken the file's name."""
        return digest(self.record.opening)


def digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


def host_for(record: Record, animals: Sequence[Animal], strategies: Mapping[str, Policy] = _NONE) -> AnyHost:
    """A person takes any seat whose policy a page could not have asked for."""
    if record.kind == "follow":
        return Follower(record, animals)
    if record.kind == "arena":
        seats = [seat if arena.is_plain(seat) else PERSON for seat in Session.of(record.game).seats]
        return arena.ArenaHost(record, arena.as_seats(seats))
    offered = [strategies.get(seat, seat if bar.is_modest(seat) else PERSON) for seat in bar.seats_in(record)]
    return bar.BarHost(record, bar.as_seats(offered), animals)


def _as_we_write_it(record: Record, animals: Sequence[Animal]) -> dict[str, Any]:
    """The fields of an uploaded game, which may have been spelt in another way."""
    if record.kind == "arena":
        return record.game
    return (FollowedGame.of if record.kind == "follow" else saved_game)(record.game, animals).fields()


class Folder:
    """Lists the games that were saved here in any way, and deletes no file. Any thread may use it."""

    def __init__(
        self,
        path: Path,
        register: Register,
        animals: Sequence[Animal],
        strategies: Mapping[str, Policy] = _NONE,
    ) -> None:
        """`strategies` are the user's own opponents, by the names of their files."""
        self.path, self.register, self.animals = path, register, animals
        self.strategies = {STEADY: shipped.strategy(STEADY), **strategies}
        self._files: dict[Path, _File] = {}
        self._looking, self._adding = threading.Lock(), threading.Lock()

    def _name_of(self, path: Path) -> str:
        return path.name if path.parent == self.path else str(path)

    def _read(self, path: Path, kind: Kind) -> _File:
        status = path.stat()
        stamp = (status.st_mtime_ns, status.st_size, status.st_ino)
        if (known := self._files.get(path)) and known.stamp == stamp:
            return known
        try:
            return _File(path, stamp, records.read(path), "")
        except (ValueError, OSError) as error:
            return _File(
                path, stamp, Record(kind, {"moves": []}, ""), str(error).replace(str(path), "the file")
            )

    def _games(self) -> dict[str, _File]:
        """The files by id, the latest first. Where several have one id, the last round keeps it."""
        patterns = {filing.pattern.format("*"): kind for kind, filing in FILINGS.items()}
        with self._looking:
            paths: dict[Path, Kind] = {self.path / name: "bar" for name in self.register.other_files}
            paths |= {path: kind for pattern, kind in patterns.items() for path in self.path.glob(pattern)}
            files = {}
            for path, kind in paths.items():
                with contextlib.suppress(OSError):  # it has gone
                    files[path] = self._read(path, kind)
            self._files = files
        games: dict[str, _File] = {}
        # A copy's name is usually the longer one, and the links must stay with the original.
        for file in sorted(
            files.values(), key=lambda file: (-file.record.round, len(file.path.name), file.path.name)
        ):
            id = file.record.id
            while not id or id in games:
                id = digest((id, self._name_of(file.path)))
            games[id] = file
        return dict(sorted(games.items(), key=lambda game: -game[1].stamp[0]))

    def _listed(self) -> dict[str, _File]:
        removed = self.register.removed
        return {
            id: file for id, file in self._games().items() if id not in removed or removed[id] != file.deal
        }

    def _row(self, id: str, file: _File) -> Row:
        standing, fault = None, file.fault
        try:
            with blaming("the file"):
                standing = None if fault else standing_of(file.record, self.animals)
        except ParseError as error:
            fault = str(error)
        return Row(id, file.record.kind, self._name_of(file.path), file.stamp[0] / 1e9, standing, fault)

    def page(self, number: int) -> tuple[list[Row], int]:
        """The rows of one page, counted from 0, and the number of games in the whole list."""
        games = list(self._listed().items())
        return [self._row(*game) for game in games[number * PAGE : (number + 1) * PAGE]], len(games)

    def create(self, record: Record) -> tuple[AnyHost, Keeper]:
        """Raises ValueError if the game cannot be played, and OSError if it cannot be saved."""
        host, keeper = host_for(record, self.animals, self.strategies), Keeper(self.path)
        keeper.keep(record)
        if keeper.trouble:
            keeper.close()
            raise OSError(keeper.trouble)
        return host, keeper

    def open(self, id: str) -> tuple[AnyHost, Keeper] | None:
        """Go on with a listed game, or return None. Raises ValueError or OSError if it cannot be had."""
        if not (file := self._listed().get(id)):
            return None
        path, keeper = file.path, Keeper(self.path)
        with contextlib.ExitStack() as unless_it_opens:
            unless_it_opens.callback(keeper.close)
            record = keeper.open(path, id=id)
            with blaming(self._name_of(path)):
                host = host_for(record, self.animals, self.strategies)
            unless_it_opens.pop_all()
        return host, keeper

    def remove(self, id: str) -> None:
        """Take a game off the list. Its file stays."""
        if file := self._games().get(id):
            self.register.change(removed={**self.register.removed, id: file.deal})

    def remove_twins(self, id: str) -> None:
        """Take off the list the unfinished copies of a game. They would show its cards to anybody."""
        games = self._listed()
        for other, file in games.items():
            if id in games and other != id and not file.record.has_links:
                is_twin = file.record.with_moves([]).game == games[id].record.with_moves([]).game
                if is_twin and (standing := self._row(other, file).standing) and not standing.is_over:
                    self.remove(other)

    def _put_back(self, id: str, file: _File) -> Row:
        self.register.change(
            removed={each: deal for each, deal in self.register.removed.items() if each != id}
        )
        return self._row(id, file)

    def adopt(self, path: Path) -> Row:
        """List the game in a file, wherever that is. Raises ValueError or OSError if it cannot be opened."""
        record = records.read(path)
        with blaming(path):
            host_for(record, self.animals)
        path = path.resolve()
        path = self.path / path.name if path.parent == self.path.resolve() else path
        self.register.change(other_files=sorted({*self.register.other_files, self._name_of(path)}))
        return self._put_back(*next(game for game in self._games().items() if game[1].path == path))

    def add_copy(self, data: bytes) -> Row:
        """List a game from elsewhere, unless it is here. Raises ValueError if it is none."""
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "upload")).write_bytes(data)
            try:
                record = records.read(path)
                with blaming(path):
                    record = replace(record, game=record.game | _as_we_write_it(record, self.animals))
                    host_for(record, self.animals)
            except ParseError as error:
                raise ParseError(str(error).replace(str(path), "this file")) from None
        with self._adding:
            for id, file in self._games().items():
                if file.record.opening == record.opening and file.record.has_line(record.moves):
                    return self._put_back(id, file)
            copy = replace(record, id=records.new_id(), round=1, wins=(), wishes=(), has_links=False)
            self.create(copy)[1].close()
            return self._row(copy.id, self._games()[copy.id])
