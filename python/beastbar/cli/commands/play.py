"""The commands that play and replay games in the terminal."""

import contextlib
import importlib.util
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

import beastbar as bb
from beastbar.arena import Rules as ArenaRules
from beastbar.arena.game.saves import SAVED_SESSION, Session
from beastbar.bar.coach.replays import replayed, summary
from beastbar.bar.coach.reviews import review_of
from beastbar.bar.notation import recordings
from beastbar.bar.notation.narration import ending
from beastbar.cli import arena_options, options, output
from beastbar.cli.code_files import read_animals_in, read_policy
from beastbar.cli.rule_options import Animals, check_same_rules, resume_options
from beastbar.cli.running import Run
from beastbar.common import checks
from beastbar.common.plain import plain
from beastbar.display.text import printable
from beastbar.hosting import arena, bar
from beastbar.hosting.hosts import PERSON, roles_of
from beastbar.hosting.keepers import Keeper
from beastbar.model.arena.rules import as_players
from beastbar.model.bar.cards import MAX_PLAYERS
from beastbar.storage.files import as_path, blaming, kind_of_file

_SEATS_HELP = "One for each seat: person, or a policy. By default it asks."
Seats = Annotated[list[str] | None, typer.Argument(help=_SEATS_HELP)]


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _run(app: Any, keeper: Keeper, context: typer.Context, command: str) -> None:
    if not _has_terminal():
        raise ValueError("playing needs a terminal; for scripts there is `simulate`")
    app.run()
    if keeper.path and not keeper.trouble:
        print(printable(f"It is saved. To go on: beastbar {command} {resume_options(context, keeper.path)}"))


def play(
    context: typer.Context,
    seats: Seats = None,
    *,
    resume: options.Resume = None,
    seed: Annotated[int | None, typer.Option(help="Fixes the first deal.")] = None,
    rules: bb.Rules,
) -> None:
    """Play Beasty Bar in the terminal.

    The game is saved after every move, in a new file in this folder.
    """
    from beastbar.tui.bar import BarApp

    keeper, seed = context.with_resource(contextlib.closing(Keeper(Path()))), checks.seed(seed)
    record, players, colours = keeper.open(as_path(resume), "bar") if resume else None, None, list[str]()
    texts = checks.items("the seats", seats, 2, MAX_PLAYERS) if seats else []
    if resume and record:
        with blaming(resume):
            named = bar.seats_in(record)
            saved = bar.BarHost(record, [None] * len(named), rules.animals)
        check_same_rules(context, rules, saved.rules)
        rules, players, colours = saved.rules, len(named), saved.names if "colours" in record.game else []
        if texts:
            checks.items("the seats", texts, players, players)
        elif "seats" in record.game and all(map(bar.is_plain, named)):
            texts = named
    lineup = [text if text == PERSON else bb.policy(read_policy(text)) for text in texts]

    def open_table(chosen: Sequence[Any], colours: Sequence[str]) -> bar.BarHost:
        taken = bar.as_seats(chosen)
        if record is None:
            return bar.BarHost(bar.new_record(taken, colours, rules, seed), taken, rules.animals)
        return bar.BarHost(record.with_company(seats=roles_of(taken), colours=colours), taken, rules.animals)

    _run(BarApp(open_table, keeper, rules, lineup, colours, players), keeper, context, "play")


def play_arena(
    context: typer.Context,
    seats: Seats = None,
    *,
    resume: options.Resume = None,
    seed: Annotated[int | None, typer.Option(help="Fixes the cards and rolls of the first session.")] = None,
    chart_file: arena_options.ChartFile,
    rules: ArenaRules,
) -> None:
    """Play Beast Arena in the terminal.

    The session is saved after every move, in a new file in this folder.
    """
    from beastbar.tui.arena import ArenaApp

    keeper = context.with_resource(contextlib.closing(Keeper(Path())))
    record, saved = keeper.open(as_path(resume), "arena") if resume else None, None
    if resume and record:
        with blaming(resume):
            saved = Session.of(record.game)
            arena.ArenaHost(record, [None] * len(saved.seats))  # a move that cannot be is told now
    if saved and (chart_file.path or seed is not None or rules != ArenaRules()):
        raise ValueError(
            "a saved session has its own chart, rules and seed; give only the seats with --resume"
        )
    if saved and seats:
        checks.items("the seats", seats, len(saved.seats), len(saved.seats))
    texts = seats or (saved.seats if saved and all(map(arena.is_plain, saved.seats)) else ())
    chart, seed = saved.chart if saved else chart_file.chart, checks.seed(seed)
    as_players(len(texts) if texts else 2, len(chart.animals))
    lineup = [text if text == PERSON else bb.arena.policy(arena_options.read_policy(text)) for text in texts]

    def open_table(chosen: Sequence[Any]) -> arena.ArenaHost:
        taken = arena.as_seats(chosen)
        if record is None:
            return arena.ArenaHost(arena.new_record(taken, chart, rules, seed), taken)
        return arena.ArenaHost(record.with_company(seats=roles_of(taken)), taken)

    app = ArenaApp(open_table, keeper, arena.most_seats(chart), lineup, len(saved.seats) if saved else None)
    _run(app, keeper, context, "arena play")


def _replay_session(file: Path, review: bool, seed: int, shown: Run) -> None:
    table = bb.arena.Table.load(file)
    if review or shown.plot:
        shown.inputs.append(file)
        shown.claim()
        with shown.working() as work:
            found = bb.arena.review(table, seed=seed, progress=work["progress"])
        shown.show(found)
    elif shown.json:
        output.print_json({"events": plain(table.history), "purses": table.purses, "winners": table.winners})
    else:
        print(*(printable(str(event)) for event in table.history), sep="\n")


def replay(
    file: Annotated[Path, typer.Argument(help="A saved or followed game, or a session of Beast Arena.")],
    review: Annotated[
        bool, typer.Option("--review", help="Judge each move, and show why it was a mistake.")
    ] = False,
    seed: Annotated[int, typer.Option(help="For the review's sampling.")] = 0,
    animals: Animals = None,
    *,
    shown: Run,
) -> None:
    """Step through a saved or followed game. Without a terminal or the tui extra, print it."""
    if kind_of_file(file) == SAVED_SESSION.name:
        _replay_session(file, review, seed, shown)
        return
    recording, found = recordings.load(file, read_animals_in(animals)), None
    names, last = recording.names, recording.last
    if review or shown.plot:
        shown.inputs.append(file)
        shown.claim()
        with shown.working() as work:
            found = review_of(recording, checks.seed(seed), progress=work["progress"])
        shown.draw(found)
    moves = replayed(recording, found)
    if shown.json:
        totals = {"lost": found.lost, "luck": found.luck} if found else {}
        result = {"scores": last.scores, "winners": last.sample(0).winners, **plain(totals)}
        output.print_json({"moves": [move.as_json() for move in moves], **result})
    elif _has_terminal() and importlib.util.find_spec("textual") and not shown.plot:
        from beastbar.tui.replay import ReplayApp

        ReplayApp(recording, found).run()
    else:
        print(f"{', '.join(f'seat {seat} is {name}' for seat, name in enumerate(names))}; {last.rules}")
        print(*(line for move in moves for line in move.lines(names)), sep="\n")
        print(ending(last, names) if last.is_over else f"Not finished: {names[last.to_move]} is to move.")
        for line in summary(found, names) if found else ():
            print(line)
