"""Options that several commands share, and how their text is read."""

import re
from pathlib import Path
from typing import Annotated

import typer

from beastbar.bar.policies.built_in import BUILT_IN
from beastbar.common import checks
from beastbar.common.errors import ParseError, quote
from beastbar.storage.files import as_path

POLICY_HELP = (
    f"{', '.join(BUILT_IN)}, with options as in prefer:order=zebra+lion; a strategy, as in mine.strategy, "
    'mine.strategy:wait=4 or "strategy: after(lead)"; or file.py:function'
)
COUNT_HELP = "Such as 5000, 10M or 1e7."

Seed = Annotated[int | None, typer.Option(help="Fixes the result. By default one is picked and shown.")]
Players = Annotated[int, typer.Option(help="2 to 4.")]
Count = Annotated[str, typer.Option(metavar="COUNT", help=COUNT_HELP)]
Lineup = Annotated[
    list[str] | None,
    typer.Argument(help=f"One for all seats (strong by default), or one for each: {POLICY_HELP}."),
]
LineupPlayers = Annotated[int | None, typer.Option(help="2 to 4. By default 2, or one for each policy.")]
Also = Annotated[
    list[str] | None,
    typer.Option(
        metavar="POLICIES",
        help="Other players to compare, with commas between, or none. "
        "By default greedy,learned unless a policy is named.",
    ),
]
Opponent = Annotated[str, typer.Argument(help="The policy in all other seats.")]
Sequential = Annotated[bool, typer.Option("--sequential", help="Stop when one is known to be better.")]
Resume = Annotated[
    Path | None, typer.Option(parser=as_path, metavar="PATH", help="A saved game to go on with.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]


def count_if_any(option: str, text: str | None) -> int | None:
    return None if text is None else checks.count(option, text)


def was_typed(context: typer.Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name != "DEFAULT"


def split_policies(text: str) -> list[str]:
    """A comma before `option=` is part of a policy, and so is all that follows `strategy:`."""
    head, *inline = re.split(r"(?i)(?:^|,)(?=\s*strategy\s*:)", text, maxsplit=1)
    names = re.split(r",(?!\s*\w+\s*=)", head) if head or not inline else []
    return [each.strip() for each in (*names, *inline)]


def read_pairs(text: str, form: str) -> dict[str, int]:
    pairs = {}
    for pair in filter(str.strip, re.split("[,;]", text)):
        name, _, number = (part.strip() for part in pair.partition("="))
        if not (name and number.isdecimal() and len(number) < 10):
            raise ParseError(f"expected {form}, not {quote(pair)}")
        if name in pairs:
            raise ParseError(f"{quote(name)} is given twice in {quote(text)}")
        pairs[name] = int(number)
    return pairs
