"""Beast Arena, the betting game."""

from beastbar.arena.analysis.odds import fight_odds
from beastbar.arena.coach.advice import Advice, advise, likely_cards
from beastbar.arena.coach.reviews import Review, ReviewedMove, review
from beastbar.arena.game.table import Table
from beastbar.arena.game.views import View
from beastbar.arena.policies.base import Policy
from beastbar.arena.policies.policy import policy
from beastbar.arena.policies.strategy import Strategy
from beastbar.arena.simulation.contests import Comparison, Tuning, compare, tune
from beastbar.arena.simulation.simulate import Simulation, simulate
from beastbar.arena.simulation.tournaments import Tournament, tournament
from beastbar.arena.solver.responses import exploitability
from beastbar.arena.solver.solutions import Solution, solve
from beastbar.model.arena.fights.chart import Chart
from beastbar.model.arena.moves import Event, Move
from beastbar.model.arena.rules import Rules

__all__ = [
    "Advice",
    "Chart",
    "Comparison",
    "Event",
    "Move",
    "Policy",
    "Review",
    "ReviewedMove",
    "Rules",
    "Simulation",
    "Solution",
    "Strategy",
    "Table",
    "Tournament",
    "Tuning",
    "View",
    "advise",
    "compare",
    "exploitability",
    "fight_odds",
    "likely_cards",
    "policy",
    "review",
    "simulate",
    "solve",
    "tournament",
    "tune",
]
