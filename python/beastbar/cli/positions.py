"""The options with which a command takes a position: a saved game, or the cards as they lie."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

import beastbar as bb
from beastbar.cli import typed_positions
from beastbar.cli.rule_options import check_same_rules
from beastbar.common import checks

File = Annotated[Path | None, typer.Argument(help="A saved game, instead of a typed position.")]
MoveNumber = Annotated[
    int | None, typer.Option(help="In a saved game: the position before this move, from 1.")
]
Order = Annotated[str, typer.Option(help="The colours in the order of play, as in red,blue.")]
Me = Annotated[str, typer.Option(help="Your colour. It is your turn.")]
Hand = Annotated[str, typer.Option(help='As in "parrot seal croc 12".')]
Queue = Annotated[str, typer.Option(help='Entrance first, as in "blue lion, red monkey".')]
Bar = Annotated[str, typer.Option(help="The cards in the bar.")]
Drain = Annotated[str, typer.Option(help="The cards down the drain.")]
Aside = Annotated[str, typer.Option(help="Your cards set aside, if the rules have any.")]


def _before_move(file: Path, move: int | None) -> bb.View:
    game = bb.Game.load(file)
    if move is not None:
        move = checks.whole_number("--move", move, 1, len(game.history) + (not game.is_over))
        while len(game.history) >= move:
            game.undo()
    if game.is_over:
        raise ValueError(f"this game is over; choose one of its {len(game.history)} moves with --move")
    return game.view(game.to_move)


def read_view(
    context: typer.Context, file: Path | None, move: int | None, typed: Sequence[str], rules: bb.Rules
) -> tuple[bb.View, list[str] | None]:
    """The view, and the seats' colours if they were typed. `typed` has the seven options from --order on."""
    order, me, hand, queue, bar, drain, aside = typed
    if file:
        if any(typed):
            raise ValueError("a saved game has its own position; give only --move with it")
        view = _before_move(file, move)
        check_same_rules(context, rules, view.rules)
        return view, None
    if not (order and me and hand) or move is not None:
        raise ValueError("give --order, --me and --hand, or else a saved game, to which --move belongs")
    names = typed_positions.read_colours(order)
    return typed_positions.read_position(names, me, hand, queue, bar, drain, rules, aside), names
