"""The commands that search for a strategy: `tune` in both games, and `discover`."""

import functools
import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

import beastbar as bb
from beastbar import arena
from beastbar.cli import arena_options, options
from beastbar.cli.running import Run, keep_partial
from beastbar.common import checks
from beastbar.common.errors import ParseError, quote
from beastbar.formulas.strategies import read_number
from beastbar.storage.files import as_path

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
    typer.Option("--output", "-o", parser=as_path, metavar="PATH", help="Save the strategy that is found."),
]


def _read_ranges(texts: list[str]) -> dict[str, tuple[float, float]]:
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


def _search(run: Run, function: Callable[..., Any], out: Path | None) -> None:
    if out and out.suffix.lower() != ".strategy":
        raise ValueError(f"the output {out} must end in .strategy, or it could not be given as a policy")
    with run.playing(
        (out, "strategy"), rescue=lambda so_far: out and keep_partial(so_far.strategy.save, out)
    ) as how:
        result = function(**how)
    run.show(result, {out: result.strategy.save})


def _tune(run: Run, function: Callable[..., Any], ranges: list[str], out: Path | None, deals: str) -> None:
    _search(
        run,
        functools.partial(function, ranges=_read_ranges(ranges), deals=checks.count("--deals", deals)),
        out,
    )


def _read_candidates(path: Path) -> dict[str, str]:
    """Each line is a formula, with its sentence as a comment."""
    candidates: dict[str, str] = {}
    for number, line in enumerate(bb.Strategy.load(path).text.splitlines(), start=1):
        formula, _, sentence = (part.strip() for part in line.partition("#"))
        if re.match(r"\w+\s*=(?!=)", formula):
            raise ParseError(f"{path}, line {number}: a candidate stands alone, so it cannot define a name")
        if formula and candidates.setdefault(sentence or formula, formula) != formula:
            raise ParseError(f"{path}, line {number}: another formula has this sentence already")
    return candidates


def discover(
    opponent: options.Opponent = "learned",
    *,
    players: options.Players = 2,
    lines: Annotated[int, typer.Option(help="The most rules in the list.")] = 7,
    candidates: Annotated[
        Path | None, typer.Option(metavar="FILE", help='Your own rules, each as "FORMULA  # Its sentence."')
    ] = None,
    deals: Annotated[str | None, typer.Option(metavar="COUNT", help="The budget of the search.")] = None,
    out: Output = None,
    rules: bb.Rules,
    run: Run,
) -> None:
    """Find a few plain rules to play by."""
    run.inputs.append(candidates)
    offered, budget = (
        _read_candidates(candidates) if candidates else None,
        options.count_if_any("--deals", deals),
    )
    search = functools.partial(
        bb.discover, *run.policies([opponent]), players=players, lines=lines, rules=rules
    )
    _search(run, functools.partial(search, candidates=offered, deals=budget), out)


def tune(
    strategy: Tuned,
    opponent: options.Opponent,
    *,
    ranges: Ranges,
    out: Output = None,
    players: options.Players = 2,
    deals: options.Count = "2M",
    rules: bb.Rules,
    run: Run,
) -> None:
    """Search for the best values of a strategy's parameters."""
    pair = run.policies([strategy, opponent])
    _tune(run, functools.partial(bb.tune, *pair, players=players, rules=rules), ranges, out, deals)


def tune_arena(
    strategy: Tuned,
    opponent: options.Opponent = "strong",
    *,
    ranges: Ranges,
    out: Output = None,
    players: arena_options.Players = 2,
    deals: options.Count = "2M",
    chart_file: arena_options.ChartFile,
    rules: arena.Rules,
    run: Run,
) -> None:
    """Search for the best values of a strategy's parameters."""
    pair: list[Any] = arena_options.read_policies(run, chart_file, strategy, opponent)
    function = functools.partial(arena.tune, *pair, players=players, chart=chart_file.chart, rules=rules)
    _tune(run, function, ranges, out, deals)
