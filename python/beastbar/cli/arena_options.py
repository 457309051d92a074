"""The options of Beast Arena's commands: its chart, its rules and its policies."""

from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from beastbar import arena
from beastbar.arena.policies.base import PolicyLike
from beastbar.cli import options, plots
from beastbar.cli.option_groups import Group, Option
from beastbar.storage.files import check_outputs

POLICY_HELP = (
    'random, tight, loose, bluffer:bluff=0.3, mine.strategy, "strategy: fights", '
    "a saved solution.json, or file.py:function"
)
Players = Annotated[int, typer.Option(help="2 to 8.")]


class Deck(NamedTuple):
    chart: arena.Chart
    path: Path | None


def _read_deck(values: dict[str, Any], arguments: object) -> Deck:
    path, key, mirrored, encoding = values.values()
    if path is None and (key or not mirrored or encoding is not None):
        raise ValueError("--encoding, --key and --no-mirrored need a --chart")
    codes = options.read_pairs(key, "code=roll, as in A=29") if key else None
    if path is None:
        return Deck(arena.Chart.sample(), None)
    return Deck(arena.Chart.load(path, key=codes, mirrored=mirrored, encoding=encoding), path)


_CHART = {
    "chart": Option(Path | None, None, "Your chart, as CSV, TSV or xlsx. By default our sample."),
    "key": Option(str | None, None, "The colour key: each code's highest winning roll, as A=29,B=25."),
    "mirrored": Option(bool, True, "Check that mirrored cells add up to 30."),
    "encoding": Option(
        str | None, None, "The chart's encoding, as cp1251, if it is not Unicode or Windows-1252."
    ),
}
_RULES = {
    "ante": Option(int, arena.Rules.ante, "Chips to pay for a card."),
    "purse": Option(int, arena.Rules.purse, "Chips to start with."),
    "max_stake": Option(int | None, None, "The highest raise."),
    "max_rounds": Option(int | None, None, "Rounds of betting before stack or fight."),
    "first_round_fight": Option(bool, True, "Allow a fight in the first round of betting."),
    "max_hands": Option(int, arena.Rules.max_hands, "Hands in a session, after which the richest wins."),
}
GROUPS = {"deck": Group(_CHART, _read_deck), "rules": Group(_RULES, lambda values, _: arena.Rules(**values))}


def _names_a_solution(text: str) -> bool:
    return text.lower().endswith(".json")


def read_policy(text: str) -> PolicyLike:
    return arena.Solution.load(text) if _names_a_solution(text) else options.read_policy(text)


def read_policies(texts: list[str], deck: Deck, plot: Path | None, *outputs: Path | None) -> list[PolicyLike]:
    """It also refuses outputs that cannot be written, or would replace an input."""
    lineup = list(map(read_policy, texts))
    plots.check(plot)
    check_outputs(
        [plot, *outputs], [deck.path, *filter(_names_a_solution, texts), *options.policy_files(lineup)]
    )
    return lineup
