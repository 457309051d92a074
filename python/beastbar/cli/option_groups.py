"""Options that belong together, and reach a command as one argument."""

import functools
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

import typer


class Option(NamedTuple):
    kind: Any
    default: object
    help: str


@dataclass(frozen=True)
class Group:
    """`build` gets the options' values by name, and the command's other arguments so far."""

    options: Mapping[str, Option]
    build: Callable[[dict[str, Any], dict[str, Any]], object]


def _parameters(group: Group) -> list[inspect.Parameter]:
    return [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=default,
            annotation=Annotated[kind, typer.Option(help=text)],
        )
        for name, (kind, default, text) in group.options.items()
    ]


def with_groups(command: Callable[..., None], groups: Mapping[str, Group]) -> Callable[..., None]:
    """Replace each of a command's parameters that names a group by the group's options."""
    parameters = inspect.signature(command).parameters

    @functools.wraps(command)
    def with_options(**arguments: Any) -> None:
        for name, group in groups.items():
            if name in parameters:
                arguments[name] = group.build(
                    {option: arguments.pop(option) for option in group.options}, arguments
                )
        command(**arguments)

    expanded: list[inspect.Parameter] = []
    for name, parameter in parameters.items():
        expanded += (
            _parameters(groups[name]) if name in groups else [parameter.replace(kind=parameter.KEYWORD_ONLY)]
        )
    vars(with_options)["__signature__"] = inspect.Signature(expanded)
    with_options.__annotations__ = {option.name: option.annotation for option in expanded}
    return with_options
