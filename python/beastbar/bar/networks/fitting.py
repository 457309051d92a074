"""The network that fits some rules: a shipped one, or else one that is trained when it is first needed."""

import functools
import hashlib
from fractions import Fraction

from beastbar._version import __version__
from beastbar.bar.game import encoding
from beastbar.bar.game.endings import solved_from
from beastbar.bar.networks import files, learning
from beastbar.bar.networks.learning import Trainer
from beastbar.bar.networks.network import Network
from beastbar.bar.networks.shipped import is_shipped, nearest_shipped
from beastbar.display.waiting import waiting
from beastbar.runs.cores import usable_cores
from beastbar.storage import cache
from beastcore.bar.arguments import Setup
from beastcore.bar.games.compiled import Variant, play_games
from beastcore.bar.players.compiled import Strong
from beastcore.bar.tallies.compiled import Outcomes
from beastcore.support.halt import Halt

WORK = 480  # see `learning.games_for`
MATCH_DEALS = 2000
_NEARLY_EQUAL = 0.1  # this margin of `Strong` varies the games of that match under any rules


@functools.lru_cache(maxsize=64)
def _trained(setup: Setup) -> Network:
    recipe, start = learning.recipe_for("small", setup), nearest_shipped(setup, "small")
    steps = recipe.steps_for(learning.games_for(setup, WORK))
    trainer = Trainer(encoding.rules_of(setup), setup.players, recipe, steps, seed=0)

    def train() -> Network:
        with waiting(
            f"Training a network, once, for {setup.players} players and {trainer.rules}", steps
        ) as report:
            return trainer.take_steps(trainer.state_from(start), range(steps), Halt(), usable_cores(), report)

    origin = (__version__, trainer, start.digest(), encoding.own_animals_in(setup).digest)
    key = hashlib.sha256(repr(origin).encode()).hexdigest()[:16]
    return cache.kept_or_trained(key, train, files.read, files.write)


def _beats(challenger: Network, holder: Network, setup: Setup) -> bool:
    """Whether the challenger wins a match of `strong` players, which goes the same way everywhere."""
    ending = solved_from(setup)
    one, others = (Strong(each.for_core(setup), _NEARLY_EQUAL, ending) for each in (challenger, holder))
    seats, wins = range(setup.players), Fraction()
    for own in seats:
        variant = Variant(setup, [one if seat == own else others for seat in seats])
        tally = Outcomes()
        play_games((variant,), (tally,), 0, None, 0, MATCH_DEALS, Halt())
        by_winners = enumerate(tally.counts()["winners"].sum(axis=0).tolist())
        wins += sum(
            Fraction(games, winners.bit_count()) for winners, games in by_winners if winners >> own & 1
        )
    return wins > MATCH_DEALS


@functools.lru_cache(maxsize=64)
def _strongest(setup: Setup) -> Network:
    """Under a mild house rule, a large network for the usual game outplays a small one that fits."""
    small, large = _trained(setup), nearest_shipped(setup, "large")
    return large if _beats(large, small, setup) else small


def network_for(setup: Setup, size: str) -> Network:
    """The size is the one wanted. A player gets a large one only where that is the better."""
    if is_shipped(setup):
        return nearest_shipped(setup, size)
    return _trained(setup) if size == "small" else _strongest(setup)
