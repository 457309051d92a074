"""Policies: `strong`, `random`, a compiled family with presets, and any Python callable."""

from __future__ import annotations

import functools
from dataclasses import dataclass

from beastbar.arena.analysis.odds import ranks
from beastbar.arena.game.views import View, check_legal
from beastbar.arena.learning.strong import strong_for
from beastbar.arena.policies.base import Policy, PolicyLike, move_by
from beastbar.arena.policies.strategy import Strategy
from beastbar.common import checks, specs
from beastbar.common.checks import Seed
from beastbar.common.specs import Option
from beastbar.model.arena.fights.chart import Chart
from beastbar.model.arena.moves import Move, as_move
from beastbar.model.arena.rules import Rules
from beastbar.runs.policies import Loader, OfFunction
from beastcore.arena.compiled import Player, Style


def _style(swap: float, stack: float, raise_from: float, bluff: float, fight: int) -> dict[str, Option]:
    shares = {"swap": swap, "stack": stack, "raise": raise_from, "bluff": bluff}
    options = {
        name: Option(lambda name, text: specs.number(name, text, 0, 1), str(shares[name])) for name in shares
    }
    return options | {"fight": specs.whole(1000, default=fight)}


PRESETS = {
    "strong": {},
    "random": {},
    "tight": _style(swap=0.5, stack=0.5, raise_from=0.85, bluff=0, fight=2),
    "loose": _style(swap=0.4, stack=0.1, raise_from=0.6, bluff=0, fight=3),
    "bluffer": _style(swap=0.5, stack=0.4, raise_from=0.75, bluff=0.6, fight=2),
}


@functools.lru_cache(maxsize=128)
def compiled(spec: str, chart: Chart) -> Player:
    """The core's player for a preset."""
    name, options, _ = specs.parse(spec, PRESETS)
    return Player() if name == "random" else Style(ranks(chart), *options.values())


@dataclass(frozen=True, repr=False)
class CompiledPolicy(Policy):
    """`strong` or a preset, by its tidied text."""

    spec: str

    def _choose(self, view: View, seed: Seed) -> Move:
        return move_by(self._seated(view.chart, view.rules, view.players), view, seed)

    def _seated(self, chart: Chart, rules: Rules, players: int) -> Player:
        return strong_for(chart, rules, players) if self.spec == "strong" else compiled(self.spec, chart)

    def __str__(self) -> str:
        return self.spec


class PythonPolicy(OfFunction, Policy):
    """A user's callable."""

    def _choose(self, view: View, seed: Seed) -> Move:
        return check_legal(view, as_move(self.function(view, checks.generator(seed))))


LOADER: Loader[Policy] = Loader(
    Policy, Strategy, lambda spec: CompiledPolicy(specs.parse(spec, PRESETS)[2]), PythonPolicy, "tight"
)


def policy(spec: PolicyLike) -> Policy:
    """Make a policy from a name or a callable.

    Parameters
    ----------
    spec : str, Policy or callable
        ``"strong"``, ``"random"``, ``"tight"``, ``"loose"`` or ``"bluffer"``. The last three take the
        options swap, stack, raise, bluff and fight, as in ``"bluffer:bluff=0.3"``. A strategy is
        ``"strategy: TEXT"`` or ``"FILE.strategy"``. A callable takes ``(view, rng)`` and returns a move.
        A `Policy`, such as a `Solution`, is returned as it is.

    Returns
    -------
    Policy
        It can play at any seat.

    Raises
    ------
    ValueError
        If the name or an option is unknown, the callable does not take two arguments, or it is Beasty Bar's.

    Examples
    --------
    >>> from beastbar import arena
    >>> table = arena.Table(2, seed=7)
    >>> print(arena.policy("tight:swap=0").choose(table.view(table.to_move)))
    keep
    """
    return LOADER.load(spec)
