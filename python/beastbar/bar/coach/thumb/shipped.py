"""The rules of thumb of "How to win". benches/how_to_win.py makes their file."""

import functools
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from beastbar.bar.policies.strategy import Strategy
from beastbar.common.typed import from_plain
from beastbar.model.bar.cards import Species

FILE = Path(__file__).with_name("how-to-win.json")


@dataclass(frozen=True)
class Rule:
    """`worth` is the score that is lost without it. In `example` it prefers `move` to `rival`."""

    sentence: str
    formula: str
    worth: float
    example: str
    move: str
    rival: str


@functools.cache
def rules_for(players: int) -> Sequence[Rule]:
    return [from_plain(Rule, rule) for rule in json.loads(FILE.read_bytes())[str(players)]]


def strategy(name: str) -> Strategy:
    """It plays by the list for its table. Animals go by strength, since own ones may have their places."""
    lines = (
        f"(players == {players}) * ({rule.formula})" for players in (2, 3, 4) for rule in rules_for(players)
    )
    strengths = {str(species): str(species.strength) for species in Species}
    return Strategy(re.sub(r"\w+", lambda word: strengths.get(word[0], word[0]), "\n".join(lines)), name=name)
