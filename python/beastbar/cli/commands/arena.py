"""The commands of Beast Arena."""

from pathlib import Path
from typing import Annotated

import typer

from beastbar import arena
from beastbar.arena.analysis.odds import ranking
from beastbar.arena.solver.solutions import SAVED_SOLUTION, with_limits
from beastbar.cli import options, output
from beastbar.cli.arena_options import POLICY_HELP, ChartFile, Players, read_policies, read_policy
from beastbar.cli.running import Run
from beastbar.common.errors import ParseError, quote
from beastbar.common.plain import plain
from beastbar.display.grids import Grid
from beastbar.model.arena.rules import as_players
from beastbar.runs.policies import name_of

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
    *,
    hands: Annotated[str | None, typer.Option(metavar="COUNT", help="Single hands; 100k by default.")] = None,
    sessions: Annotated[str | None, typer.Option(metavar="COUNT", help="Whole sessions instead.")] = None,
    purses: Annotated[str | None, typer.Option(help="Each seat's chips, as in 5,100,100.")] = None,
    chart_file: ChartFile,
    rules: arena.Rules,
    run: Run,
) -> None:
    """Play many hands or sessions with one policy in each seat."""
    lineup = read_policies(run, chart_file, *policies)
    with run.playing() as how:
        result = arena.simulate(
            lineup,
            hands=options.count_if_any("--hands", hands),
            sessions=options.count_if_any("--sessions", sessions),
            chart=chart_file.chart,
            rules=rules,
            purses=_read_purses(purses),
            **how,
        )
    run.show(result)
    run.show_rate(result.sessions or result.hands or 0, "sessions" if sessions else "hands")


def compare(
    first: Judged,
    second: options.Opponent,
    *,
    players: Players = 2,
    deals: Annotated[
        str | None,
        typer.Option(metavar="COUNT", help="100k by default. With a rule to stop: the most to play."),
    ] = None,
    precision: Annotated[
        float | None, typer.Option(help="Stop when the chips a hand are this close.")
    ] = None,
    sequential: options.Sequential = False,
    chart_file: ChartFile,
    rules: arena.Rules,
    run: Run,
) -> None:
    """Find out whether one policy wins chips from another."""
    pair = read_policies(run, chart_file, first, second)
    with run.playing() as how:
        result = arena.compare(
            *pair,
            players=players,
            deals=options.count_if_any("--deals", deals),
            precision=precision,
            sequential=sequential,
            chart=chart_file.chart,
            rules=rules,
            **how,
        )
    run.show(result)


def exploitability(
    policy: Judged, chart_file: ChartFile, rules: arena.Rules, json: options.Json = False
) -> None:
    """Work out what a best response wins from a policy.

    It is exact, for two players. Limits that you leave out are picked and shown.
    """
    judged = arena.policy(read_policy(policy))
    chart, limited = chart_file.chart, with_limits(rules, chart_file.chart)
    if isinstance(judged, arena.Solution):
        chart = chart if chart_file.path else judged.chart
        limited = judged.rules if rules == arena.Rules() else limited
    chips = arena.exploitability(judged, chart, limited)
    if json:
        output.print_json({"policy": name_of(judged), "rules": plain(limited), "exploitability": chips})
    else:
        columns = {"policy": "", "chips_per_hand": "value"}
        output.console().print(
            Grid(f"What a best response wins ({limited})", columns, [(name_of(judged), chips)])
        )


def odds(
    chart_file: ChartFile,
    animals: Annotated[list[str] | None, typer.Argument(help="A line-up, the caller's animal first.")] = None,
    players: Annotated[int | None, typer.Option(help="Rank for this number of players only.")] = None,
    json: options.Json = False,
) -> None:
    """Give the exact odds of a fight.

    Without a line-up, rank the animals and say which to swap.
    """
    chart = chart_file.chart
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
        output.print_json({"odds": [dict(zip(columns, row, strict=True)) for row in rows]})
    else:
        output.console().print(Grid("The chain of fights, from the caller", columns, rows))


def solve(
    *,
    out: Annotated[Path | None, typer.Option("--output", "-o", help="Save it, to use as a policy.")] = None,
    tolerance: Annotated[float, typer.Option(help="The exploitability to reach, in chips a hand.")] = 1e-3,
    chart_file: ChartFile,
    rules: arena.Rules,
    shown: Run,
) -> None:
    """Find an equilibrium for two players.

    Limits that you leave out are picked and shown.
    """
    shown.inputs.append(chart_file.path)
    shown.claim((out, SAVED_SOLUTION.name))
    solution = arena.solve(chart_file.chart, rules, tolerance=tolerance)
    shown.show(solution, {out: solution.save})
