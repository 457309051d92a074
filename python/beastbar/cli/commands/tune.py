"""The `tune` command."""

from pathlib import Path
from typing import Annotated

import typer

import beastbar as bb
from beastbar.cli import options, plots
from beastbar.cli.supervision import running
from beastbar.common import checks
from beastbar.common.errors import ParseError, quote
from beastbar.formulas.strategies import read_number
from beastbar.model.bar.rules import DEFAULT_RULES
from beastbar.storage.files import as_path, check_outputs

Tuned = Annotated[str, typer.Argument(help='A file such as mine.strategy, or "strategy: TEXT".')]
Ranges = Annotated[
    list[str],
    typer.Option(
        "--range",
        metavar="NAME=LOW..HIGH",
        help="Once for each parameter. With 1..12, one that is written as a whole number stays one.",
    ),
]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", parser=as_path, metavar="PATH", help="Save the tuned strategy."),
]


def check_output(out: Path | None) -> None:
    if out and out.suffix.lower() != ".strategy":
        raise ValueError(f"the output {out} must end in .strategy, or it could not be given as a policy")


def read_ranges(texts: list[str]) -> dict[str, tuple[float, float]]:
    ranges = {}
    for text in texts:
        name, _, ends = (part.strip() for part in text.partition("="))
        if ends.count("..") != 1 or "..." in ends:
            raise ParseError(f"--range looks like wait=1..12 or weight=0.0..1.0, not {quote(text)}")
        if name in ranges:
            raise ParseError(f"--range gives {quote(name)} twice")
        low, high = (read_number(f"an end of {name}", end) for end in ends.split(".."))
        ranges[name] = (low, high)
    return ranges


def tune(
    strategy: Tuned,
    opponent: Annotated[str, typer.Argument(help=f"The policy in all other seats: {options.POLICY_HELP}.")],
    ranges: Ranges,
    out: Output = None,
    players: options.Players = 2,
    deals: options.Count = "2M",
    seed: options.Seed = None,
    rules: bb.Rules = DEFAULT_RULES,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    checkpoint: options.Checkpoint = None,
    plot: options.Plot = None,
    json: options.Json = False,
) -> None:
    """Search for the best values of a strategy's parameters."""
    other = options.read_policy(opponent)
    plots.check(plot)
    check_outputs([plot, out, checkpoint], options.policy_files([strategy, other]))
    check_output(out)
    with running(json, threads, scheduler, checkpoint) as how:
        result = bb.tune(
            strategy,
            other,
            ranges=read_ranges(ranges),
            players=players,
            deals=checks.count("--deals", deals),
            seed=seed,
            rules=rules,
            **how,
        )
    try:
        if out:
            result.strategy.save(out)
    finally:
        plots.show(result, json, plot)
