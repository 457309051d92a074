"""The networks for house rules, each trained once however many tables and questions wait for it."""

import asyncio

from beastbar.bar.game import encoding
from beastbar.bar.game.state import View
from beastbar.bar.networks.fitting import network_for
from beastbar.bar.networks.shipped import is_shipped
from beastbar.display.waiting import Watcher
from beastbar.hosting.threads import in_thread
from beastcore.bar.arguments import Setup


class _Training:
    def __init__(self, setup: Setup) -> None:
        self.watchers: list[Watcher] = []
        self.task = asyncio.create_task(in_thread(lambda: network_for(setup, "large"), self._tell))

    def _tell(self, task: str, share: float) -> None:
        for watcher in list(self.watchers):
            watcher(task, share)


class Trainings:
    """Whoever waits here takes up no thread, and all are told how far it has got."""

    def __init__(self) -> None:
        self._running: dict[Setup, _Training] = {}

    async def until_ready(self, view: View, watcher: Watcher) -> None:
        """Returns once the players have their network for this game."""
        setup = encoding.setup(view.rules, view.players)
        if is_shipped(setup):
            return
        if setup not in self._running:
            self._running[setup] = _Training(setup)
            self._running[setup].task.add_done_callback(lambda _: self._running.pop(setup))
        training = self._running[setup]
        training.watchers.append(watcher)
        try:
            await asyncio.shield(training.task)
        finally:
            training.watchers.remove(watcher)
