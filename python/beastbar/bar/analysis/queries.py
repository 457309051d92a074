"""Any question about the moves of a run."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar, Unpack

from beastbar.bar.analysis.query_plots import group_name, panel_for
from beastbar.bar.game.outsets import agreed_players, agreed_rules, as_outset
from beastbar.bar.game.state import Game, View
from beastbar.bar.policies.base import PolicyLike
from beastbar.bar.policies.formula_names import QUESTION_NAMES, gives_shares, gives_species, with_kinds
from beastbar.bar.policies.strategy import network_read_by
from beastbar.bar.simulation.deals import Deals, Variant, describe, lineup_for
from beastbar.bar.simulation.simulate import BarResult, provenance, whence
from beastbar.common import checks
from beastbar.common.mappings import Lenient
from beastbar.display.grids import Grid
from beastbar.display.panels import Panel
from beastbar.formulas.assembly import assemble
from beastbar.formulas.scripts import parse_together
from beastbar.model.bar.cards import Kind, Kinds, as_species
from beastbar.model.bar.rules import Rules, kinds_of
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.options import RunOptions, with_options
from beastbar.runs.runner import Plan, run, seed_for
from beastbar.stats.clusters import Clusters
from beastbar.stats.estimates import Estimate
from beastcore.bar.tallies.compiled import Answers
from beastcore.formulas.compiled import MOST_GROUPS, UNIT, too_many_groups

Group: TypeAlias = int | Kind | tuple[int | Kind, ...]
T = TypeVar("T")
_ALL = "all"
_PRINTED_ENDS = 30  # groups at each end of a long table


class _ByGroup(Lenient[Group, T]):
    """An animal's name finds a group only where the groups are animals."""

    def __init__(self, groups: Mapping[Group, T], of_animals: Sequence[bool], kinds: Kinds) -> None:
        super().__init__(groups)
        self._of_animals, self._kinds = of_animals, kinds

    def _stored(self, key: Any) -> Any:
        parts = zip(key if isinstance(key, tuple) else (key,), self._of_animals, strict=True)
        keys = tuple(
            as_species(part, self._kinds) if is_animal and isinstance(part, str) else part
            for part, is_animal in parts
        )
        return keys if isinstance(key, tuple) else keys[0]


@dataclass(frozen=True, kw_only=True, repr=False)
class Answer(BarResult):
    """What `query` found. Its intervals treat a game as one observation.

    Attributes
    ----------
    estimate : Estimate
        The mean of the measure over all moves that passed the filter. It is NaN if none did.
    count : int
        The number of those moves.
    estimates, counts : dict
        The same for each group, in rising order; empty without `by`. Two formulas give pairs as keys.
        Animals are `Species`, which may be looked up by name, and 0 is no animal.
    measure : str
        The formula that was averaged.
    where : str or None
        The filter.
    by : tuple of str
        The formulas of the groups.
    games : int
        The number played.
    start : dict or None
        The position at which the games started, if they did not start at the deal.
    policies, strategies, networks, notes, players, rules, seed, version, partial
        As in `Simulation`.
    """

    measure: str
    where: str | None
    by: tuple[str, ...]
    games: int
    start: dict[str, Any] | None
    estimate: Estimate
    count: int
    estimates: Mapping[Group, Estimate]
    counts: Mapping[Group, int]
    _is_share: bool
    _of_animals: tuple[bool, ...]

    def _headline(self) -> str:
        return f"{self.games:,} games of {', '.join(self.policies)}{whence(self.start)}, {self.rules}"

    def _heading(self) -> str:
        return super()._heading() if self.count else f"{super()._heading()} No move passed the filter."

    def _question(self) -> str:
        return " ".join(
            f"The mean of {self.measure}{'' if self.where is None else f' where {self.where}'}".split()
        )

    def _names(self, group: Group) -> list[str | int]:
        return list(map(group_name, group if isinstance(group, tuple) else (group,), self._of_animals))

    def _grids(self) -> dict[str, Grid]:
        columns = {"moves": "", "mean": "%" if self._is_share else ""}
        grids = {"overall": Grid(self._question(), columns, [(self.count, self.estimate)])}
        if not self.by:
            return grids
        headings = [" ".join(text.split()) for text in self.by]
        # A formula may be called as another column is.
        keys = {
            f"{text} ({n})" if text in (*columns, *headings[: n - 1]) else text: ""
            for n, text in enumerate(headings, 1)
        }
        rows = [(*self._names(group), self.counts[group], value) for group, value in self.estimates.items()]
        return {
            "groups": Grid("By group", keys | columns, rows, ends=_PRINTED_ENDS, shown=bool(rows))
        } | grids

    def _panels(self) -> list[Panel]:
        groups = {tuple(self._names(group)): value for group, value in self.estimates.items()}
        shown, kinds = groups or {(): self.estimate}, kinds_of(self.rules)
        return [panel_for(self._question(), self.measure, self.by, shown, self._is_share, kinds)]


def _group(name: str, of_animals: Sequence[bool], kinds: Kinds) -> Group:
    numbers = zip(map(int, name.split(",")), of_animals, strict=False)
    keys = tuple(kinds[number - 1] if is_animal and number else number for number, is_animal in numbers)
    return keys if len(keys) > 1 else keys[0]


def summarise(settings: Settings, totals: Totals) -> Answer:
    """Turn a run's sums into means."""
    sums = {name: Clusters(*numbers.tolist()) for name, numbers in totals.counts.items()}
    overall, origin = sums.pop(_ALL), provenance(settings, totals)
    is_share = settings["is_share"]
    of_animals = tuple(settings["of_animals"])
    kinds = kinds_of(origin["rules"])
    groups = sorted((_group(name, of_animals, kinds), each) for name, each in sums.items())
    return Answer(
        **origin,
        measure=settings["measure"],
        where=settings["where"],
        by=tuple(settings["by"]),
        games=totals.done,
        start=settings["start"],
        estimate=overall.estimate(UNIT, is_share),
        count=overall.values,
        estimates=_ByGroup(
            {group: each.estimate(UNIT, is_share) for group, each in groups}, of_animals, kinds
        ),
        counts=_ByGroup({group: each.values for group, each in groups}, of_animals, kinds),
        _is_share=is_share,
        _of_animals=of_animals,
    )


def _check_groups(totals: Totals) -> None:
    if len(totals.counts) - 1 > MOST_GROUPS:
        raise too_many_groups()


@with_options
def query(
    policies: PolicyLike | Iterable[PolicyLike],
    measure: str,
    *,
    where: str | None = None,
    by: str | Sequence[str] | None = None,
    players: int | None = None,
    games: int = 200_000,
    rules: Rules | None = None,
    start: View | Game | None = None,
    **options: Unpack[RunOptions],
) -> Answer:
    """Average a formula over the moves that some policies play, in the same games as `simulate` plays.

    A query describes what the players did. Only `rollouts` and `compare` show what a choice causes.

    Parameters
    ----------
    policies : str, Policy or callable, or a list of them
        One policy for all seats, or one for each.
    measure : str
        The formula to average, from the side of the seat that moved. docs/analysis.md has the names.
    where : str, optional
        A formula that lets a move count if it is true.
    by : str, or two of them, optional
        Formulas with whole values, which sort the moves into at most 10,000 groups.
    players : int, optional
        From 2 to 4; by default the length of the list, the players of `start`, or else 2.
    games : int
        How many to play.
    rules : Rules, optional
        By default ``Rules()``.
    start : View or Game, optional
        The position at which every game starts, with its players and rules. From a view, each game deals the
        hidden cards afresh. From a game, its own cards are kept.

    Returns
    -------
    Answer

    Raises
    ------
    ParseError
        If a text is not one formula.
    ValueError
        If an argument is bad, a group is not a whole number, or a value is not within 2**24 of 0.

    Examples
    --------
    >>> import beastbar as bb
    >>> answer = bb.query("greedy", "won", where="own_turn == 7", by="lead > 0", games=5000, seed=7)
    >>> answer.count, answer.estimates[True].low > answer.estimates[False].high
    (10000, True)
    """
    keys = [] if by is None else [by] if isinstance(by, str) else checks.items("the formulas in by", by, 0, 2)
    texts = [("measure", measure), ("where", "1" if where is None else where), *(("by", key) for key in keys)]
    outset, games = as_outset(start), checks.count("games", games)
    rules = agreed_rules(outset, rules)
    graph, lines = parse_together(texts, with_kinds(QUESTION_NAMES, kinds_of(rules)))
    variant = Variant(lineup_for(policies, agreed_players(outset, players)), rules)
    program = assemble(graph, lines)
    network = network_read_by(program, variant.setup)
    tally = functools.partial(Answers, program, network.for_core(variant.setup) if network else None)
    job = Deals((variant,), seed_for(options), None, (tally,), outset)
    of_animals = [gives_species(graph, line) for line in lines[2:]]
    settings = describe(
        "query",
        job,
        variant.policies,
        games=games,
        measure=measure,
        where=where,
        by=keys,
        of_animals=of_animals,
        is_share=gives_shares(graph, lines[0]),
    )
    if network:
        settings["notes"].append(f"In the question, learned is the network {network}.")
    return run(Plan(settings, job, games, summarise, check=_check_groups), options)
