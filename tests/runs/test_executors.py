import json
import os
import signal
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest
from distributed import Client, LocalCluster

import beastbar as bb
from beastbar import _version
from support import any_move, command

LINEUP = ["greedy", "random"]


@pytest.fixture(scope="module")
def client():
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**settings) as cluster, Client(cluster) as client:
        yield client


def test_standard_executors_give_the_local_result():
    local = bb.compare(any_move, "greedy", deals=40, seed=1)
    for pool in (ThreadPoolExecutor(3), ProcessPoolExecutor(2, get_context("spawn"))):
        with pool:
            assert bb.compare(any_move, "greedy", deals=40, seed=1, executor=pool) == local


def test_work_in_flight_is_bounded():
    class Counting(Executor):
        submitted = 0

        def submit(self, function, *arguments):
            self.submitted += 1
            future = Future()
            future.set_exception(RuntimeError("enough"))
            return future

    executor = Counting()
    with pytest.raises(RuntimeError, match="enough"):
        bb.simulate(LINEUP, games=10**12, executor=executor, threads=4)
    assert executor.submitted == 8


@pytest.mark.xdist_group("dask")
@pytest.mark.slow
def test_dask_gives_the_local_result_though_a_worker_is_killed(client):
    victims = list(client.run(os.getpid).values())[:1]

    def kill_one(done, total):
        if victims and done > 5000:
            assert done < total
            os.kill(victims.pop(), signal.SIGKILL)

    remote = bb.simulate(LINEUP, games=3_000_000, seed=1, executor=client.get_executor(), progress=kill_one)
    assert remote == bb.simulate(LINEUP, games=3_000_000, seed=1) and not victims


@pytest.mark.xdist_group("dask")
@pytest.mark.slow
def test_a_worker_of_another_version_is_refused(client, monkeypatch):
    monkeypatch.setattr(_version, "__version__", "0.0.1")
    with pytest.raises(ValueError, match=r"this run needs 0\.0\.1"):
        bb.simulate(LINEUP, games=100, executor=client.get_executor())


@pytest.mark.xdist_group("dask")
@pytest.mark.slow
def test_the_command_sends_a_policy_file_to_the_cluster(client, tmp_path):
    (tmp_path / "mine.py").write_text("def play(view, rng):\n    return view.legal_moves()[-1]\n")
    arguments = ["study", "animals", f"{tmp_path}/mine.py:play", "--games", 50, "--seed", 1, "--json"]
    remote = command(*arguments, "--scheduler", client.scheduler.address)
    assert json.loads(remote.stdout) == json.loads(command(*arguments).stdout)
