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
    if dataclasses.is_dataclass(value):
        public = [field.name for field in dataclasses.fields(value) if not field.name.startswith("_")]
        return {name: plain(getattr(value, name)) for name in public}
    if isinstance(value, Mapping):
        return {_key(key): plain(member) for key, member in value.items()}
    if isinstance(value, tuple | list):
        return list(map(plain, value))
    return str(value)


def _key(key: object) -> str:
    return "+".join(map(str, key)) if isinstance(key, tuple) else str(key)
