"""Opens a checkpoint of any kind of run as a result."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from beastbar.arena.simulation import contests as arena_contests
from beastbar.arena.simulation import simulate as arena_simulate
from beastbar.arena.simulation import tournaments as arena_tournaments
from beastbar.bar.analysis import contests, exploitation, queries, ratings, rollouts, tournaments, training
from beastbar.bar.analysis.studies.registry import STUDIES
from beastbar.bar.coach.thumb import discovery
from beastbar.bar.simulation import simulate
from beastbar.common.errors import ParseError
from beastbar.runs import checkpoints, matches, tuning
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.results import Result
from beastbar.storage.files import PathLike

_SUMMARIES: dict[str, Callable[[Settings, Totals], Result]] = {
    "simulate": simulate.summarise,
    "compare": partial(matches.summarise, contests.Contest),
    "discover": discovery.summarise,
    "exploitability": exploitation.summarise,
    "query": queries.summarise,
    "rating": ratings.summarise,
    "rollouts": rollouts.summarise,
    "train": training.summarise,
    "tune": partial(tuning.summarise, contests.Contest, contests.Tuning),
    "tournament": tournaments.summarise,
    **{topic: study.summarise for topic, study in STUDIES.items()},
    "arena": arena_simulate.summarise,
    "arena compare": partial(matches.summarise, arena_contests.Contest),
    "arena tournament": arena_tournaments.summarise,
    "arena tune": partial(tuning.summarise, arena_contests.Contest, arena_contests.Tuning),
}


def load_checkpoint(path: PathLike) -> Result:
    """Open a checkpoint as the result so far, whichever version wrote it. No user's policy is run.

    Parameters
    ----------
    path : str or path
        The file that a run was given as its ``checkpoint``.

    Returns
    -------
    Result
        Of the class that the run itself returns. It is ``partial`` if the run did not finish.

    Raises
    ------
    ParseError
        If the file is damaged or is no checkpoint.

    Examples
    --------
    >>> import beastbar as bb
    >>> result = bb.simulate(["greedy", "random"], games=1000, seed=7, checkpoint="run.json")
    >>> bb.load_checkpoint("run.json") == result
    True
    """
    settings, totals = checkpoints.read(path)
    try:
        return _SUMMARIES[settings["kind"]](settings, totals)
    except (LookupError, TypeError, ValueError, ArithmeticError) as error:
        raise ParseError(f"{path} holds no run that this version of beastbar knows: {error!r}") from None
