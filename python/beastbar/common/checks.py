"""Checks on values that come in from users. Each returns the value in its plain form."""

import itertools
import numbers
import re
import secrets
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypeVar

from beastbar.common.errors import ParseError, namesake, quote

if TYPE_CHECKING:
    import numpy as np


class NumpyGenerator(Protocol):
    """Stands for `numpy.random.Generator` in annotations, so that a first game need not wait for NumPy."""

    @property
    def bit_generator(self) -> object: ...


Seed: TypeAlias = int | NumpyGenerator | None
T = TypeVar("T")

MAX_COUNT = 10**12
_PICKED_SEEDS = 2**53  # JSON readers keep integers exact up to here
_COUNT = re.compile(r"(\d{1,30}(?:\.\d{1,30})?(?:e[+-]?\d{1,2})?) ?([kmbgt]?)", re.ASCII)
_GROUPED = re.compile(r"\d{1,3}(,\d{3})+")
_UNITS = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9, "t": 10**12}


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """Floats such as 1e6 are welcome, if they are whole."""
    number: Any = value
    is_number = type(value) is int or (isinstance(value, numbers.Real) and not isinstance(value, bool))
    if is_number and low <= number <= high and number == int(number):
        return int(number)
    raise ValueError(f"{name} must be a whole number from {low:,} to {high:,}, not {quote(value)}")


def real_number(name: str, value: object, low: float, high: float) -> float:
    number: Any = value
    if isinstance(value, numbers.Real) and not isinstance(value, bool) and low <= number <= high:
        return float(number)
    raise ValueError(f"{name} must be a number from {low:g} to {high:g}, not {quote(value)}")


def count(name: str, value: object, high: int = MAX_COUNT) -> int:
    """A positive count, which may be text such as 10M, 1e7 or 10_000_000."""
    if isinstance(value, str):
        text = value.strip().lower().replace("_", "")
        match = _COUNT.fullmatch(text.replace(",", "") if _GROUPED.fullmatch(text) else text)
        if not match:
            raise ParseError(f"{name} must be a positive count such as 5000, 10M or 1e7, not {quote(value)}")
        number = Decimal(match[1]) * _UNITS[match[2]]
        if 1 <= number <= high and number == int(number):
            return int(number)
    return whole_number(name, value, 1, high)


def seed(value: object) -> int:
    if value is None:
        return secrets.randbelow(_PICKED_SEEDS)
    if isinstance(value, numbers.Integral):
        return whole_number("seed", value, 0, 2**64 - 1)
    import numpy as np  # here, so that a first game need not wait for it

    if isinstance(value, np.random.Generator):
        return int(value.integers(_PICKED_SEEDS))
    raise ValueError(f"seed must be an integer or a numpy.random.Generator, not {quote(value)}")


def items(name: str, value: object, low: int, high: int) -> list[Any]:
    """The members of a sequence of limited length. An endless one is refused too."""
    if not isinstance(value, Iterable) or isinstance(value, str | bytes | Mapping):
        raise ValueError(f"{name} must be a list, not {quote(value)}")
    try:
        found = list(itertools.islice(value, high + 1))
    except TypeError:
        raise ValueError(f"{name} must be a list, not {quote(value)}") from None
    if not low <= len(found) <= high:
        wanted = str(low) if low == high else f"{low} to {high}"
        raise ValueError(f"{name} must number {wanted}, not {'more' if len(found) > high else len(found)}")
    return found


def instance(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise ValueError(
            namesake(name, value, kind) or f"{name} must be a {kind.__name__}, not {quote(value)}"
        )
    return value


def generator(value: object) -> "np.random.Generator":
    import numpy as np

    return value if isinstance(value, np.random.Generator) else np.random.default_rng(seed(value))
