import functools
import tempfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

import beastbar as bb
from beastbar.runs import pools
from support import marks_its_turn


@pytest.mark.parametrize(
    "make", [ThreadPoolExecutor, lambda count: ProcessPoolExecutor(count, get_context("spawn"))]
)
def test_ctrl_c_frees_a_user_s_pool(make, monkeypatch, tmp_path):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", None)
    wait = pools.poll

    def press_ctrl_c(future):
        wait(future)
        if (tmp_path / "begun").exists():
            raise KeyboardInterrupt

    with make(1) as pool:
        before = bb.simulate(["greedy", "random"], games=50, seed=1, executor=pool)
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(pools, "poll", press_ctrl_c)
            lineup = [functools.partial(marks_its_turn, tmp_path / "begun"), "search:worlds=1M,depth=48"]
            bb.simulate(lineup, games=1000, first=0, executor=pool, threads=1)
        assert pool.submit(abs, -1).result(timeout=300) == 1  # the search itself would take years
        assert bb.simulate(["greedy", "random"], games=50, seed=1, executor=pool) == before
    assert not list(tmp_path.glob("beastbar-*"))
