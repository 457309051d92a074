"""Observations that carry the rules under which they were made, since their numbers do not show those."""

from dataclasses import dataclass
from typing import Any, SupportsIndex

import numpy as np

from beastbar.common.hints import ByteArray
from beastbar.model.bar.rules import Rules


@dataclass
class _Label:
    """All views of one piece of memory share it, so that a write through any of them can erase it."""

    rules: Rules | None


class Observations(np.ndarray[Any, Any]):
    """An array whose slices and copies know its rules, until rows from other rules are written into it."""

    label: _Label

    def __array_finalize__(self, source: object) -> None:
        if isinstance(source, Observations) and self.base is not None:
            self.label = source.label
        else:
            self.label = _Label(_rules_on(source))

    def __setitem__(self, where: Any, rows: Any) -> None:
        note_write(self, _rules_on(rows))
        super().__setitem__(where, rows)

    def __array_function__(self, function: Any, types: Any, arguments: Any, options: Any) -> Any:
        note_write(arguments[0] if function is np.copyto else options.get("out"), None)
        return super().__array_function__(function, types, arguments, options)

    def __array_wrap__(self, array: Any, context: object = None, return_scalar: bool = False) -> Any:
        """The result of arithmetic is a plain array."""
        return np.asarray(array) if array.ndim else array[()]

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        """A pickle holds a plain array, so that it opens without beastbar."""
        return np.asarray(self).__reduce_ex__(protocol)

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def _rules_on(array: object) -> Rules | None:
    return array.label.rules if isinstance(array, Observations) else None


def note_write(array: object, rules: Rules | None) -> None:
    """Rows that were made under these rules, or unknown ones, go into the array."""
    if isinstance(array, Observations) and array.label.rules != rules:
        array.label.rules = None


def carrying(observations: ByteArray, rules: Rules) -> ByteArray:
    """Return the same numbers in an array that carries their rules."""
    carrier = observations.view(Observations)
    carrier.label = _Label(rules)
    return carrier


def rules_behind(observations: object) -> Rules:
    """The rules that an array carries. Raises ValueError if it has none."""
    if rules := _rules_on(observations):
        return rules
    raise ValueError(
        "these observations do not carry their rules, as those that were saved, stacked or written over do "
        "not; pass rules=, which is beastbar.Rules() for the usual game"
    )
