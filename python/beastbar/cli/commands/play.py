"""The commands that play and replay games in the terminal."""

import importlib.util
import sys
from json import dumps
from pathlib import Path
from typing import Annotated

import typer

import beastbar as bb
from beastbar.arena import Rules as ArenaRules
from beastbar.bar.analysis import review as reviews
from beastbar.bar.game import saves
from beastbar.bar.game.narration import ending
from beastbar.cli import options
from beastbar.cli.arena_options import Deck, read_policy
from beastbar.cli.rule_options import check_same_rules
from beastbar.common import checks
from beastbar.common.plain import plain
from beastbar.model.arena.rules import as_players
from beastbar.model.bar.cards import MAX_PLAYERS
from beastbar.model.bar.rules import DEFAULT_RULES
from beastbar.storage.files import as_path

_SEATS_HELP = "One for each seat: person, or a policy. By default it asks."
Seats = Annotated[list[str] | None, typer.Argument(help=_SEATS_HELP)]


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _check_terminal() -> None:
    if not _has_terminal():
        raise ValueError("playing needs a terminal; for scripts there is `simulate`")


def play(
    context: typer.Context,
    seats: Seats = None,
    resume: Annotated[Path | None, typer.Option(help="A saved game to go on with.")] = None,
    seed: options.Seed = None,
    rules: bb.Rules = DEFAULT_RULES,
) -> None:
    """Play Beasty Bar in the terminal."""
    from beastbar.tui.bar import BarApp

    game = bb.Game.load(resume) if resume else None
    if game:
        check_same_rules(context, rules, game.rules)
    company = saves.read_company(resume, game.players) if resume and game else None
    fewest, most = (game.players, game.players) if game else (2, MAX_PLAYERS)
    lineup = list(map(options.read_policy, checks.items("the seats", seats, fewest, most) if seats else []))
    app = BarApp(
        lineup,
        rules=rules,
        seed=checks.seed(seed),
        game=game,
        path=as_path(resume) if resume else None,
        company=company,
    )
    _check_terminal()
    app.run()


def play_arena(deck: Deck, rules: ArenaRules, seats: Seats = None, seed: options.Seed = None) -> None:
    """Play Beast Arena in the terminal."""
    from beastbar.tui.arena import ArenaApp

    as_players(len(seats) if seats else 2, len(deck.chart.animals))
    app = ArenaApp(list(map(read_policy, seats or [])), chart=deck.chart, rules=rules, seed=checks.seed(seed))
    _check_terminal()
    app.run()


def _as_json(step: reviews.Step) -> dict[str, object]:
    fields = {"number": step.number, "seat": step.turn.seat, "move": str(step.turn.move)}
    if step.played and step.best:
        fields |= {"win_share": plain(step.played.win_share), "lost": step.lost, "best": str(step.best.move)}
    return fields | {"events": list(map(str, step.turn.events))}


def replay(
    file: Annotated[Path, typer.Argument(help="A saved game of Beasty Bar.")],
    review: Annotated[bool, typer.Option("--review", help="Judge each move, and mark the mistakes.")] = False,
    seed: Annotated[int, typer.Option(help="For the review's sampling.")] = 0,
    json: options.Json = False,
) -> None:
    """Step through a saved game. Without a terminal or the tui extra, print it."""
    game = bb.Game.load(file)
    company = saves.read_company(file, game.players)
    names = company.colours if company else saves.COLOURS[: game.players]
    steps = reviews.steps(game, checks.seed(seed) if review else None)
    if json:
        print(
            dumps(
                {"moves": list(map(_as_json, steps)), "scores": game.scores, "winners": game.winners},
                indent=2,
            )
        )
    elif _has_terminal() and importlib.util.find_spec("textual"):
        from beastbar.tui.replay import ReplayApp

        ReplayApp(game, list(steps), names).run()
    else:
        print(f"{', '.join(f'seat {seat} is {name}' for seat, name in enumerate(names))}; {game.rules}")
        for step in steps:
            print(*step.lines(names), sep="\n", flush=True)
        print(ending(game, names) if game.is_over else f"Not finished: {names[game.to_move]} is to move.")
