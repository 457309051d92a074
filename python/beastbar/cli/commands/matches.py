"""Commands that set policies against each other at Beasty Bar."""

import time
from pathlib import Path
from typing import Annotated

import typer

import beastbar as bb
from beastbar.cli import options, output, plots
from beastbar.cli.supervision import running
from beastbar.cli.typed_positions import read_animals
from beastbar.common import checks
from beastbar.model.bar.rules import DEFAULT_RULES
from beastbar.storage.files import check_outputs
from beastbar.storage.row_files import check_target


def simulate(
    policies: Annotated[
        list[str], typer.Argument(help=f"One for each of 2 to 4 seats: {options.POLICY_HELP}.")
    ],
    games: options.Count = "100k",
    seed: options.Seed = None,
    rules: bb.Rules = DEFAULT_RULES,
    first: Annotated[
        int | None, typer.Option(help="The seat that starts. By default they take turns.")
    ] = None,
    aside: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CARDS", help="With --set-aside, once for each seat: its choice of animals, or random."
        ),
    ] = None,
    games_out: Annotated[Path | None, typer.Option(help="A .csv or .parquet file for a row a game.")] = None,
    moves_out: Annotated[Path | None, typer.Option(help="A .csv or .parquet file for a row a move.")] = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    checkpoint: options.Checkpoint = None,
    plot: options.Plot = None,
    json: options.Json = False,
) -> None:
    """Play many games with one policy in each seat."""
    if aside and len(aside) != len(policies):
        raise ValueError("give --aside once for each seat, and --aside random for one that does not choose")
    lineup = list(map(options.read_policy, policies))
    plots.check(plot)
    check_outputs([plot, games_out, moves_out, checkpoint], options.policy_files(lineup))
    for path in filter(None, (games_out, moves_out)):
        check_target(path)
    with running(json, threads, scheduler, checkpoint) as how:
        resumed, began = checkpoint and checkpoint.exists(), time.perf_counter()
        result = bb.simulate(
            lineup,
            games=checks.count("--games", games),
            seed=seed,
            rules=rules,
            first=first,
            set_aside=aside
            and [
                None if text.strip().lower() == "random" else read_animals("--aside", text) for text in aside
            ],
            **how,
        )
        seconds = time.perf_counter() - began
    try:
        if games_out or moves_out:
            with running(json, threads, scheduler) as how:
                if games_out:
                    result.write_games(games_out, **how)
                if moves_out:
                    result.write_moves(moves_out, **how)
    finally:
        plots.show(result, json, plot)
    if not json and not resumed:
        output.show_rate(result.games, "games", seconds)


def compare(
    first: Annotated[str, typer.Argument(help=f"The policy to judge: {options.POLICY_HELP}.")],
    second: Annotated[str, typer.Argument(help="The policy in all other seats.")],
    players: options.Players = 2,
    deals: Annotated[
        str | None,
        typer.Option(metavar="COUNT", help="10k by default. With a rule to stop: the most to play."),
    ] = None,
    precision: Annotated[
        float | None, typer.Option(help="Stop when the score is this close, as in 0.005.")
    ] = None,
    sequential: options.Sequential = False,
    seed: options.Seed = None,
    rules: bb.Rules = DEFAULT_RULES,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    checkpoint: options.Checkpoint = None,
    plot: options.Plot = None,
    json: options.Json = False,
) -> None:
    """Is the first policy better than the second? Each deal is played from every seat."""
    judged, other = options.read_policy(first), options.read_policy(second)
    plots.check(plot)
    check_outputs([plot, checkpoint], options.policy_files([judged, other]))
    with running(json, threads, scheduler, checkpoint) as how:
        result = bb.compare(
            judged,
            other,
            players=players,
            deals=None if deals is None else checks.count("--deals", deals),
            precision=precision,
            sequential=sequential,
            seed=seed,
            rules=rules,
            **how,
        )
    plots.show(result, json, plot)


def tournament(
    policies: Annotated[list[str], typer.Argument(help=f"2 to 20 of: {options.POLICY_HELP}.")],
    players: options.Players = 2,
    deals: options.Count = "1000",
    seed: options.Seed = None,
    rules: bb.Rules = DEFAULT_RULES,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    checkpoint: options.Checkpoint = None,
    plot: options.Plot = None,
    json: options.Json = False,
) -> None:
    """Rate policies by playing each against each."""
    lineup = list(map(options.read_policy, policies))
    plots.check(plot)
    check_outputs([plot, checkpoint], options.policy_files(lineup))
    with running(json, threads, scheduler, checkpoint) as how:
        result = bb.tournament(
            lineup,
            players=players,
            deals=checks.count("--deals", deals),
            seed=seed,
            rules=rules,
            **how,
        )
    plots.show(result, json, plot)


def exploitability(
    policy: Annotated[str, typer.Argument(help=f"The policy to judge: {options.POLICY_HELP}.")],
    from_turn: Annotated[
        int | None, typer.Option(help="The first turn of the perfect answer; usually 13.")
    ] = None,
    positions: options.Count = "200",
    samples: Annotated[int, typer.Option(help="How often to ask a policy whose chances are not known.")] = 8,
    seed: options.Seed = None,
    rules: bb.Rules = DEFAULT_RULES,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    checkpoint: options.Checkpoint = None,
    plot: options.Plot = None,
    json: options.Json = False,
) -> None:
    """Measure what a policy loses to perfect play."""
    judged = options.read_policy(policy)
    plots.check(plot)
    check_outputs([plot, checkpoint], options.policy_files([judged]))
    with running(json, threads, scheduler, checkpoint) as how:
        result = bb.exploitability(
            judged,
            from_turn=from_turn,
            positions=checks.count("--positions", positions),
            samples=samples,
            seed=seed,
            rules=rules,
            **how,
        )
    plots.show(result, json, plot)


def show(
    file: Annotated[Path, typer.Argument(help="A checkpoint.")],
    plot: options.Plot = None,
    json: options.Json = False,
) -> None:
    """Print the result so far from a checkpoint, without playing on."""
    check_outputs([plot], [file])
    plots.check(plot)
    plots.show(bb.load_checkpoint(file), json, plot)
