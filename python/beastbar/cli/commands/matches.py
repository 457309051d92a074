"""Commands that set policies against each other at Beasty Bar."""

from pathlib import Path
from typing import Annotated, Any

import typer

import beastbar as bb
from beastbar.bar.notation.positions import read_animals
from beastbar.cli import options
from beastbar.cli.running import Run
from beastbar.common import checks
from beastbar.model.bar.rules import kinds_of
from beastbar.storage.row_files import check_target

Judged = Annotated[str, typer.Argument(help=f"The policy to judge: {options.POLICY_HELP}.")]


def simulate(
    policies: Annotated[
        list[str], typer.Argument(help=f"One for each of 2 to 4 seats: {options.POLICY_HELP}.")
    ],
    *,
    games: options.Count = "100k",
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
    rules: bb.Rules,
    run: Run,
) -> None:
    """Play many games with one policy in each seat."""
    if aside and len(aside) != len(policies):
        raise ValueError("give --aside once for each seat, and --aside random for one that does not choose")
    chosen = [
        None if text.strip().lower() == "random" else read_animals("--aside", text, kinds_of(rules))
        for text in aside or ()
    ]
    lineup, count = run.policies(policies), checks.count("--games", games)
    for path in filter(None, (games_out, moves_out)):
        check_target(path)
    with run.playing((games_out, "rows"), (moves_out, "rows")) as how:
        result = bb.simulate(lineup, games=count, rules=rules, first=first, set_aside=chosen or None, **how)
    try:
        if games_out or moves_out:
            with run.working() as work:
                if games_out:
                    result.write_games(games_out, **work)
                if moves_out:
                    result.write_moves(moves_out, **work)
    finally:
        run.show(result)
    run.show_rate(result.games, "games")


def compare(
    first: Judged,
    second: options.Opponent,
    *,
    players: options.Players = 2,
    deals: Annotated[
        str | None,
        typer.Option(metavar="COUNT", help="10k by default. With a rule to stop: the most to play."),
    ] = None,
    precision: Annotated[
        float | None, typer.Option(help="Stop when the score is this close, as in 0.005.")
    ] = None,
    sequential: options.Sequential = False,
    rules: bb.Rules,
    run: Run,
) -> None:
    """Is the first policy better than the second? Each deal is played from every seat."""
    pair, count = run.policies([first, second]), options.count_if_any("--deals", deals)
    stopping: dict[str, Any] = {"deals": count, "precision": precision, "sequential": sequential}
    with run.playing() as how:
        result = bb.compare(*pair, players=players, rules=rules, **stopping, **how)
    run.show(result)


def tournament(
    policies: Annotated[list[str], typer.Argument(help=f"2 to 20 of: {options.POLICY_HELP}.")],
    *,
    players: options.Players = 2,
    deals: options.Count = "1000",
    rules: bb.Rules,
    run: Run,
) -> None:
    """Rate policies by playing each against each."""
    field, count = run.policies(policies), checks.count("--deals", deals)
    with run.playing() as how:
        result = bb.tournament(field, players=players, deals=count, rules=rules, **how)
    run.show(result)


def rating(
    policy: Judged,
    *,
    players: options.Players = 2,
    deals: Annotated[
        str, typer.Option(metavar="COUNT", help="Against each opponent, from each seat.")
    ] = "10k",
    run: Run,
) -> None:
    """Give a policy an Elo rating on a fixed scale."""
    (rated,), count = run.policies([policy]), checks.count("--deals", deals)
    with run.playing() as how:
        result = bb.rating(rated, players=players, deals=count, **how)
    run.show(result)


def exploitability(
    policy: Judged,
    *,
    from_turn: Annotated[
        int | None, typer.Option(help="The first turn of the perfect answer; usually 13.")
    ] = None,
    positions: options.Count = "200",
    samples: Annotated[int, typer.Option(help="How often to ask a policy whose chances are not known.")] = 8,
    rules: bb.Rules,
    run: Run,
) -> None:
    """Measure what a policy loses to perfect play."""
    (judged,), count = run.policies([policy]), checks.count("--positions", positions)
    with run.playing() as how:
        result = bb.exploitability(
            judged, from_turn=from_turn, positions=count, samples=samples, rules=rules, **how
        )
    run.show(result)


def show(file: Annotated[Path, typer.Argument(help="A checkpoint.")], shown: Run) -> None:
    """Print the result so far from a checkpoint, without playing on."""
    shown.inputs.append(file)
    shown.claim()
    shown.show(bb.load_checkpoint(file))
