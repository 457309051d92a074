"""The commands of Beast Arena."""

import time
from json import dumps
from pathlib import Path
from typing import Annotated

import typer

from beastbar import arena
from beastbar.arena.analysis.odds import ranking
from beastbar.arena.policies.policy import PolicyLike
from beastbar.cli import options, output, plots
from beastbar.cli.supervision import running
from beastbar.common import checks
from beastbar.display.grids import Grid
from beastbar.model.arena.rules import as_players
from beastbar.storage import files

POLICY_HELP = "random, tight, loose, bluffer:bluff=0.3, a saved solution.json, or file.py:function"

ChartFile = Annotated[
    Path | None, typer.Option(help="Your chart, as CSV, TSV or xlsx. By default our sample.")
]
Key = Annotated[
    str | None, typer.Option(help="The colour key: each code's highest winning roll, as A=29,B=25.")
]
Mirrored = Annotated[bool, typer.Option(help="Check that mirrored cells add up to 30.")]
Encoding = Annotated[
    str | None, typer.Option(help="The chart's encoding, as cp1251, if it is not Unicode or Windows-1252.")
]
Ante = Annotated[int, typer.Option(help="Chips to pay for a card.")]
Purse = Annotated[int, typer.Option(help="Chips to start with.")]
MaxStake = Annotated[int | None, typer.Option(help="The highest raise.")]
MaxRounds = Annotated[int | None, typer.Option(help="Rounds of betting before stack or fight.")]
FirstRoundFight = Annotated[bool, typer.Option(help="Allow a fight in the first round of betting.")]
MaxHands = Annotated[int, typer.Option(help="Hands in a session, after which the richest wins.")]


def read_chart(path: Path | None, key: str | None, mirrored: bool, encoding: str | None) -> arena.Chart:
    if path is None and (key or not mirrored or encoding is not None):
        raise ValueError("--encoding, --key and --no-mirrored need a --chart")
    codes = options.read_pairs(key, "code=roll, as in A=29") if key else None
    if path is None:
        return arena.Chart.sample()
    return arena.Chart.load(path, key=codes, mirrored=mirrored, encoding=encoding)


def _names_a_solution(text: str) -> bool:
    return text.lower().endswith(".json")


def read_policy(text: str) -> PolicyLike:
    return arena.Solution.load(text) if _names_a_solution(text) else options.read_policy(text)


def simulate(
    policies: Annotated[list[str], typer.Argument(help=f"One for each of 2 to 8 seats: {POLICY_HELP}.")],
    hands: Annotated[str | None, typer.Option(metavar="COUNT", help="Single hands; 100k by default.")] = None,
    sessions: Annotated[str | None, typer.Option(metavar="COUNT", help="Whole sessions instead.")] = None,
    seed: options.Seed = None,
    chart: ChartFile = None,
    key: Key = None,
    mirrored: Mirrored = True,
    encoding: Encoding = None,
    ante: Ante = 1,
    purse: Purse = 100,
    max_stake: MaxStake = None,
    max_rounds: MaxRounds = None,
    first_round_fight: FirstRoundFight = True,
    max_hands: MaxHands = 1000,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    checkpoint: options.Checkpoint = None,
    plot: options.Plot = None,
    json: options.Json = False,
) -> None:
    """Play many hands or sessions with one policy in each seat."""
    rules = arena.Rules(
        ante=ante,
        purse=purse,
        max_stake=max_stake,
        max_rounds=max_rounds,
        first_round_fight=first_round_fight,
        max_hands=max_hands,
    )
    lineup, deck = list(map(read_policy, policies)), read_chart(chart, key, mirrored, encoding)
    solutions = filter(_names_a_solution, policies)
    plots.check(plot)
    files.check_outputs([plot, checkpoint], [chart, *solutions, *options.policy_files(lineup)])
    with running(json, threads, scheduler, checkpoint) as how:
        resumed, began = checkpoint and checkpoint.exists(), time.perf_counter()
        result = arena.simulate(
            lineup,
            hands=None if hands is None else checks.count("--hands", hands),
            sessions=None if sessions is None else checks.count("--sessions", sessions),
            chart=deck,
            rules=rules,
            seed=seed,
            **how,
        )
        seconds = time.perf_counter() - began
    plots.show(result, json, plot)
    if not json and not resumed:
        output.show_rate(result.sessions or result.hands or 0, "sessions" if sessions else "hands", seconds)


def odds(
    animals: Annotated[list[str] | None, typer.Argument(help="A line-up, the caller's animal first.")] = None,
    players: Annotated[int | None, typer.Option(help="Rank for this number of players only.")] = None,
    chart: ChartFile = None,
    key: Key = None,
    mirrored: Mirrored = True,
    encoding: Encoding = None,
    json: options.Json = False,
) -> None:
    """Give the exact odds of a fight. Without a line-up, rank the animals and say which to swap."""
    deck = read_chart(chart, key, mirrored, encoding)
    if not animals:
        output.show(ranking(deck, [] if players is None else [as_players(players, len(deck.animals))]), json)
        return
    if players not in (None, len(animals)):
        raise ValueError(f"--players is {players}, but the line-up has {len(animals)}; leave one of them out")
    chances = zip(animals, arena.fight_odds(deck, animals), strict=True)
    rows = [(deck.animals[deck.index(name)], float(chance), str(chance)) for name, chance in chances]
    columns = {"animal": "", "chance": "%", "exactly": ""}
    if json:
        print(dumps({"odds": [dict(zip(columns, row, strict=True)) for row in rows]}, indent=2))
    else:
        output.console().print(Grid("The chain of fights, from the caller", columns, rows))


def solve(
    out: Annotated[Path | None, typer.Option("--output", "-o", help="Save it, to use as a policy.")] = None,
    tolerance: Annotated[float, typer.Option(help="The exploitability to reach, in chips a hand.")] = 1e-3,
    chart: ChartFile = None,
    key: Key = None,
    mirrored: Mirrored = True,
    encoding: Encoding = None,
    ante: Ante = 1,
    purse: Purse = 100,
    max_stake: MaxStake = None,
    max_rounds: MaxRounds = None,
    first_round_fight: FirstRoundFight = True,
    json: options.Json = False,
) -> None:
    """Find an equilibrium for two players. Limits that you leave out are picked and shown."""
    rules = arena.Rules(
        ante=ante,
        purse=purse,
        max_stake=max_stake,
        max_rounds=max_rounds,
        first_round_fight=first_round_fight,
    )
    files.check_outputs([out], [chart])
    solution = arena.solve(read_chart(chart, key, mirrored, encoding), rules, tolerance=tolerance)
    try:
        if out:
            solution.save(out)
    finally:
        output.show(solution, json)
