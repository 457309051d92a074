"""The commands of Beast Arena."""

import re
from pathlib import Path
from typing import Annotated, Any

import typer

from beastbar import arena
from beastbar.arena.analysis.odds import ranking
from beastbar.arena.coach.advice import Ranking
from beastbar.arena.game.views import is_betting_over
from beastbar.arena.solver.responses import best_response
from beastbar.arena.solver.solutions import SAVED_SOLUTION
from beastbar.cli import options, output
from beastbar.cli.arena_options import POLICY_HELP, ChartFile, Players, read_policies, read_policy
from beastbar.cli.running import Run
from beastbar.common import checks
from beastbar.common.errors import ParseError, quote
from beastbar.common.plain import plain
from beastbar.display.grids import Grid
from beastbar.display.text import printable
from beastbar.model.arena.rules import MAX_CHIPS, MAX_SEATS, as_players
from beastbar.runs.policies import name_of

Judged = Annotated[str, typer.Argument(help=f"The policy to judge: {POLICY_HELP}.")]
Purses = Annotated[str | None, typer.Option(help="Each seat's chips, as in 5,100,100.")]
Seated = Annotated[int | None, typer.Option(help="2 to 8. By default 2, or as many as --purses has.")]


def _players(given: int | None, purses: str | None) -> int:
    return given if given is not None else len(chips) if (chips := _read_purses(purses)) else 2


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
    purses: Purses = None,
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
    second: options.Opponent = "strong",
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


def tournament(
    policies: Annotated[list[str], typer.Argument(help=f"From 2 to 20: {POLICY_HELP}.")],
    *,
    players: Players = 2,
    deals: Annotated[str, typer.Option(metavar="COUNT", help="For each policy, from each seat.")] = "100k",
    chart_file: ChartFile,
    rules: arena.Rules,
    run: Run,
) -> None:
    """Rank policies by the chips that each wins from the rest."""
    field, count = read_policies(run, chart_file, *policies), checks.count("--deals", deals)
    with run.playing() as how:
        result = arena.tournament(
            field, players=players, deals=count, chart=chart_file.chart, rules=rules, **how
        )
    run.show(result)


def exploitability(
    policy: Judged,
    *,
    players: Seated = None,
    purses: Purses = None,
    chart_file: ChartFile,
    rules: arena.Rules,
    seed: options.Seed = None,
    json: options.Json = False,
) -> None:
    """Find what a best response wins from a policy.

    It is exact in a small duel, as with --max-stake 4 --max-rounds 2, and otherwise a lower bound.
    """
    judged, seed, players = arena.policy(read_policy(policy)), checks.seed(seed), _players(players, purses)
    chart, given = chart_file.chart if chart_file.path else None, None if rules == arena.Rules() else rules
    chips, is_exact, rules = best_response(judged, chart, given, players, _read_purses(purses), seed)
    if json:
        game = {"rules": plain(rules), "players": players, "purses": _read_purses(purses), "seed": seed}
        output.print_json({"policy": name_of(judged), **game, "exploitability": chips, "exact": is_exact})
        return
    title = (
        "What a best response wins"
        if is_exact
        else f"A lower bound: what a learned response wins, with seed {seed}"
    )
    columns = {"policy": "", "chips_per_hand": "value" if is_exact else ""}
    output.console().print(Grid(f"{title} ({players} players, {rules})", columns, [(name_of(judged), chips)]))


def _after(view: arena.View, typed: str) -> arena.View:
    """A move is typed as "raise 5", "raise to 5" or "all in", and your own swap as "swap lion"."""
    kind, *rest = [word for word in typed.lower().replace(":", " ").split() if word not in ("to", "for")] or [
        ""
    ]
    if kind == "swap":
        if bool(rest) != (view.to_move == view.seat):
            raise ValueError('name the new card after your own swap, as in "swap lion", and after no other')
        return view.after(kind, draws=" ".join(rest) or None)
    if [kind, *rest] in (["all", "in"], ["all-in"]):
        return view.after(
            f"raise:{min(view.purses[view.to_move], view.rules.max_stake or MAX_CHIPS * MAX_SEATS)}"
        )
    if kind in ("raise", "bluff") and len(rest) == 1 and rest[0].isdecimal():
        return view.after(f"{kind}:{rest[0]}")
    if kind in ("keep", "stack", "fold", "stick", "fight") and not rest:
        return view.after(kind.replace("fold", "stack"))
    raise ValueError(
        f"{quote(typed.strip())} is not one move. Put commas between keep, swap, stack (to fold), stick (to "
        'stay in), "raise 5", "all in" and fight (to call it)'
    )


def advise(
    card: Annotated[str, typer.Option(help="The animal that you were dealt.")],
    *,
    players: Seated = None,
    seat: Annotated[int, typer.Option(help="Yours, from 0.")] = 0,
    dealer: Annotated[int | None, typer.Option(help="By default the last seat.")] = None,
    purses: Purses = None,
    moves: Annotated[
        str,
        typer.Option(help='All so far, from the dealer\'s left, as in "swap lion, keep, stick, raise 4".'),
    ] = "",
    against: Annotated[
        list[str] | None,
        typer.Option(help="How the others play: once for all, or once for each. By default strong."),
    ] = None,
    chart_file: ChartFile,
    rules: arena.Rules,
    seed: options.Seed = None,
    json: options.Json = False,
) -> None:
    """Rank your moves in a hand by the chips that they win."""
    table: dict[str, Any] = {"chart": chart_file.chart, "rules": rules, "purses": _read_purses(purses)}
    view = arena.View.at_start(
        card=card, players=_players(players, purses), seat=seat, dealer=dealer, **table
    )
    for number, typed in enumerate(filter(str.strip, re.split("[,;\n]", moves)), start=1):
        try:
            view = _after(view, typed)
        except ValueError as error:
            raise ValueError(f"move {number}, which is seat {view.to_move}'s: {error}") from None
    if is_betting_over(view):
        raise ValueError("after these moves the betting is over; leave out the last for advice on it")
    if view.to_move != seat:
        raise ValueError(f"after these moves it is seat {view.to_move}'s turn, not seat {seat}'s")
    others, seed = list(map(read_policy, against or ["strong"])), checks.seed(seed)
    field = others[0] if len(others) == 1 else others
    ranking, likely = (
        Ranking(arena.advise(view, against=field, seed=seed), view),
        arena.likely_cards(view, against=field),
    )
    if json:
        output.print_json({"seed": seed, **ranking.to_dict(), "likely_cards": plain(likely)})
        return
    print(printable("; ".join(str(event) for event in view.history if event.kind != "ante")))
    print(f"The pot is {view.pot} and the stake {view.stake}. Seed: {seed}", end="\n\n")
    output.console().print(ranking)
    for other in sorted(likely.keys() & view.seats_in):
        likeliest = sorted(likely[other].items(), key=lambda entry: -entry[1])[:5]
        print(
            printable(
                f"Seat {other} may hold: {', '.join(f'{name} {chance:.0%}' for name, chance in likeliest)}"
            )
        )


def odds(
    chart_file: ChartFile,
    animals: Annotated[list[str] | None, typer.Argument(help="A line-up, the caller's animal first.")] = None,
    players: Annotated[int | None, typer.Option(help="Show each place in the fight, among so many.")] = None,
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
