"""The tree of commands."""

from typing import Annotated

import typer

from beastbar import __version__
from beastbar.cli import arena_options, rule_options
from beastbar.cli.commands import advise, arena, bench, matches, play, questions, studies, tune
from beastbar.cli.option_groups import with_groups
from beastbar.cli.parsing import StrictCommand

app = typer.Typer(
    help="Simulate and analyse the card games Beasty Bar and Beast Arena.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    matches.simulate,
    matches.compare,
    matches.tournament,
    matches.exploitability,
    tune.tune,
    questions.query,
    questions.rollouts,
    studies.study,
    studies.report,
    studies.train,
    matches.show,
    advise.advise,
    play.play,
    play.replay,
    bench.bench,
):
    app.command(cls=StrictCommand)(with_groups(command, rule_options.GROUPS))

arena_app = typer.Typer(help="Beast Arena, the betting game.", no_args_is_help=True, rich_markup_mode=None)
app.add_typer(arena_app, name="arena")
for arena_command in (
    arena.simulate,
    arena.compare,
    arena.tune,
    arena.exploitability,
    arena.odds,
    arena.solve,
):
    arena_app.command(cls=StrictCommand)(with_groups(arena_command, arena_options.GROUPS))
arena_app.command("play", cls=StrictCommand)(with_groups(play.play_arena, arena_options.GROUPS))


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
