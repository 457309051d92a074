"""The decisions of a session, judged on what each player could know."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from beastbar._version import __version__
from beastbar.arena.coach.advice import USUAL, Advice, estimate_of, played_out
from beastbar.arena.coach.luck import luck_in
from beastbar.arena.game import encoding
from beastbar.arena.game.table import Table, decisions_of, hands_of
from beastbar.arena.game.views import View
from beastbar.arena.learning.strong import strong_for
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.common.plain import plain
from beastbar.display.grids import Grid
from beastbar.display.panels import Curves, Panel
from beastbar.display.plotted import Plotted
from beastbar.model.arena.moves import Move, outwardly
from beastbar.model.arena.rules import Rules
from beastbar.runs.cores import on_threads
from beastbar.runs.runner import checked_workers
from beastbar.stats.estimates import Estimate
from beastbar.storage.files import PathLike

_WORK = 12_000  # This is a tenth of what advice takes, since there may be thousands of decisions.
_SMALLEST_MISTAKE = 0.5  # antes
_MOST_SHOWN = 20  # mistakes


@dataclass(frozen=True, kw_only=True)
class ReviewedMove:
    """One decision of a `Review`.

    Attributes
    ----------
    hand, seat : int
        The hand, counted from 1, and who decided.
    move, best : Move
        What was played, and of `strong`'s usual moves the one that most clearly wins more. If none does,
        or the move is one of those, both are the same.
    lost : float
        How many more chips the best move wins.
    is_mistake : bool
        Whether it lost at least half an ante.
    view : View
        What the seat knew.
    advice : list of Advice
        The moves that were weighed, best first.
    """

    hand: int
    seat: int
    move: Move
    best: Move
    lost: float
    is_mistake: bool
    view: View = field(repr=False)
    advice: list[Advice] = field(repr=False)

    def _plain(self) -> dict[str, Any]:
        simple = ("hand", "seat", "move", "best", "lost", "is_mistake")
        return {name: plain(getattr(self, name)) for name in simple} | {"card": self.view.card}


@dataclass(frozen=True, kw_only=True, repr=False)
class Review(Plotted):
    """What `review` found. It prints as tables, and `plot` draws each seat's chips without their luck.

    Attributes
    ----------
    moves : tuple of ReviewedMove
        Every keep, swap and bet, in order.
    won, lost, luck : dict
        For each seat, in chips: what it gained, what its moves gave away, and what the cards and the die
        gave it. Luck is 0 on average.
    rules : Rules
        Those of the session.
    seed : int
        That of the review's sampling.
    version : str
        The version of beastbar that made it.
    """

    moves: tuple[ReviewedMove, ...]
    won: Mapping[int, int]
    lost: Mapping[int, float]
    luck: Mapping[int, float]
    rules: Rules
    seed: int
    version: str = __version__
    _without_luck: Sequence[Sequence[float]] = field(compare=False)  # by hand and seat

    def _heading(self) -> str:
        return f"A review of {len(self.moves):,} decisions, in chips ({self.rules}, seed {self.seed})"

    def _grids(self) -> dict[str, Grid]:
        mistakes = sorted((move for move in self.moves if move.is_mistake), key=lambda move: -move.lost)
        seats = [
            (seat, sum(move.seat == seat for move in mistakes), won, self.lost[seat], self.luck[seat])
            for seat, won in self.won.items()
        ]
        columns = dict.fromkeys(("hand", "seat", "card", "pot", "stake", "move", "best", "lost"), "")

        def row(move: ReviewedMove) -> tuple[object, ...]:
            view = move.view
            return move.hand, move.seat, view.card, view.pot, view.stake, move.move, move.best, move.lost

        return {
            "moves": Grid("Decisions", columns, map(row, self.moves), shown=False),
            "seats": Grid(
                "Skill and luck", dict.fromkeys(("seat", "mistakes", "won", "lost", "luck"), ""), seats
            ),
            "mistakes": Grid(
                "The costliest mistakes", columns, map(row, mistakes[:_MOST_SHOWN]), shown=bool(mistakes)
            ),
        }

    def _panels(self) -> list[Panel]:
        series = {
            f"seat {seat}": {
                hand: Estimate(*[chips[seat]] * 3) for hand, chips in enumerate(self._without_luck)
            }
            for seat in self.won
        }
        return [Curves("Chips won, less luck", series, "hand", "chips", 0, percent=False)]


def _judged(view: View, move: Move, seed: int) -> ReviewedMove:
    """A move that `strong` often makes is sound, and only such a one can count as better.

    A gain from any other may just exploit a quirk of that player.
    """
    ranking, won = played_out(view, "strong", seed, _WORK, [outwardly(move)])
    usual = [option.move for option in ranking if option.frequency >= USUAL]
    rivals = [outwardly(move), *([] if outwardly(move) in usual else usual)]
    gains = {other: estimate_of(won[other] - won[outwardly(move)]) for other in rivals}
    best = max(gains, key=lambda other: gains[other].low)
    return ReviewedMove(
        hand=view.hands_played + 1,
        seat=view.seat,
        move=move,
        best=move if best == outwardly(move) else best,
        lost=gains[best].mean,
        is_mistake=gains[best].mean >= _SMALLEST_MISTAKE * view.rules.ante,
        view=view,
        advice=ranking,
    )


def review(
    table: Table | PathLike,
    *,
    seed: Seed = None,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Judge each decision of a session as `advise` would against `strong`, and tell luck from skill.

    Parameters
    ----------
    table : Table or path
        A session, finished or not, or its file.
    seed : int or numpy.random.Generator, optional
        Fixes the sampling.
    threads : int, optional
        By default, every core. The result does not depend on it.
    progress : callable, optional
        It is called with the number of decisions judged so far, and of all.

    Returns
    -------
    Review

    Raises
    ------
    ValueError
        If an argument is bad, or the file is not a session.

    Examples
    --------
    >>> from beastbar import arena
    >>> table = arena.Table(2, dealer=1, manual=True)
    >>> events = [table.feed("elephant"), table.feed("lion"), *map(table.play, ["keep", "keep", "stack"])]
    >>> [move.is_mistake for move in arena.review(table, seed=7).moves][-1]
    True
    """
    workers, seed = checked_workers({"threads": threads, "progress": progress}), checks.seed(seed)
    table = table.copy() if isinstance(table, Table) else Table.load(table)
    strong_for(table.chart, table.rules, table.players)  # any training is done once, in this thread
    decisions = [(view, move) for view, move in decisions_of(table) if not view.amounts("roll")]
    moves = on_threads(lambda each: _judged(each[0], each[1], seed), decisions, workers.count, progress)
    won, luck = np.zeros(table.players, np.int64), np.zeros(table.players)
    without_luck = [luck.tolist()]
    for number, (purses, events) in enumerate(hands_of(table)):
        luck += luck_in(events, table.chart, table.rules, purses, seed ^ number)
        if events[-1].kind == "win":
            won += np.subtract(encoding.purses_after(events, purses), purses)
            without_luck.append((won - luck).tolist())
    return Review(
        moves=tuple(moves),
        won=dict(enumerate(won.tolist())),
        lost={
            seat: sum((move.lost for move in moves if move.seat == seat), 0.0)
            for seat in range(table.players)
        },
        luck=dict(enumerate(luck.tolist())),
        rules=table.rules,
        seed=seed,
        _without_luck=without_luck,
    )
