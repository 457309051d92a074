"""Observations that carry the rules under which they were made, since their numbers do not show those."""

from typing import Any, SupportsIndex

import numpy as np

from beastbar.common.hints import ByteArray
from beastbar.model.bar.rules import Rules


class Observations(np.ndarray[Any, Any]):
    """An array whose slices and copies keep its `rules`. What is worked out from it is a plain array."""

    rules: Rules | None

    def __array_finalize__(self, source: object) -> None:
        self.rules = getattr(source, "rules", None)

    def __array_wrap__(self, array: Any, context: object = None, return_scalar: bool = False) -> Any:
        return np.asarray(array) if array.ndim else array[()]

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        """A pickle holds a plain array, so that it opens without beastbar."""
        return np.asarray(self).__reduce_ex__(protocol)

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def carrying(observations: ByteArray, rules: Rules) -> ByteArray:
    """The same numbers, with their rules."""
    carrier = observations if type(observations) is Observations else observations.view(Observations)
    carrier.rules = rules
    return carrier


def rules_behind(observations: object) -> Rules:
    """The rules that an array carries. Raises ValueError if it has none."""
    if isinstance(observations, Observations) and observations.rules:
        return observations.rules
    raise ValueError(
        "these observations do not carry their rules, as those that were saved, stacked or converted do not; "
        "pass rules=, which is beastbar.Rules() for the usual game"
    )
