"""The file in which a game is kept as it is played. Looking back never costs it a move."""

import contextlib
import errno
import itertools
from collections.abc import Callable, Sequence
from pathlib import Path

from beastbar.storage.claims import exclusively
from beastbar.storage.files import PathLike, as_path


class Autosave:
    """The only writer of its file, until it is closed. `pattern` names new files, with {} for a number."""

    def __init__(self, pattern: PathLike, path: PathLike | None = None) -> None:
        self._pattern, self._claim = as_path(pattern), contextlib.ExitStack()
        self._moves: list[object] | None = None  # those in the file
        self._is_finished = False
        self.path: Path | None = None
        self.trouble = ""  # why the game could not be saved
        if path is not None:
            self.move_to(as_path(path))

    def move_to(self, path: Path) -> None:
        """Use another file from now on. Raises OSError if it cannot be had."""
        if not (self.path and self.path.resolve() == path.resolve()):
            claim = contextlib.ExitStack()
            claim.enter_context(exclusively(path))
            self._claim.close()
            self._claim, self.path = claim, path
        self._moves = None

    def holds(self, moves: Sequence[object], is_finished: bool) -> None:
        """Say what is in the file."""
        self._moves, self._is_finished = list(moves), is_finished

    def beyond(self, moves: Sequence[object]) -> int:
        """How many more moves the file has than these."""
        return max(len(self._moves or ()) - len(moves), 0)

    def close(self) -> None:
        """Let go of the file. The next game to be kept gets a new one."""
        self._claim.close()
        self.path = self._moves = None

    def _take_new_file(self) -> None:
        self.close()
        for number in itertools.count(1):
            path = self._pattern.with_name(self._pattern.name.format(number))
            try:
                if not path.exists():
                    self.move_to(path)
                    if not path.exists():  # another may have come and gone meanwhile
                        return
            except OSError as error:
                if error.errno != errno.EBUSY:
                    raise

    def keep(
        self, moves: Sequence[object], is_finished: bool, write: Callable[[Path], object], corrections: int
    ) -> None:
        """Write the game, unless the file has these moves already.

        Up to `corrections` moves of an unfinished game may be replaced. Any other branch gets a new file.
        """
        saved = self._moves or []
        agreed = len(
            list(itertools.takewhile(lambda pair: pair[0] == pair[1], zip(saved, moves, strict=False)))
        )
        if self._moves is not None and agreed == len(moves):
            return
        try:
            if self.path is None or len(saved) - agreed > (0 if self._is_finished else corrections):
                self._take_new_file()
            assert self.path
            write(self.path)
        except OSError as error:
            self.trouble = f"Not saved: {error}"
        else:
            self.trouble = ""
            self.holds(moves, is_finished)
