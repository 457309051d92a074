"""Commands that ask a question of many games, or of one position."""

from typing import Annotated

import typer

import beastbar as bb
from beastbar.bar.notation import listings
from beastbar.cli import options
from beastbar.cli.positions import Position
from beastbar.cli.running import Run
from beastbar.common import checks


def query(
    policies: options.Lineup = None,
    *,
    measure: Annotated[str, typer.Option(help="The formula to average, such as won.")],
    where: Annotated[str | None, typer.Option(help='The moves that count, as in "own_turn == 7".')] = None,
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="FORMULA", help="A formula to group by, such as card. Give it twice for two."),
    ] = None,
    players: options.LineupPlayers = None,
    games: options.Count = "200k",
    rules: bb.Rules,
    run: Run,
) -> None:
    """Average a formula over the moves of many games."""
    lineup, count = run.lineup(policies), checks.count("--games", games)
    with run.playing() as how:
        result = bb.query(
            lineup, measure, where=where, by=by, players=players, games=count, rules=rules, **how
        )
    run.show(result)


def rollouts(
    position: Position,
    *,
    policy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="POLICY",
            help=f"Once for all seats (strong by default), or once for each: {options.POLICY_HELP}.",
        ),
    ] = None,
    games: options.Count = "100k",
    run: Run,
) -> None:
    """Play each move of a position out many times, on the same deals."""
    lineup, count = run.lineup(policy), checks.count("--games", games)
    run.inputs.append(position.file)
    with run.playing() as how:
        if not run.json:
            print(listings.as_text(position.view, position.colours))
        result = bb.rollouts(position.view, lineup, games=count, **how)
    run.show(result)
