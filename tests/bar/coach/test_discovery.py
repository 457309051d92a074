import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import beastbar as bb
from beastbar.bar.coach.thumb import lapses, shipped
from beastbar.bar.coach.thumb.candidates import candidates_for, first_list
from own_animals import CUCKOO
from support import command

OFFERED = {"Keep the lion.": "card != lion", "Get ahead.": "after(lead)", "Take the front.": "after(side(1))"}
SMALL = {"lines": 2, "candidates": OFFERED, "deals": 20_000, "seed": 1}


@pytest.fixture(autouse=True)
def few_questions(monkeypatch):
    monkeypatch.setattr(lapses, "_ASKED", 2)


@pytest.mark.heavy
def test_it_finds_the_useful_rules_and_scores_them_on_fresh_deals():
    found = bb.discover("random", **SMALL)
    assert set(found.sentences) == {"Get ahead.", "Take the front."}
    match = bb.compare(found.strategy, "random", deals=found.fresh_deals, seed=1).score
    without = bb.compare(
        f"strategy: {OFFERED[found.sentences[1]]}", "random", deals=found.fresh_deals, seed=1
    )
    assert found.score == match and found.worth[0].mean == pytest.approx(match.mean - without.score.mean)
    worst = found.lapses[0]
    shares = {
        str(each.move): each.win_share.mean for each in bb.advise(bb.View.from_code(worst.code), seed=1)
    }
    assert worst.lost == shares[worst.best] - shares[worst.move] > 0
    assert "Get ahead." in str(found) and found.plot().axes and len(found.to_pandas()) == 2


@pytest.mark.heavy
def test_it_repeats_however_it_is_run(tmp_path):
    found, path = bb.discover("random", **SMALL), tmp_path / "run.json"

    def stop(done, total):
        if done > total // 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stopped:
        bb.discover("random", **SMALL, checkpoint=path, progress=stop)
    assert stopped.value.partial.partial and "Partial" in str(bb.load_checkpoint(path))
    with ThreadPoolExecutor(2) as executor:
        assert bb.discover("random", **SMALL, checkpoint=path, executor=executor) == found
    assert bb.load_checkpoint(path) == found


@pytest.mark.heavy
def test_the_command_reads_candidates_and_saves_the_list(tmp_path):
    (tmp_path / "mine.txt").write_text("".join(f"{text}  # {words}\n" for words, text in OFFERED.items()))
    options = ["--candidates", "mine.txt", "--lines", 2, "--deals", "20k", "--seed", 1, "--json"]
    found = json.loads(command("discover", "random", *options, "-o", "list.strategy", cwd=tmp_path).stdout)
    assert found == bb.discover("random", **SMALL).to_dict()
    assert (tmp_path / "list.strategy").read_text() == found["strategy"]


def test_a_file_of_candidates_defines_no_names(tmp_path):
    (tmp_path / "mine.txt").write_text("weight = 2\nweight * card  # Play high.\n")
    refused = command("discover", "--candidates", "mine.txt", cwd=tmp_path)
    assert refused.returncode and "line 1: a candidate stands alone" in refused.stderr


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"scoring": "points", "queue_size": 3, "admit": 1},
        {"species": [1, 2, 3, 4]},
        {"animals": [CUCKOO]},
    ],
    ids=["usual", "short", "few", "own"],
)
def test_every_candidate_can_be_played_under_its_rules(rules):
    rules = bb.Rules(**rules)
    formulas, view = candidates_for(rules).values(), bb.Game(seed=1, rules=rules).view(0)
    assert set(first_list(rules)) <= set(formulas)
    assert all(bb.Strategy(formula).choose(view) in view.legal_moves() for formula in formulas)


@pytest.mark.parametrize(
    ("candidates", "reason"),
    [
        ({"A.": "card; place"}, "one line"),
        ({"A.": "strong"}, "no policy"),
        ({"A.": "lyon"}, "'A.'"),
        ({}, "1 to"),
        (["card"], "dict"),
    ],
)
def test_a_bad_candidate_is_named(candidates, reason):
    with pytest.raises(ValueError, match=reason):
        bb.discover(candidates=candidates)


@pytest.mark.heavy
@pytest.mark.parametrize(("players", "least"), [(2, 0.144), (3, 0.104), (4, 0.104)])
def test_the_shipped_lists_score_well_and_their_examples_follow_them(players, least):
    steady, rules = shipped.strategy("steady"), shipped.rules_for(players)
    assert {rule.sentence: rule.formula for rule in rules}.items() <= candidates_for(bb.Rules()).items()
    assert bb.compare(steady, "learned", players=players, deals=30_000, seed=1).score.low > least
    assert [str(steady.choose(bb.View.from_code(rule.example))) for rule in rules] == [
        rule.move for rule in rules
    ]
