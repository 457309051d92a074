"""Keeps a record in its file as the game is played."""

import contextlib
import errno
import itertools
import threading
from dataclasses import replace
from pathlib import Path

from beastbar.hosting import records
from beastbar.hosting.records import FILINGS, Kind, Record
from beastbar.storage import kinds
from beastbar.storage.claims import exclusively


class Keeper:
    """The only writer of its file, until it is closed. A new game or a rematch gets a new file."""

    def __init__(self, folder: Path) -> None:
        self.path: Path | None = None
        self.trouble = ""  # why the last record could not be saved
        self._folder, self._claim, self._writing = folder, contextlib.ExitStack(), threading.Lock()
        self._saved: Record | None = None
        self._is_own_file = self._is_closed = False

    def open(self, path: Path, kind: Kind | None = None, id: str = "") -> Record:
        """Go on with a file's record, perhaps under another id. Raises ValueError or OSError."""
        self._take(path)
        record = records.read(path, kind)
        self._saved = replace(record, id=id or record.id)
        return self._saved

    def _take(self, path: Path) -> None:
        claim = contextlib.ExitStack()
        claim.enter_context(exclusively(path))
        self._claim.close()
        self._claim, self.path, self._is_own_file = claim, path, False

    def _take_new_file(self, kind: Kind) -> Path:
        for number in itertools.count(1):
            path = self._folder / FILINGS[kind].pattern.format(number)
            try:
                if not path.exists():
                    self._take(path)
                    if not path.exists():  # another writer may have come and gone meanwhile
                        break
            except OSError as error:
                if error.errno != errno.EBUSY:
                    raise
        self._is_own_file = True
        return path

    def keep(self, record: Record) -> None:
        """Write the record, unless the file has it already. If that fails, `trouble` says why."""
        with self._writing:
            if self._is_closed or (record == self._saved and not self.trouble):
                return
            if self._saved and self._saved.id == record.id and self._saved.round != record.round:
                self.path = self._saved = None
            try:
                record.write(self.path or self._take_new_file(record.kind))
            except OSError as error:
                self.trouble = f"Not saved: the game's file cannot be written ({error.strerror or error})"
            else:
                self._saved, self.trouble = record, ""

    def move_to(self, path: Path, record: Record) -> None:
        """Keep the record in another file. One that this keeper named goes, as it would be a twin."""
        kinds.check_replaceable(path, FILINGS[record.kind].format.name)
        left = None
        if not (self.path and self.path.resolve() == path.resolve()):
            left = self.path if self._is_own_file else None
            self._take(path)
        self._saved = None
        self.keep(record)
        if left and not self.trouble:
            left.unlink(missing_ok=True)

    def close(self) -> None:
        with self._writing:
            self._is_closed = True
            self._claim.close()
