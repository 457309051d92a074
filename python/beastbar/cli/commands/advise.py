"""The `advise` command."""

import json as json_module
from typing import Annotated

import typer

import beastbar as bb
from beastbar.bar.analysis.advice import mix_of
from beastbar.bar.game.narration import effect
from beastbar.cli import options, output, positions, shown_positions
from beastbar.common import checks
from beastbar.common.errors import quote
from beastbar.common.plain import plain
from beastbar.display.grids import Grid
from beastbar.display.text import printable
from beastbar.formulas.strategies import labels_of
from beastbar.model.bar.rules import DEFAULT_RULES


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
        fields = {"seat": view.seat, "seed": seed, "position": shown_positions.as_json(view, names)}
        print(
            json_module.dumps(
                fields | {"strategy": strategy.text, "lines": labels, "options": listed}, indent=2
            )
        )
        return
    shown_positions.show(view, names)
    numbered = {f"line {number}": label for number, label in enumerate(labels, start=1)}
    for number, label in numbered.items():
        print(f"{number}: {printable(label)}")
    print()
    rows = [(move, *values, effects[move]) for move, values in ranking.items()]
    columns = dict.fromkeys(("move", *numbered, "what_it_does"), "") | dict.fromkeys(numbered, "value")
    output.console().print(Grid(f"How {strategy} ranks the moves, with seed {seed}", columns, rows))


def advise(
    context: typer.Context,
    file: positions.File = None,
    move: positions.MoveNumber = None,
    order: positions.Order = "",
    me: positions.Me = "",
    hand: positions.Hand = "",
    queue: positions.Queue = "",
    bar: positions.Bar = "",
    drain: positions.Drain = "",
    aside: positions.Aside = "",
    rules: bb.Rules = DEFAULT_RULES,
    effort: Annotated[int, typer.Option(help="Think so many times as long.")] = 1,
    policy: Annotated[
        str | None,
        typer.Option(help="A strategy: show the value of each of its lines for each move instead."),
    ] = None,
    seed: options.Seed = None,
    json: options.Json = False,
) -> None:
    """Rank the moves in a position by their chance of winning."""
    typed = order, me, hand, queue, bar, drain, aside
    view, names = positions.read_view(context, file, move, typed, rules)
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
        position = shown_positions.as_json(view, names)
        fields = {"seat": view.seat, "seed": seed, "position": position, "notes": [], "options": listed}
        print(json_module.dumps(fields, indent=2))
        return
    rows = [
        (option.move, f"{option.win_share.mean:.0%}, exact" if option.exact else option.win_share, words)
        for option, words in ranking
    ]
    title = f"Moves for {names[view.seat] if names else f'seat {view.seat}'}, best first ({view.rules})"
    shown_positions.show(view, names)
    print(f"Advice with seed {seed}", end="\n\n")
    output.console().print(Grid(title, {"move": "", "chance_of_winning": "%", "what_it_does": ""}, rows))
    if mix := mix_of([option for option, _ in ranking]):
        print(f"\nMix your moves here, so that they do not give your hand away: {mix}.")
