"""Fast, exact simulators of the card games Beasty Bar and Beast Arena."""

import importlib
from typing import TYPE_CHECKING

from beastbar._version import __version__
from beastbar.bar.game import Game, View
from beastbar.bar.turns import resolve
from beastbar.common.errors import IllegalMoveError, ParseError
from beastbar.common.estimates import Estimate
from beastbar.vocabulary.cards import Card, Species
from beastbar.vocabulary.moves import Move
from beastbar.vocabulary.rules import Rules
from beastbar.vocabulary.turns import Event, Turn

# These need NumPy and the transition tables, so they load on first use and a first game starts quickly.
_LAZY = {
    "analysis.animals": ("AnimalStudy", "animal_study"),
    "analysis.balance": ("BalanceStudy", "balance_study"),
    "analysis.comparisons": ("Comparison", "compare"),
    "analysis.openings": ("OpeningStudy", "opening_study"),
    "analysis.tournaments": ("Tournament", "tournament"),
    "bar.advice": ("Advice", "Solution", "advise", "solve"),
    "bar.batches": ("Batch", "BatchPolicy"),
    "bar.policies": ("Policy", "policy"),
    "bar.simulation": ("Simulation", "simulate"),
    "stored_runs": ("load_checkpoint",),
}

if TYPE_CHECKING:
    from beastbar.analysis.animals import AnimalStudy, animal_study
    from beastbar.analysis.balance import BalanceStudy, balance_study
    from beastbar.analysis.comparisons import Comparison, compare
    from beastbar.analysis.openings import OpeningStudy, opening_study
    from beastbar.analysis.tournaments import Tournament, tournament
    from beastbar.bar.advice import Advice, Solution, advise, solve
    from beastbar.bar.batches import Batch, BatchPolicy
    from beastbar.bar.policies import Policy, policy
    from beastbar.bar.simulation import Simulation, simulate
    from beastbar.stored_runs import load_checkpoint
else:

    def __getattr__(name: str) -> object:
        if name in ("arena", "reference"):
            return importlib.import_module(f"beastbar.{name}")
        for module, names in _LAZY.items():
            if name in names:
                return globals().setdefault(
                    name, getattr(importlib.import_module(f"beastbar.{module}"), name)
                )
        raise AttributeError(f"module 'beastbar' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Advice",
    "AnimalStudy",
    "BalanceStudy",
    "Batch",
    "BatchPolicy",
    "Card",
    "Comparison",
    "Estimate",
    "Event",
    "Game",
    "IllegalMoveError",
    "Move",
    "OpeningStudy",
    "ParseError",
    "Policy",
    "Rules",
    "Simulation",
    "Solution",
    "Species",
    "Tournament",
    "Turn",
    "View",
    "__version__",
    "advise",
    "animal_study",
    "balance_study",
    "compare",
    "load_checkpoint",
    "opening_study",
    "policy",
    "resolve",
    "simulate",
    "solve",
    "tournament",
]
