"""Fast, exact simulators of the card games Beasty Bar and Beast Arena."""

from beastbar._version import __version__
from beastbar.bar.advice import Advice, Solution, advise, solve
from beastbar.bar.game import Game, View
from beastbar.bar.policies import Policy, policy
from beastbar.bar.simulation import Simulation, simulate
from beastbar.bar.turns import resolve
from beastbar.common.errors import IllegalMoveError, ParseError
from beastbar.common.estimates import Estimate
from beastbar.vocabulary.cards import Card, Species
from beastbar.vocabulary.moves import Move
from beastbar.vocabulary.rules import Rules
from beastbar.vocabulary.turns import Event, Turn

__all__ = [
    "Advice",
    "Card",
    "Estimate",
    "Event",
    "Game",
    "IllegalMoveError",
    "Move",
    "ParseError",
    "Policy",
    "Rules",
    "Simulation",
    "Solution",
    "Species",
    "Turn",
    "View",
    "__version__",
    "advise",
    "policy",
    "resolve",
    "simulate",
    "solve",
]
