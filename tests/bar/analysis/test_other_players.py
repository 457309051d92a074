"""Studies that several players play, and what they conclude."""

import json
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context

import pytest

import beastbar as bb
from beastbar.bar.analysis.report.answers import answer
from beastbar.bar.analysis.studies.comparison import players_of
from beastbar.bar.analysis.studies.conclusions import Measure, conclude, highest, judges_among, lowest
from support import HERE

STUDIES = {
    "animals": partial(bb.animal_study, games=60, seed=1, threads=1),
    "openings": partial(bb.opening_study, deals=20, seed=1, threads=1),
    "balance": partial(bb.balance_study, games=60, versus=bb.Rules(scoring="points"), seed=1, threads=1),
}
ANIMALS = STUDIES["animals"]
each_study = pytest.mark.parametrize("study", STUDIES.values(), ids=list(STUDIES))


@each_study
def test_each_player_s_figures_are_those_of_its_own_study(study, tmp_path):
    result = study(checkpoint=tmp_path / "run.json")
    assert result.others == {name: study(name) for name in ("greedy", "learned")}
    assert replace(result, others={}) == study("strong") == study(also=[])
    assert bb.load_checkpoint(tmp_path / "run.json") == result


@each_study
def test_every_form_shows_the_players_as_skill_rises(study):
    result = study("learned", also=["strong", "greedy"])
    with pytest.raises(ValueError, match=r"\w+_by_player") as refusal:
        result.to_pandas("?")
    table = next(word for word in str(refusal.value).replace(",", " ").split() if word.endswith("_by_player"))
    assert list(result.to_pandas(table))[1::3] == ["greedy", "learned", "strong"]
    legend = result.plot().axes[-1].get_legend()
    assert [text.get_text() for text in legend.get_texts()] == ["greedy", "learned", "strong"]
    fields = json.loads(json.dumps(result.to_dict()))
    assert fields["others"]["greedy"] == study("greedy").to_dict() and fields["conclusions"]
    assert "by player" in repr(result) and "by player" in result._repr_html_()


@pytest.mark.parametrize(
    ("also", "names"),
    [
        (None, []),
        ("none", []),
        (["None"], []),
        ("Greedy", ["greedy"]),
        (["greedy", "random", bb.policy("greedy")], ["greedy"]),
        (lambda view, rng: view.legal_moves()[0], ["<lambda>"]),
        (
            [lambda view, rng: view.legal_moves()[0], lambda view, rng: view.legal_moves()[-1]],
            ["<lambda>", "<lambda> #2"],
        ),
    ],
)
def test_the_ways_to_name_other_players(also, names):
    assert list(ANIMALS("random", also=also, games=2).others) == names


@pytest.mark.parametrize(
    ("also", "cause"), [(3, "also must be a list"), (["none", "greedy"], "not both"), ("gredy", "gredy")]
)
def test_bad_other_players_are_refused(also, cause):
    with pytest.raises(ValueError, match=cause):
        ANIMALS(also=also)


def test_a_mixed_lineup_is_one_player_beside_each_of_its_members():
    result = ANIMALS(["greedy", "random", "random"], also="greedy")
    assert result.others == {"greedy": ANIMALS("greedy", players=3)}
    assert "greedy + random + random" in result.to_pandas("reaches_bar_by_player")


def test_a_batch_policy_keeps_its_blocks_whole():
    batch = bb.BatchPolicy(lambda observations, masks, rng: (masks * rng.random(masks.shape)).argmax(axis=1))
    assert list(ANIMALS("random", also=batch).others.values()) == [ANIMALS(batch)]


def test_an_interrupted_run_has_all_players_and_goes_on_elsewhere(tmp_path):
    def interrupt(done, total):
        raise KeyboardInterrupt

    study = partial(ANIMALS, "random", also="greedy", checkpoint=tmp_path / "run.json")
    with pytest.raises(KeyboardInterrupt) as stop:
        study(progress=interrupt)
    so_far = stop.value.partial
    assert so_far.others["greedy"].partial and so_far.others["greedy"].games == so_far.games < 60
    with pytest.raises(ValueError, match=r"it has also .*greedy"):
        study(also=[])
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert study(executor=pool) == study(checkpoint=None)


def test_a_checkpoint_notices_that_another_player_was_edited(tmp_path):
    places = [0]
    study = partial(
        ANIMALS,
        "random",
        also=lambda view, rng: view.legal_moves()[places[0]],
        checkpoint=tmp_path / "run.json",
    )
    assert study() == study()
    places[0] = -1
    with pytest.raises(ValueError, match="policy_code"):
        study()


def test_an_old_checkpoint_has_no_other_players():
    result = bb.load_checkpoint(HERE / "data" / "stored" / "checkpoints-0.1.0" / "animals.json")
    assert (result.others, result.conclusions) == ({}, ())


def around(mean):
    return bb.Estimate(mean, mean - 0.01, mean + 0.01)


def duel(**first_shares):
    """A balance study in which each player gives the first seat this share. The last is the study's own."""
    real, studies = bb.balance_study("random", games=2, seed=1), {}
    for name, share in first_shares.items():
        base = replace(real.base, win_share_by_turn_order=(around(share), around(1 - share)))
        studies[name] = replace(real, policies=(name, name), base=base)
    return replace(studies.pop(name), others=studies)


@pytest.mark.parametrize(
    ("shares", "verdict", "words"),
    [
        ({"greedy": 0.44, "learned": 0.53, "strong": 0.52}, "holds", "hold for both good players"),
        ({"greedy": 0.53, "learned": 0.53, "strong": 0.48}, "differs", "true for learned, false for strong"),
        ({"greedy": 0.53, "learned": 0.53, "strong": 0.495}, "unsettled", "shown only for learned"),
        ({"greedy": 0.53, "learned": 0.5, "strong": 0.5}, "unsettled", "no place"),
        ({"greedy": 0.53, "strong": 0.48}, "differs", "true for greedy, false for strong"),
        ({"mine": 0.53, "strong": 0.52}, "holds", "hold for strong and mine"),
    ],
)
def test_a_verdict_follows_from_the_intervals_of_the_players_that_count(shares, verdict, words):
    study = duel(**shares)
    assert {each.verdict for each in study.conclusions} == {verdict}
    assert ("no place" if words == "no place" else "favours the first place") in study.conclusions[0].text
    (paragraph,) = answer(study)
    assert words in paragraph


def test_the_best_and_the_worst_must_stand_clear_of_all_the_rest():
    def measure(*means):
        rows = dict(zip("abc", map(around, means), strict=True))
        return Measure("", "", "", rows, None, {highest: "{} best", lowest: "{} worst"}, "none")

    found = conclude({"one": measure(0.9, 0.5, 0.1), "other": measure(0.5, 0.11, 0.1)})
    assert [(each.text, each.verdict) for _, each in found] == [("a best", "holds"), ("c worst", "unsettled")]
    found = conclude({"one": measure(0.9, 0.5, 0.1), "other": measure(0.5, 0.9, 0.1)})
    assert [each.verdict for _, each in found] == ["differs", "differs", "holds"]


def test_a_player_with_options_counts_as_its_kind_and_a_shared_network_is_pointed_out():
    study = bb.balance_study("strong:ending=7", also=["greedy", "learned"], games=200, seed=1)
    assert judges_among(list(players_of(study))) == ["learned", "strong:ending=7"]
    assert "the same network" not in str(study)
    both_small = bb.balance_study(games=200, seed=1, versus=bb.Rules(queue_size=4))
    assert "learned and strong use the same network" in " ".join(str(both_small).split())
