"""The `beastbar` command: it parses, calls and prints."""

import os
import sys
from typing import Annotated

import typer

from beastbar import __version__
from beastbar.cli import advise, arena, play, runs, studies
from beastbar.common.extras import MissingExtraError
from beastbar.common.tables import printable

app = typer.Typer(
    help="Simulate and analyse the card games Beasty Bar and Beast Arena.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    runs.simulate,
    runs.compare,
    runs.tournament,
    studies.study,
    studies.report,
    runs.show,
    advise.advise,
    play.play,
    play.replay,
):
    app.command()(command)

arena_app = typer.Typer(help="Beast Arena, the betting game.", no_args_is_help=True, rich_markup_mode=None)
app.add_typer(arena_app, name="arena")
for arena_command in (arena.simulate, arena.odds, arena.solve):
    arena_app.command()(arena_command)
arena_app.command("play")(play.play_arena)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"beastbar {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def _complain(error: Exception) -> None:
    if isinstance(error, OSError) and error.filename:
        message = f"{os.fsdecode(error.filename)}: {error.strerror}"
    else:
        message = str(error)
    for line in (f"Error: {message}", *getattr(error, "__notes__", ())):
        print(printable(line), file=sys.stderr)


def main() -> None:
    """Bad usage or input exits with 2, and Ctrl-C with 130."""
    try:
        app(prog_name="beastbar")
    except (ValueError, OSError, MissingExtraError) as error:
        _complain(error)
        sys.exit(2)
