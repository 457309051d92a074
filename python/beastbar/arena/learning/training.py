"""Runs the core's learner, and turns what it has learned into a player."""

import hashlib
import io
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from beastbar.common.errors import ParseError
from beastbar.common.syntax import ONE_PARSE_AT_A_TIME
from beastbar.display.waiting import waiting
from beastbar.model.arena.fights.chart import Chart
from beastbar.model.arena.rules import MAX_SEATS
from beastbar.storage.files import PathLike, as_path, replacing
from beastcore.arena.arguments import Limits, Method
from beastcore.arena.compiled import MOST_RANKS, Learned, Learner, Player
from beastcore.support.halt import Halt

_FORMAT, _VERSION = "beastbar-arena-rows", 1
_STEPS = 100  # Progress is shown this many times.
_WHOLE = 64  # The likeliest move has this weight. With half of it, the rounding can be exploited.
# Large weights need less detail, and with fewer values the shipped file is smaller.
_KEPT = np.array([*range(8), 8, 10, 12, 14, 17, 20, 24, 28, 33, 39, 46, 54, _WHOLE], np.uint8)
_ROUNDED = _KEPT[np.abs(np.arange(_WHOLE + 1)[:, None] - _KEPT).argmin(axis=1)]


def ranks_of(chart: Chart) -> bytes:
    """Each animal's rank, from 0 for the one that wins fewest fights. In a large chart, several share one."""
    size = len(chart.animals)
    order = sorted(range(size), key=lambda card: sum(chart.cells[card]) - chart.cells[card][card])
    return bytes(order.index(card) * min(size, MOST_RANKS) // size for card in range(size))


@dataclass(frozen=True, eq=False)
class Rows:
    """For each situation that a player tells apart: its key, and weights as [rank, action]."""

    keys: NDArray[np.uint64]
    weights: NDArray[np.uint8]

    def player(self, chart: Chart) -> Learned:
        return Learned(self.keys, self.weights, ranks_of(chart))

    def digest(self) -> str:
        return hashlib.sha256(self.keys.astype("<u8").tobytes() + self.weights.tobytes()).hexdigest()[:16]


def write(path: PathLike, rows: Rows) -> None:
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, format=_FORMAT, version=_VERSION, keys=rows.keys, weights=rows.weights)


def read(path: PathLike) -> Rows:
    """Read the shipped file, or one of the cache. Raises ParseError if it is damaged."""
    data = io.BytesIO(as_path(path).read_bytes())
    try:
        with ONE_PARSE_AT_A_TIME, np.load(data, allow_pickle=False) as file:
            return Rows(file["keys"].astype(np.uint64), file["weights"])
    except (zipfile.BadZipFile, zlib.error, ValueError, KeyError, EOFError, OSError, RuntimeError) as error:
        raise ParseError(f"{path} is damaged: {error}") from None


@dataclass(frozen=True)
class Training:
    """Each of `tables` is an ante and then the purses. Without an opponent it is self-play."""

    limits: Limits
    tables: Sequence[Sequence[int]]
    method: Method
    passes: int
    seed: int
    opponent: Player | None = None

    def run(self, chart: Chart, task: str) -> Rows:
        """The same training gives the same bits on every machine."""
        tables = np.array([[*table, *[0] * MAX_SEATS][: 1 + MAX_SEATS] for table in self.tables], np.int32)
        learner = Learner(self.limits, self.opponent, ranks_of(chart), tables, self.method)
        with waiting(task, _STEPS) as report:
            for step in range(_STEPS):
                start, stop = (self.passes * each // _STEPS for each in (step, step + 1))
                learner.learn(self.seed, start, stop, self.passes, Halt())
                report(step + 1)
        keys, sums = learner.learned()
        most = sums.max(axis=1, keepdims=True)
        if self.opponent:  # A response needs no mixing.
            weights = sums == most
        else:
            weights = _ROUNDED[np.rint(sums / np.maximum(most, 1e-30) * _WHOLE).astype(np.uint8)]
        return Rows(keys.copy(), np.ascontiguousarray((weights * (most > 0)).transpose(0, 2, 1), np.uint8))
