"""What all results share: their seed, their version, and whether they are whole."""

from abc import abstractmethod
from dataclasses import dataclass

from beastbar._version import __version__
from beastbar.display.plotted import Plotted


@dataclass(frozen=True, kw_only=True, repr=False)
class Result(Plotted):
    """The result of a run.

    Attributes
    ----------
    seed : int
        The seed that repeats the run.
    version : str
        The version of beastbar that made it.
    partial : bool
        Whether the run was cut short.
    """

    seed: int
    version: str = __version__
    partial: bool = False

    @abstractmethod
    def _headline(self) -> str: ...

    def _heading(self) -> str:
        mark = "Partial result: " if self.partial else ""
        return f"{mark}{self._headline()}, seed {self.seed}. Intervals are 95%."
