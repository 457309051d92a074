"""The tree of commands."""

from collections.abc import Callable
from typing import Annotated

import typer

from beastbar import __version__
from beastbar.cli import arena_options, positions, rule_options, running
from beastbar.cli.commands import advise, arena, bench, follow, matches, play, questions, studies, tune, web
from beastbar.cli.parsing import StrictCommand, with_groups

app = typer.Typer(
    help="Simulate and analyse the card games Beasty Bar and Beast Arena.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
arena_app = typer.Typer(help="Beast Arena, the betting game.", no_args_is_help=True, rich_markup_mode=None)
app.add_typer(arena_app, name="arena")

# Each command, with the example that its help shows. The example's first word is the command's name.
_COMMANDS: dict[Callable[..., None], str] = {
    matches.simulate: "simulate greedy random --games 1M",
    matches.compare: "compare search learned --sequential",
    matches.tournament: "tournament random greedy learned",
    matches.rating: "rating learned",
    matches.exploitability: "exploitability learned --from-turn 15",
    tune.tune: "tune mine.strategy learned --range wait=1..12",
    tune.discover: "discover --players 3 -o thumb.strategy",
    questions.query: "query learned --measure won --by card",
    questions.rollouts: 'rollouts --order red,blue --me red --hand "1 2 7 12"',
    studies.study: "study balance --versus-without skunk",
    studies.report: "report -o report.html",
    studies.train: "train --queue-size 4 --admit 1 -o short.npz",
    matches.show: "show run.json",
    advise.advise: 'advise --order red,blue --me red --hand "1 2 7 12"',
    follow.follow: 'follow --order red,blue --me blue --hand "1 2 7 12"',
    play.play: "play person master",
    web.web: "web --host 0.0.0.0",
    play.replay: "replay game.json --review",
    bench.bench: "bench --json",
}
_ARENA_COMMANDS: dict[Callable[..., None], str] = {
    arena.simulate: "simulate tight loose --sessions 1000",
    arena.compare: "compare tight loose --players 3",
    tune.tune_arena: "tune mine.strategy tight --range good=0.0..1.0",
    arena.exploitability: "exploitability tight",
    arena.tournament: "tournament strong tight loose --players 4",
    arena.advise: 'advise --players 3 --card wolf --moves "swap lion, keep, swap"',
    arena.odds: 'odds "saltwater croc" grizzly',
    arena.solve: "solve -o best.json",
    play.play_arena: "play person strong",
}
for parent, prefix, commands, groups in (
    (
        app,
        "beastbar",
        _COMMANDS,
        rule_options.GROUPS
        | {"position": positions.position, "chart_file": arena_options.GROUPS["chart_file"]},
    ),
    (arena_app, "beastbar arena", _ARENA_COMMANDS, arena_options.GROUPS),
):
    for command, example in commands.items():
        parent.command(
            example.split()[0],
            cls=StrictCommand,
            short_help=(command.__doc__ or "").splitlines()[0],  # left to itself, Typer would cut it off
            epilog=f"\b\nExample:\n  {prefix} {example}",
        )(with_groups(command, groups | running.GROUPS))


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
