"""Printing results."""

import json

from rich.console import Console

from beastbar.display.shown import Shown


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


def show_rate(count: int, unit: str, seconds: float) -> None:
    print(f"\n{count / seconds:,.0f} {unit}/s, {seconds:.2f} s")
