"""A strategy goes wherever a policy does."""

import json
from concurrent.futures import ProcessPoolExecutor

import gymnasium
import pytest

import beastbar as bb
import beastbar.envs.gymnasium
from support import HERE, command

WEAKEST = bb.Strategy("sign = -1; sign * card", name="weakest")
EXAMPLES = HERE.parent / "examples"


@pytest.mark.parametrize(
    "run",
    [
        lambda: bb.simulate([WEAKEST, "random", "random"], games=50),
        lambda: bb.compare(WEAKEST, "random", deals=50, players=4),
        lambda: bb.tournament([WEAKEST, "random"], deals=50),
        lambda: bb.animal_study([WEAKEST, "random"], games=50),
        lambda: bb.opening_study([WEAKEST, "random"], deals=50),
        lambda: bb.balance_study([WEAKEST, "random"], games=50, versus=bb.Rules(hand_size=9)),
    ],
)
def test_results_record_its_text(run):
    result = run()
    assert result.policies[0] == "weakest" and result.to_dict()["strategies"][:2] == [WEAKEST.text, None]


def test_it_travels_to_other_processes_and_an_edit_does_not_resume(tmp_path):
    options = {"games": 2000, "seed": 1, "checkpoint": tmp_path / "run.json"}
    with ProcessPoolExecutor(1) as pool:
        remote = bb.simulate([WEAKEST, "random"], executor=pool, **options)
    assert remote == bb.simulate([WEAKEST, "random"], games=2000, seed=1)
    with pytest.raises(ValueError, match="other settings"):
        bb.simulate([bb.Strategy("sign = 1; sign * card", name="weakest"), "random"], **options)


def test_it_is_an_opponent_in_gymnasium():
    env = gymnasium.make_vec("beastbar/BeastyBar-v0", 40, opponent=WEAKEST.with_params(sign=1), first=1)
    observations, _ = env.reset(seed=1)
    assert (observations[:, 12:24].argmax(axis=1) + 1).mean() > 9.5


def test_a_policy_s_text_may_name_a_file_with_values(tmp_path):
    WEAKEST.save(tmp_path / "weakest.strategy")
    assert bb.policy(f"{tmp_path}/weakest.strategy") == WEAKEST
    assert bb.policy(f"{tmp_path}/weakest.strategy: sign = 2") == WEAKEST.with_params(sign=2)
    assert bb.policy("strategy: -card").text == "-card"
    with pytest.raises(ValueError, match="unknown parameter 'sing'"):
        bb.policy(f"{tmp_path}/weakest.strategy:sing=2")


@pytest.mark.heavy
def test_the_examples_are_in_the_documented_order():
    names = ["weakest_first", "priorities", "tuned", "patient"]
    league = bb.tournament({name: f"{EXAMPLES / name}.strategy" for name in names}, deals=500, seed=1)
    assert list(league.ratings) == names[::-1]
    assert bb.compare(f"{EXAMPLES}/greedy.strategy", "greedy", seed=1).score.mean == pytest.approx(
        0.5, abs=0.02
    )


@pytest.mark.slow
def test_advise_prints_each_line_s_value():
    position = ("advise", "--order", "red,blue", "--me", "red", "--hand", "parrot seal skunk zebra")
    arguments = (*position, "--policy", "strategy: card != zebra; card / 2")
    shown = json.loads(command(*arguments, "--json").stdout)
    assert shown["lines"] == ["card != zebra", "card / 2"]
    assert [(each["move"], each["values"]) for each in shown["options"]] == [
        ("seal", [1, 3]),
        ("parrot", [1, 1]),
        ("skunk", [1, 0.5]),
        ("zebra", [0, 3.5]),
    ]
    assert "line 2: card / 2" in command(*arguments).stdout
