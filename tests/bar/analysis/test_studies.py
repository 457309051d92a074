"""Every tally equals a count made from games replayed on the reference."""

import itertools
import json
import math
import pickle
from collections import Counter, defaultdict
from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest

import beastbar as bb
from beastbar import reference
from beastbar.bar.game.state import dealt
from beastbar.bar.simulation.deals import Deals
from support import RULES, any_move, records, share


@pytest.fixture
def replayed(monkeypatch):
    """Runs a study, and returns it with games[variant][deal], each finished on the reference."""

    def run(study, *arguments, **options):
        jobs, play = [], Deals.play
        monkeypatch.setattr(Deals, "play", lambda job, *span: jobs.append((job, span[1])) or play(job, *span))
        result = study(*arguments, seed=3, threads=1, **options)
        (job, deals), games = jobs[-1], []
        for variant in job.variants:
            games.append([])
            for number, record in enumerate(records(replace(job, variants=(variant,)), deals)):
                decks = dealt(3, number, result.players)
                game = reference.Game.from_decks(decks, first=int(record["first"]), rules=variant.rules)
                game.turns = [
                    game.play(bb.Move.from_index(move)) for move in record["moves"][: record["turns"]]
                ]
                assert game.is_over
                games[-1].append(game)
        return result, games

    return run


def close(estimate, values):
    values = list(values)
    return estimate.mean == pytest.approx(fmean(values)) if values else math.isnan(estimate.mean)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_compare(replayed, players):
    match, games = replayed(bb.compare, "greedy", "random", players=players, deals=60)
    scores = [fmean(share(game, seat) for seat, game in enumerate(deal)) for deal in zip(*games, strict=True)]
    assert close(match.score, scores) and (match.deals, match.games) == (60, 60 * players)
    assert match.elo.mean == pytest.approx(
        400 * math.log10((players - 1) * fmean(scores) / (1 - fmean(scores)))
    )
    assert match.verdict == "better" and match.policies == ("greedy", "random")


@pytest.mark.parametrize("players", [2, 3])
def test_tournament(replayed, players):
    names = ["random", "learned", "greedy"]
    league, games = replayed(bb.tournament, names, players=players, deals=25)
    pairs = (itertools.combinations if players == 2 else itertools.permutations)(names, 2)
    for number, pair in enumerate(pairs):
        variants = enumerate(games[number * players : (number + 1) * players])
        assert close(league.scores[pair], (share(game, seat) for seat, played in variants for game in played))
    assert list(league.ratings) == ["learned", "greedy", "random"] and len(league.scores) == 6
    assert sum(rating.mean for rating in league.ratings.values()) == pytest.approx(0, abs=1e-6)


def test_two_ratings_differ_by_the_elo_of_their_match():
    league = bb.tournament({"A": "greedy", "B": "random"}, deals=20_000, seed=1)
    elo = bb.compare("greedy", "random", deals=20_000, seed=1).elo
    assert 2 * league.ratings["A"].mean == pytest.approx(elo.mean, abs=0.5)
    assert 2 * league.ratings["A"].high == pytest.approx(elo.high, abs=0.5)


def test_entrants_of_one_name_stay_apart():
    league = bb.tournament([any_move, any_move, "Greedy"], deals=3, seed=1)
    assert set(league.ratings) == {"any_move", "any_move #2", "Greedy"}


@pytest.mark.parametrize(
    ("lineup", "rules"),
    [(["random"] * 2, RULES[0]), (["greedy", "random", "learned"], RULES[4]), (["random"] * 4, RULES[2])],
)
def test_animal_study(replayed, lineup, rules):
    study, (games,) = replayed(bb.animal_study, lineup, games=150, rules=rules)
    fates, drains, holding = defaultdict(list), Counter(), defaultdict(list)
    for game in games:
        for number, turn in enumerate(game.turns):
            card = bb.Card(turn.move.species, turn.seat)
            fates[card.species, number // game.players].append(card in game.bar)
            for event in turn.events:
                drains.update(
                    (str(event.card.species) if event.card else "door", c.species) for c in event.drained
                )
        for (seat, deck), species in itertools.product(enumerate(game.decks), bb.Species):
            holding[species, species in deck[: rules.hand_size]].append(share(game, seat))
    for species in bb.Species:
        assert all(
            close(study.reaches_bar_by_turn[species][turn], fates[species, turn]) for turn in range(12)
        )
        assert close(
            study.reaches_bar[str(species)], (fate for turn in range(12) for fate in fates[species, turn])
        )
        assert all(by[species].mean == drains[culprit, species] / 150 for culprit, by in study.drains.items())
        effect = fmean(holding[species, True]) - fmean(holding[species, False])
        assert study.holding_effect[species].mean == pytest.approx(effect)
    assert study.to_pandas("drains").cards_a_game.sum() == pytest.approx(drains.total() / 150)


@pytest.mark.parametrize(("players", "hand_size"), [(2, 4), (3, 2), (2, 1)])
def test_opening_study(replayed, players, hand_size):
    study, games = replayed(
        bb.opening_study, "greedy", players=players, deals=60, rules=bb.Rules(hand_size=hand_size)
    )
    results, gains = defaultdict(list), defaultdict(list)
    for free, *forced in zip(*games, strict=True):
        hand = tuple(sorted(free.decks[0][:hand_size]))
        assert tuple(game.history[0].species for game in forced) == hand
        results[hand, None].append(share(free, 0))
        for lead, game in zip(hand, forced, strict=True):
            results[hand, lead].append(share(game, 0))
            gains[lead].append(share(game, 0) - fmean(share(other, 0) for other in forced))
    assert len(study.openings) == math.comb(12, hand_size)
    for opening in study.openings:
        assert study.opening(reversed(opening.hand)) is opening
        assert close(opening.win_share, results[opening.hand, None])
        assert all(close(value, results[opening.hand, lead]) for lead, value in opening.leads.items())
        low, high = opening.hand[0], opening.hand[-1]
        assert close(
            opening.lead_difference(low, high),
            np.subtract(results[opening.hand, low], results[opening.hand, high]),
        )
    assert all(close(study.lead_gain[species], gains[species]) for species in bb.Species)


@pytest.mark.parametrize("players", [2, 4])
def test_balance_study(replayed, players):
    study, games = replayed(bb.balance_study, "greedy", players=players, games=90, versus=RULES[2])
    for side, played in zip((study.base, study.versus), games, strict=True):
        for place in range(players):
            seats = [(game, (game.first + place) % players) for game in played]
            assert close(side.win_share_by_turn_order[place], itertools.starmap(share, seats))
            assert close(side.mean_score_by_turn_order[place], (game.scores[seat] for game, seat in seats))
        margins = [sorted(game.scores)[-1] - sorted(game.scores)[-2] for game in played]
        assert close(side.shared_wins, (len(game.winners) > 1 for game in played)) and close(
            side.mean_margin, margins
        )
        assert list(side.margin_counts) == np.bincount(margins).tolist()
        assert list(side.score_counts) == np.bincount([s for game in played for s in game.scores]).tolist()
    changes = (
        share(after, after.first) - share(before, before.first) for before, after in zip(*games, strict=True)
    )
    assert close(study.change.win_share_by_turn_order[0], changes)


HOSTILE = "=<b>[red]$x$\x1b"


def named(view, rng):
    return view.legal_moves()[0]


named.__name__ = HOSTILE
RUNS = {
    "simulate": lambda **options: bb.simulate([named, "random"], games=1, **options),
    "compare": lambda **options: bb.compare(named, "expert", deals=1, **options),
    "tournament": lambda **options: bb.tournament([named, "random", "greedy", "learned"], deals=1, **options),
    "animals": lambda **options: bb.animal_study(named, games=1, **options),
    "openings": lambda **options: bb.opening_study(named, deals=1, **options),
    "balance": lambda **options: bb.balance_study(named, games=1, versus=RULES[1], **options),
}


@pytest.mark.parametrize("rules", [RULES[0], RULES[3]], ids=str)
@pytest.mark.parametrize("kind", RUNS)
def test_a_result_in_all_its_forms(kind, rules, tmp_path):
    result = RUNS[kind](seed=1, rules=rules, checkpoint=tmp_path / "run.json")
    fields = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert (fields["seed"], fields["version"], fields["policies"][0]) == (1, bb.__version__, HOSTILE)
    assert fields["rules"]["hand_size"] == rules.hand_size
    assert "=<b>[red]$x$\\x1b" in str(result) and "\x1b" not in str(result)
    assert "&lt;b&gt;" in result._repr_html_() and "<b>" not in result._repr_html_()
    assert all(len(result.to_pandas(name)) for name in (None, *result._grids()))
    assert pickle.loads(pickle.dumps(result)).to_dict() == fields
    assert bb.load_checkpoint(tmp_path / "run.json").to_dict() == fields
