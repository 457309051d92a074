"""The commands of Beast Arena."""

import time
from json import dumps
from pathlib import Path
from typing import Annotated

import typer

from beastbar import arena
from beastbar.arena.analysis.odds import ranking
from beastbar.arena.policies.base import name_of
from beastbar.arena.solver.solutions import with_limits
from beastbar.cli import options, output, plots
from beastbar.cli.arena_options import POLICY_HELP, Deck, Players, read_policies
from beastbar.cli.commands import tune as tuning
from beastbar.cli.supervision import running
from beastbar.common import checks
from beastbar.common.errors import ParseError, quote
from beastbar.common.plain import plain
from beastbar.display.grids import Grid
from beastbar.model.arena.rules import as_players

Judged = Annotated[str, typer.Argument(help=f"The policy to judge: {POLICY_HELP}.")]


def _read_purses(text: str | None) -> list[int] | None:
    if text is None:
        return None
    parts = [part.strip() for part in text.split(",")]
    if not all(part.isdecimal() and len(part) < 10 for part in parts):
        raise ParseError(f"--purses looks like 5,100,100, not {quote(text)}")
    return list(map(int, parts))


def simulate(
    policies: Annotated[list[str], typer.Argument(help=f"One for each of 2 to 8 seats: {POLICY_HELP}.")],
    deck: Deck,
    rules: arena.Rules,
    hands: Annotated[str | None, typer.Option(metavar="COUNT", help="Single hands; 100k by default.")] = None,
    sessions: Annotated[str | None, typer.Option(metavar="COUNT", help="Whole sessions instead.")] = None,
    purses: Annotated[str | None, typer.Option(help="Each seat's chips, as in 5,100,100.")] = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    checkpoint: options.Checkpoint = None,
    plot: options.Plot = None,
    json: options.Json = False,
) -> None:
    """Play many hands or sessions with one policy in each seat."""
    lineup = read_policies(policies, deck, plot, checkpoint)
    with running(json, threads, scheduler, checkpoint) as how:
        resumed, began = checkpoint and checkpoint.exists(), time.perf_counter()
        result = arena.simulate(
            lineup,
            hands=None if hands is None else checks.count("--hands", hands),
            sessions=None if sessions is None else checks.count("--sessions", sessions),
            chart=deck.chart,
            rules=rules,
            purses=_read_purses(purses),
            seed=seed,
            **how,
        )
        seconds = time.perf_counter() - began
    plots.show(result, json, plot)
    if not json and not resumed:
        output.show_rate(result.sessions or result.hands or 0, "sessions" if sessions else "hands", seconds)


def compare(
    first: Judged,
    second: Annotated[str, typer.Argument(help="The policy in all other seats.")],
    deck: Deck,
    rules: arena.Rules,
    players: Players = 2,
    deals: Annotated[
        str | None,
        typer.Option(metavar="COUNT", help="100k by default. With a rule to stop: the most to play."),
    ] = None,
    precision: Annotated[
        float | None, typer.Option(help="Stop when the chips a hand are this close.")
    ] = None,
    sequential: options.Sequential = False,
    seed: options.Seed = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    checkpoint: options.Checkpoint = None,
    plot: options.Plot = None,
    json: options.Json = False,
) -> None:
    """Find out whether one policy wins chips from another."""
    judged, other = read_policies([first, second], deck, plot, checkpoint)
    with running(json, threads, scheduler, checkpoint) as how:
        result = arena.compare(
            judged,
            other,
            players=players,
            deals=None if deals is None else checks.count("--deals", deals),
            precision=precision,
            sequential=sequential,
            chart=deck.chart,
            rules=rules,
            seed=seed,
            **how,
        )
    plots.show(result, json, plot)


def tune(
    strategy: tuning.Tuned,
    opponent: Annotated[str, typer.Argument(help=f"The policy in all other seats: {POLICY_HELP}.")],
    ranges: tuning.Ranges,
    deck: Deck,
    rules: arena.Rules,
    out: tuning.Output = None,
    players: Players = 2,
    deals: options.Count = "2M",
    seed: options.Seed = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    checkpoint: options.Checkpoint = None,
    plot: options.Plot = None,
    json: options.Json = False,
) -> None:
    """Search for the best values of a strategy's parameters."""
    _, other = read_policies([strategy, opponent], deck, plot, out, checkpoint)
    tuning.check_output(out)
    with running(json, threads, scheduler, checkpoint) as how:
        result = arena.tune(
            strategy,
            other,
            ranges=tuning.read_ranges(ranges),
            players=players,
            deals=checks.count("--deals", deals),
            chart=deck.chart,
            rules=rules,
            seed=seed,
            **how,
        )
    try:
        if out:
            result.strategy.save(out)
    finally:
        plots.show(result, json, plot)


def exploitability(policy: Judged, deck: Deck, rules: arena.Rules, json: options.Json = False) -> None:
    """Work out what a best response wins from a policy.

    It is exact, for two players. Limits that you leave out are picked and shown.
    """
    (judged,) = map(arena.policy, read_policies([policy], deck, None))
    chart, limited = deck.chart, with_limits(rules, deck.chart)
    if isinstance(judged, arena.Solution):
        chart, limited = (
            chart if deck.path else judged.chart,
            judged.rules if rules == arena.Rules() else limited,
        )
    chips = arena.exploitability(judged, chart, limited)
    if json:
        print(dumps({"policy": name_of(judged), "rules": plain(limited), "exploitability": chips}, indent=2))
    else:
        columns = {"policy": "", "chips_per_hand": "value"}
        output.console().print(
            Grid(f"What a best response wins ({limited})", columns, [(name_of(judged), chips)])
        )


def odds(
    deck: Deck,
    animals: Annotated[list[str] | None, typer.Argument(help="A line-up, the caller's animal first.")] = None,
    players: Annotated[int | None, typer.Option(help="Rank for this number of players only.")] = None,
    json: options.Json = False,
) -> None:
    """Give the exact odds of a fight.

    Without a line-up, rank the animals and say which to swap.
    """
    chart = deck.chart
    if not animals:
        output.show(
            ranking(chart, [] if players is None else [as_players(players, len(chart.animals))]), json
        )
        return
    if players not in (None, len(animals)):
        raise ValueError(f"--players is {players}, but the line-up has {len(animals)}; leave one of them out")
    chances = zip(animals, arena.fight_odds(chart, animals), strict=True)
    rows = [(chart.animals[chart.index(name)], float(chance), str(chance)) for name, chance in chances]
    columns = {"animal": "", "chance": "%", "exactly": ""}
    if json:
        print(dumps({"odds": [dict(zip(columns, row, strict=True)) for row in rows]}, indent=2))
    else:
        output.console().print(Grid("The chain of fights, from the caller", columns, rows))


def solve(
    deck: Deck,
    rules: arena.Rules,
    out: Annotated[Path | None, typer.Option("--output", "-o", help="Save it, to use as a policy.")] = None,
    tolerance: Annotated[float, typer.Option(help="The exploitability to reach, in chips a hand.")] = 1e-3,
    plot: options.Plot = None,
    json: options.Json = False,
) -> None:
    """Find an equilibrium for two players.

    Limits that you leave out are picked and shown.
    """
    read_policies([], deck, plot, out)
    solution = arena.solve(deck.chart, rules, tolerance=tolerance)
    try:
        if out:
            solution.save(out)
    finally:
        plots.show(solution, json, plot)
