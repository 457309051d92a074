"""The options for Beasty Bar's rules. Every command that takes rules gets them from here."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Any, get_args

import typer

from beastbar.bar.notation.positions import read_animals
from beastbar.cli.options import read_pairs, was_typed
from beastbar.model.bar.cards import Species, distinct_species
from beastbar.model.bar.rules import DEFAULT_RULES, PRINTED_POINTS, Rules

_VERSUS = "versus_"


def _points(text: str, in_play: Sequence[Species]) -> dict[Species, int]:
    typed = read_pairs(text, "species=points, as in lion=5")
    changed = dict(zip(distinct_species("the scoring", list(typed)), typed.values(), strict=True))
    return {species: PRINTED_POINTS[species - 1] for species in in_play} | changed


def _changed(rules: Rules, given: dict[str, Any]) -> Rules:
    changes = {name: value for name, value in given.items() if value is not None}
    species = read_animals("--species", changes["species"]) if "species" in changes else rules.species
    out = read_animals("--without", changes.pop("without", ""))
    changes["species"] = [each for each in species if each not in out]
    if "=" in changes.get("scoring", ""):
        changes["scoring"] = _points(changes["scoring"], changes["species"])
    return replace(rules, **changes)


def _rules(
    scoring: Annotated[
        str, typer.Option(help="count, points, or the printed points with changes, as in lion=5,hippo=3.")
    ] = "count",
    hand_size: Annotated[int, typer.Option(help="Cards in a hand, 1 to 12.")] = DEFAULT_RULES.hand_size,
    species: Annotated[
        str | None, typer.Option(help='The animals in play, as in "lion hippo seal". By default all twelve.')
    ] = None,
    without: Annotated[str | None, typer.Option(help="Animals to leave out of the game.")] = None,
    set_aside: Annotated[int, typer.Option(help="Cards that each player puts away unseen.")] = 0,
    queue_size: Annotated[
        int, typer.Option(help="So many animals open the door, 3 to 5.")
    ] = DEFAULT_RULES.queue_size,
    admit: Annotated[int, typer.Option(help="So many then enter the bar.")] = DEFAULT_RULES.admit,
) -> Rules:
    return _changed(DEFAULT_RULES, locals())


def _versus(rules: Rules, **values: Any) -> Rules | None:
    changes = {name.removeprefix(_VERSUS): value for name, value in values.items() if value is not None}
    return _changed(rules, changes) if changes else None


def _second(option: inspect.Parameter) -> inspect.Parameter:
    described = typer.Option(help=f"--{option.name.replace('_', '-')} for a second set of rules.")
    kind = get_args(option.annotation)[0]
    return option.replace(
        name=_VERSUS + option.name, default=None, annotation=Annotated[kind | None, described]
    )


_OPTIONS = inspect.signature(_rules).parameters
vars(_versus)["__signature__"] = inspect.Signature(
    [inspect.signature(_versus).parameters["rules"], *map(_second, _OPTIONS.values())]
)
GROUPS: dict[str, Callable[..., object]] = {"rules": _rules, "versus": _versus}


def check_same_rules(context: typer.Context, typed: Rules, saved: Rules) -> None:
    """An option that was typed must agree with a saved game."""
    for name in _OPTIONS:
        rule = "species" if name == "without" else name
        if was_typed(context, name) and getattr(typed, rule) != getattr(saved, rule):
            raise ValueError(
                f"a saved game has its own rules ({saved}); leave out --{name.replace('_', '-')}"
            )
