"""Options that several commands share, and how their text is read."""

import inspect
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from beastbar.bar.policies.built_in import BUILT_IN
from beastbar.cli.policy_files import FilePolicy, names_a_file
from beastbar.common.errors import ParseError, quote
from beastbar.formulas.strategies import file_of
from beastbar.storage.files import as_path

POLICY_HELP = (
    f"{', '.join(BUILT_IN)}, with options as in prefer:order=zebra+lion; a strategy, as in mine.strategy, "
    'mine.strategy:wait=4 or "strategy: after(lead)"; or file.py:function'
)
_WEIGHTS = re.compile(r"[:,]\s*weights\s*=([^,]+)", re.IGNORECASE)
COUNT_HELP = "Such as 5000, 10M or 1e7."

Seed = Annotated[int | None, typer.Option(help="Fixes the result. By default one is picked and shown.")]
Threads = Annotated[int | None, typer.Option(help="By default, every core.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler.")]
Checkpoint = Annotated[
    Path | None,
    typer.Option(parser=as_path, metavar="PATH", help="Keep progress in this file, and go on from it."),
]
Players = Annotated[int, typer.Option(help="2 to 4.")]
Count = Annotated[str, typer.Option(metavar="COUNT", help=COUNT_HELP)]
Plot = Annotated[
    Path | None,
    typer.Option(parser=as_path, metavar="PATH", help="Draw the result in a .png, .svg or .pdf file."),
]
Lineup = Annotated[
    list[str] | None,
    typer.Argument(help=f"One for all seats (strong by default), or one for each: {POLICY_HELP}."),
]
LineupPlayers = Annotated[int | None, typer.Option(help="2 to 4. By default 2, or one for each policy.")]
Sequential = Annotated[bool, typer.Option("--sequential", help="Stop when one is known to be better.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]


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


def read_policy(text: str) -> str | FilePolicy:
    return FilePolicy(text) if names_a_file(text) else text


def read_lineup(texts: list[str] | None) -> list[str | FilePolicy]:
    return list(map(read_policy, texts or ["strong"]))


def one_or_each(lineup: list[str | FilePolicy]) -> str | FilePolicy | list[str | FilePolicy]:
    """A single policy is for all seats."""
    return lineup if len(lineup) > 1 else lineup[0]


def policy_files(lineup: Sequence[object]) -> list[str]:
    """The files that these policies were read from, and the code that they have imported or may import."""
    paths = [policy.path for policy in lineup if isinstance(policy, FilePolicy)]
    if paths:
        paths += [str(neighbour) for path in paths for neighbour in as_path(path).parent.glob("*.py")]
        # Looked up statically, because a lazy module would answer by importing.
        imported = (inspect.getattr_static(module, "__file__", None) for module in list(sys.modules.values()))
        paths += [path for path in imported if isinstance(path, str)]
    texts = [policy for policy in lineup if isinstance(policy, str)]
    named = [*map(file_of, texts), *(path.strip() for text in texts for path in _WEIGHTS.findall(text))]
    return paths + list(filter(None, named))
