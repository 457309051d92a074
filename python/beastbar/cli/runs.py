"""Commands that play many games of Beasty Bar."""

import time
from typing import Annotated

import typer

import beastbar as bb
from beastbar.cli import options, output
from beastbar.common import checks


def simulate(
    policies: Annotated[
        list[str], typer.Argument(help=f"One for each of 2 to 4 seats: {options.POLICY_HELP}.")
    ],
    games: Annotated[str, typer.Option(metavar="COUNT", help="Such as 5000, 10M or 1e7.")] = "100k",
    seed: options.Seed = None,
    scoring: options.Scoring = "count",
    hand_size: options.HandSize = 4,
    first: Annotated[
        int | None, typer.Option(help="The seat that starts. By default they take turns.")
    ] = None,
    threads: options.Threads = None,
    json: options.Json = False,
) -> None:
    """Play many games with one policy in each seat."""
    began = time.perf_counter()
    with output.running("games", json) as progress:
        result = bb.simulate(
            [options.read_policy(text) for text in policies],
            games=checks.count("--games", games),
            seed=seed,
            rules=options.read_rules(scoring, hand_size),
            first=first,
            threads=threads,
            progress=progress,
        )
    output.show(result, json)
    if not json:
        output.show_rate(result.games, "games", began)
