"""Fast, exact simulators of the card games Beasty Bar and Beast Arena."""

import importlib
from typing import TYPE_CHECKING

from beastbar._version import __version__
from beastbar.bar.game.state import Game, View
from beastbar.bar.game.turns import resolve
from beastbar.common.errors import IllegalMoveError, ParseError
from beastbar.model.bar.cards import Card, Species
from beastbar.model.bar.events import Event, Turn
from beastbar.model.bar.moves import Move
from beastbar.model.bar.rules import Rules
from beastbar.stats.estimates import Estimate

# These need NumPy and the transition tables, so they load on first use and a first game starts quickly.
_LAZY = {
    "bar.analysis.studies.animals": ("AnimalStudy", "animal_study"),
    "bar.analysis.studies.balance": ("BalanceStudy", "balance_study"),
    "bar.analysis.comparisons": ("Comparison", "compare"),
    "bar.analysis.studies.openings": ("OpeningStudy", "opening_study"),
    "bar.analysis.tournaments": ("Tournament", "tournament"),
    "bar.analysis.advice": ("Advice", "Solution", "advise", "solve"),
    "bar.simulation.batches": ("Batch", "BatchPolicy"),
    "bar.policies.policy": ("Policy", "policy"),
    "bar.simulation.simulate": ("Simulation", "simulate"),
    "checkpoint_results": ("load_checkpoint",),
}

if TYPE_CHECKING:
    from beastbar.bar.analysis.advice import Advice, Solution, advise, solve
    from beastbar.bar.analysis.comparisons import Comparison, compare
    from beastbar.bar.analysis.studies.animals import AnimalStudy, animal_study
    from beastbar.bar.analysis.studies.balance import BalanceStudy, balance_study
    from beastbar.bar.analysis.studies.openings import OpeningStudy, opening_study
    from beastbar.bar.analysis.tournaments import Tournament, tournament
    from beastbar.bar.policies.policy import Policy, policy
    from beastbar.bar.simulation.batches import Batch, BatchPolicy
    from beastbar.bar.simulation.simulate import Simulation, simulate
    from beastbar.checkpoint_results import load_checkpoint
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
