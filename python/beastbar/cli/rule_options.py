"""The options for Beasty Bar's rules. Every command that takes rules gets them from here."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

import typer

from beastbar.cli.options import read_pairs
from beastbar.cli.typed_positions import read_animals
from beastbar.model.bar.rules import DEFAULT_RULES, Rules

# By name: the type, the default and the help.
_OPTIONS: dict[str, tuple[Any, object, str]] = {
    "scoring": (str, "count", "count, points, or each species' points, as in lion=2,hippo=2,..."),
    "hand_size": (int, DEFAULT_RULES.hand_size, "Cards in a hand, 1 to 12."),
    "species": (str | None, None, 'The animals in play, as in "lion hippo seal". By default all twelve.'),
    "without": (str | None, None, "Animals to leave out of the game."),
    "set_aside": (int, DEFAULT_RULES.set_aside, "Cards that each player puts away unseen."),
    "queue_size": (int, DEFAULT_RULES.queue_size, "So many animals open the door, 3 to 5."),
    "admit": (int, DEFAULT_RULES.admit, "So many then enter the bar."),
}
_VERSUS = "versus_"


def _changed(rules: Rules, given: dict[str, Any]) -> Rules:
    changes = dict(given)
    if "=" in changes.get("scoring", ""):
        changes["scoring"] = read_pairs(changes["scoring"], "species=points, as in lion=2")
    species = read_animals("--species", changes["species"]) if "species" in changes else rules.species
    out = read_animals("--without", changes.pop("without", ""))
    changes["species"] = [each for each in species if each not in out]
    return replace(rules, **changes)


def _parameter(name: str, kind: Any, default: object, text: str) -> inspect.Parameter:
    annotation = Annotated[kind, typer.Option(help=text)]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _options_for(parameter: inspect.Parameter) -> list[inspect.Parameter]:
    if parameter.name == "rules":
        return [_parameter(name, *option) for name, option in _OPTIONS.items()]
    if parameter.name == "versus":
        return [
            _parameter(
                _VERSUS + name, kind | None, None, f"--{name.replace('_', '-')} for a second set of rules."
            )
            for name, (kind, _, _) in _OPTIONS.items()
        ]
    return [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)]


def with_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Replace a command's parameter `rules` by the options, and `versus` by the --versus ones."""
    parameters = inspect.signature(command).parameters
    if "rules" not in parameters:
        return command

    @functools.wraps(command)
    def with_options(**arguments: Any) -> None:
        def taken(prefix: str) -> dict[str, Any]:
            values = {name: arguments.pop(prefix + name) for name in _OPTIONS}
            return {name: value for name, value in values.items() if value is not None}

        arguments["rules"] = _changed(DEFAULT_RULES, taken(""))
        if "versus" in parameters:
            changes = taken(_VERSUS)
            arguments["versus"] = _changed(arguments["rules"], changes) if changes else None
        command(**arguments)

    expanded = [option for parameter in parameters.values() for option in _options_for(parameter)]
    vars(with_options)["__signature__"] = inspect.Signature(expanded)
    with_options.__annotations__ = {option.name: option.annotation for option in expanded}
    return with_options


def check_same_rules(context: typer.Context, typed: Rules, saved: Rules) -> None:
    """An option that was typed must agree with a saved game."""
    for name in _OPTIONS:
        source, rule = context.get_parameter_source(name), "species" if name == "without" else name
        if source and source.name != "DEFAULT" and getattr(typed, rule) != getattr(saved, rule):
            raise ValueError(
                f"a saved game has its own rules ({saved}); leave out --{name.replace('_', '-')}"
            )
