"""Opens a checkpoint of any kind of run as a result."""

from collections.abc import Callable

from beastbar.analysis import animals, balance, comparisons, openings, tournaments
from beastbar.arena import simulation as arena_simulation
from beastbar.bar import simulation
from beastbar.common.errors import ParseError
from beastbar.common.files import PathLike
from beastbar.runs import checkpoints
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.results import Result

_SUMMARIES: dict[str, Callable[[Settings, Totals], Result]] = {
    "simulate": simulation.summarise,
    "compare": comparisons.summarise,
    "tournament": tournaments.summarise,
    "animals": animals.summarise,
    "openings": openings.summarise,
    "balance": balance.summarise,
    "arena": arena_simulation.summarise,
}


def load_checkpoint(path: PathLike) -> Result:
    """The result so far, whichever version of the library wrote the file. It runs none of the policies."""
    settings, totals = checkpoints.read(path)
    try:
        return _SUMMARIES[settings["kind"]](settings, totals)
    except (LookupError, TypeError, ValueError, ArithmeticError) as error:
        raise ParseError(f"{path} holds no run that this version of beastbar knows: {error!r}") from None
