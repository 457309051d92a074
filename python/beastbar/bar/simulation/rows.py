"""Games and moves as rows."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beastbar.bar.game import encoding
from beastbar.bar.simulation.deals import Deals
from beastbar.model.bar.moves import MOVES
from beastbar.model.bar.rules import Rules
from beastbar.runs.chunks import chunks
from beastbar.runs.runner import RunOptions, workers_for
from beastbar.storage.row_files import Columns, Labels
from beastcore.bar.rules.ending import WIN_SHARES
from beastcore.bar.tallies.records import itemise

_LARGEST_BATCH = 8192  # games; this bounds the memory
_SHARES = np.array(WIN_SHARES)
Records = NDArray[Any]


def _labelled(numbers: NDArray[Any], text: Callable[[int], str]) -> Labels:
    distinct, indices = np.unique(numbers, return_inverse=True)
    return Labels(indices, list(map(text, distinct.tolist())))


def _cards(packed: int) -> str:
    return " ".join(f"{card.species}:{card.owner}" for card in encoding.unpack_queue(packed))


def _species(mask: int) -> str:
    return " ".join(map(str, encoding.unpack_species(mask)))


def game_rows(start: int, records: Records, policies: Sequence[str], rules: Rules) -> Columns:
    columns: dict[str, NDArray[Any] | Labels] = {
        "game": start + np.arange(len(records)),
        "first": records["first"].astype(int),
        "moves": records["turns"].astype(int),
    }
    for seat in range(len(policies)):
        hands = (1 << records["decks"][:, seat, : rules.hand_size].astype(int)).sum(axis=1)
        columns[f"policy_{seat}"] = Labels(np.full(len(records), seat), policies)
        columns[f"hand_{seat}"] = _labelled(hands, _species)
        columns[f"score_{seat}"] = records["scores"][:, seat].astype(int)
        columns[f"win_share_{seat}"] = _SHARES[records["winners"], seat]
    return columns


def move_rows(start: int, records: Records, policies: Sequence[str], rules: Rules) -> Columns:
    moves = itemise(records, encoding.setup(rules, len(policies)))
    return {
        "game": start + moves["game"].astype(int),
        "turn": moves["turn"].astype(int) + 1,
        "seat": moves["seat"].astype(int),
        "policy": Labels(moves["seat"].astype(int), policies),
        "queue": _labelled(moves["queue"], _cards),
        "move": Labels(moves["move"].astype(int), list(map(str, MOVES))),
        "admitted": _labelled(moves["admitted"], _cards),
        "drained": _labelled(moves["drained"], _cards),
        "win_share": _SHARES[records["winners"][moves["game"]], moves["seat"]],
    }


def batches(deals: Deals, games: int, options: RunOptions) -> Iterator[tuple[int, Records]]:
    """Each batch of records with the number of its first game."""
    workers, progress = workers_for(deals, options), options.get("progress")
    with contextlib.closing(chunks(deals.records, 0, games, workers, _LARGEST_BATCH)) as played:
        for done, counts in played:
            yield done - len(counts["records"]), counts["records"]
            if progress:
                progress(done, games)
