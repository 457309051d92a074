"""Printing results, and showing progress on the way to them."""

import contextlib
import json
import time
from collections.abc import Iterator

import rich.progress
import typer
from rich.console import Console

from beastbar.runs.results import Shown
from beastbar.runs.runner import Progress

INTERRUPTED = 130


def console() -> Console:
    terminal = Console(markup=False, highlight=False, emoji=False)
    if not terminal.is_terminal:
        terminal.width = max(terminal.width, 160)
    return terminal


def show(result: Shown, as_json: bool) -> None:
    if as_json:
        print(json.dumps(result.to_dict(), indent=2))
    else:
        console().print(result)


def show_rate(count: int, unit: str, began: float) -> None:
    seconds = time.perf_counter() - began
    print(f"\n{count / seconds:,.0f} {unit}/s, {seconds:.2f} s")


@contextlib.contextmanager
def running(unit: str, as_json: bool) -> Iterator[Progress]:
    """A progress bar, if there is a terminal. On Ctrl-C it prints the result so far and exits."""
    errors = Console(stderr=True)
    columns = (*rich.progress.Progress.get_default_columns(), rich.progress.TimeElapsedColumn())
    bar = rich.progress.Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal)
    task = bar.add_task(unit, total=None)
    try:
        with bar if errors.is_terminal else contextlib.nullcontext():
            yield lambda done, total: bar.update(task, completed=done, total=total)
    except KeyboardInterrupt as interrupt:
        if partial := getattr(interrupt, "partial", None):
            show(partial, as_json)
        errors.print("Interrupted.")
        raise typer.Exit(INTERRUPTED) from None
