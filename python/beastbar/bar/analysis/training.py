"""Learning the evaluation for a user's own rules."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Generator
from dataclasses import dataclass, field, replace
from typing import Unpack

import numpy as np

from beastbar.bar.analysis.contests import Contest
from beastbar.bar.analysis.moments import Moments
from beastbar.bar.game import encoding
from beastbar.bar.networks import files, fitting, learning
from beastbar.bar.networks.learning import SIZES, State, Trainer
from beastbar.bar.networks.network import SMALL, Network, Shape
from beastbar.bar.networks.shipped import is_shipped, nearest_shipped
from beastbar.bar.policies.base import Policy
from beastbar.bar.policies.policy import CompiledPolicy
from beastbar.bar.simulation.simulate import BarResult, provenance
from beastbar.common import checks
from beastbar.common.errors import unknown
from beastbar.common.plain import plain
from beastbar.display.grids import Grid
from beastbar.display.panels import Intervals, Panel
from beastbar.model.bar.cards import as_players
from beastbar.model.bar.rules import Rules, as_rules, named_rules
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.chunks import Counts, chunks
from beastbar.runs.cores import usable_cores
from beastbar.runs.options import RunOptions, with_options
from beastbar.runs.runner import checked_workers, seed_for, supervised
from beastbar.stats.estimates import Estimate
from beastbar.storage.files import PathLike
from beastcore.bar.arguments import Setup
from beastcore.bar.network.compiled import FIXED_ONE
from beastcore.support.halt import Halt

_STEPS_AT_A_TIME = 100  # after which the weights meet their start in a short match
_SHORT_MATCH, _LAST_MATCH = 500, 20_000  # deals
_USUAL_WORK = {"small": 2400, "large": 200}  # `learning.games_for` turns these millions into games.


@dataclass(frozen=True, kw_only=True, repr=False)
class Training(BarResult):
    """What `train` learned.

    Attributes
    ----------
    games : int
        The games of self-play.
    improved : bool
        Whether the weights clearly beat the shipped ones that they began with. If not, `policy` and `save`
        give those instead.
    score : Estimate
        The share of the wins of one `policy` among players with those shipped weights. An even score is
        ``1 / players``.
    policies, strategies, networks, notes, players, rules, seed, version, partial
        As in `Simulation`.
    """

    games: int
    improved: bool
    score: Estimate
    _deals: int
    _network: Network = field(repr=False)

    @property
    def policy(self) -> Policy:
        """``learned`` with these weights, or ``strong`` if they are large."""
        return _player(self.policies[0], self._network)

    def save(self, path: PathLike) -> None:
        """Write the weights to a file, for a policy such as ``"strong:weights=mine.npz"``."""
        files.write(path, self._network)

    def _headline(self) -> str:
        return f"Trained on {self.games:,} games of {self.players} players, {self.rules}"

    def _heading(self) -> str:
        if self.improved:
            return super()._heading()
        return (
            f"{super()._heading()} That did not beat the shipped weights, so the result is those, unchanged."
        )

    def _grids(self) -> dict[str, Grid]:
        title = f"Against the shipped weights; an even score is {1 / self.players:.1%}"
        return {"score": Grid(title, {"deals": "", "score": "%"}, [(self._deals, self.score)])}

    def _panels(self) -> list[Panel]:
        title, even = "Against the shipped weights", 1 / self.players
        return [Intervals(title, ["trained"], {"": [self.score]}, "score", even=even)]


def _player(name: str, network: Network) -> Policy:
    return CompiledPolicy(name, network, "trained")


def _score(counts: Counts, players: int) -> Estimate:
    return Moments.of(counts, games_a_column=players).share(0)


def _judged(settings: Settings, trained: Network, start: Network, deals: int, halt: Halt) -> Counts:
    """The counts of a match between the two, and the weights of the one to keep."""
    one, others = (_player(settings["policies"][0], network) for network in (trained, start))
    counts = Contest(trained.players, trained.rules).job([one], others, settings["seed"]).play(0, deals, halt)
    kept = trained if _score(counts, trained.players).low > 1 / trained.players else start
    return counts | {"weights": kept.array(), "shape": np.array(kept.shape)}


def _state_in(counts: Counts) -> State:
    """The counts are the bits of the learner's floats."""
    return counts["state"].astype(np.int32).view(np.float32)


def _upgraded(settings: Settings, counts: Counts) -> Counts:
    """A checkpoint of version 0.2 has only the state of a small network. Its weights are kept as they are."""
    rules, players = named_rules(settings["rules"]), settings["players"]
    trained = Network.of(rules, players, SMALL, np.rint(_state_in(counts)[0] * FIXED_ONE))
    start = nearest_shipped(encoding.setup(rules, players), "small")
    return _judged(settings, trained, start, _LAST_MATCH, Halt()) | {"weights": trained.array()}


def summarise(settings: Settings, totals: Totals) -> Training:
    """Turn a run's counts into the weights that it keeps, and their score."""
    is_current = "weights" in totals.counts
    counts, players = totals.counts if is_current else _upgraded(settings, totals.counts), settings["players"]
    origin, score, even = provenance(settings, totals), _score(counts, players), 1 / players
    improved = score.low > even or not is_current
    rules = origin["rules"] if improved else named_rules(settings["start_rules"])
    network = Network.of(rules, players, Shape(*counts["shape"].tolist()), counts["weights"])
    origin["networks"] = ((str(network),),)
    return Training(
        **origin,
        games=totals.done * settings.get("games_a_step", 512),
        improved=improved,
        score=score if improved else Estimate(even, even, even),
        _deals=int(counts["deals"][0]),
        _network=network,
    )


def _go_on(
    settings: Settings, trainer: Trainer, threads: int, state: State, first: int, stop: int, halt: Halt
) -> Counts:
    """Take some steps, wherever the run's worker is."""
    state = state.copy()
    trained = trainer.take_steps(state, range(first, stop), halt, threads)
    start = nearest_shipped(trainer.setup, settings["size"])
    deals = _LAST_MATCH if stop == trainer.steps else _SHORT_MATCH
    return _judged(settings, trained, start, deals, halt) | {"state": state.view(np.int32)}


def _notes(setup: Setup, size: str, games: int) -> list[str]:
    on_first_use = learning.games_for(setup, fitting.WORK)
    if is_shipped(setup) or size != "small" or games >= on_first_use:
        return []
    return [
        f"Under these rules the players train on {on_first_use:,} games by themselves, so they are "
        "likely to be stronger without these weights."
    ]


@with_options
def train(
    rules: Rules | None = None,
    *,
    players: int = 2,
    size: str = "small",
    games: int | None = None,
    **options: Unpack[RunOptions],
) -> Training:
    """Learn the evaluation for some rules by self-play, starting from the shipped weights.

    The players need none of this to play under other rules. It is for a network that is larger, or is trained
    for longer, than the one that they would train by themselves. Each step learns from the last, so only two
    threads or one worker are kept busy.

    Parameters
    ----------
    rules : Rules, optional
        By default ``Rules()``.
    players : int
        From 2 to 4. The weights play only among that many.
    size : {"small", "large"}
        The shape of the network of ``learned``, or of ``strong``.
    games : int, optional
        How many to learn from, rounded up to whole steps of a few hundred. The default takes about a minute
        on two cores.

    Returns
    -------
    Training

    Raises
    ------
    ValueError
        If the size is unknown, or the rules do not allow so many players.

    Examples
    --------
    >>> import beastbar as bb
    >>> rules = bb.Rules(queue_size=3, admit=1)
    >>> training = bb.train(rules, games=50_000, seed=7)
    >>> training.improved
    True
    >>> training.save("mine.npz")
    >>> bb.compare("learned:weights=mine.npz", "greedy", rules=rules, seed=7).verdict
    'better'
    """
    rules, players, seed = as_rules(rules), as_players(players), seed_for(options)
    if not (isinstance(size, str) and size in SIZES):
        raise unknown("size", size, SIZES)
    setup = encoding.setup(rules, players)
    recipe = learning.recipe_for(size, setup)
    games = learning.games_for(setup, _USUAL_WORK[size]) if games is None else checks.count("games", games)
    trainer = Trainer(rules, players, recipe, recipe.steps_for(games), seed)
    workers = checked_workers(options, grain=_STEPS_AT_A_TIME)
    own_threads = 1 if workers.executor else workers.count or usable_cores()
    settings = {
        "kind": "train",
        "policies": ["learned" if size == "small" else "strong"],
        "players": players,
        "rules": rules,
        "seed": seed,
        "size": size,
        "start_rules": plain(nearest_shipped(setup, size).rules),
        "notes": _notes(setup, size, games),
        "steps": trainer.steps,
        "games_a_step": recipe.games_a_step,
    }

    def steps(totals: Totals) -> Generator[Totals, None, None]:
        while totals.done < trainer.steps:
            state = (
                _state_in(totals.counts) if totals.done else trainer.state_from(nearest_shipped(setup, size))
            )
            play = functools.partial(_go_on, settings, trainer, own_threads, state)
            stop = min(totals.done + _STEPS_AT_A_TIME, trainer.steps)
            with contextlib.closing(chunks(play, totals.done, stop, workers)) as played:
                totals = Totals(*next(played))
            yield totals
        yield replace(totals, partial=False)

    def report(totals: Totals) -> None:
        if (progress := options.get("progress")) and totals.partial:
            progress(totals.done * recipe.games_a_step, trainer.steps * recipe.games_a_step)

    return supervised(settings, steps, summarise, options.get("checkpoint"), report)
