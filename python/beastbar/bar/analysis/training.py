"""Learning the evaluation for a user's own rules."""

from collections.abc import Generator
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, field, replace

import numpy as np

from beastbar.bar.analysis.comparisons import compare
from beastbar.bar.game import encoding
from beastbar.bar.policies import weight_files
from beastbar.bar.policies.base import Policy
from beastbar.bar.policies.policy import CompiledPolicy
from beastbar.bar.policies.training import GAMES_A_STEP, Learner, rounded
from beastbar.bar.policies.weight_files import Network
from beastbar.bar.policies.weights import nearest_shipped
from beastbar.bar.simulation.simulate import BarResult, provenance
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.common.plain import plain
from beastbar.display.grids import Grid
from beastbar.display.panels import Intervals, Panel
from beastbar.model.bar.cards import as_players
from beastbar.model.bar.rules import Rules, as_rules, rules_from_dict
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.runner import Progress, RunOptions, checked_workers, seed_for, supervised
from beastbar.stats.estimates import Estimate
from beastbar.storage.files import PathLike

_PARTS = 2  # of a step, which can be played at the same time
_STEPS_AT_A_TIME = 25
_GAMES = {2: 4_000_000, 3: 2_000_000, 4: 1_400_000}  # by players
_MATCH_DEALS = 20_000


@dataclass(frozen=True, kw_only=True, repr=False)
class Training(BarResult):
    """What `train` learned.

    Attributes
    ----------
    games : int
        The games of self-play.
    score : Estimate
        The share of the wins of one `policy` among the shipped ``learned``. An even score is ``1 / players``.
    policies, strategies, notes, players, rules, seed, version, partial
        As in `Simulation`.
    """

    games: int
    score: Estimate
    _network: Network = field(repr=False)

    @property
    def policy(self) -> Policy:
        """``learned``, with these weights."""
        return _player(self._network)

    def save(self, path: PathLike) -> None:
        """Write the weights to a file, for a policy such as ``"learned:weights=mine.npz"``."""
        weight_files.write(path, self._network)

    def _headline(self) -> str:
        return f"Trained on {self.games:,} games of {self.players} players, {self.rules}"

    def _grids(self) -> dict[str, Grid]:
        title = f"Against the shipped weights; an even score is {1 / self.players:.1%}"
        return {"score": Grid(title, {"deals": "", "score": "%"}, [(_MATCH_DEALS, self.score)])}

    def _panels(self) -> list[Panel]:
        return [
            Intervals(
                "Against the shipped weights", ["trained"], {"": [self.score]}, "score", even=1 / self.players
            )
        ]


def _player(network: Network) -> Policy:
    return CompiledPolicy("learned", network, "trained")


def summarise(settings: Settings, totals: Totals) -> Training:
    """The counts are the bits of the learner's floats. The match is quick, so it is played here."""
    rules, players = rules_from_dict(settings["rules"]), settings["players"]
    network = Network.of(
        rules, players, *rounded(totals.counts["state"][0].astype(np.int32).view(np.float32))
    )
    match = compare(
        _player(network), "learned", players=players, deals=_MATCH_DEALS, seed=settings["seed"], rules=rules
    )
    return Training(
        **provenance(settings, totals),
        games=totals.done * _PARTS * GAMES_A_STEP,
        score=match.score,
        _network=network,
    )


def train(
    rules: Rules | None = None,
    *,
    players: int = 2,
    games: int | None = None,
    seed: Seed = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    checkpoint: PathLike | None = None,
) -> Training:
    """Learn the evaluation for some rules by self-play, starting from the shipped weights.

    Parameters
    ----------
    rules : Rules, optional
        By default ``Rules()``.
    players : int
        From 2 to 4. The weights play only among that many.
    games : int, optional
        How many to learn from, rounded up to a multiple of 512. The default takes about a minute on two
        cores.
    seed : int or numpy.random.Generator, optional
        Fixes the weights, as long as the C library is the same. By default the checkpoint's seed is taken, or
        one is picked; the result has it.
    threads, executor, progress, checkpoint : optional
        As in `simulate`. Each step learns from the last, so no more than two workers are kept busy.

    Returns
    -------
    Training

    Raises
    ------
    ValueError
        If an argument is bad, or the checkpoint is from other settings or another version.
    KeyboardInterrupt
        On Ctrl-C. Its ``partial`` attribute is the result so far, or None if there is none yet.

    Examples
    --------
    >>> import beastbar as bb
    >>> rules = bb.Rules(queue_size=3, admit=1)
    >>> bb.train(rules, games=50_000, seed=7).save("mine.npz")
    >>> bb.compare("learned:weights=mine.npz", "learned", rules=rules, seed=7).verdict
    'better'
    """
    options = RunOptions(threads=threads, executor=executor, progress=progress, checkpoint=checkpoint)
    rules, players, seed = as_rules(rules), as_players(players), seed_for(seed, options)
    games_a_step = _PARTS * GAMES_A_STEP
    total = -(-checks.count("games", _GAMES[players] if games is None else games) // games_a_step)
    learner = Learner.improving(nearest_shipped(encoding.setup(rules, players)), rules, total)
    workers = checked_workers(options)

    def steps(totals: Totals) -> Generator[Totals, None, None]:
        if totals.done:
            learner.state = totals.counts["state"].astype(np.int32).view(np.float32)
        with ThreadPoolExecutor(workers.count) as own:
            for step in range(totals.done + 1, total + 1):
                learner.take_step(step, np.random.default_rng([seed, step]), _PARTS, (executor or own).map)
                if step % _STEPS_AT_A_TIME == 0 or step == total:
                    totals = Totals(step, {"state": learner.state.view(np.int32).astype(np.int64)})
                    yield totals
        yield replace(totals, partial=False)

    def report(totals: Totals) -> None:
        if progress and totals.partial:
            progress(totals.done * games_a_step, total * games_a_step)

    settings = {
        "kind": "train",
        "policies": ["learned"],
        "players": players,
        "rules": plain(rules),
        "seed": seed,
        "steps": total,
    }
    return supervised(settings, steps, summarise, checkpoint, report)
