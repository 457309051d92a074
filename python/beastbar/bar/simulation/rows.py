"""Games and moves as rows."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beastbar.bar.game import encoding
from beastbar.bar.game.knowledge import start_of
from beastbar.bar.simulation.deals import Deals
from beastbar.runs.chunks import Counts
from beastbar.storage.row_files import Columns, Labels
from beastcore.bar.rules.compiled import WIN_SHARES
from beastcore.bar.tallies.compiled import itemise

RECORDS = ("first", "turns", "winners", "scores", "decks", "moves")  # rows are made from these records
_SHARES = np.array(WIN_SHARES)


def _labelled(numbers: NDArray[Any], text: Callable[[int], str]) -> Labels:
    distinct, indices = np.unique(numbers, return_inverse=True)
    return Labels(indices, list(map(text, distinct.tolist())))


def game_rows(start: int, records: Counts, policies: Sequence[str], deals: Deals) -> Columns:
    games, setup = len(records["first"]), deals.variants[0].setup
    species_in = encoding.decoder(deals.variants[0].rules).species
    columns: dict[str, NDArray[Any] | Labels] = {
        "game": start + np.arange(games),
        "first": records["first"].astype(int),
        "moves": records["turns"].astype(int),
    }
    for seat in range(len(policies)):
        hands = (1 << records["decks"][:, seat, : setup.hand_size].astype(int)).sum(axis=1)
        columns[f"policy_{seat}"] = Labels(np.full(games, seat), policies)
        columns[f"hand_{seat}"] = _labelled(hands, lambda hand: " ".join(map(str, species_in(hand))))
        columns[f"score_{seat}"] = records["scores"][:, seat].astype(int)
        columns[f"win_share_{seat}"] = _SHARES[records["winners"], seat]
    return columns


def move_rows(start: int, records: Counts, policies: Sequence[str], deals: Deals) -> Columns:
    rules = deals.variants[0].rules

    def cards(packed: int) -> str:
        return " ".join(f"{card.species}:{card.owner}" for card in encoding.decoder(rules).line(packed))

    queue = encoding.pack_queue(start_of(deals.outset.view).queue) if deals.outset else 0
    moves = itemise(deals.variants[0].setup, queue, records["first"], records["moves"].astype(np.int16))
    return {
        "game": start + moves["game"].astype(int),
        "turn": moves["turn"].astype(int) + 1,
        "seat": moves["seat"].astype(int),
        "policy": Labels(moves["seat"].astype(int), policies),
        "queue": _labelled(moves["queue"], cards),
        "move": Labels(moves["move"].astype(int), list(map(str, rules.moves))),
        "admitted": _labelled(moves["admitted"], cards),
        "drained": _labelled(moves["drained"], cards),
        "win_share": _SHARES[records["winners"][moves["game"]], moves["seat"]],
    }
