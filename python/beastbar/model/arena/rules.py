"""The rules of Beast Arena that can be varied, and who can sit at a table."""

from collections.abc import Iterable
from dataclasses import dataclass

from beastbar.common import checks

MAX_SEATS = 8
MAX_CHIPS = 1_000_000  # in a purse at the start
MAX_HANDS = 1_000_000
DIE = 30


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The rules of Beast Arena that can be varied.

    Attributes
    ----------
    ante : int, default 1
        The chips that each seat pays for its card, and the first stake. Up to 1,000,000.
    purse : int, default 100
        Each seat's chips at the start. Up to 1,000,000.
    max_stake : int, optional
        The highest raise, which is at least the ante. A fight may cost twice as much.
    max_rounds : int, optional
        After so many rounds of betting, only stack and fight are left.
    first_round_fight : bool, default True
        If False, only a seat that cannot pay the stake may call the fight in the first round.
    discussion : bool, default False
        Whether those in a fight may agree on its winner instead of rolling.
    max_hands : int, default 1000
        After so many hands, the richest seat wins the session. Up to 1,000,000.

    Raises
    ------
    ValueError
        If a value is out of range.

    Examples
    --------
    >>> from beastbar import arena
    >>> print(arena.Rules(purse=20, max_stake=4))
    ante 1, purse 20, max stake 4
    """

    ante: int = 1
    purse: int = 100
    max_stake: int | None = None
    max_rounds: int | None = None
    first_round_fight: bool = True
    discussion: bool = False
    max_hands: int = 1000

    def __post_init__(self) -> None:
        def check(name: str, low: int, high: int) -> None:
            object.__setattr__(self, name, checks.whole_number(name, getattr(self, name), low, high))

        check("ante", 1, MAX_CHIPS)
        check("purse", 1, MAX_CHIPS)
        check("max_hands", 1, MAX_HANDS)
        if self.max_stake is not None:
            check("max_stake", self.ante, MAX_SEATS * MAX_CHIPS)
        if self.max_rounds is not None:
            check("max_rounds", 1, MAX_CHIPS)
        checks.instance("first_round_fight", self.first_round_fight, bool)
        checks.instance("discussion", self.discussion, bool)

    def __str__(self) -> str:
        parts = [f"ante {self.ante}", f"purse {self.purse}"]
        parts += [f"max stake {self.max_stake}"] * bool(self.max_stake)
        parts += [f"max rounds {self.max_rounds}"] * bool(self.max_rounds)
        parts += ["no fight in the first round"] * (not self.first_round_fight)
        return ", ".join(parts + ["verdicts by agreement"] * self.discussion)


def as_rules(rules: Rules | None) -> Rules:
    return Rules() if rules is None else checks.instance("rules", rules, Rules)


def as_players(players: object, animals: int) -> int:
    seats = checks.whole_number("players", players, 2, MAX_SEATS)
    if animals < 2 * seats:
        raise ValueError(f"{seats} players need at least {2 * seats} animals, but the chart has {animals}")
    return seats


def as_purses(purses: Iterable[int] | None, players: int, rules: Rules) -> tuple[int, ...]:
    if purses is None:
        return (rules.purse,) * players
    listed = checks.items("the purses, one for each player,", purses, players, players)
    chips = tuple(checks.whole_number("a purse", purse, 0, MAX_CHIPS) for purse in listed)
    if sum(map(bool, chips)) < 2:
        raise ValueError(f"at least two players need chips, but the purses are {chips}")
    return chips
