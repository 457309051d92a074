"""The `web` command."""

import contextlib
from pathlib import Path
from typing import Annotated

import typer

import beastbar as bb
from beastbar.cli import arena_options
from beastbar.cli.code_files import read_animals_in
from beastbar.cli.positions import is_code
from beastbar.cli.rule_options import Animals
from beastbar.common import checks
from beastbar.hosting.folders import Folder
from beastbar.storage.files import as_path


def _first_page(source: str | None, folder: Folder) -> str:
    if source is None:
        return ""
    if is_code(source):
        return f"#/analyse/{bb.View.from_code(source, animals=folder.animals).code}"
    entry = folder.adopt(as_path(source))
    entry.is_removed = False
    folder.write(entry)
    return f"#/{'review' if entry.is_over and entry.kind != 'arena' else 'table'}/{entry.id}"


def web(
    source: Annotated[
        str | None, typer.Argument(metavar="[FILE or CODE]", help="A game to open, or a position's code.")
    ] = None,
    *,
    port: Annotated[int, typer.Option(help="0 takes any that is free.")] = 8765,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets in your network's devices.")
    ] = "127.0.0.1",
    no_open: Annotated[bool, typer.Option("--no-open", help="Only print the link.")] = False,
    animals: Animals = None,
    deck: arena_options.Deck,
) -> None:
    """Play, analyse, follow and review in a browser.

    Each game is saved after every move, in a new file in this folder.
    """
    from beastbar.web.serving import serve  # needs an extra

    if not host.strip():
        raise ValueError("--host needs an address, such as 127.0.0.1")
    port = checks.whole_number("--port", port, 0, 65535)
    folder = Folder(Path.cwd(), bb.Rules(animals=read_animals_in(animals)).animals)
    page = _first_page(source, folder)
    with contextlib.suppress(KeyboardInterrupt):
        serve(folder, deck.chart, host, port, page, not no_open)
