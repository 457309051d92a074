"""The opponents that a page offers, under names that a player understands."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Level:
    """`seat` is the policy as a game's file names it."""

    seat: str
    name: str
    words: str


STEADY = "rules of thumb"  # This seat plays by the shipped list.
# Each Elo is that of `rating` in a duel, to the nearest ten.
BAR_LEVELS = (
    Level("random", "Beginner", "Plays any card, so a first game can beat it. Elo 620."),
    Level("greedy", "Casual", "Takes what looks best now, and never plans ahead. Elo 1,000."),
    Level(STEADY, "Steady", "Plays by the seven rules of How to win. Elo 1,250."),
    Level("learned", "Skilled", "Knows a good queue when it sees one. Elo 1,570."),
    Level("strong", "Strong", "Plays very well, and makes no mistake at the end. Elo 1,690."),
    Level("master", "Master", "Works out your cards from your moves. Elo 1,740."),
)
ARENA_LEVELS = (
    Level("strong", "Strong", "Has learned by playing itself, and is hard to read."),
    Level("tight", "Careful", "Stays in only with a good animal."),
    Level("loose", "Bold", "Stays in with almost any animal."),
    Level("bluffer", "Bluffer", "Often raises with a poor animal."),
    Level("random", "Wild", "Makes any move."),
)


def title_of(role: str, levels: tuple[Level, ...]) -> str:
    """What to call a policy. One that is no level goes by its name, without any options."""
    plain = role.partition(":")[0].removesuffix(".strategy")
    return next((level.name for level in levels if level.seat == role), plain)
