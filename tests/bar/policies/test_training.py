import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import beastbar as bb
from beastbar.bar.policies import training, weights
from beastbar.bar.policies.policy import CompiledPolicy
from support import command

RULES = bb.Rules(queue_size=4, admit=1)


@pytest.mark.slow
def test_training_from_nothing_learns_and_repeats():
    first, second = (training.from_nothing("count", 2, steps=120) for _ in range(2))
    assert first == second and weights.SHIPPED.stat().st_size < 2_000_000
    assert (
        bb.simulate([CompiledPolicy("learned", first), "random"], games=1000, seed=1).win_share[0].mean > 0.9
    )


def test_shipped_weights_for_another_shape_of_network_are_refused(monkeypatch):
    monkeypatch.setattr(weights, "SHAPE", "another")
    with pytest.raises(RuntimeError, match="another shape"):
        weights.shipped.__wrapped__("count", 2)


@pytest.fixture(scope="module")
def trained():
    return bb.train(RULES, games=50_000, seed=1)


@pytest.mark.slow
def test_training_repeats_however_it_is_run(trained, tmp_path):
    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bb.train(RULES, games=50_000, seed=1, threads=1, checkpoint=tmp_path / "run.json", progress=interrupt)
    with ThreadPoolExecutor(2) as pool:
        assert bb.train(RULES, games=50_000, executor=pool, checkpoint=tmp_path / "run.json") == trained
    assert trained.score.low > 0.55


def test_saved_weights_play_as_trained_and_a_checkpoint_notices_other_weights(trained, tmp_path):
    path, run = tmp_path / "My Weights.npz", {"games": 300, "seed": 1, "rules": RULES}
    trained.save(path)
    loaded = pickle.loads(pickle.dumps(bb.policy(f"LEARNED:Weights={path}")))
    result = bb.simulate([loaded, "greedy"], **run, checkpoint=tmp_path / "run.json")
    assert result.mean_score == bb.simulate([trained.policy, "greedy"], **run).mean_score and not result.notes
    assert "other rules" in bb.simulate([f"expert:weights={path}", "greedy"], games=1).notes[0]
    with pytest.raises(ValueError, match="trained for 2 players"):
        bb.simulate([loaded] * 3)
    bb.train(RULES, games=512, seed=2).save(path)
    with pytest.raises(ValueError, match="other settings"):
        bb.simulate([f"learned:weights={path}", "greedy"], **run, checkpoint=tmp_path / "run.json")


def test_a_damaged_or_foreign_file_is_refused(trained, tmp_path):
    path = tmp_path / "mine.npz"
    trained.save(path)
    data, fields = path.read_bytes(), dict(np.load(path))
    files = [
        b"",
        data[:5000],
        data[:9000] + b"?" + data[9001:],
        weights.SHIPPED.read_bytes(),
        pickle.dumps(fields),
    ]
    for change in (
        {"version": 2},
        {"shape": "other"},
        {"rows": fields["rows"][1:]},
        {"rules": "[]"},
        {"players": [None]},
    ):
        np.savez(path, **fields | change)
        files.append(path.read_bytes())
    for content in files:
        path.write_bytes(content)
        with pytest.raises(bb.ParseError, match="not a beastbar-weights file"):
            bb.policy(f"learned:weights={path}")


@pytest.mark.slow
def test_the_training_command_writes_the_same_weights(trained, tmp_path):
    command("train", "-o", tmp_path / "a.npz", "--games", "50k", "--seed", 1, "--queue-size", 4, "--admit", 1)
    assert bb.policy(f"learned:weights={tmp_path / 'a.npz'}").network == trained.policy.network
