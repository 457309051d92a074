"""What lets an animal count as its strength, without being an integer."""

import numbers
import operator
from collections.abc import Callable
from typing import Any, TypeAlias

_Method: TypeAlias = Callable[["Strength", Any], Any]


def as_number(value: object) -> Any:
    return value.strength if isinstance(value, Strength) else value


def _from_the_left(operation: Callable[[Any, Any], Any]) -> _Method:
    return lambda animal, other: operation(animal.strength, as_number(other))


def _from_both_sides(operation: Callable[[Any, Any], Any]) -> tuple[_Method, _Method]:
    return _from_the_left(operation), lambda animal, other: operation(other, animal.strength)


class Strength:
    """It compares, calculates and indexes as its strength does.

    NumPy would turn an integer into a bare number, which as an action is another animal's move. These stay
    objects in an array, and so can be refused.
    """

    strength: int

    def __index__(self) -> int:
        return self.strength

    __int__ = __index__

    def __hash__(self) -> int:
        return self.strength

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, Strength):
            return self is other
        return operator.eq(self.strength, other) if isinstance(other, numbers.Number) else NotImplemented

    def __neg__(self) -> int:
        return -self.strength

    def __format__(self, spec: str) -> str:
        return format(self.strength if spec.endswith("d") else str(self), spec)

    def __array_ufunc__(self, function: Any, method: str, *inputs: object, **options: object) -> Any:
        return getattr(function, method)(*map(as_number, inputs), **options)

    __lt__, __le__ = _from_the_left(operator.lt), _from_the_left(operator.le)
    __gt__, __ge__ = _from_the_left(operator.gt), _from_the_left(operator.ge)
    __add__, __radd__ = _from_both_sides(operator.add)
    __sub__, __rsub__ = _from_both_sides(operator.sub)
    __mul__, __rmul__ = _from_both_sides(operator.mul)
    __truediv__, __rtruediv__ = _from_both_sides(operator.truediv)
    __floordiv__, __rfloordiv__ = _from_both_sides(operator.floordiv)
    __mod__, __rmod__ = _from_both_sides(operator.mod)
    __pow__, __rpow__ = _from_both_sides(operator.pow)
    __lshift__, __rlshift__ = _from_both_sides(operator.lshift)
    __rshift__, __rrshift__ = _from_both_sides(operator.rshift)
