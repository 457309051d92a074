"""Fits the Elo of the fixed opponents in `bar/analysis/ratings.py`: `python benches/rating_scale.py`."""

from statistics import fmean

import beastbar as bb
from beastbar.bar.analysis.ratings import OPPONENTS, elo_for

for players, opponents in OPPONENTS.items():
    ratings = bb.tournament(list(opponents), players=players, deals=30_000, seed=1).ratings
    fitted = {name: ratings[name].mean for name in opponents}
    # The scale is shifted so that greedy itself is rated 1,000 on the fixed deals.
    score = fmean(each.mean for each in bb.rating("greedy", players=players).scores.values())
    shift = 1000 - elo_for(score, fitted, players)
    print(f"{players}: { ({name: round(elo + shift, 1) for name, elo in fitted.items()}) },")
