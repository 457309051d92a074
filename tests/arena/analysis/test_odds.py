import itertools
from statistics import fmean

import pytest

from beastbar import arena
from beastbar.arena.analysis.odds import chances_against_unknown


def test_the_ranking_is_close_to_exact_odds():
    chart = arena.Chart.sample()
    for players, tolerance in ((2, 1e-12), (3, 0.01)):
        lines = [[*others] for others in itertools.permutations(set(chart.animals) - {"lion"}, players - 1)]
        odds = [
            arena.fight_odds(chart, [*line[:at], "lion", *line[at:]])[at]
            for line in lines
            for at in range(players)
        ]
        assert chances_against_unknown(chart, players)[chart.index("lion")] == pytest.approx(
            fmean(odds), abs=tolerance
        )
