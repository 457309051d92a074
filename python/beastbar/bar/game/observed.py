"""Under which rules some observations were made, which their numbers do not show."""

import weakref
from contextvars import ContextVar

from beastbar.common.hints import ByteArray
from beastbar.model.bar.rules import DEFAULT_RULES, Rules

# Those of the games for which a policy in Python is being asked.
rules_in_play: ContextVar[Rules] = ContextVar("rules_in_play")
_last_observed: ContextVar[Rules] = ContextVar("last_observed", default=DEFAULT_RULES)
_rules_by_array: dict[int, Rules] = {}  # by id, since an array cannot be a key


def remember(observations: ByteArray, rules: Rules) -> ByteArray:
    """Note the rules for as long as the array lives, and return it."""
    key = id(observations)
    if key not in _rules_by_array:
        weakref.finalize(observations, _rules_by_array.pop, key).atexit = False
    _rules_by_array[key] = rules
    _last_observed.set(rules)
    return observations


def rules_behind(observations: object) -> Rules:
    """Those of a remembered array or a slice of one, or those in play. Raises ValueError if in doubt."""
    whole = getattr(observations, "base", None)
    known = _rules_by_array.get(id(observations)) or _rules_by_array.get(id(whole)) or rules_in_play.get(None)
    if known is None and _last_observed.get() != DEFAULT_RULES:
        raise ValueError(
            "a copy of observations does not show their rules, and the last that you made were not under the "
            f"default ones ({_last_observed.get()}); pass rules="
        )
    return known or DEFAULT_RULES
