"""What every command adds to Typer: groups of options, and the refusal of an option with two values."""

import functools
import inspect
import itertools
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from typer.core import TyperCommand, TyperOption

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


def _typed_options(options: Sequence[TyperOption], words: Sequence[str]) -> Iterator[tuple[TyperOption, str]]:
    """Each option among the words of a command line, with its value. That of a flag is its spelling."""
    by_spelling = {spelling: each for each in options for spelling in (*each.opts, *each.secondary_opts)}
    rest = iter(words)
    for word in itertools.takewhile("--".__ne__, rest):
        is_long = word.startswith("--")
        spelling, joined, value = word.partition("=") if is_long else (word[:2], word[2:], word[2:])
        if option := by_spelling.get(spelling):
            yield option, spelling if option.is_flag else value if joined else next(rest, "")


class StrictCommand(TyperCommand):
    """It refuses two values for one option, of which Typer would keep the last without a word."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        earlier: dict[TyperOption, str] = {}
        options = [each for each in self.params if isinstance(each, TyperOption)]
        for option, value in _typed_options(options, args):
            if option.multiple or earlier.setdefault(option, value) == value or ctx.resilient_parsing:
                continue
            if not option.is_flag:
                first, second = quote(earlier[option]), quote(value)
                ctx.fail(f"{option.opts[0]} is given twice, as {first} and as {second}; give it once")
            if (earlier[option] in option.opts) != (value in option.opts):
                ctx.fail(f"{option.opts[0]} and {option.secondary_opts[0]} are both given; keep one")
        return super().parse_args(ctx, args)

    def get_help(self, ctx: Any) -> str:
        """An argument's own help says what it takes, better than a Python type does."""
        return re.sub(r"<list\[\w+\]>", lambda found: " " * len(found[0]), super().get_help(ctx))
