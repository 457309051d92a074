"""Commands that study Beasty Bar itself."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

import beastbar as bb
from beastbar.bar.analysis.studies.lineups import DEFAULT_POLICY
from beastbar.bar.analysis.studies.registry import STUDIES
from beastbar.cli import options, output
from beastbar.cli.running import Run, keep_partial
from beastbar.common import checks
from beastbar.display.shown import Shown
from beastbar.display.text import printable
from beastbar.model.bar.rules import DEFAULT_RULES
from beastbar.storage.files import as_path, replacing

Games = Annotated[str, typer.Option("--games", "--deals", metavar="COUNT", help=options.COUNT_HELP)]
Topic = StrEnum("Topic", list(STUDIES))  # type: ignore[misc]  # its members are known only at run time


def _who_plays(run: Run, policies: list[str] | None, also: list[str] | None) -> dict[str, Any]:
    """A study's arguments. What was not typed is left to its defaults, which depend on each other."""
    arguments = {"policies": run.lineup(policies) if policies else DEFAULT_POLICY}
    if also:
        arguments["also"] = run.policies(each for text in also for each in options.split_policies(text))
    return arguments


def study(
    topic: Annotated[
        Topic, typer.Argument(help="What to study. By default, decks plays 2,000 deals of the advanced game.")
    ],
    policies: options.Lineup = None,
    *,
    players: options.LineupPlayers = None,
    also: options.Also = None,
    games: Games = "200k",
    rules: bb.Rules,
    versus: bb.Rules | None,
    run: Run,
) -> None:
    """Study the animals, the openings, the balance or the decks."""
    chosen = STUDIES[topic]
    if also and not chosen.compares_players:
        raise ValueError(f"`study {topic}` takes no --also; run it once for each player")
    arguments = _who_plays(run, policies, also) | {"players": players}
    if options.was_typed(run.context, "games"):
        arguments[chosen.size_option] = checks.count("--games", games)
    if rules != DEFAULT_RULES:  # a study may have a default of its own
        arguments["rules"] = rules
    if versus and not chosen.compares_rules:
        raise ValueError(f"`study {topic}` takes no second set of rules, as `study balance` does")
    with run.playing() as how:
        result = chosen.run(**arguments, **({"versus": versus} if versus else {}), **how)
    run.show(result)


def _show_studies(studies: dict[str, Shown], as_json: bool) -> None:
    if as_json:
        output.print_json({topic: result.to_dict() for topic, result in studies.items()})
    else:
        output.console().print(*studies.values())


def report(
    policies: options.Lineup = None,
    *,
    out: Annotated[Path, typer.Option("--output", "-o", help="The page to write.")] = Path("report.html"),
    players: options.LineupPlayers = None,
    also: options.Also = None,
    games: Games = "150k",
    rules: bb.Rules,
    versus: bb.Rules | None,
    work: Run,
) -> None:
    """Write all three studies as one web page with charts. By default it sets count against points."""
    from beastbar.bar.analysis.report.page import page  # needs an extra

    shared: dict[str, Any] = _who_plays(work, policies, also) | {"players": players, "rules": rules}
    count, work.seed = checks.count("--games", games), checks.seed(work.seed)
    versus = versus or replace(rules, scoring="points" if rules.scoring == "count" else "count")
    studies: dict[str, Any] = {}
    try:
        with work.playing((out, "page")) as how:
            studies["animals"] = bb.animal_study(games=count, **shared, **how)
            studies["openings"] = bb.opening_study(deals=count, **shared, **how)
            studies["balance"] = bb.balance_study(games=count, versus=versus, **shared, **how)
        with replacing(out) as draft:
            draft.write_text(page(*studies.values()), encoding="utf-8")
    except (KeyboardInterrupt, OSError, typer.Exit):
        # A study that was cut short is printed already, and JSON output must stay one document.
        if "balance" in studies or (studies and not work.json):
            _show_studies(studies, work.json)
        raise
    if work.json:
        _show_studies(studies, True)
    else:
        output.console().print(f"Wrote {printable(str(out))}")


def train(
    *,
    out: Annotated[
        Path, typer.Option("--output", "-o", parser=as_path, metavar="PATH", help="The .npz file to write.")
    ],
    players: options.Players = 2,
    size: Annotated[str, typer.Option(help="small, as for learned; or large, as for strong.")] = "small",
    games: Annotated[
        str | None, typer.Option(metavar="COUNT", help="By default, about a minute's worth.")
    ] = None,
    rules: bb.Rules,
    run: Run,
) -> None:
    """Learn the evaluation for your own rules."""
    count = options.count_if_any("--games", games)
    with run.playing((out, "beastbar-weights"), rescue=lambda so_far: keep_partial(so_far.save, out)) as how:
        result = bb.train(rules, players=players, size=size, games=count, **how)
    run.show(result, {out: result.save})
