"""What does each move lead to?"""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Unpack

from beastbar.bar.analysis.moments import Moments
from beastbar.bar.game.knowledge import cards_played
from beastbar.bar.game.outsets import agreed_players, as_outset
from beastbar.bar.game.state import Game, View, check_has_move
from beastbar.bar.policies.base import PolicyLike
from beastbar.bar.simulation.deals import Deals, Variant, describe, lineup_for
from beastbar.bar.simulation.simulate import BarResult, provenance, whence
from beastbar.common import checks
from beastbar.common.errors import quote
from beastbar.common.mappings import Lenient
from beastbar.common.plain import plain
from beastbar.display.grids import Grid
from beastbar.display.panels import Intervals, Panel
from beastbar.model.bar.moves import Move, MoveLike, illegal
from beastbar.model.bar.own_animals import OwnAnimals
from beastbar.model.bar.rules import Rules, own_animals_of
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.options import RunOptions, with_options
from beastbar.runs.runner import Plan, run, seed_for
from beastbar.stats.estimates import Estimate
from beastcore.bar.tallies.compiled import Shares


class _ByMove(Lenient[Move, Estimate]):
    own: OwnAnimals

    def _stored(self, key: Any) -> Move:
        return self.own.move(key)


@dataclass(frozen=True, kw_only=True, repr=False)
class Rollouts(BarResult):
    """What `rollouts` found.

    Attributes
    ----------
    win_share : dict
        For each legal move, best first, the share of the win of the seat that made it. A move's text works
        as a key too.
    best : Move
        The move with the highest win share. `difference` says how sure that is.
    games : int
        The deals on which each move was played out.
    start : dict
        The position.
    policies, strategies, networks, notes, players, rules, seed, version, partial
        As in `Simulation`.
    """

    rules: Rules
    games: int
    start: dict[str, Any]
    win_share: Mapping[Move, Estimate]
    best: Move
    _columns: tuple[Move, ...] = field(compare=False)
    _moments: Moments = field(compare=False)

    def difference(self, move: MoveLike, other: MoveLike) -> Estimate:
        """One move's win share less another's, deal by deal. An illegal move raises IllegalMoveError."""
        pair = own_animals_of(self.rules).move(move), own_animals_of(self.rules).move(other)
        for each in pair:
            if each not in self._columns:
                raise illegal(each, self._columns)
        if pair[0] == pair[1]:
            return Estimate(0.0, 0.0, 0.0)
        return self._moments.difference(*map(self._columns.index, pair))

    def to_dict(self) -> dict[str, Any]:
        """The result in JSON's own types, with each move's difference from the best."""
        behind = {move: self.difference(move, self.best) for move in self.win_share}
        return super().to_dict() | {"against_the_best": plain(behind)}

    def _headline(self) -> str:
        played = f"{self.games:,} games of {', '.join(self.policies)} for each move"
        return f"{played}{whence(self.start)}, {self.rules}"

    def _grids(self) -> dict[str, Grid]:
        rows = [
            (move, share, None if move == self.best else self.difference(move, self.best))
            for move, share in self.win_share.items()
        ]
        columns = {"move": "", "win_share": "%", "against_the_best": "%"}
        return {"moves": Grid(f"The moves of seat {self.start['to_move']}, best first", columns, rows)}

    def _panels(self) -> list[Panel]:
        moves, shares = list(map(str, self.win_share)), list(self.win_share.values())
        return [
            Intervals(f"Each move, played out {self.games:,} times", moves, {"": shares}, "win share", "move")
        ]


def summarise(settings: Settings, totals: Totals) -> Rollouts:
    """Turn a run's counts into a share for each move."""
    origin = provenance(settings, totals)
    own, moments = own_animals_of(origin["rules"]), Moments.of(totals.counts)
    moves = tuple(map(own.move, settings["moves"]))
    shares = {move: moments.share(column) for column, move in enumerate(moves)}
    ranked = _ByMove(sorted(shares.items(), key=lambda entry: -entry[1].mean))
    ranked.own = own
    return Rollouts(
        **origin,
        games=totals.done,
        start=settings["start"],
        win_share=ranked,
        best=next(iter(ranked)),
        _columns=moves,
        _moments=moments,
    )


@with_options
def rollouts(
    start: View | Game,
    policies: PolicyLike | Iterable[PolicyLike] = "strong",
    *,
    games: int = 100_000,
    **options: Unpack[RunOptions],
) -> Rollouts:
    """Force each legal move of a position on the same deals, and let some policies play the games out.

    Parameters
    ----------
    start : View or Game
        A view of the seat to move, whose hidden cards are dealt afresh; or a game, whose cards are kept.
    policies : str, Policy or callable, or a list of them
        One policy for all seats, or one for each.
    games : int
        How many to play for each move.

    Returns
    -------
    Rollouts

    Raises
    ------
    ValueError
        If the game is over, the view is not that of the seat to move, or another argument is bad.

    Examples
    --------
    >>> import beastbar as bb
    >>> view = bb.View.from_position(hand=["lion", "parrot", "seal", "zebra"])
    >>> trial = bb.rollouts(view, "learned", games=5000, seed=7)
    >>> str(trial.best), trial.difference("zebra", "parrot").low > 0
    ('zebra', True)
    """
    outset, games = as_outset(start), checks.count("games", games)
    if outset is None:
        raise ValueError(f"start must be a View or a Game, not {quote(start)}")
    view = start if isinstance(start, View) else start.view(start.to_move)
    check_has_move(view)
    lineup, moves = lineup_for(policies, agreed_players(outset, None)), view.legal_moves()
    # In the order of turns, the seat to move comes after as many others as there are cards played.
    place = cards_played(view) % view.players
    tally = functools.partial(Shares, [[(column, place)] for column in range(len(moves))])
    variants = tuple(Variant(lineup, view.rules, forced=move.index) for move in moves)
    job = Deals(variants, seed_for(options), None, (tally,), outset)
    settings = describe("rollouts", job, lineup, games=games, moves=list(map(str, moves)))
    return run(Plan(settings, job, games, summarise), options)
