import itertools
from statistics import fmean

import pytest

from beastbar import arena
from beastbar.arena.analysis import odds
from beastbar.arena.analysis.odds import chances_against_unknown, chances_by_place


def test_the_ranking_has_the_exact_odds_of_distinct_animals():
    chart = arena.Chart.sample()
    for players in (2, 3):
        lines = [[*others] for others in itertools.permutations(set(chart.animals) - {"lion"}, players - 1)]
        exact = [
            arena.fight_odds(chart, [*line[:at], "lion", *line[at:]])[at]
            for line in lines
            for at in range(players)
        ]
        assert chances_against_unknown(chart, players)[chart.index("lion")] == pytest.approx(fmean(exact))


def test_a_sample_of_line_ups_is_close_to_all_of_them(monkeypatch):
    exact = chances_by_place(arena.Chart.sample(), 4).mean(axis=0)
    monkeypatch.setattr(odds, "_MOST_LINE_UPS", 600_000)
    sampled = chances_by_place.__wrapped__(arena.Chart.sample(), 4).mean(axis=0)
    assert 0 < abs(sampled - exact).max() < 0.003


def test_the_odds_are_those_of_the_place_in_the_fight():
    jaguar = next(each for each in odds.ranking(arena.Chart.sample(), [4]).animals if each.animal == "jaguar")
    assert round(jaguar.chance[4], 3) == round(jaguar.by_place[4][0], 3) == 0.168
    assert round(jaguar.by_place[4][-1], 3) == 0.351
