"""Prints how Beast Arena's `strong` plays, and how well: `python benches/arena_habits.py [WEIGHTS]`.

`python -m beastbar.arena.learning.strong WEIGHTS SEED` makes the weights of another training.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

from beastbar import arena
from beastbar.arena.game import encoding
from beastbar.arena.game.views import hand_so_far
from beastbar.arena.learning import strong, training

HANDS = 20_000
CHART = arena.Chart.sample()
BEST_FIRST = sorted(CHART.animals, key=lambda animal: -training.ranks_of(CHART)[CHART.index(animal)])
BANDS = [(1, 3), (4, 6), (7, 10), (11, 15), (16, 30)]


def situation(view):
    """A name for a decision of the first round, or None for a later one."""
    bets = [event.move.kind for event in view.history if event.move][view.players :]
    if view.amounts("swap") or view.round > 1:
        return None
    if "raise" in bets:
        return "facing a raise to 4 or less" if view.stake <= 4 else "facing a higher raise"
    return "after a stick" if "stick" in bets else "first in" if bets else "opening"


def habits(players):
    player, table_rules = strong.strong_for(CHART, arena.Rules(), players), arena.Rules(max_hands=1)
    swaps, bets, raised_with = defaultdict(list), defaultdict(Counter), Counter()
    for hand in range(HANDS):
        table = arena.Table(players, dealer=players - 1, rules=table_rules, seed=hand)
        while not table.is_over:
            view = table.view(table.to_move)
            move = encoding.move_of(*player.move(hand_so_far(view), 100 * hand + len(view.history)))
            rank = BEST_FIRST.index(view.card) + 1
            if view.amounts("swap"):
                swaps[view.seat, rank].append(move.kind == "swap")
            elif name := situation(view):
                bets[name, next(band for band in BANDS if rank <= band[1])][move.kind] += 1
            raised_with[rank > 15] += move.kind == "raise"
            table.play(move)
    for seat in (0, players - 1):
        kept = [rank for rank in range(1, 31) if 2 * sum(swaps[seat, rank]) < len(swaps[seat, rank])]
        print(f"  seat {seat} mostly keeps ranks {kept}")
    for (name, band), kinds in sorted(bets.items()):
        shares = ", ".join(f"{kind} {count / kinds.total():.0%}" for kind, count in kinds.most_common())
        print(f"  {name}, ranks {band[0]} to {band[1]} ({kinds.total()} times): {shares}")
    print(f"  raises with the weaker half: {raised_with[True] / raised_with.total():.0%}")


def scores(players):
    for preset in ("tight", "loose", "bluffer"):
        chips = arena.compare("strong", preset, players=players, deals=500_000, seed=1).chips_per_hand
        sessions = arena.simulate(["strong", *[preset] * (players - 1)], sessions=2000, seed=1)
        print(f"  against {preset}: {chips:.2f} chips a hand, and {sessions.win_share[0]:.0%} of sessions")


if __name__ == "__main__":
    if sys.argv[1:]:
        strong.SHIPPED = Path(sys.argv[1])
    print(", ".join(f"{rank} {animal}" for rank, animal in enumerate(BEST_FIRST, start=1)))
    for players in (2, 4, 6):
        print(f"{players} players")
        habits(players)
    for players in (2, 4, 8):
        print(f"{players} players")
        scores(players)
