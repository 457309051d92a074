"""How long a match between two policies goes on, and what it shows. It knows no game."""

from beastbar.common import checks
from beastbar.runs.checkpoints import Settings
from beastbar.stats.estimates import Estimate

_SEQUENTIAL_DEALS = 1_000_000


def stopping_rule(
    deals: int | None, precision: float | None, sequential: bool, usual_deals: int, widest: float
) -> Settings:
    """The checked options, as settings."""
    if precision is not None:
        precision = checks.real_number("precision", precision, 1e-5, widest)
    if deals is None:
        deals = checks.MAX_COUNT if precision else _SEQUENTIAL_DEALS if sequential else usual_deals
    return {
        "deals": checks.count("deals", deals),
        "precision": precision,
        "sequential": checks.instance("sequential", sequential, bool),
    }


def method_of(settings: Settings) -> str:
    return "sequential" if settings["sequential"] else "precision" if settings["precision"] else "fixed"


def verdict_on(score: Estimate, even: float) -> str:
    return "better" if score.low > even else "worse" if score.high < even else "undecided"


def is_settled(settings: Settings, score: Estimate, verdict: str) -> bool:
    if settings["sequential"] and verdict != "undecided":
        return True
    margin = max(score.high - score.mean, score.mean - score.low)
    return bool(settings["precision"] and margin <= settings["precision"])
