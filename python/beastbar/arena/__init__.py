"""Beast Arena, the betting game."""

from beastbar.arena.analysis.odds import fight_odds
from beastbar.arena.game.table import Table
from beastbar.arena.game.views import View
from beastbar.arena.policies.policy import Policy, policy
from beastbar.arena.simulation.simulate import Simulation, simulate
from beastbar.arena.solver.solutions import Solution, solve
from beastbar.charts.chart import Chart
from beastbar.model.arena.moves import Event, Move
from beastbar.model.arena.rules import Rules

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
