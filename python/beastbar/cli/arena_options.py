"""The options of Beast Arena's commands: its chart, its rules and its policies."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from beastbar import arena
from beastbar.arena.policies.base import PolicyLike
from beastbar.cli import code_files, options
from beastbar.cli.running import Run

POLICY_HELP = (
    'strong, random, tight, loose, bluffer:bluff=0.3, mine.strategy, "strategy: fights", '
    "a saved solution.json, or file.py:function"
)
Players = Annotated[int, typer.Option(help="2 to 8.")]


class ChartFile(NamedTuple):
    chart: arena.Chart
    path: Path | None


def _chart_file(
    chart: Annotated[
        Path | None, typer.Option(help="Your chart, as CSV, TSV or xlsx. By default our sample.")
    ] = None,
    key: Annotated[
        str | None, typer.Option(help="The colour key: each code's highest winning roll, as A=29,B=25.")
    ] = None,
    mirrored: Annotated[bool, typer.Option(help="Check that mirrored cells add up to 30.")] = True,
    encoding: Annotated[
        str | None,
        typer.Option(help="The chart's encoding, as cp1251, if it is not Unicode or Windows-1252."),
    ] = None,
) -> ChartFile:
    if chart is None:
        if key or not mirrored or encoding is not None:
            raise ValueError("--encoding, --key and --no-mirrored need a --chart")
        return ChartFile(arena.Chart.sample(), None)
    codes = options.read_pairs(key, "code=roll, as in A=29") if key else None
    return ChartFile(arena.Chart.load(chart, key=codes, mirrored=mirrored, encoding=encoding), chart)


def _rules(
    ante: Annotated[int, typer.Option(help="Chips to pay for a card.")] = arena.Rules.ante,
    purse: Annotated[int, typer.Option(help="Chips to start with.")] = arena.Rules.purse,
    max_stake: Annotated[int | None, typer.Option(help="The highest raise.")] = None,
    max_rounds: Annotated[int | None, typer.Option(help="Rounds of betting before stack or fight.")] = None,
    first_round_fight: Annotated[
        bool, typer.Option(help="Allow a fight in the first round of betting.")
    ] = True,
    max_hands: Annotated[
        int, typer.Option(help="Hands in a session, after which the richest wins.")
    ] = arena.Rules.max_hands,
) -> arena.Rules:
    return arena.Rules(**locals())


GROUPS: dict[str, Callable[..., object]] = {"chart_file": _chart_file, "rules": _rules}


def read_policy(text: str) -> PolicyLike:
    return arena.Solution.load(text) if code_files.names_a_solution(text) else code_files.read_policy(text)


def read_policies(run: Run, chart_file: ChartFile, *texts: str) -> list[PolicyLike]:
    run.inputs.append(chart_file.path)
    return run.policies(texts, read_policy)
