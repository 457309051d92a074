"""The games of a run as arrays, played again a part at a time."""

import contextlib
import functools
import math
from collections.abc import Generator, Sequence

import numpy as np

from beastbar.bar.game.knowledge import start_of
from beastbar.bar.game.state import View
from beastbar.bar.game.turns import resolve
from beastbar.bar.simulation.deals import Deals
from beastbar.common.errors import quote, unknown
from beastbar.runs.chunks import Counts, chunks
from beastbar.runs.options import WorkOptions
from beastbar.runs.runner import workers_for
from beastcore.bar.rules.compiled import WIN_SHARES
from beastcore.bar.tallies.compiled import layout

NAMES = ("first", "turns", "scores", "win_share", "decks", "moves", "queues", "owners", "in_bar")
MAX_BYTES = 2 << 30
_LARGEST_PART = 8192  # games; this bounds the memory of a run that is streamed
_SHARES = np.array(WIN_SHARES, np.float32)


def _prefix(view: View, width: int) -> Counts:
    """The turns of a view's history."""
    start, count = start_of(view), len(view.history)
    queue = start.queue
    queues = np.zeros((count, width), np.int8)
    owners = np.full((count, width), -1, np.int8)
    for turn, move in enumerate(view.history):
        queues[turn, : len(queue)] = [card.species for card in queue]
        owners[turn, : len(queue)] = [card.owner for card in queue]
        queue = resolve(queue, (start.first + turn) % view.players, move, rules=view.rules).queue
    return {"moves": np.array([move.index for move in view.history]), "queues": queues, "owners": owners}


def _with_history(records: Counts, view: View, prefix: Counts) -> Counts:
    """The core counts turns from the outset, but a game's record begins with the moves that led there."""
    count = len(view.history)
    for name, array in records.items():
        if name in prefix and count:
            array[:, count:] = array[:, :-count]
            array[:, :count] = prefix[name]
        elif name == "turns":
            array += count
        elif name == "first":
            array[:] = start_of(view).first
    return records


def parts(
    deals: Deals, names: Sequence[str], games: range, options: WorkOptions
) -> Generator[tuple[int, Counts], None, None]:
    """The core's records of some games, each part with the number of its first game."""
    workers, progress = workers_for(deals, options), options.get("progress")
    play, begin = functools.partial(deals.records, tuple(names)), games.start
    view = deals.outset.view if deals.outset else None
    prefix = _prefix(view, layout(deals.variants[0].setup)["queues"][0][1]) if view else {}
    with contextlib.closing(chunks(play, games.start, games.stop, workers, _LARGEST_PART)) as played:
        for end, records in played:
            yield begin, _with_history(records, view, prefix) if view else records
            begin = end
            if progress:
                progress(end - games.start, len(games))


def whole_blocks(deals: Deals, games: range, total: int) -> range:
    """A batch policy's choices depend on the other games of its block, so those are played too."""
    return range(games.start - games.start % deals.grain, min(games.stop + -games.stop % deals.grain, total))


def _as_games(games: object, total: int) -> range:
    if games is None:
        return range(total)
    if not (isinstance(games, range) and games.step == 1 and 0 <= games.start <= games.stop <= total):
        raise ValueError(f"games must be a range(a, b) within the run's range({total}), not {quote(games)}")
    return games


def gathered(
    deals: Deals, names: Sequence[str], games: range | None, total: int, options: WorkOptions
) -> Counts:
    for name in names:
        if isinstance(name, list | tuple):
            raise ValueError(f"give the names one by one, as in arrays('scores', 'moves'), not {quote(name)}")
        if not isinstance(name, str) or name not in NAMES:
            raise unknown("array", name, NAMES)
    setup, wanted = deals.variants[0].setup, _as_games(games, total)
    forms = layout(setup) | {"win_share": ((setup.players,), "float32")}
    forms["moves"] = (forms["moves"][0], deals.move_type)
    forms = {name: forms[name] for name in names or NAMES}
    size = sum(math.prod(shape) * np.dtype(kind).itemsize for shape, kind in forms.values())
    if size * len(wanted) > MAX_BYTES:
        raise ValueError(
            f"these arrays would take {size * len(wanted) / 2**30:,.1f} GiB, "
            f"and the limit is {MAX_BYTES >> 30}; take them in parts, "
            f"as with games=range(0, {MAX_BYTES // size})"
        )
    arrays = {name: np.empty((len(wanted), *shape), kind) for name, (shape, kind) in forms.items()}
    asked = ["winners" if name == "win_share" else name for name in arrays]
    with contextlib.closing(parts(deals, asked, whole_blocks(deals, wanted, total), options)) as played:
        for begin, records in played:
            if "winners" in records:
                records["win_share"] = _SHARES[records["winners"], : setup.players]
            for name, array in arrays.items():
                part = records[name][max(wanted.start - begin, 0) : max(wanted.stop - begin, 0)]
                offset = max(begin - wanted.start, 0)
                array[offset : offset + len(part)] = part
    return arrays
