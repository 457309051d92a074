import json
import threading

import dask
import pytest
from distributed import Client, LocalCluster

import beastbar as bb
from beastbar.runs import pools
from support import command

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("dask")]
LINEUP = ["greedy", "random"]
LOCAL = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp"}


@pytest.fixture
def cluster():
    impatient = dask.config.set({"distributed.comm.timeouts.connect": "2s"})  # to close without a scheduler
    with impatient, LocalCluster(n_workers=1, processes=False, **LOCAL) as cluster:
        yield cluster


@pytest.fixture
def client(cluster):
    with Client(cluster.scheduler_address) as client:
        yield client


def test_ctrl_c_frees_the_workers(client, monkeypatch):
    wait = pools.poll

    def press_ctrl_c(future):
        wait(future)
        if any(client.run(lambda dask_worker: dask_worker.state.executing_count).values()):
            raise KeyboardInterrupt

    monkeypatch.setattr(pools, "poll", press_ctrl_c)
    with pytest.raises(KeyboardInterrupt):
        bb.simulate(["search:worlds=1M,depth=48"] * 2, games=1000, executor=client.get_executor())
    assert client.submit(abs, -1).result(timeout=300) == 1  # the search itself would take years


def test_a_scheduler_that_goes_while_a_result_is_fetched(cluster, client):
    async def vanish(keys):
        await cluster.scheduler.close()

    def progress(done, total):
        cluster.scheduler.handlers["gather"] = vanish

    with pytest.raises(ConnectionError, match="scheduler") as caught:
        bb.simulate(LINEUP, games=10**12, seed=1, executor=client.get_executor(), progress=progress)
    partial = caught.value.partial
    assert partial.partial
    assert partial.win_share == bb.simulate(LINEUP, games=partial.games, seed=1).win_share


def test_a_run_widens_with_its_cluster():
    with LocalCluster(n_workers=0, processes=False, **LOCAL) as cluster, Client(cluster) as client:
        executor, submitted, finished = client.get_executor(), set(), []
        submit = executor.submit
        executor.submit = lambda *args, key: submitted.add(key) or submit(*args, key=key)

        def progress(done, total):
            finished.append(1)
            assert len(finished) < 100
            if sum("count" not in key for key in submitted) - len(finished) == 5:
                raise KeyboardInterrupt

        threading.Timer(0.3, cluster.scale, [3]).start()
        with pytest.raises(KeyboardInterrupt):
            bb.simulate(LINEUP, games=10**12, executor=executor, progress=progress)


def check_one_line_and_a_result(run, cause):
    assert run.returncode == 2 and json.loads(run.stdout)["partial"]
    assert cause in run.stderr.splitlines()[0] and "Traceback" not in run.stderr


def test_the_command_reports_a_stopped_scheduler(cluster):
    gather, fetched = cluster.scheduler.handlers["gather"], []

    async def vanish_later(keys):
        fetched.append(keys)
        return await (gather(keys) if len(fetched) < 4 else cluster.scheduler.close())

    cluster.scheduler.handlers["gather"] = vanish_later
    run = command("simulate", *LINEUP, "--games", "1T", "--json", "--scheduler", cluster.scheduler_address)
    check_one_line_and_a_result(run, "scheduler")


def test_the_command_reports_a_task_that_kills_its_workers(tmp_path):
    (tmp_path / "fatal.py").write_text(
        "import itertools, os\ncalls = itertools.count()\n"
        "def play(view, rng):\n    return view.legal_moves()[0] if next(calls) < 5000 else os._exit(1)\n"
    )
    no_second_try = dask.config.set({"distributed.scheduler.allowed-failures": 0})
    with no_second_try, LocalCluster(n_workers=1, **LOCAL) as cluster:
        policy, address = f"{tmp_path}/fatal.py:play", cluster.scheduler_address
        run = command("simulate", policy, "random", "--json", "--scheduler", address)
    check_one_line_and_a_result(run, "died")
