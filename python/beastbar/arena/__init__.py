"""Beast Arena, the betting game."""

from beastbar.arena.odds import fight_odds
from beastbar.arena.policies import Policy, policy
from beastbar.arena.simulation import Simulation, simulate
from beastbar.arena.solutions import Solution, solve
from beastbar.arena.table import Table
from beastbar.arena.views import View
from beastbar.vocabulary.arena.chart import Chart
from beastbar.vocabulary.arena.moves import Event, Move
from beastbar.vocabulary.arena.rules import Rules

__all__ = [
    "Chart",
    "Event",
    "Move",
    "Policy",
    "Rules",
    "Simulation",
    "Solution",
    "Table",
    "View",
    "fight_odds",
    "policy",
    "simulate",
    "solve",
]
