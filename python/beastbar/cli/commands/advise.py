"""The `advise` command."""

from typing import Annotated

import typer

import beastbar as bb
from beastbar.bar.coach.advice import mix_of
from beastbar.bar.notation import listings
from beastbar.bar.notation.narration import effect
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
    """Rank the moves in a position by their chance of winning."""
    view, names, _ = position
    seed = checks.seed(seed)
    if policy is not None:
        if effort != 1:
            raise ValueError("a strategy does not search, so --effort does not go with --policy")
        _explain(policy, view, names, seed, json)
        return
    ranking = [
        (option, effect(view.preview(option.move), names))
        for option in bb.advise(view, seed=seed, effort=effort)
    ]
    if json:
        listed = [plain(option) | {"move": str(option.move), "effect": words} for option, words in ranking]
        listing = listings.as_json(view, names)
        fields = {"seat": view.seat, "seed": seed, "position": listing, "notes": [], "options": listed}
        output.print_json(fields)
        return
    rows = [
        (option.move, f"{option.win_share.mean:.0%}, exact" if option.exact else option.win_share, words)
        for option, words in ranking
    ]
    title = f"Moves for {names[view.seat] if names else f'seat {view.seat}'}, best first ({view.rules})"
    print(listings.as_text(view, names))
    print(f"Advice with seed {seed}", end="\n\n")
    output.console().print(Grid(title, {"move": "", "chance_of_winning": "%", "what_it_does": ""}, rows))
    if mix := mix_of([option for option, _ in ranking]):
        print(f"\nMix your moves here, so that they do not give your hand away: {mix}.")
