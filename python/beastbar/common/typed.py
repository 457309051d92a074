"""Reads a dataclass from JSON's own types, and checks it against its annotations."""

import dataclasses
import functools
from collections.abc import Callable, Sequence
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from beastbar.common import checks
from beastbar.common.errors import quote, unknown

T = TypeVar("T")
_hints_of: Callable[[Any], dict[str, Any]] = functools.cache(get_type_hints)


def _checked(name: str, value: object, kind: Any) -> Any:
    """Check a value against a type. This knows lists, dicts, literals, ``T | None`` and the simple types."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return None if value is None else _checked(name, value, parts[0])
    if origin is Sequence:
        return [
            _checked(f"each of the {name}", each, parts[0]) for each in checks.instance(name, value, list)
        ]
    if origin is Literal:
        if value not in parts:
            raise unknown(name, value, parts)
    elif kind is not Any and type(value) not in ((int, float) if kind is float else (origin or kind,)):
        raise ValueError(f"{name} must be of the type {(origin or kind).__name__}, not {quote(value)}")
    return value


def from_plain(kind: type[T], given: object) -> T:
    """The reverse of `plain`. Raises ValueError if a member is missing, unknown or of another type."""
    members, hints = checks.instance(f"a {kind.__name__}", given, dict), _hints_of(kind)
    for name in members.keys() - hints.keys():
        raise unknown("field", name, hints)
    for field in dataclasses.fields(kind):  # type: ignore[arg-type]
        if field.name not in members and field.default is field.default_factory:  # both are MISSING
            raise ValueError(f"the field {field.name!r} is missing")
    return kind(**{name: _checked(name, value, hints[name]) for name, value in members.items()})
