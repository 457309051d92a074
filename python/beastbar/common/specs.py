"""Policies as text: `name:option=value,option=value`."""

import inspect
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from beastbar.common import checks
from beastbar.common.errors import ParseError, quote, unknown

MAX_LENGTH = 1000


@dataclass(frozen=True)
class Option:
    read: Callable[[str, str], Any]  # it takes the option's name and text
    default: str | None = None  # None if it must be given
    is_path: bool = False  # A path keeps its letter case and spaces.


def whole(high: int, default: int) -> Option:
    return Option(lambda name, text: checks.count(name, text, high), str(default))


def number(name: str, text: str, low: float, high: float) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if math.isnan(value):
        raise ParseError(f"{name} must be a number from {low:g} to {high:g}, not {quote(text)}")
    return checks.real_number(name, value, low, high)


def parse(spec: str, policies: Mapping[str, Mapping[str, Option]]) -> tuple[str, dict[str, Any], str]:
    """The policy's name, the value of each of its options, and the text tidied."""
    if len(spec) > MAX_LENGTH:
        raise ParseError(f"a policy's text has at most {MAX_LENGTH} characters, not {len(spec):,}")
    name, _, rest = (part.strip() for part in spec.partition(":"))
    name = name.lower()
    if name not in policies:
        hint = "a strategy is given as 'strategy: TEXT' or FILE.strategy"
        if name.endswith(".npz"):
            hint = "weights are given as strong:weights=FILE"
        raise ParseError(f"{unknown('policy', name, policies)} ({hint})")
    options, given = policies[name], {}
    for pair in rest.split(",") if rest else ():
        key, equals, text = (part.strip() for part in pair.partition("="))
        if not equals:
            raise ParseError(f"expected option=value in {quote(spec)}, not {quote(pair)}; join lists with +")
        key = key.lower()
        if key not in options:
            raise unknown(f"option of {name}", key, options)
        if key in given:
            raise ParseError(f"option {key!r} is given twice in {quote(spec)}")
        given[key] = text if options[key].is_path else text.lower()
    values = {}
    for key, option in options.items():
        chosen = given.get(key, option.default)
        if chosen is None:
            raise ParseError(f"{name} needs its {key}, as in {name}:{key}=...")
        values[key] = option.read(key, chosen)
    tidy = ",".join(
        f"{key}={given[key] if options[key].is_path else ''.join(given[key].split())}"
        for key in options
        if key in given
    )
    return name, values, f"{name}:{tidy}" if tidy else name


def name_of(function: object) -> str:
    """A callable's name in results. It holds no address, so it is the same in every process."""
    return str(getattr(getattr(function, "func", function), "__name__", type(function).__name__))


def can_be_called(function: object, arguments: int) -> bool:
    if not callable(function):
        return False
    try:
        inspect.signature(function).bind(*[None] * arguments)
    except TypeError:
        return False
    except ValueError:  # some compiled functions have no signature to check
        pass
    return True
