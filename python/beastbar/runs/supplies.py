"""Values that a worker must not work out for itself. It hands its chunk back, and gets it again with them."""

import contextlib
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeAlias, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Need(NamedTuple):
    """A call that the run's own process is to make."""

    function: Callable[[Any], Any]
    argument: Hashable


class NotSupplied(BaseException):
    """No Exception, so that it gets past the handlers of a policy written in Python."""

    def __init__(self, need: Need) -> None:
        self.need = need


Supplies: TypeAlias = Mapping[Need, Any]
_supplies: ContextVar[Supplies | None] = ContextVar("supplies", default=None)


@contextlib.contextmanager
def as_worker(supplies: Supplies) -> Iterator[None]:
    """Within this, `from_caller` has only these values."""
    token = _supplies.set(supplies)
    try:
        yield
    finally:
        _supplies.reset(token)


def from_caller(function: Callable[[K], V], argument: K) -> V:
    """``function(argument)``, but never worked out by an executor's worker."""
    supplies, need = _supplies.get(), Need(function, argument)
    if supplies is None:
        return function(argument)
    if need not in supplies:
        raise NotSupplied(need)
    value: V = supplies[need]
    return value
