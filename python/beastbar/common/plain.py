"""The library's values in JSON's own types."""

import dataclasses
import math
from collections.abc import Mapping
from typing import Any


def plain(value: object) -> Any:
    """A number that is not finite becomes None."""
    if value is None or type(value) in (bool, int, str):
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if own_way := getattr(value, "_plain", None):
        return own_way()
    if dataclasses.is_dataclass(value):
        return {
            field.name: plain(getattr(value, field.name))
            for field in dataclasses.fields(value)
            if not field.name.startswith("_")
        }
    if isinstance(value, Mapping):
        return {_key(key): plain(member) for key, member in value.items()}
    if isinstance(value, frozenset):
        return plain(sorted(value))
    if isinstance(value, tuple | list):
        return list(map(plain, value))
    return str(value)


def _key(key: object) -> str:
    if isinstance(key, frozenset):
        key = tuple(sorted(key))
    return "+".join(map(str, key)) if isinstance(key, tuple) else str(key)
