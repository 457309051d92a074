"""The options for Beasty Bar's rules. Every command that takes rules gets them from here."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Any, get_args

import typer

from beastbar.bar.notation.positions import read_animals
from beastbar.cli.code_files import read_animals_in
from beastbar.cli.options import read_pairs, was_typed
from beastbar.display.text import for_shell
from beastbar.model.bar.cards import Kind, Kinds, distinct_species
from beastbar.model.bar.rules import DEFAULT_RULES, Rules, kinds_of, printed_points

_VERSUS = "versus_"
Animals = Annotated[
    list[str] | None,
    typer.Option(metavar="FILE", help="Animals of your own: the ANIMALS of FILE.py, or FILE.py:NAME."),
]


def _points(text: str, kinds: Kinds, in_play: Sequence[Kind]) -> dict[Kind, int]:
    typed = read_pairs(text, "species=points, as in lion=5")
    changed = dict(zip(distinct_species("the scoring", list(typed), kinds), typed.values(), strict=True))
    return {species: printed_points(species) for species in in_play} | changed


def _changed(rules: Rules, given: dict[str, Any]) -> Rules:
    changes = {name: value for name, value in given.items() if value is not None}
    scoring = {} if isinstance(rules.scoring, str) else rules.scoring
    typed = {
        each: scoring[each] for each in rules.species if scoring and scoring[each] != printed_points(each)
    }
    if "animals" in changes:
        rules = replace(rules, animals=read_animals_in(changes.pop("animals")))
    kinds = kinds_of(rules)
    species = read_animals("--species", changes["species"], kinds) if "species" in changes else rules.species
    out = read_animals("--without", changes.pop("without", ""), kinds)
    changes["species"] = [each for each in species if each not in out]
    if "=" in changes.get("scoring", ""):
        changes["scoring"] = _points(changes["scoring"], kinds, changes["species"])
    elif scoring and "scoring" not in changes:  # an animal that is new to these rules has its printed points
        changes["scoring"] = {each: typed.get(each, printed_points(each)) for each in changes["species"]}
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
    animals: Animals = None,
) -> Rules:
    return _changed(DEFAULT_RULES, locals())


def _versus(rules: Rules, **values: Any) -> Rules | None:
    changes = {name.removeprefix(_VERSUS): value for name, value in values.items() if value is not None}
    return _changed(rules, changes) if changes else None


def _second(option: inspect.Parameter) -> inspect.Parameter:
    kind, first = get_args(option.annotation)
    words = f"--{option.name.replace('_', '-')} for a second set of rules."
    described = typer.Option(help=words, metavar=first.metavar)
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
        if name == "animals" and saved.animals:
            continue  # it has taken those that it needs from among them
        if was_typed(context, name) and getattr(typed, rule) != getattr(saved, rule):
            raise ValueError(
                f"a saved game has its own rules ({saved}); leave out --{name.replace('_', '-')}"
            )


def resume_options(context: typer.Context, path: object) -> str:
    """The options with which a saved game opens again."""
    animals = [word for text in context.params.get("animals") or () for word in ("--animals", text)]
    return for_shell("--resume", str(path), *animals)
