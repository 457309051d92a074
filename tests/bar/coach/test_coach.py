"""Wins and draws, lines, likely cards, luck and reviews."""

import json
import math
import pickle
from statistics import fmean, stdev

import pytest

import beastbar as bb
from beastbar.bar.coach import lines, luck
from beastbar.bar.coach.rankings import verdict
from beastbar.bar.game.knowledge import pile_of
from beastbar.bar.notation.followed_games import FOLLOWED_GAME, FollowedGame
from support import HERE, command, random_game, share

POINTS = bb.Rules(scoring="points")
NAMES = ["red", "blue", "green", "yellow"]


def played_to(moves, seed, policy="strong", players=2, rules=POINTS):
    game = bb.simulate([policy] * players, games=1, seed=seed, first=0, rules=rules, threads=1).game(0)
    while len(game.history) > moves:
        game.undo()
    return game


def mover(game):
    return game.view(game.to_move)


@pytest.mark.parametrize(
    ("players", "moves", "rules"),
    [
        (2, 5, POINTS),
        (2, 12, POINTS),
        (2, 17, bb.Rules()),
        (4, 41, POINTS),
        (2, 7, bb.Rules(scoring="points", set_aside=4)),
    ],
)
@pytest.mark.heavy
def test_the_chances_add_up_and_the_line_can_be_played(players, moves, rules):
    view = mover(played_to(moves, 1, players=players, rules=rules))
    for option in bb.advise(view, seed=1):
        assert min(option.win, option.draw) >= 0 and option.win + option.draw <= 1 + 1e-9
        assert option.win + option.draw / players - 1e-9 <= option.win_share.mean
        assert option.win_share.mean <= option.win + option.draw / 2 + 1e-9
        later = view
        for move in (option.move, *option.line):
            later = later.after(
                move,
                draws=next(iter(pile_of(later)), None)
                if later.to_move == view.seat and len(pile_of(later)) > 1
                else None,
            )
        assert option.line or later.is_over


def test_a_forced_result_is_told_and_its_line_keeps_it():
    told = set()
    for seed in range(12):
        game = played_to(15, seed)
        for option in bb.advise(mover(game), seed=1):
            told.add((verdict(option), option.win, option.draw, option.win_share.mean))
            later = game.copy()
            for move in (option.move, *option.line):
                later.play(move)
                value = share(later, later.to_move) if later.is_over else bb.solve(later).value
                assert option.win_share.mean == (value if later.to_move == game.to_move else 1 - value)
    assert told == {("forces a win", 1, 0, 1), ("forces a draw", 0, 1, 0.5), ("loses to best play", 0, 0, 0)}


@pytest.mark.slow
def test_draws_are_as_frequent_as_is_said():
    called, drawn = [], []
    for seed in range(120):
        game = played_to(24, seed, "strong")
        is_drawn, wanted = len(game.winners) == 2, (7, 12)[seed % 2]
        while len(game.history) > wanted:
            move = game.undo()
        called.append(next(option.draw for option in bb.advise(mover(game), seed=1) if option.move == move))
        drawn.append(is_drawn)
    errors = [chance - happened for chance, happened in zip(called, drawn, strict=True)]
    assert abs(fmean(errors)) < 3 * stdev(errors) / math.sqrt(len(errors))
    assert fmean(error**2 for error in errors) < 0.85 * stdev(drawn) ** 2


def test_a_figure_without_an_interval_says_what_it_assumes():
    view = next(
        view
        for view in (mover(played_to(12, seed)) for seed in range(20))
        if any(option.frequency and not option.exact for option in bb.advise(view, seed=1))
    )
    zones = ("seat", "hand", "queue", "bar", "drain", "rules")
    retyped = bb.View.from_position(**{zone: getattr(view, zone) for zone in zones})
    assert "moves so far were sound" in bb.advise(bb.View.from_code(view.code), seed=1).to_dict()["notes"][0]
    assert "equally likely" in bb.advise(retyped, seed=1).to_dict()["notes"][0]


def test_a_line_says_when_it_needs_a_hidden_card():
    for moves, is_hidden in ((4, True), (16, False)):
        view = mover(played_to(moves, 2))
        best = bb.advise(view, seed=1)[0]
        own, answer, *_ = lines.line_in_words(view, best, NAMES, bb.likely_cards(view))
        assert "holds" not in own and (f"if it holds the {best.line[0].species} (" in answer) == is_hidden
        turn = bb.resolve(view.preview(best.move).queue, 1, best.line[0], rules=POINTS)
        assert turn.events[-1].describe(NAMES) in answer


def test_advice_and_an_explanation_are_a_list_and_a_dict_that_print_as_tables():
    view = mover(played_to(14, 1))
    ranking, explanation = bb.advise(view, seed=1), bb.Strategy("card < lion; -card").explain(view)
    assert ranking == list(ranking) == pickle.loads(pickle.dumps(ranking))
    assert explanation == dict(explanation) == pickle.loads(pickle.dumps(explanation))
    assert "win share" in str(ranking) and "1: card < lion" in str(explanation)
    assert "card &lt; lion" in explanation._repr_html_() and "<table>" in ranking._repr_html_()


@pytest.mark.parametrize("rules", [POINTS, bb.Rules(scoring="points", set_aside=4)])
@pytest.mark.parametrize("players", [2, 4])
def test_likely_cards_fill_each_hand_and_no_odd_move_makes_them_sure(players, rules):
    game = random_game(0, players=players, rules=rules)
    worst = bb.policy("strategy: -learned")
    while not game.is_over:
        view = game.view(1)
        for seat, chances in bb.likely_cards(view, seed=1).items():
            hand, unplayed = game.hand(seat), view.unplayed(seat)
            assert sum(chances.values()) == pytest.approx(len(hand))
            assert all(chances[str(card)] > 0.02 for card in hand)
            assert all(chances[card] < 0.98 for card in unplayed if card not in hand)
        game.play(worst.choose(mover(game), seed=1))


@pytest.mark.heavy
def test_likely_cards_beat_the_uniform_guess_and_are_calibrated():
    rows = []
    for seed in range(500):
        game = played_to(8 + seed % 7, seed)
        view, other = mover(game), 1 - game.to_move
        chances, unplayed = bb.likely_cards(view)[other], view.unplayed(other)
        rows += [(chances[card], 4 / len(unplayed), card in game.hand(other)) for card in unplayed]
    inferred, uniform = (fmean((row[column] - row[2]) ** 2 for row in rows) for column in (0, 1))
    assert inferred < 0.92 * uniform
    for half in ([row for row in rows if row[0] < 0.5], [row for row in rows if row[0] >= 0.5]):
        assert fmean(chance - held for chance, _, held in half) == pytest.approx(0, abs=0.04)


def test_luck_is_0_over_all_draws():
    game = played_to(12, 3)
    after = game.view(0)
    answer, move = game.undo(), game.undo()
    before = game.view(0)
    views = [before.after(move, draws=card).after(answer) for card in pile_of(before)]
    lucks = [luck.luck_at(view, before, seed=1) for view in views]
    assert after in views and max(lucks) > 0 and sum(lucks) == pytest.approx(0, abs=1e-9)


@pytest.fixture(scope="module")
def reviewed():
    game = bb.simulate(["random", "strong"], games=1, seed=3, first=0, rules=POINTS).game(0)
    return game, bb.review(game, seed=1)


@pytest.mark.xdist_group("review")
@pytest.mark.heavy
def test_a_review_judges_each_move_as_advice_does(reviewed):
    game, review = reviewed
    assert [move.move for move in review.moves] == list(game.history)
    worst = max(review.moves, key=lambda move: move.lost)
    ranking = bb.advise(worst.view.sample(9).view(0), seed=1)
    assert worst.is_mistake and (worst.best, worst.advice) == (ranking[0].move, ranking)
    assert f"Likely after {worst.move}:" in str(worst) and f"Likely after {worst.best}:" in str(worst)
    assert (
        review.lost[0] == pytest.approx(sum(move.lost for move in review.moves[::2]))
        and review.lost[0] > review.lost[1]
    )
    assert json.loads(json.dumps(review.to_dict()))["luck"]["1"] == review.luck[1]
    marks = next(line for line in review.plot().axes[0].lines if line.get_label() == "mistake")
    assert list(marks.get_xdata()) == [move.number for move in review.moves if move.is_mistake]


def followed(game, seat, path):
    game, views = game.copy(), [game.view(seat)]
    while game.history:
        game.undo()
        views.insert(0, game.view(seat))
    FOLLOWED_GAME.write(path, FollowedGame(["pink", "teal"], views).fields())
    return views


@pytest.mark.xdist_group("review")
@pytest.mark.heavy
def test_a_followed_game_is_reviewed_for_its_own_seat(reviewed, tmp_path):
    game, whole = reviewed
    followed(game, 1, tmp_path / "real.json")
    review = bb.review(tmp_path / "real.json", seed=1, threads=1)
    assert review.moves == whole.moves[1::2]
    assert (review.lost, review.luck) == ({1: whole.lost[1]}, {1: whole.luck[1]})


@pytest.mark.slow
def test_the_commands_take_a_followed_game_and_a_code(tmp_path):
    views = followed(played_to(24, 1), 1, path := tmp_path / "real.json")
    by_file, by_code = (
        json.loads(command("advise", *where, "--seed", 1, "--json").stdout)
        for where in ((path, "--move", 14), (views[13].code,))
    )
    assert by_file["position"]["code"] == views[13].code
    assert [option["win"] for option in by_file["options"]] == [
        option["win"] for option in by_code["options"]
    ]
    assert command("rollouts", views[13].code, "--games", 50).returncode == 0
    assert "Hand of teal" in command("rollouts", path, "--move", 2, "--games", 50).stdout
    for where, words in (((path, "--move", 3), "move 3 is pink's"), ((views[13].code[:-1],), "damaged")):
        refused = command("advise", *where)
        assert refused.returncode == 2 and words in refused.stderr
    told = command("replay", path, "--review", "--plot", tmp_path / "chart.png").stdout
    assert "teal: lost" in told and "pink: lost" not in told and (tmp_path / "chart.png").exists()


@pytest.mark.slow
def test_the_notebook_runs():
    import nbclient  # here, because Wine 8 cannot load it and runs the other tests
    import nbformat

    notebook = nbformat.read(HERE.parent / "examples" / "review_a_game.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=120).execute()
    shown = {
        kind
        for cell in notebook.cells
        for output in cell.get("outputs", ())
        for kind in output.get("data", ())
    }
    assert shown >= {"image/svg+xml", "text/html", "image/png"}


def test_no_move_is_mixed_with_one_that_forces_a_win():
    view = bb.View.from_code("bb1i2l5G5MOKAC63HBNt5jfAgDyKIyiMamz1")
    best, *others = bb.advise(view, seed=1)
    assert (verdict(best), best.frequency) == ("forces a win", 1) and not any(
        each.frequency for each in others
    )
    master = bb.policy("master")
    assert {master.choose(view, seed=seed) for seed in range(100)} == {best.move}
