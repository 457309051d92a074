"""The `web` command."""

import contextlib
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

import beastbar as bb
from beastbar.bar.notation.positions import code_and_colours, seat_colours
from beastbar.cli import arena_options
from beastbar.cli.code_files import read_animals_in
from beastbar.cli.positions import is_code
from beastbar.cli.rule_options import Animals
from beastbar.common import checks
from beastbar.hosting.folders import Folder
from beastbar.hosting.migration import migrate
from beastbar.hosting.registers import sole_register
from beastbar.storage.files import as_path


def _first_page(source: str | None, folder: Folder) -> str:
    if source is None:
        return ""
    if is_code(source):
        code, colours = code_and_colours(source)
        view = bb.View.from_code(code, animals=folder.animals)
        return "/".join(
            ["#/analyse", view.code, *map(quote, colours and seat_colours(colours, view.players))]
        )
    row = folder.adopt(as_path(source))
    has_review = row.standing and row.standing.is_over
    return f"#/{'review' if has_review else 'table'}/{row.id}"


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
    opponent: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A strategy file to offer as an opponent.")
    ] = None,
    animals: Animals = None,
    chart_file: arena_options.ChartFile,
) -> None:
    """Play, analyse, follow and review in a browser.

    Each game is saved after every move, in a new file in this folder.
    """
    from beastbar.web.serving import serve  # needs an extra

    if not host.strip():
        raise ValueError("--host needs an address, such as 127.0.0.1")
    port = checks.whole_number("--port", port, 0, 65535)
    own_animals = bb.Rules(animals=read_animals_in(animals)).animals
    texts = {f"{path.stem}.strategy": bb.Strategy.load(path).text for path in opponent or ()}
    if len(texts) < len(opponent or ()):
        raise ValueError("each --opponent needs a file name of its own")
    strategies = {name: bb.Strategy(text, name=name) for name, text in texts.items()}
    here = Path()  # a relative path still leads to the folder if that is renamed
    with sole_register(here) as register, contextlib.suppress(KeyboardInterrupt):
        migrate(folder := Folder(here, register, own_animals, strategies))
        serve(folder, chart_file.chart, host, port, _first_page(source, folder), not no_open)
