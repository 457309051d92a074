"""The `advise` command."""

from typing import Annotated

import typer

import beastbar as bb
from beastbar.bar.coach.lines import outlook
from beastbar.bar.coach.rankings import Ranking
from beastbar.bar.notation import listings
from beastbar.bar.notation.narration import effect
from beastbar.bar.pictures.boards import seat_names
from beastbar.cli import options, output
from beastbar.cli.positions import Position
from beastbar.common import checks
from beastbar.common.errors import quote
from beastbar.common.plain import plain
from beastbar.display.grids import Grid
from beastbar.display.text import printable
from beastbar.formulas.strategies import labels_of


def _explain(spec: str, view: bb.View, names: list[str] | None, seed: int, as_json: bool) -> None:
    strategy = bb.policy(spec)
    if not isinstance(strategy, bb.Strategy):
        raise ValueError(
            f'--policy takes a file such as mine.strategy, or "strategy: TEXT", not {quote(spec)}'
        )
    labels, ranking = labels_of(strategy), strategy.explain(view, seed=seed)
    effects = {move: effect(view.preview(move), names) for move in ranking}
    if as_json:
        listed = [
            {"move": str(move), "values": plain(values), "effect": effects[move]}
            for move, values in ranking.items()
        ]
        fields = {"seat": view.seat, "seed": seed, "position": listings.as_json(view, names)}
        output.print_json(fields | {"strategy": strategy.text, "lines": labels, "options": listed})
        return
    print(listings.as_text(view, names))
    numbered = {f"line {number}": label for number, label in enumerate(labels, start=1)}
    for number, label in numbered.items():
        print(f"{number}: {printable(label)}")
    print()
    rows = [(move, *values, effects[move]) for move, values in ranking.items()]
    columns = dict.fromkeys(("move", *numbered, "what_it_does"), "") | dict.fromkeys(numbered, "value")
    output.console().print(Grid(f"How {strategy} ranks the moves, with seed {seed}", columns, rows))


def advise(
    position: Position,
    effort: Annotated[int, typer.Option(help="Think so many times as long.")] = 1,
    policy: Annotated[
        str | None,
        typer.Option(help="A strategy: show the value of each of its lines for each move instead."),
    ] = None,
    seed: options.Seed = None,
    json: options.Json = False,
) -> None:
    """Rank the moves in a position by their chances, and show what is likely to follow."""
    view, names, _ = position
    seed = checks.seed(seed)
    if policy is not None:
        if effort != 1:
            raise ValueError("a strategy does not search, so --effort does not go with --policy")
        _explain(policy, view, names, seed, json)
        return
    ranking = Ranking(bb.advise(view, seed=seed, effort=effort), view, names)
    if json:
        fields = {"seat": view.seat, "seed": seed, "position": listings.as_json(view, names)}
        output.print_json(fields | ranking.to_dict() | {"likely_cards": plain(bb.likely_cards(view))})
        return
    print(listings.as_text(view, names), f"Seed: {seed}", sep="\n", end="\n\n")
    output.console().print(ranking)
    print("", *map(printable, outlook(view, ranking, names or seat_names(view.players))), sep="\n")
