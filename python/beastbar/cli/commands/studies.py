"""Commands that study Beasty Bar itself."""

from dataclasses import replace
from enum import StrEnum
from json import dumps
from pathlib import Path
from typing import Annotated, Any

import typer

import beastbar as bb
from beastbar.bar.analysis.studies.registry import STUDIES
from beastbar.cli import options, output, plots
from beastbar.cli.supervision import running
from beastbar.common import checks
from beastbar.display.shown import Shown
from beastbar.display.text import printable
from beastbar.model.bar.rules import DEFAULT_RULES
from beastbar.storage import files

Games = Annotated[str, typer.Option("--games", "--deals", metavar="COUNT", help=options.COUNT_HELP)]


Topic = StrEnum("Topic", list(STUDIES))  # type: ignore[misc]  # its members are known only at run time


def _study_arguments(
    policies: list[str] | None,
    players: int | None,
    seed: int | None,
    rules: bb.Rules,
    outputs: list[Path | None],
) -> dict[str, Any]:
    lineup = options.read_lineup(policies)
    files.check_outputs(outputs, options.policy_files(lineup))
    return {
        "policies": options.one_or_each(lineup),
        "players": players,
        "seed": seed,
        "rules": rules,
    }


def study(
    context: typer.Context,
    topic: Annotated[
        Topic,
        typer.Argument(help="What to study. By default, decks plays 2,000 deals of the advanced game."),
    ],
    policies: options.Lineup = None,
    players: options.LineupPlayers = None,
    games: Games = "200k",
    seed: options.Seed = None,
    rules: bb.Rules = DEFAULT_RULES,
    versus: bb.Rules | None = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    checkpoint: options.Checkpoint = None,
    plot: options.Plot = None,
    json: options.Json = False,
) -> None:
    """Study the animals, the openings, the balance or the decks."""
    arguments, chosen = _study_arguments(policies, players, seed, rules, [plot, checkpoint]), STUDIES[topic]
    source = context.get_parameter_source("games")
    count = checks.count("--games", games) if source and source.name != "DEFAULT" else chosen.usual_size
    plots.check(plot)
    if rules == DEFAULT_RULES:
        arguments["rules"] = None  # a study may have a default of its own
    if chosen.compares_rules:
        arguments["versus"] = versus
    elif versus:
        raise ValueError(f"`study {topic}` takes no second set of rules, as `study balance` does")
    with running(json, threads, scheduler, checkpoint) as how:
        result = chosen.run(**{chosen.size_option: count}, **arguments, **how)
    plots.show(result, json, plot)


def _show_studies(studies: dict[str, Shown], as_json: bool) -> None:
    if as_json:
        print(dumps({topic: result.to_dict() for topic, result in studies.items()}, indent=2))
    else:
        output.console().print(*studies.values())


def report(
    policies: options.Lineup = None,
    out: Annotated[Path, typer.Option("--output", "-o", help="The page to write.")] = Path("report.html"),
    players: options.LineupPlayers = None,
    games: Games = "150k",
    seed: options.Seed = None,
    rules: bb.Rules = DEFAULT_RULES,
    versus: bb.Rules | None = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    json: options.Json = False,
) -> None:
    """Write all three studies as one web page with charts. By default it sets count against points."""
    from beastbar.bar.analysis.report.page import page  # needs an extra

    count = checks.count("--games", games)
    versus = versus or replace(rules, scoring="points" if rules.scoring == "count" else "count")
    arguments = _study_arguments(policies, players, checks.seed(seed), rules, [out])
    studies: dict[str, Any] = {}
    try:
        with running(json, threads, scheduler) as how:
            studies["animals"] = bb.animal_study(games=count, **arguments, **how)
            studies["openings"] = bb.opening_study(deals=count, **arguments, **how)
            studies["balance"] = bb.balance_study(games=count, versus=versus, **arguments, **how)
        with files.replacing(out) as draft:
            draft.write_text(page(*studies.values()), encoding="utf-8")
    except (KeyboardInterrupt, OSError, typer.Exit):
        # A study that was cut short is printed already, and JSON output must stay one document.
        if "balance" in studies or (studies and not json):
            _show_studies(studies, json)
        raise
    if json:
        _show_studies(studies, json)
    else:
        output.console().print(f"Wrote {printable(str(out))}")


def train(
    out: Annotated[
        Path,
        typer.Option("--output", "-o", parser=files.as_path, metavar="PATH", help="The .npz file to write."),
    ],
    players: options.Players = 2,
    size: Annotated[str, typer.Option(help="small, as for learned; or large, as for strong.")] = "small",
    games: Annotated[
        str | None, typer.Option(metavar="COUNT", help="By default, about a minute's worth.")
    ] = None,
    seed: options.Seed = None,
    rules: bb.Rules = DEFAULT_RULES,
    threads: options.Threads = None,
    checkpoint: options.Checkpoint = None,
    plot: options.Plot = None,
    json: options.Json = False,
) -> None:
    """Learn the evaluation for your own rules."""
    plots.check(plot)
    files.check_outputs([out, plot, checkpoint])
    with running(json, threads, None, checkpoint) as how:
        count = None if games is None else checks.count("--games", games)
        result = bb.train(rules, players=players, size=size, games=count, seed=seed, **how)
    try:
        result.save(out)
    finally:
        plots.show(result, json, plot)
