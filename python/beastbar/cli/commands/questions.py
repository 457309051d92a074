"""Commands that ask a question of many games, or of one position."""

from typing import Annotated

import typer

import beastbar as bb
from beastbar.cli import options, plots, positions, shown_positions
from beastbar.cli.supervision import running
from beastbar.common import checks
from beastbar.model.bar.rules import DEFAULT_RULES
from beastbar.storage.files import check_outputs


def query(
    measure: Annotated[str, typer.Option(help="The formula to average, such as won.")],
    policies: options.Lineup = None,
    where: Annotated[str | None, typer.Option(help='The moves that count, as in "own_turn == 7".')] = None,
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="FORMULA", help="A formula to group by, such as card. Give it twice for two."),
    ] = None,
    players: options.LineupPlayers = None,
    games: options.Count = "200k",
    seed: options.Seed = None,
    rules: bb.Rules = DEFAULT_RULES,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    checkpoint: options.Checkpoint = None,
    plot: options.Plot = None,
    json: options.Json = False,
) -> None:
    """Average a formula over the moves of many games."""
    lineup = options.read_lineup(policies)
    plots.check(plot)
    check_outputs([plot, checkpoint], options.policy_files(lineup))
    with running(json, threads, scheduler, checkpoint) as how:
        result = bb.query(
            options.one_or_each(lineup),
            measure,
            where=where,
            by=by,
            players=players,
            games=checks.count("--games", games),
            seed=seed,
            rules=rules,
            **how,
        )
    plots.show(result, json, plot)


def rollouts(
    context: typer.Context,
    file: positions.File = None,
    move: positions.MoveNumber = None,
    order: positions.Order = "",
    me: positions.Me = "",
    hand: positions.Hand = "",
    queue: positions.Queue = "",
    bar: positions.Bar = "",
    drain: positions.Drain = "",
    aside: positions.Aside = "",
    policy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="POLICY",
            help=f"Once for all seats (strong by default), or once for each: {options.POLICY_HELP}.",
        ),
    ] = None,
    games: options.Count = "100k",
    seed: options.Seed = None,
    rules: bb.Rules = DEFAULT_RULES,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    checkpoint: options.Checkpoint = None,
    plot: options.Plot = None,
    json: options.Json = False,
) -> None:
    """Play each move of a position out many times, on the same deals."""
    typed = order, me, hand, queue, bar, drain, aside
    view, names = positions.read_view(context, file, move, typed, rules)
    lineup = options.read_lineup(policy)
    plots.check(plot)
    check_outputs([plot, checkpoint], [*options.policy_files(lineup), *([file] if file else [])])
    if not json:
        shown_positions.show(view, names)
    with running(json, threads, scheduler, checkpoint) as how:
        result = bb.rollouts(
            view, options.one_or_each(lineup), games=checks.count("--games", games), seed=seed, **how
        )
    plots.show(result, json, plot)
