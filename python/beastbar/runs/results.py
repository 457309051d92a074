"""What all results share: their seed, their version, and whether they are whole."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

from beastbar._version import __version__
from beastbar.display.plotted import Plotted
from beastbar.runs.checkpoints import Settings, Totals


@dataclass(frozen=True, kw_only=True, repr=False)
class Result(Plotted):
    """The result of a run. Each game's `Simulation` describes the members."""

    seed: int
    version: str = __version__
    partial: bool = False
    policies: tuple[str, ...]
    players: int
    strategies: tuple[str | None, ...] = ()

    @abstractmethod
    def _headline(self) -> str: ...

    @abstractmethod
    def _conditions(self) -> str:
        """The rules, in words."""

    def _heading(self) -> str:
        mark = "Partial result: " if self.partial else ""
        return f"{mark}{self._headline()}, seed {self.seed}. Intervals are 95%."


def origin_of(settings: Settings, totals: Totals) -> dict[str, Any]:
    """The members of a Result."""
    policies = tuple(settings["policies"])
    return {
        "seed": settings["seed"],
        "version": totals.version,
        "partial": totals.partial,
        "policies": policies,
        "strategies": tuple(settings.get("strategies", [None] * len(policies))),
        "players": settings.get("players", len(policies)),
    }
