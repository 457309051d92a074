"""What every command adds to Typer: groups of options, and the refusal of an option with two values."""

import copy
import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from typer.core import TyperArgument, TyperCommand, TyperOption

from beastbar.common.errors import quote

# A function whose parameters are options. A parameter of its name gets what it returns.
Groups: TypeAlias = Mapping[str, Callable[..., object]]


def _options(function: Callable[..., object], groups: Groups) -> dict[str, inspect.Parameter]:
    found: dict[str, inspect.Parameter] = {}
    for name, parameter in inspect.signature(function).parameters.items():
        found |= _options(groups[name], groups) if name in groups else {name: parameter}
    return found


def _called(function: Callable[..., object], groups: Groups, values: dict[str, Any]) -> object:
    names = inspect.signature(function).parameters
    for name in names:
        if name not in values:
            values[name] = _called(groups[name], groups, values)
    return function(**{name: values[name] for name in names})


def with_groups(command: Callable[..., None], groups: Groups) -> Callable[..., None]:
    """Replace each of a command's parameters that names a group by the group's options."""

    @functools.wraps(command)
    def with_options(**values: Any) -> None:
        _called(command, groups, values)

    options = [option.replace(kind=option.KEYWORD_ONLY) for option in _options(command, groups).values()]
    vars(with_options)["__signature__"] = inspect.Signature(options)
    with_options.__annotations__ = {option.name: option.annotation for option in options}
    return with_options


class _SingleOption(TyperOption):
    """It collects every value that it is given, of which Typer would keep the last without a word."""

    def add_to_parser(self, parser: Any, ctx: Any) -> None:
        collecting = copy.copy(self)
        collecting.multiple = True
        TyperOption.add_to_parser(collecting, parser, ctx)

    def consume_value(self, ctx: Any, opts: Any) -> Any:
        values = list(dict.fromkeys(opts.get(self.name, ())))
        if len(values) > 1 and self.is_flag:
            ctx.fail(f"{self.opts[0]} and {self.secondary_opts[0]} are both given; keep one")
        if len(values) > 1:
            first, second = map(quote, values[:2])
            ctx.fail(f"{self.opts[0]} is given twice, as {first} and as {second}; give it once")
        return super().consume_value(ctx, {str(self.name): values[0]} if values else {})


class _UntypedArgument(TyperArgument):
    def display_type_rich(self, ctx: Any) -> None:
        """Its help says what it takes, better than a Python type does."""


class StrictCommand(TyperCommand):
    """Typer lets a command have its own class, but not an option, so the command gives them theirs."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for each in self.params:
            if isinstance(each, TyperArgument):
                each.__class__ = _UntypedArgument
            elif isinstance(each, TyperOption) and not each.multiple:
                each.__class__ = _SingleOption
