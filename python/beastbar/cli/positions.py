"""The options with which a command takes a position: a saved game, or the cards as they lie."""

from pathlib import Path
from typing import Annotated, NamedTuple

import typer

import beastbar as bb
from beastbar.bar.notation import positions
from beastbar.cli.rule_options import check_same_rules
from beastbar.common import checks
from beastbar.model.bar.rules import kinds_of

Hand = Annotated[str, typer.Option(help='As in "parrot seal croc 12".')]
Aside = Annotated[str, typer.Option(help="Your cards set aside, if the rules have any.")]


class Position(NamedTuple):
    view: bb.View
    colours: list[str] | None  # if they were typed
    file: Path | None


def _before_move(file: Path, move: int | None, rules: bb.Rules) -> bb.View:
    game = bb.Game.load(file, animals=rules.animals)
    if move is not None:
        move = checks.whole_number("--move", move, 1, len(game.history) + (not game.is_over))
        while len(game.history) >= move:
            game.undo()
    if game.is_over:
        raise ValueError(f"this game is over; choose one of its {len(game.history)} moves with --move")
    return game.view(game.to_move)


def position(
    context: typer.Context,
    rules: bb.Rules,
    file: Annotated[Path | None, typer.Argument(help="A saved game, instead of a typed position.")] = None,
    move: Annotated[
        int | None, typer.Option(help="In a saved game: the position before this move, from 1.")
    ] = None,
    order: Annotated[str, typer.Option(help="The colours in the order of play, as in red,blue.")] = "",
    me: Annotated[str, typer.Option(help="Your colour. It is your turn.")] = "",
    hand: Hand = "",
    queue: Annotated[str, typer.Option(help='Entrance first, as in "blue lion, red monkey".')] = "",
    bar: Annotated[str, typer.Option(help="The cards in the bar.")] = "",
    drain: Annotated[str, typer.Option(help="The cards down the drain.")] = "",
    aside: Aside = "",
) -> Position:
    if file:
        if any((order, me, hand, queue, bar, drain, aside)):
            raise ValueError("a saved game has its own position; give only --move with it")
        view = _before_move(file, move, rules)
        check_same_rules(context, rules, view.rules)
        return Position(view, None, file)
    if not (order and me and hand) or move is not None:
        raise ValueError("give --order, --me and --hand, or else a saved game, to which --move belongs")
    colours = positions.read_colours(order, kinds_of(rules))
    return Position(
        positions.read_position(colours, me, hand, queue, bar, drain, rules, aside), colours, None
    )
