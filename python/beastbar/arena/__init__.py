"""Beast Arena, the betting game."""

from beastbar.arena.analysis.odds import fight_odds
from beastbar.arena.game.table import Table
from beastbar.arena.game.views import View
from beastbar.arena.policies.base import Policy
from beastbar.arena.policies.policy import policy
from beastbar.arena.policies.strategy import Strategy
from beastbar.arena.simulation.contests import Comparison, Tuning, compare, tune
from beastbar.arena.simulation.simulate import Simulation, simulate
from beastbar.arena.solver.responses import exploitability
from beastbar.arena.solver.solutions import Solution, solve
from beastbar.model.arena.fights.chart import Chart
from beastbar.model.arena.moves import Event, Move
from beastbar.model.arena.rules import Rules

__all__ = [
    "Chart",
    "Comparison",
    "Event",
    "Move",
    "Policy",
    "Rules",
    "Simulation",
    "Solution",
    "Strategy",
    "Table",
    "Tuning",
    "View",
    "compare",
    "exploitability",
    "fight_odds",
    "policy",
    "simulate",
    "solve",
    "tune",
]
