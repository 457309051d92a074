"""Makes a policy from a name, a text or a callable."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from beastbar.bar.game import encoding
from beastbar.bar.game.state import View, packed_to_move
from beastbar.bar.networks import files
from beastbar.bar.networks.network import Network
from beastbar.bar.policies import built_in
from beastbar.bar.policies.base import Conditions, Handicap, Policy, PolicyLike
from beastbar.bar.policies.callables import PythonPolicy
from beastbar.bar.policies.strategy import Strategy
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.model.bar.moves import Move
from beastbar.runs.policies import Loader
from beastcore.bar.arguments import Setup
from beastcore.bar.players.compiled import Player


@dataclass(frozen=True, repr=False)
class CompiledPolicy(Policy):
    """A built-in policy, which plays inside the core."""

    spec: str
    network: Network | None = None
    name: str | None = None  # its name, if that is not its text

    def choose(self, view: View, *, seed: Seed = None) -> Move:
        """Choose a move, as `Policy.choose` describes."""
        packed = packed_to_move(view)
        player = built_in.compiled(self.spec, packed.setup, self.network)
        return view.rules.moves[player.move(packed, checks.seed(seed))]

    def _seated(self, conditions: Conditions) -> Player:
        setup = encoding.setup(conditions.rules, conditions.players)
        network = conditions.networks[0] if conditions.networks else self.network
        return built_in.compiled(self.spec, setup, network, self._handicap(conditions.compared))

    def _fingerprint(self) -> str:
        return f"{self.spec} {self.network.digest()}" if self.network else self.spec

    def _networks(self, setup: Setup, compared: Sequence[Setup]) -> list[Network]:
        network = built_in.network_of(self.spec, setup, self.network, self._handicap(compared))
        return [network] if network else []

    def _handicap(self, compared: Sequence[Setup]) -> Handicap:
        return built_in.handicap_across(self.spec, compared, has_weights=self.network is not None)

    def _notes(self, setup: Setup) -> list[str]:
        return built_in.notes(self.spec, setup, self.network)

    def __str__(self) -> str:
        return self.name or self.spec


def _built_in(spec: str) -> CompiledPolicy:
    built_in.check_animals(spec)
    path = built_in.weights_file(spec)
    return CompiledPolicy(built_in.parse(spec)[2], files.read(path) if path else None)


LOADER: Loader[Policy] = Loader(Policy, Strategy, _built_in, PythonPolicy, "greedy")


def policy(spec: PolicyLike) -> Policy:
    """Make a policy from its name or from a function.

    Parameters
    ----------
    spec : str, Policy or callable
        The name of a built-in policy, such as "random", "greedy", "strong" or "expert", with any options
        after a colon (docs/players.md lists them all). Or a strategy, as "strategy: TEXT" or
        "FILE.strategy". Or a callable ``(view, rng)`` that returns a move,
        where ``rng`` is a numpy.random.Generator. A Policy is returned as it is.

    Returns
    -------
    Policy

    Raises
    ------
    ValueError
        If the name or an option is bad, the callable does not take two arguments, or it is Beast Arena's.

    Examples
    --------
    >>> import beastbar as bb
    >>> view = bb.View.from_position(hand=["lion", "seal", "zebra", "skunk"])
    >>> bb.policy("prefer:order=zebra+parrot").choose(view)
    Move.parse('zebra')
    >>> bb.policy(lambda view, rng: view.legal_moves()[-1]).choose(view)
    Move.parse('lion')
    """
    return LOADER.load(spec)
