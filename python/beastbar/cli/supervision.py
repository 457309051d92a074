"""What surrounds a long run: a cluster, a progress bar, and Ctrl-C."""

import contextlib
import logging
import sys
from collections.abc import Iterator
from concurrent.futures import Executor
from pathlib import Path

import rich.progress
import typer
from rich.console import Console

from beastbar.cli import output
from beastbar.common.errors import quote
from beastbar.common.extras import needs
from beastbar.display.text import printable
from beastbar.display.waiting import watched_by
from beastbar.runs.runner import RunOptions

INTERRUPTED = 130
_CONNECT_SECONDS = 10


@contextlib.contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    with needs("dask"):
        import distributed
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS)
    except OSError as error:
        raise ValueError(f"no Dask scheduler answers at {quote(address)}: {error}") from None
    with contextlib.ExitStack() as stack:
        # Dask logs a lost scheduler as pages of tracebacks. The run reports it in one line.
        logging.disable(logging.ERROR)
        stack.callback(logging.disable, logging.NOTSET)
        stack.enter_context(client)
        if not client.nthreads():
            Console(stderr=True).print("The scheduler has no workers yet; waiting for them.")
        yield client.get_executor(pure=False)


@contextlib.contextmanager
def running(
    as_json: bool, threads: int | None, scheduler: str | None, checkpoint: Path | None = None
) -> Iterator[RunOptions]:
    """Give the options for a run. If it is cut short, print the result so far."""
    errors = Console(stderr=True)
    columns = (*rich.progress.Progress.get_default_columns(), rich.progress.TimeElapsedColumn())
    bar = rich.progress.Progress(*columns, console=errors, transient=True)
    task = bar.add_task("Playing", total=None)

    def show_other_work(work: str, share: float) -> None:
        if share == 0:
            errors.print(f"{work}.", markup=False, highlight=False)
        if share < 1:
            bar.update(task, description="Preparing", completed=share, total=1)
        else:
            bar.reset(task, description="Playing")

    try:
        with contextlib.ExitStack() as stack:
            executor = stack.enter_context(_cluster(scheduler)) if scheduler else None
            if errors.is_terminal:
                stack.enter_context(bar)
                stack.enter_context(watched_by(show_other_work))
            yield {
                "threads": threads,
                "executor": executor,
                "checkpoint": checkpoint,
                "progress": lambda done, total: bar.update(task, completed=done, total=total),
            }
    except (KeyboardInterrupt, OSError) as error:
        if partial := getattr(error, "partial", None):
            output.show(partial, as_json)
        if checkpoint and checkpoint.exists():
            error.add_note("The same command goes on from the checkpoint.")
        if isinstance(error, OSError):
            raise
        print("Interrupted.", *map(printable, getattr(error, "__notes__", ())), file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
