"""The `bench` command: this machine's speed, in about ten seconds."""

import platform
import time
from collections.abc import Callable

import beastbar as bb
from beastbar import arena
from beastbar.cli import options, output
from beastbar.display.grids import Grid
from beastbar.runs.cores import usable_cores
from beastcore.bar.kernel import selection

_SECONDS = 0.5  # for each figure
_GREEDY = "after(lead + 0.6 * side(1) + 0.45 * side(2) + 0.25 * side(3) + 0.1 * side(4))"
_PATIENT = "not (card == skunk and own_turn < 6); learned"


def _rate(work: Callable[[int], object]) -> int:
    count = 1
    while True:
        began = time.perf_counter()
        work(count)
        seconds = time.perf_counter() - began
        if seconds >= _SECONDS * 0.7:
            return round(count / seconds)
        count = int(count * min(20, _SECONDS / seconds)) + 1


def _games(
    policy: str | bb.Policy, players: int = 2, threads: int = 1, start: bb.View | None = None
) -> Callable[[int], object]:
    return lambda games: bb.simulate([policy] * players, games=games, seed=1, threads=threads, start=start)


def _query(games: int) -> object:
    return bb.query(
        "random", "won", where="own_turn == 7 and lead > 0", by="card", games=games, seed=1, threads=1
    )


def _after_eight_cards() -> bb.View:
    game = bb.simulate(["learned"] * 2, games=1, seed=1).game(0)
    while len(game.history) > 8:
        game.undo()
    return game.view(game.to_move)


def _hands(hands: int) -> object:
    return arena.simulate(["random"] * 2, hands=hands, seed=1, threads=1)


def bench(json: options.Json = False) -> None:
    """Measure this machine, and show which kernel it uses."""
    cores = usable_cores()
    runs = {
        "random, 2 players": _games("random"),
        "random, 4 players": _games("random", players=4),
        "random, 2 players, every core": _games("random", threads=cores),
        **{f"{spec}, 2 players": _games(spec) for spec in ("greedy", "learned", "strong", "expert")},
        "strong, 4 players": _games("strong", players=4),
        "a greedy strategy, 2 players": _games(bb.Strategy(_GREEDY)),
        "a veto and then learned, 2 players": _games(bb.Strategy(_PATIENT)),
        "a query of random, 2 players": _query,
        "random from a position, 2 players": _games("random", start=_after_eight_cards()),
        "Beast Arena hands, random, 2 players": _hands,
    }
    rates = {name: _rate(work) for name, work in runs.items()}
    machine = {
        "version": bb.__version__,
        "kernel": selection.name,
        "machine": platform.machine(),
        "cores": cores,
    }
    if json:
        output.print_json(machine | {"games_per_second": rates})
    else:
        print(", ".join(f"{name} {value}" for name, value in machine.items()), end="\n\n")
        columns = {"run": "", "games_a_second": ""}
        output.console().print(Grid("On one thread, unless it says otherwise", columns, rates.items()))
