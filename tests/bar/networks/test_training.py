import gzip
import json
import pickle
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

import beastbar as bb
from beastbar.bar.game import encoding
from beastbar.bar.networks.learning import SIZES, Trainer, recipe_for
from beastbar.bar.networks.network import LARGE
from beastbar.bar.networks.shipped import shipped
from beastbar.bar.policies.policy import CompiledPolicy
from beastcore.support.halt import Halt
from support import HERE, command

RULES = bb.Rules(queue_size=4, admit=1)
RELEASED = HERE / "data" / "stored" / "0.2.0"


@pytest.mark.slow
@pytest.mark.parametrize("size", SIZES)
def test_training_from_nothing_learns(size):
    trainer = Trainer(bb.Rules(), 2, recipe_for(size, encoding.setup(bb.Rules(), 2)), steps=120, seed=1)
    network = trainer.take_steps(trainer.state_from(None), range(120), Halt())
    assert bb.compare(CompiledPolicy("learned", network), "random", deals=1000, seed=1).score.mean > 0.9


def test_released_weights_and_their_checkpoint_play_as_they_did(tmp_path):
    (tmp_path / "run.json").write_bytes(gzip.decompress((RELEASED / "train.json.gz").read_bytes()))
    training, then = (
        bb.load_checkpoint(tmp_path / "run.json"),
        json.loads((RELEASED / "train.result.json").read_text()),
    )
    assert (training.games, training.seed, training.version) == (then["games"], then["seed"], "0.2.0")
    assert training.score.mean == pytest.approx(then["score"]["mean"], abs=0.05)
    for player in (training.policy, f"learned:weights={RELEASED / 'weights.npz'}"):
        moves = bb.simulate([player] * 2, games=20, seed=7, rules=training.rules).arrays("moves")["moves"]
        assert moves.tolist() == json.loads((RELEASED / "weights.moves.json").read_text())


@pytest.mark.heavy
def test_weights_that_do_not_beat_their_start_are_not_returned():
    training = bb.train(games=20_000, seed=1)
    assert not training.improved and training.score.mean == 0.5 and "did not beat" in repr(training)
    assert training.policy.network == shipped("count", 2, "small")


@pytest.mark.slow
def test_a_large_network_is_trained_saved_and_played(tmp_path):
    run = {"size": "large", "games": 10_000, "seed": 1, "checkpoint": tmp_path / "run.json"}
    training = bb.train(RULES, **run)
    training.save(tmp_path / "large.npz")
    assert training.improved and training == bb.load_checkpoint(tmp_path / "run.json")
    assert bb.policy(f"strong:weights={tmp_path / 'large.npz'}").network.shape == LARGE
    with pytest.raises(ValueError, match="unknown size 'huge'"):
        bb.train(size="huge")


@pytest.fixture(scope="module")
def trained():
    return bb.train(RULES, games=60_000, seed=1)


@pytest.mark.slow
def test_training_repeats_however_it_is_run(trained, tmp_path):
    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bb.train(RULES, games=60_000, seed=1, threads=1, checkpoint=tmp_path / "run.json", progress=interrupt)
    with ProcessPoolExecutor(2) as pool:
        assert bb.train(RULES, games=60_000, executor=pool, checkpoint=tmp_path / "run.json") == trained
    assert trained.score.low > 0.55


@pytest.mark.heavy
def test_saved_weights_play_as_trained_and_a_checkpoint_notices_other_weights(trained, tmp_path):
    path, run = tmp_path / "My Weights.npz", {"games": 300, "seed": 1, "rules": RULES}
    trained.save(path)
    loaded = pickle.loads(pickle.dumps(bb.policy(f"LEARNED:Weights={path}")))
    result = bb.simulate([loaded, "greedy"], **run, checkpoint=tmp_path / "run.json")
    assert result.mean_score == bb.simulate([trained.policy, "greedy"], **run).mean_score and not result.notes
    assert "other rules" in bb.simulate([f"expert:weights={path}", "greedy"], games=1).notes[0]
    with pytest.raises(ValueError, match="trained for 2 players"):
        bb.simulate([loaded] * 3)
    bb.train(RULES, games=20_000, seed=2).save(path)
    with pytest.raises(ValueError, match="other settings"):
        bb.simulate([f"learned:weights={path}", "greedy"], **run, checkpoint=tmp_path / "run.json")


@pytest.mark.heavy
def test_a_damaged_or_foreign_file_is_refused(trained, tmp_path):
    path = tmp_path / "mine.npz"
    trained.save(path)
    data, fields = path.read_bytes(), dict(np.load(path))
    files = [
        b"",
        data[:5000],
        data[:9000] + b"?" + data[9001:],
        pickle.dumps(fields),
    ]
    for change in (
        {"version": 3},
        {"shape": "other"},
        {"shape": '{"sums": 95}'},
        {"shape": '{"sums": 96, "units": 32}'},
        {"features": "other"},
        {"rows": fields["rows"] + 5000},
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
    command("train", "-o", tmp_path / "a.npz", "--games", "60k", "--seed", 1, "--queue-size", 4, "--admit", 1)
    assert bb.policy(f"learned:weights={tmp_path / 'a.npz'}").network == trained.policy.network
