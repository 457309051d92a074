"""The player `strong`: shipped for the sample deck, and learned on first use for any other game.

`python -m beastbar.arena.learning.strong [FILE SEED]` learns the shipped one again.
"""

import functools
import hashlib
import random
import sys
from dataclasses import replace
from pathlib import Path

from beastbar._version import __version__
from beastbar.arena.game import encoding
from beastbar.arena.learning import training
from beastbar.arena.learning.training import Training
from beastbar.model.arena.fights.chart import Chart
from beastbar.model.arena.rules import MAX_CHIPS, MAX_SEATS, Rules
from beastbar.storage import cache
from beastcore.arena.arguments import Method
from beastcore.arena.compiled import Learned

SHIPPED = Path(__file__).with_name("weights") / "sample.npz"
PASSES = 2_000_000  # First use makes so many for a duel, and fewer at larger tables, where each takes longer.
_SHIPPED_PASSES, _SHIPPED_ROWS = 36_000_000, 76_000  # So many rows take just under 4 MB.
_SHIPPED_SIZES = (2, 2, 2, 2, 2, 2, 2, 3, 3, 4, 4, 4, 5, 6, 7, 8)
_METHOD = Method(
    most_rows=20_000,
    visits_for_a_row=200,
    slip=2e-4,
    curiosity=0.03,
    odd_raises=0.4,
    least_try=0.1,
    first_breadth=4,
    later_breadth=2,
    deepest_regret=20,
)
_TABLES = 20_000


def _table(rng: random.Random, players: int, rules: Rules) -> list[int]:
    """An ante and purses: the usual ones, equal ones of any size, or unequal ones as in a session."""

    def any_purse() -> int:
        return int(2 ** int(1 + 7 * rng.random()) * (1 + rng.random()))

    ante = 4 if rules.max_stake is None and rng.random() < 0.1 else rules.ante  # it allows smaller raises
    kind = rng.random()
    if kind < 0.5:
        purses = [Rules.purse if kind < 0.3 else any_purse()] * players
    else:
        purses = [any_purse() if rng.random() < 0.6 else int(50 + 100 * rng.random()) for _ in range(players)]
    return [ante, *(min(ante * purse, MAX_CHIPS) for purse in purses)]


def _self_play(chart: Chart, rules: Rules, sizes: tuple[int, ...], passes: int, seed: int = 0) -> Training:
    rng = random.Random(seed)
    tables = [_table(rng, sizes[number % len(sizes)], rules) for number in range(_TABLES)]
    return Training(encoding.limits(max(sizes), chart, rules), tables, _METHOD, passes, seed)


@functools.cache
def _shipped() -> Learned:
    return training.read(SHIPPED).player(Chart.sample())


@functools.lru_cache(maxsize=16)
def _trained(chart: Chart, rules: Rules, players: int) -> Learned:
    """It also learns at smaller tables, as a session comes to once seats are out of chips."""
    sizes = (*range(2, players), *[players] * players)
    plan = _self_play(chart, rules, sizes, 10 * PASSES // (players**2 + 6))
    key = hashlib.sha256(repr((__version__, plan)).encode()).hexdigest()[:16]
    task = f"Learning Beast Arena, once, for {players} players and this chart and these limits"
    return cache.kept_or_trained(key, lambda: plan.run(chart, task), training.read, training.write).player(
        chart
    )


def strong_for(chart: Chart, rules: Rules, players: int) -> Learned:
    """It goes by ratios of chips, so only the chart and the limits on betting call for another player."""
    limits = Rules(
        ante=rules.ante if rules.max_stake else 1,
        max_stake=rules.max_stake,
        max_rounds=rules.max_rounds,
        first_round_fight=rules.first_round_fight,
    )
    return _shipped() if limits == Rules() and chart == Chart.sample() else _trained(chart, limits, players)


def learn_shipped(path: str = str(SHIPPED), seed: str = "0") -> None:
    plan = _self_play(Chart.sample(), Rules(), _SHIPPED_SIZES, _SHIPPED_PASSES, int(seed))
    plan = replace(plan, method=_METHOD._replace(most_rows=_SHIPPED_ROWS))
    training.write(path, plan.run(Chart.sample(), f"Learning for 2 to {MAX_SEATS} players"))


if __name__ == "__main__":
    learn_shipped(*sys.argv[1:])
