"""Under which rules some observations were made, which their numbers do not show."""

import weakref
from contextvars import ContextVar

from beastbar.common.hints import ByteArray
from beastbar.model.bar.rules import DEFAULT_RULES, Rules

# Those of the games for which a policy in Python is being asked.
rules_in_play: ContextVar[Rules] = ContextVar("rules_in_play")
# Names the first other rules that any thread observed under. From then on, a copy could be of either.
_other_rules: str | None = None
_rules_by_array: dict[int, Rules] = {}  # by id, since an array cannot be a key


def remember(observations: ByteArray, rules: Rules) -> ByteArray:
    """Note the rules for as long as the array lives, and return it."""
    global _other_rules
    key = id(observations)
    if key not in _rules_by_array:
        weakref.finalize(observations, _rules_by_array.pop, key).atexit = False
    _rules_by_array[key] = rules
    if _other_rules is None and rules is not DEFAULT_RULES and rules != DEFAULT_RULES:
        _other_rules = str(rules)
    return observations


def rules_behind(observations: object) -> Rules:
    """Those of a remembered array or a slice of one, or those in play. Raises ValueError if in doubt."""
    whole = getattr(observations, "base", None)
    known = _rules_by_array.get(id(observations)) or _rules_by_array.get(id(whole)) or rules_in_play.get(None)
    if known is None and _other_rules is not None:
        raise ValueError(
            "a copy of observations does not show their rules, and you have made some that were not under "
            f"the default ones ({_other_rules}); pass rules="
        )
    return known or DEFAULT_RULES
