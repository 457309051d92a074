"""An equilibrium for two players: to read, to store, and to play."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from beastbar.arena.analysis.odds import chances_against_unknown
from beastbar.arena.game.views import View
from beastbar.arena.policies.base import Policy
from beastbar.arena.solver.cfr import Array, Hand, Mixes, equilibrium, normalised
from beastbar.arena.solver.trees import Node, betting_tree
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.common.plain import plain
from beastbar.display.grids import Grid
from beastbar.display.panels import Heatmap, Panel
from beastbar.display.plotted import Plotted
from beastbar.model.arena.fights.chart import Chart, as_chart
from beastbar.model.arena.moves import MOVE_KINDS, Move, outwardly
from beastbar.model.arena.rules import Rules, as_players, as_rules
from beastbar.stats.estimates import Estimate
from beastbar.storage.files import Format, PathLike
from beastcore.arena.compiled import Mixture

SAVED_SOLUTION = Format("beastbar-arena-solution", version=1, size_limit=300_000_000)
_STORED = np.dtype("<f4")
_LARGE_DECK = 64
_BETS = ("stack", "stick", "raise", "fight")


@dataclass(frozen=True)
class Habits:
    """How often the equilibrium does each thing with one animal."""

    swap_first: float  # when it acts first
    swap_second: float
    opening: Mapping[str, float]  # its first bet when it acts first and holds this animal after the swaps


@dataclass(frozen=True, repr=False)
class Solution(Plotted, Policy):
    """An equilibrium for two players, which is also a policy. Get one from `solve` or `Solution.load`.

    Attributes
    ----------
    rules : Rules
        The rules that were solved, with the limits that were used.
    value : float
        The chips a hand that the player who acts first wins on average.
    exploitability : float
        The chips a hand that a best response wins against it, averaged over the two seats.
    bluff_share : float
        The share of all raises that are made with an animal that loses most of its fights.
    habits : mapping of str to Habits
        By animal, strongest first: how often it is swapped (``swap_first``, ``swap_second``), and how
        often the first player opens with each bet (``opening``).
    """

    rules: Rules
    value: float
    exploitability: float
    bluff_share: float
    habits: Mapping[str, Habits]
    _chart: Chart
    _nodes: dict[tuple[Move, ...], tuple[int, Node]] = field(compare=False)
    _strategy: Mixes = field(compare=False)
    _stored: bytes = field(compare=False)

    @property
    def chart(self) -> Chart:
        """The deck that was solved."""
        return self._chart

    def probabilities(self, view: View) -> dict[Move, float]:
        """Return how often the equilibrium plays each legal move.

        Parameters
        ----------
        view : View
            A view of a table for two, with this solution's chart and rules.

        Returns
        -------
        dict of Move to float
            Empty out of turn. The moves that a short purse cannot afford are left out.

        Raises
        ------
        ValueError
            If the view has other players, another chart or other rules.
        """
        self._check_game(checks.instance("view", view, View).chart, view.rules, view.players)
        if not (legal := view.legal_moves()):
            return {}
        moves = [outwardly(event.move) for event in view.history if event.move]
        card, is_second = view.chart.index(view.card or ""), int(view.seat == view.dealer)
        if len(moves) < 2:
            shares = self._strategy[len(self._nodes) + is_second][:, int(Move("swap") in moves), card]
            return dict(zip(legal, shares.tolist(), strict=True))
        known: dict[Move, float] = {}
        if tuple(moves[2:]) in self._nodes:  # it is, unless a rich opponent has left the tree
            number, node = self._nodes[tuple(moves[2:])]
            discard = view.chart.index(view.discard) if view.discard else card
            shares = self._strategy[number][:, int(moves[1 - is_second].kind == "swap"), card, discard]
            known = dict(zip(node.moves, shares.tolist(), strict=True))
        return dict(
            zip(legal, normalised(np.array([known.get(move, 0) for move in legal])).tolist(), strict=True)
        )

    def _choose(self, view: View, seed: Seed) -> Move:
        shares = self.probabilities(view)
        return list(shares)[int(checks.generator(seed).choice(len(shares), p=list(shares.values())))]

    def _check_game(self, chart: Chart, rules: Rules, players: int) -> None:
        if (players, chart, replace(rules, max_hands=self.rules.max_hands)) != (2, self._chart, self.rules):
            raise ValueError(
                f"this solution is for two players, its own chart, and these rules, which you must give too: "
                f"{self.rules}"
            )

    def _seated(self, chart: Chart, rules: Rules, players: int) -> Mixture:
        self._check_game(chart, rules, players)
        nodes, size = [node for _, node in self._nodes.values()], len(chart.animals)
        branches = [
            (
                MOVE_KINDS.index(move.kind),
                move.amount or node.stake * (move.kind == "stick"),
                child if isinstance(child, int) else -1,
            )
            for node in nodes
            for move, child in zip(node.moves, node.outcomes, strict=True)
        ]
        bets = np.frombuffer(self._stored, _STORED, len(branches) * 2 * size * size)
        return Mixture(
            np.cumsum([0, *(len(node.moves) for node in nodes)], dtype=np.int32),
            np.array(branches, np.int32),
            bets.astype(np.float32, copy=False).reshape(-1, 2, size, size),
            np.concatenate([self._strategy[-2][1], self._strategy[-1][1]]).astype(np.float32),
        )

    def _fingerprint(self) -> str:
        return hashlib.sha256(self._stored).hexdigest()[:16]

    def save(self, path: PathLike) -> None:
        """Write the solution as JSON. Raises OSError if it cannot, and leaves an older file whole."""
        fields = {"rules": plain(self.rules), "animals": self._chart.animals, "cells": self._chart.cells}
        encoded = base64.b64encode(self._stored).decode()
        SAVED_SOLUTION.write(path, fields | {"digest": self._fingerprint(), "strategy": encoded})

    @staticmethod
    def load(path: PathLike) -> Solution:
        """Read a solution that `save` wrote.

        Parameters
        ----------
        path : str or os.PathLike
            The file.

        Returns
        -------
        Solution
            Its value and exploitability are worked out afresh from the stored strategy.

        Raises
        ------
        OSError
            If the file cannot be read.
        ParseError
            If it is damaged, or is not a solution.
        """
        with SAVED_SOLUTION.reading(path) as fields:
            chart, rules = Chart(fields["animals"], fields["cells"]), Rules(**fields["rules"])
            stored = base64.b64decode(fields["strategy"], validate=True)
            if hashlib.sha256(stored).hexdigest()[:16] != fields["digest"]:
                raise ValueError("it is damaged: its digest does not match")
            return _assess(chart, rules, hand_of(chart, rules), stored)

    def _heading(self) -> str:
        return (
            f"An equilibrium for {self.rules}. The first to act makes {self.value:+.4f} chips a hand; "
            f"exploitability {self.exploitability:.5f}. {self.bluff_share:.1%} of raises are bluffs."
        )

    def _grids(self) -> dict[str, Grid]:
        rows = [
            (name, each.swap_first, each.swap_second, *each.opening.values())
            for name, each in self.habits.items()
        ]
        columns = {"animal": ""} | dict.fromkeys(("swap_first", "swap_second", *_BETS), "%")
        return {"habits": Grid("Swapping when first and second to act, and the opening bet", columns, rows)}

    def _panels(self) -> list[Panel]:
        rows = [(each.swap_first, each.swap_second, *each.opening.values()) for each in self.habits.values()]
        cells = [[Estimate(share, share, share) for share in row] for row in rows]
        columns = ["swap if first", "swap if second", *(f"open: {bet}" for bet in _BETS)]
        return [Heatmap("What to do with each animal", list(self.habits), columns, cells, "animal", "move")]

    def _name(self) -> str:
        return "equilibrium"


def with_limits(rules: Rules, chart: Chart) -> Rules:
    """Pick the limits that the rules lack."""
    is_large = len(chart.animals) > _LARGE_DECK
    return replace(
        rules,
        max_stake=rules.max_stake or rules.ante + (1 if is_large else 3),
        max_rounds=rules.max_rounds or (1 if is_large else 2),
    )


def hand_of(chart: Chart, rules: Rules) -> Hand:
    """The game tree of one hand."""
    as_players(2, len(chart.animals))
    if rules.discussion:
        raise ValueError("the solver needs discussion=False: the chart decides every fight")
    return Hand(chart, betting_tree(chart, rules))


def _unpack(hand: Hand, stored: bytes) -> Mixes:
    numbers, shapes = np.frombuffer(stored, _STORED), hand.uniform()
    ends = np.cumsum([shares.size for shares in shapes])
    if len(numbers) != ends[-1] or not ((numbers >= 0) & (numbers <= 1)).all():
        raise ValueError("the strategy does not fit the chart and rules")
    parts = zip(np.split(numbers.astype(float), ends[:-1]), shapes, strict=True)
    return [normalised(part.reshape(like.shape)) for part, like in parts]


def _assess(chart: Chart, rules: Rules, hand: Hand, stored: bytes) -> Solution:
    strategy, strength = _unpack(hand, stored), chances_against_unknown(chart, 2)
    reaches = [hand.reaches(strategy, player) for player in (0, 1)]

    def made(number: int, kind: str) -> Array:
        """The chance, by card, that a hand comes to this node and sees this kind of move."""
        node = hand.nodes[number]
        arrives = reaches[node.actor][number] * hand.against(hand.swapped, reaches[1 - node.actor][number])
        shares = strategy[number][[move.kind == kind for move in node.moves]].sum(axis=0)
        by_card: Array = (arrives.clip(0) * shares).sum(axis=(0, 2))
        return by_card

    raises = np.sum([made(number, "raise") for number in range(len(hand.nodes))], axis=0)
    opening = normalised(np.array([made(0, kind) for kind in _BETS]))
    first, (after_keep, after_swap) = strategy[-2][1, 0], strategy[-1][1]
    first_swaps = (first.sum() - first) / (hand.size - 1)  # It cannot hold the other's card.
    second = after_keep + first_swaps * (after_swap - after_keep)
    return Solution(
        rules=rules,
        value=hand.expected(strategy),
        exploitability=hand.exploitability(strategy),
        bluff_share=float(raises[strength < 0.5].sum() / max(raises.sum(), 1e-300)),
        habits={
            chart.animals[card]: Habits(
                float(first[card]),
                float(second[card]),
                dict(zip(_BETS, opening[:, card].tolist(), strict=True)),
            )
            for card in np.argsort(-strength, kind="stable").tolist()
        },
        _chart=chart,
        _nodes={node.path: (number, node) for number, node in enumerate(hand.nodes)},
        _strategy=strategy,
        _stored=stored,
    )


def solve(chart: Chart | None = None, rules: Rules | None = None, *, tolerance: float = 1e-3) -> Solution:
    """Find an equilibrium of one hand between two full purses.

    Parameters
    ----------
    chart : Chart, optional
        The deck. By default the sample.
    rules : Rules, optional
        Limits that they lack are picked: stakes up to the ante + 3 and two rounds of betting, or the
        ante + 1 and one round for more than 64 animals.
    tolerance : float, default 0.001
        The most exploitability to accept, in chips a hand.

    Returns
    -------
    Solution
        The equilibrium, with its value and its habits.

    Raises
    ------
    ValueError
        If the game is too large, the chart has fewer than four animals, or the rules have `discussion`.

    Examples
    --------
    >>> from beastbar import arena
    >>> solution = arena.solve(rules=arena.Rules(max_stake=2, max_rounds=1), tolerance=0.01)
    >>> solution.exploitability <= 0.01
    True
    """
    chart, tolerance = as_chart(chart), checks.real_number("tolerance", tolerance, 1e-6, 1e6)
    rules = with_limits(as_rules(rules), chart)
    hand = hand_of(chart, rules)
    stored = np.concatenate([shares.ravel() for shares in equilibrium(hand, tolerance)]).astype(_STORED)
    return _assess(chart, rules, hand, stored.tobytes())
