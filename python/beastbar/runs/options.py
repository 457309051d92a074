"""The options that every function takes which plays many games: declared and documented here alone."""

from __future__ import annotations

import functools
import inspect
import re
import textwrap
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any, ParamSpec, TypeAlias, TypedDict, TypeVar, get_type_hints

from beastbar.common.checks import Seed
from beastbar.storage.files import PathLike

P = ParamSpec("P")
R = TypeVar("R")
Progress: TypeAlias = Callable[[int, int], object]


class WorkOptions(TypedDict, total=False):
    """How games are played. None of these can change a result."""

    threads: int | None
    executor: Executor | None
    progress: Progress | None


class RunOptions(WorkOptions, total=False):
    """A new run also has a seed and a checkpoint."""

    seed: Seed
    checkpoint: PathLike | None


_DOCS = {
    "seed": """
        seed : int or numpy.random.Generator, optional
            Fixes the result. By default it is the checkpoint's, or a new one; the result has it.""",
    "threads": """
        threads : int, optional
            By default every core. Python policies always run on one thread. With an executor, this is the
            number of its workers to keep busy.""",
    "executor": """
        executor : concurrent.futures.Executor, optional
            Plays the games in place of local threads: a process pool, say, or Dask's executor.""",
    "progress": """
        progress : callable, optional
            Called now and then with ``(done, total)``.""",
    "checkpoint": """
        checkpoint : str or path, optional
            A file that is kept up to date during the run. If it exists, the run goes on from it, and one from
            other settings or another version raises ValueError. With or without one, the KeyboardInterrupt of
            Ctrl-C has the result so far as ``partial``, or None if there is none yet.""",
}
_PARAMETERS = re.compile(r"^Parameters\n-+\n.*?(?=\n\n)", re.MULTILINE | re.DOTALL)


def with_options(function: Callable[P, R]) -> Callable[P, R]:
    """Spell out a function's ``**options: Unpack[...]`` in its signature and docstring, for `help`."""
    signature, hints = inspect.signature(function), dict(function.__annotations__)
    kind = RunOptions if hints.pop("options") == "Unpack[RunOptions]" else WorkOptions
    names = [name for name in _DOCS if name in kind.__annotations__]
    written = {name: kind.__annotations__[name].__forward_arg__ for name in names}
    own = [each for each in signature.parameters.values() if each.name != "options"]
    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=written[name])
        for name in names
    ]
    whole = signature.replace(parameters=own + added)

    @functools.wraps(function)
    def checked(*arguments: Any, **keywords: Any) -> R:
        for name in keywords.keys() - whole.parameters.keys():
            raise TypeError(f"{function.__qualname__}() got an unexpected keyword argument {name!r}")
        return function(*arguments, **keywords)

    docs = textwrap.dedent("".join(_DOCS[name] for name in names))
    checked.__doc__ = _PARAMETERS.sub(lambda own: own[0] + docs, inspect.getdoc(function) or "", count=1)
    checked.__annotations__ = hints | get_type_hints(kind)
    vars(checked)["__signature__"] = whole
    return checked
