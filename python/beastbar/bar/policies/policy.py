"""Policies: the compiled ones by name, and any Python callable."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from beastbar.bar.game import encoding
from beastbar.bar.game.state import View, check_has_move, resumed, sight_of
from beastbar.bar.policies import built_in
from beastbar.common import checks, specs
from beastbar.common.checks import Seed
from beastbar.common.errors import quote
from beastbar.common.fingerprints import fingerprint_of
from beastbar.model.bar.moves import MOVES, Move, MoveLike
from beastbar.model.bar.rules import Rules
from beastcore.bar.players.callback import Callback
from beastcore.bar.players.player import Player

PolicyFunction: TypeAlias = Callable[[View, np.random.Generator], MoveLike]
PolicyLike: TypeAlias = str | PolicyFunction


class Policy(ABC):
    """A way to play. Get one from `beastbar.policy`; ``str()`` gives its name."""

    _uses_python = False
    _uses_batches = False  # its choices may depend on which games are played together

    @abstractmethod
    def choose(self, view: View, *, seed: Seed = None) -> Move:
        """Choose a move.

        Parameters
        ----------
        view : View
            Of the seat to move.
        seed : int or numpy.random.Generator, optional
            The same integer gives the same move.

        Raises
        ------
        ValueError
            If it is not this seat's turn, or the game is over.
        """

    def __call__(self, view: View, rng: np.random.Generator) -> Move:
        """Choose a move, so that a Policy goes wherever a callable ``(view, rng)`` does."""
        return self.choose(view, seed=rng)

    @abstractmethod
    def _seated(self, rules: Rules, players: int, seed: int) -> Player:
        """The player for a run of games."""

    def _fingerprint(self) -> str:
        """Tells policies of one name apart, so that a checkpoint is not resumed with another."""
        return str(self)

    def __repr__(self) -> str:
        return f"policy({str(self)!r})"


@dataclass(frozen=True, repr=False)
class CompiledPolicy(Policy):
    """A built-in policy, which plays inside the core."""

    spec: str

    def choose(self, view: View, *, seed: Seed = None) -> Move:
        """Choose a move, as `Policy.choose` describes."""
        sight = sight_of(view)
        return MOVES[built_in.compiled(self.spec, sight.setup).move(sight, checks.seed(seed))]

    def _seated(self, rules: Rules, players: int, seed: int) -> Player:
        return built_in.compiled(self.spec, encoding.setup(rules, players))

    def __str__(self) -> str:
        return self.spec


@dataclass(frozen=True, repr=False)
class PythonPolicy(Policy):
    """A policy that asks a Python callable for each move."""

    function: PolicyFunction
    _uses_python = True

    def choose(self, view: View, *, seed: Seed = None) -> Move:
        """Ask the callable, as `Policy.choose` describes. Raises IllegalMoveError if its move is illegal."""
        check_has_move(view)
        return view.preview(self.function(view, checks.generator(seed))).move

    def _seated(self, rules: Rules, players: int, seed: int) -> Player:
        def ask_one(first: int, number: int, key: int, history: bytes) -> int:
            game = resumed(rules, players, seed, number, first, history)
            view, moves = game.view(game.to_move), game.history
            try:
                return self.choose(view, seed=key).index
            except Exception as error:
                error.add_note(
                    f"in policy {quote(str(self))}, game {number} of seed {seed}, move {len(moves) + 1}: "
                    f"seat {view.seat} holds {', '.join(map(str, view.hand))}; "
                    f"the queue is {', '.join(map(str, view.queue)) or 'empty'}; "
                    f"the moves so far: {' '.join(map(str, moves)) or 'none'}"
                )
                raise

        return Callback(lambda first, *games: [ask_one(first, *game) for game in zip(*games, strict=True)])

    def __str__(self) -> str:
        return specs.name_of(self.function)

    def _fingerprint(self) -> str:
        return fingerprint_of(self.function)


def policy(spec: PolicyLike) -> Policy:
    """Make a policy from its name or from a function.

    Parameters
    ----------
    spec : str, Policy or callable
        The name of a built-in policy, such as "random", "greedy", "learned" or "expert", with any options
        after a colon (docs/players.md lists them all). Or a callable ``(view, rng)`` that returns a move,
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
    if isinstance(spec, Policy):
        return spec
    if isinstance(spec, str):
        return CompiledPolicy(built_in.parse(spec)[2])
    specs.check_game(spec, Policy)
    if specs.can_be_called(spec, 2):
        return PythonPolicy(spec)
    raise ValueError(f"a policy is a name such as 'greedy' or a callable (view, rng), not {quote(spec)}")


# What runs need of a policy. These are functions, so that they are no part of the public class.


def player_for(chosen: Policy, rules: Rules, players: int, seed: int) -> Player:
    """The core's player that makes this policy's moves in a run."""
    return chosen._seated(rules, players, seed)


def fingerprint(chosen: Policy) -> str:
    """What a checkpoint stores to tell this policy from another of the same name."""
    return chosen._fingerprint()


def uses_python(chosen: Policy) -> bool:
    """Whether choosing calls Python, so that threads would not help."""
    return chosen._uses_python


def uses_batches(chosen: Policy) -> bool:
    """Whether its choices may depend on which games are played together."""
    return chosen._uses_batches
