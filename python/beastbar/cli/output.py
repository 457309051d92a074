"""Printing results."""

import json

from rich.console import Console

from beastbar.display.shown import Shown


def console() -> Console:
    terminal = Console(markup=False, highlight=False, emoji=False)
    if not terminal.is_terminal:
        terminal.width = max(terminal.width, 160)
    return terminal


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2))


def show(result: Shown, as_json: bool) -> None:
    if as_json:
        print_json(result.to_dict())
    else:
        console().print(result)
