"""Opens a checkpoint of any kind of run as a result."""

from collections.abc import Callable

from beastbar.arena.simulation import simulate as arena_simulate
from beastbar.bar.analysis import comparisons, tournaments
from beastbar.bar.analysis.studies.registry import STUDIES
from beastbar.bar.simulation import simulate
from beastbar.common.errors import ParseError
from beastbar.runs import checkpoints
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.results import Result
from beastbar.storage.files import PathLike

_SUMMARIES: dict[str, Callable[[Settings, Totals], Result]] = {
    "simulate": simulate.summarise,
    "compare": comparisons.summarise,
    "tournament": tournaments.summarise,
    **{topic: study.summarise for topic, study in STUDIES.items()},
    "arena": arena_simulate.summarise,
}


def load_checkpoint(path: PathLike) -> Result:
    """The result so far, whichever version of the library wrote the file. It runs none of the policies."""
    settings, totals = checkpoints.read(path)
    try:
        return _SUMMARIES[settings["kind"]](settings, totals)
    except (LookupError, TypeError, ValueError, ArithmeticError) as error:
        raise ParseError(f"{path} holds no run that this version of beastbar knows: {error!r}") from None
