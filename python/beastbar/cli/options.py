"""Options that several commands share, and how their text is read."""

from pathlib import Path
from typing import Annotated

import typer

from beastbar.bar.policies import PolicyLike
from beastbar.cli.policy_files import FilePolicy, names_a_file
from beastbar.common.errors import ParseError, quote
from beastbar.vocabulary.cards import distinct_species
from beastbar.vocabulary.rules import Rules

POLICY_HELP = "random, greedy, learned, search, ismcts, expert, prefer:order=zebra+lion, or file.py:function"
COUNT_HELP = "Such as 5000, 10M or 1e7."

Seed = Annotated[int | None, typer.Option(help="Fixes the result. By default one is picked and shown.")]
Scoring = Annotated[str, typer.Option(help="count, points, or all twelve species as lion=2,hippo=2,...")]
HandSize = Annotated[int, typer.Option(help="Cards in a hand, 1 to 12.")]
Threads = Annotated[int | None, typer.Option(help="By default, every core.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler.")]
Checkpoint = Annotated[Path | None, typer.Option(help="Keep progress in this file, and go on from it.")]
Players = Annotated[int, typer.Option(help="2 to 4.")]
Count = Annotated[str, typer.Option(metavar="COUNT", help=COUNT_HELP)]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]


def read_rules(scoring: str, hand_size: int) -> Rules:
    if "=" not in scoring:
        return Rules(scoring=scoring, hand_size=hand_size)
    names, points = [], []
    for pair in filter(str.strip, scoring.split(",")):
        name, _, number = pair.partition("=")
        if not number.strip().isdecimal():
            raise ParseError(f"expected species=points, as in lion=2, not {quote(pair)}")
        names.append(name)
        points.append(int(number))
    return Rules(
        scoring=dict(zip(distinct_species("the scoring", names), points, strict=True)), hand_size=hand_size
    )


def read_policy(text: str) -> PolicyLike:
    return FilePolicy(text) if names_a_file(text) else text
