"""Which few rules should I play by?"""

from __future__ import annotations

import functools
import json
import textwrap
from collections.abc import Generator, Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any, Unpack

import numpy as np

from beastbar.bar.analysis.contests import Contest
from beastbar.bar.analysis.moments import Moments
from beastbar.bar.coach.thumb.candidates import candidates_for, first_list
from beastbar.bar.coach.thumb.lapses import Lapse, worst_lapses
from beastbar.bar.coach.thumb.search import Lines, each_left_out, search
from beastbar.bar.policies.base import PolicyLike
from beastbar.bar.policies.formula_names import STRATEGY_NAMES, with_kinds
from beastbar.bar.policies.policy import policy
from beastbar.bar.policies.strategy import Strategy
from beastbar.bar.simulation.deals import Deals, describe
from beastbar.bar.simulation.simulate import BarResult, provenance
from beastbar.common import checks
from beastbar.common.errors import ParseError, quote
from beastbar.display.grids import Grid
from beastbar.display.panels import Intervals, Panel
from beastbar.formulas.scripts import parse
from beastbar.formulas.strategies import as_stored
from beastbar.model.bar.cards import as_players
from beastbar.model.bar.rules import Rules, as_rules, kinds_of
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.options import RunOptions, with_options
from beastbar.runs.rounds import Rounds, best_in, fresh_deals
from beastbar.runs.runner import seed_for, supervised
from beastbar.stats.estimates import Estimate, bounded_mean

_MOST_LINES, _MOST_CANDIDATES, _FEWEST_DEALS = 12, 1000, 10_000
_LEAST_CHUNK = 128
_USUAL_DEALS = {2: 9_000_000, 3: 2_700_000, 4: 1_400_000}  # Each takes as long against `learned`.


@dataclass(frozen=True, kw_only=True, repr=False)
class Discovery(BarResult):
    """What `discover` found.

    Attributes
    ----------
    strategy : Strategy
        The list. Each line has its sentence as a comment.
    sentences : tuple of str
        One for each line. A later one only settles what the earlier ones leave tied.
    worth : tuple of Estimate
        For each line, the score that is lost without it.
    score : Estimate
        The list's share of the wins, on deals that the search did not use. Like `worth`, it is NaN if the
        search was cut short.
    lapses : tuple
        A few positions in which the list loses most against the coach. Each has its `code`, its `hand` and
        `queue` in words, the list's `move`, the `best` one, and the share of the win that was `lost`.
    deals, fresh_deals : int
        The deals played in all, and those of them behind the score.
    policies, strategies, networks, notes, players, rules, seed, version, partial
        As in `Simulation`, for the opponent.
    """

    strategy: Strategy
    sentences: tuple[str, ...]
    worth: tuple[Estimate, ...]
    score: Estimate
    lapses: tuple[Lapse, ...]
    deals: int
    fresh_deals: int

    def to_dict(self) -> dict[str, Any]:
        """The result in JSON's own types. The strategy is given as its text."""
        return super().to_dict() | {"strategy": self.strategy.text}

    def _headline(self) -> str:
        return f"Rules of thumb for {self.players} players, from {self.deals:,} deals, {self.rules}"

    def _panels(self) -> list[Panel]:
        labels = [
            textwrap.shorten(f"{number}. {words}", 50) for number, words in enumerate(self.sentences, 1)
        ]
        return [
            Intervals("The score that is lost without each", labels, {"": list(self.worth)}, "score", even=0)
        ]

    def _grids(self) -> dict[str, Grid]:
        rules = [
            (number, *rule)
            for number, rule in enumerate(zip(self.sentences, self.worth, strict=True), start=1)
        ]
        columns = dict.fromkeys(("hand", "queue", "move", "best"), "") | {"lost": "%"}
        return {
            "rules": Grid("A later rule only settles ties", {"line": "", "rule": "", "worth": "±%"}, rules),
            "score": Grid(
                f"On {self.fresh_deals:,} fresh deals; an even score is {1 / self.players:.1%}",
                {"against": "", "score": "%"},
                [(self.policies[0], self.score)],
            ),
            "lapses": Grid(
                "Where the list loses most against the coach",
                columns,
                [astuple(lapse)[1:] for lapse in self.lapses],
                shown=bool(self.lapses),
            ),
        }


def _text_of(candidates: Sequence[Sequence[str]], lines: Lines) -> str:
    return "".join(f"{candidates[rule][1]}  # {candidates[rule][0]}\n" for rule in lines) or "0\n"


def _lines_in(totals: Totals) -> Lines:
    return tuple(int(rule) for rule in best_in(totals) if rule >= 0)


def summarise(settings: Settings, totals: Totals) -> Discovery:
    lines, unknown = _lines_in(totals), bounded_mean(0, 0, 0)
    moments = None if totals.partial else Moments.of(totals.counts, games_a_column=settings["players"])
    lapses = [] if totals.partial else json.loads(bytes(totals.counts["lapses"].tolist()))
    return Discovery(
        **provenance(settings, totals),
        strategy=as_stored(Strategy, _text_of(settings["candidates"], lines), "rules of thumb"),
        sentences=tuple(settings["candidates"][rule][0] for rule in lines),
        worth=tuple(moments.difference(0, 1 + line) if moments else unknown for line in range(len(lines))),
        score=moments.share(0) if moments else unknown,
        lapses=tuple(Lapse(*fields) for fields in lapses),
        deals=totals.done,
        fresh_deals=moments.deals if moments else 0,
    )


def _checked(candidates: Mapping[str, str], rules: Rules) -> list[list[str]]:
    """Each sentence, on one line, with its formula."""
    names, pairs = with_kinds(STRATEGY_NAMES, kinds_of(rules)), []
    if not isinstance(candidates, Mapping):
        raise ValueError(f"candidates must be a dict from sentences to formulas, not {quote(candidates)}")
    for sentence in checks.items("the candidates", list(candidates), 1, _MOST_CANDIDATES):
        words = " ".join(checks.instance("a candidate's sentence", sentence, str).split())
        typed = checks.instance(f"the formula for {quote(words)}", candidates[sentence], str)
        formula = typed.partition("#")[0].strip()
        try:
            script = parse(formula, names)
        except ParseError as error:
            raise ParseError(f"the formula for {quote(words)}, {error}") from None
        if len(script.statements) > 1 or script.final_policy not in (None, "learned"):
            raise ParseError(f"the formula for {quote(words)} must be one line, and no policy")
        pairs.append([words, f"({formula})" if formula[0] == "+" else formula])
    return pairs


@with_options
def discover(
    opponent: PolicyLike = "learned",
    *,
    players: int = 2,
    lines: int = 7,
    candidates: Mapping[str, str] | None = None,
    deals: int | None = None,
    rules: Rules | None = None,
    **options: Unpack[RunOptions],
) -> Discovery:
    """Choose and order a few plain rules, so that playing by them scores best against an opponent.

    Parameters
    ----------
    opponent : str, Policy or callable
        The policy in all other seats.
    players : int
        From 2 to 4.
    lines : int
        The most rules in the list, from 1 to 12.
    candidates : dict, optional
        Up to 1,000 formulas of one line, each under its sentence. By default about 130 that need only
        what a person can see and work out for one turn.
    deals : int, optional
        The budget of the whole search, from 10,000, of which a tenth is kept for the scores. Each list
        that is tried plays at least one deal, so a small budget may be passed. By default it takes under a
        minute against ``learned`` on two cores.
    rules : Rules, optional
        By default ``Rules()``.

    Returns
    -------
    Discovery

    Raises
    ------
    ValueError
        If a formula or another argument is bad.

    Examples
    --------
    >>> import beastbar as bb
    >>> offered = {"Keep the lion.": "card != lion", "Get ahead.": "after(lead)"}
    >>> bb.discover("random", lines=1, candidates=offered, deals=20_000, seed=7).sentences
    ('Get ahead.',)
    """
    contest, other, seed = Contest(as_players(players), as_rules(rules)), policy(opponent), seed_for(options)
    pairs = _checked(candidates_for(contest.rules) if candidates is None else candidates, contest.rules)
    most_lines = checks.whole_number("lines", lines, 1, _MOST_LINES)
    budget = _USUAL_DEALS[contest.players] if deals is None else checks.count("deals", deals)
    budget = checks.whole_number("deals", budget, _FEWEST_DEALS, checks.MAX_COUNT)

    @functools.cache
    def strategy_of(chosen: Lines) -> Strategy:
        return as_stored(Strategy, _text_of(pairs, chosen), None)

    def job_for(field: list[Lines], own_seed: int) -> Deals:
        return replace(contest.job(list(map(strategy_of, field)), other, own_seed), least_chunk=_LEAST_CHUNK)

    settings = describe(
        "discover", job_for([()], seed), [other], deals=budget, lines=most_lines, candidates=pairs
    )
    formulas = [formula for _, formula in pairs]
    first = tuple(formulas.index(each) for each in first_list(contest.rules) if each in formulas)
    rounds = Rounds(
        search(len(pairs), first, most_lines, budget - fresh_deals(settings), seed),
        job_for,
        contest.sums,
        lambda chosen: (*chosen, *[-1] * (most_lines + 1 - len(chosen))),
        lambda winner: [winner, *each_left_out(winner)],
    )

    def steps(start: Totals) -> Generator[Totals, None, None]:
        for totals in rounds.steps(settings, options, start):
            if totals.partial or "lapses" in totals.counts:
                yield totals
            else:
                found = worst_lapses(
                    strategy_of(_lines_in(totals)), other, contest.players, contest.rules, seed
                )
                text = json.dumps(list(map(astuple, found))).encode()  # A checkpoint holds only integers.
                yield replace(totals, counts=totals.counts | {"lapses": np.array(list(text), np.int64)})

    return supervised(settings, steps, summarise, options.get("checkpoint"))
