"""The options with which a command takes a position: a saved game, a code, or the cards as they lie."""

import os
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

import beastbar as bb
from beastbar.bar.game.codes import looks_like_code
from beastbar.bar.notation import positions, recordings
from beastbar.cli.rule_options import check_same_rules
from beastbar.hosting import records
from beastbar.model.bar.rules import kinds_of
from beastbar.storage.files import as_path

Hand = Annotated[str, typer.Option(help='As in "parrot seal croc 12".')]
Aside = Annotated[str, typer.Option(help="Your cards set aside, if the rules have any.")]


class Position(NamedTuple):
    view: bb.View
    colours: list[str] | None  # A position may come without colours.
    file: Path | None


def is_code(source: str) -> bool:
    """Whether the text is a position's code, and not the name of a file."""
    code, colours = positions.code_and_colours(source)
    is_file = "." in "".join(colours) or os.path.exists(source)  # noqa: PTH110 (it takes long names)
    return looks_like_code(code) and not is_file


def _stored(source: str, move: int | None, rules: bb.Rules) -> Position:
    if is_code(source):
        if move is not None:
            raise ValueError("a code is one position, so --move does not go with it")
        code, colours = positions.code_and_colours(source)
        view = bb.View.from_code(code, animals=rules.animals)
        return Position(view, positions.seat_colours(colours, view.players) if colours else None, None)
    recording = recordings.load(source, rules.animals)
    has_colours = "colours" in records.read(source).game
    return Position(recording.before(move), list(recording.names) if has_colours else None, as_path(source))


def position(
    context: typer.Context,
    rules: bb.Rules,
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE or CODE]", help="A saved or followed game, or a position's code."),
    ] = None,
    move: Annotated[
        int | None, typer.Option(help="In a game: the position before this move, from 1.")
    ] = None,
    order: Annotated[str, typer.Option(help="The colours in the order of play, as in red,blue.")] = "",
    me: Annotated[str, typer.Option(help="Your colour. It is your turn.")] = "",
    hand: Hand = "",
    queue: Annotated[str, typer.Option(help='Entrance first, as in "blue lion, red monkey".')] = "",
    bar: Annotated[str, typer.Option(help="The cards in the bar.")] = "",
    drain: Annotated[str, typer.Option(help="The cards down the drain.")] = "",
    aside: Aside = "",
) -> Position:
    if file is not None:
        if any((order, me, hand, queue, bar, drain, aside)):
            raise ValueError("a saved game or a code has its own position; give only --move with a game")
        found = _stored(file, move, rules)
        check_same_rules(context, rules, found.view.rules)
        return found
    if not (order and me and hand) or move is not None:
        raise ValueError(
            "give --order, --me and --hand, or a code, or else a saved game, to which --move belongs"
        )
    colours = positions.read_colours(order, kinds_of(rules))
    return Position(
        positions.read_position(colours, me, hand, queue, bar, drain, rules, aside), colours, None
    )
