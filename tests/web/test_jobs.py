"""One table or question never holds up another."""

import asyncio
import threading
from pathlib import Path

import pytest

import beastbar as bb
from beastbar.display.waiting import waiting, watched_by
from beastbar.hosting.keepers import Keeper
from beastbar.hosting.registers import Holder
from beastbar.web import jobs, trainings
from beastbar.web.jobs import Jobs
from beastbar.web.messages import AtTable
from beastbar.web.played_rooms import BarRoom
from beastbar.web.questions import Question
from hosted import bar_host

VIEW = bb.Game(seed=1).view(0)


async def result(queue, question):
    while (answer := await queue.answer(question)).progress:
        pass
    return answer.result


def test_work_that_nobody_waits_for_makes_room(monkeypatch):
    monkeypatch.setattr(jobs, "_PATIENCE", 0.001)
    monkeypatch.setattr(jobs, "_UNWANTED_AFTER", 0.1)

    def endless(watcher):
        while not threading.Event().wait(0.005):
            watcher("Thinking", 0.5)

    async def ask():
        queue = Jobs(trainings.Trainings())
        for key in range(10):
            assert (await queue.answer(Question(key, VIEW, endless))).progress
        return await asyncio.wait_for(result(queue, Question("new", VIEW, lambda watcher: 7)), 60)

    assert asyncio.run(ask()) == 7


def test_advice_can_be_stopped_by_its_watcher():
    def stop(task, share):
        raise InterruptedError

    with watched_by(stop), pytest.raises(InterruptedError):
        bb.advise(VIEW, effort=10_000)


def test_a_job_that_failed_is_tried_again():
    outcomes = iter([0, 1])

    async def ask():
        queue, question = (
            Jobs(trainings.Trainings()),
            Question("key", VIEW, lambda watcher: 1 / next(outcomes)),
        )
        with pytest.raises(ZeroDivisionError):
            await result(queue, question)
        return await result(queue, question)

    assert asyncio.run(ask()) == 1


def test_tables_that_wait_for_a_network_show_its_progress_and_hold_up_no_other(monkeypatch, tmp_path):
    rules, everyone_waits, may_end, begun = bb.Rules(admit=1), threading.Event(), threading.Event(), []

    def train(setup, size):
        begun.append(setup)
        with waiting("Training", 2) as report:
            everyone_waits.wait()
            report(1)
            may_end.wait()

    async def play():
        shared = trainings.Trainings()
        hosts = [bar_host("strong", "person", rules=rules) for _ in range(5)]
        hosts += [bar_host("strong", "person"), bar_host("greedy", "person", rules=rules)]
        tables = [BarRoom(host, Keeper(Path(tmp_path)), shared) for host in hosts]
        for table in tables:
            table.go_on()
        await asyncio.gather(*(table._policies for table in tables[5:]))
        queue, hint = Jobs(shared), Question("hint", hosts[0].view(1), lambda watcher: 1)
        await queue.answer(hint)
        everyone_waits.set()
        while (await queue.answer(hint)).progress.share != 0.5:
            pass
        states = [table.state(Holder(), AtTable(table="")) for table in tables]
        for table in tables:
            await table.close()
        may_end.set()
        return [(state.moves, state.progress and state.progress.share) for state in states]

    monkeypatch.setattr(trainings, "network_for", train)
    assert asyncio.run(play()) == [(0, 0.5)] * 5 + [(1, None)] * 2 and len(begun) == 1
