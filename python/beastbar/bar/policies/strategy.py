"""Users' own strategies, written as formulas and played in the core."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from beastbar.bar.game import encoding
from beastbar.bar.game.observations import rules_behind
from beastbar.bar.game.state import View, packed_to_move
from beastbar.bar.networks.fitting import network_for
from beastbar.bar.networks.network import Network
from beastbar.bar.policies import built_in
from beastbar.bar.policies.base import NO_HANDICAP, Conditions, Handicap, Policy
from beastbar.bar.policies.formula_names import STRATEGY_NAMES, with_any_of, with_kinds
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.formulas.names import Names
from beastbar.formulas.scripts import Script, parse
from beastbar.formulas.strategies import WrittenStrategy
from beastbar.model.bar.animals import made_by_name
from beastbar.model.bar.cards import MAX_PLAYERS, Species
from beastbar.model.bar.moves import Move
from beastbar.model.bar.rules import Rules, as_rules
from beastbar.model.bar.vocabulary import LAST_MOVE
from beastcore.bar.arguments import Setup
from beastcore.bar.players.compiled import Formula, Habit
from beastcore.formulas.arguments import Program

MAX_RATINGS = 1 << 29  # numbers in one answer of `rate`, which take 2 GiB
_PLAYERS_BY_WIDTH = {len(Species) * players + 1: players for players in range(2, MAX_PLAYERS + 1)}


def network_read_by(program: Program, setup: Setup) -> Network | None:
    """The network behind `learned`, if the program reads that."""
    return network_for(setup, "small") if program.reads("learned") else None


@functools.lru_cache(maxsize=128)
def compiled(
    text: str, setup: Setup, handicap: Handicap = NO_HANDICAP, networks: tuple[Network, ...] = ()
) -> tuple[Script, Formula, Formula | Habit]:
    """The text read with these rules' animals, what gives its lines' values, and what plays.

    Any networks that are given are those of `Strategy._networks`: the lines' first, and the last line's last.
    """
    script = parse(text, with_kinds(STRATEGY_NAMES, encoding.own_animals_in(setup).kinds), allows_slips=True)
    final_policy, weights = script.final_policy, None
    if script.program.reads("learned"):
        weights = (networks[0] if networks else network_for(setup, "small")).for_core(setup)
    lines = Formula(setup, script.program, weights, draws_lots=final_policy != "learned")
    if final_policy is None or final_policy == "learned":  # a formula can play as `learned` by itself
        return script, lines, lines
    given = networks[-1] if networks else None
    return script, lines, Habit(lines, built_in.compiled(final_policy, setup, given, handicap))


def _as_rows(observations: ArrayLike) -> NDArray[np.uint8]:
    given = np.asarray(observations)
    if given.ndim != 2 or given.shape[1] not in _PLAYERS_BY_WIDTH or given.dtype.kind not in "iuf":
        raise ValueError(
            "observations must be rows of numbers as from Batch.observe, of the shape (n, 12 * players + 1), "
            f"not {given.dtype} of shape {given.shape}"
        )
    with np.errstate(invalid="ignore"):
        rows = np.ascontiguousarray(given, np.uint8)
    if rows is not given and not np.array_equal(rows, given):
        raise ValueError("observations must hold small whole numbers, as from Batch.observe")
    return rows


class Strategy(WrittenStrategy[View, Move], Policy):
    """A policy written in the language of formulas, which the core plays at compiled speed.

    It plays the legal move with the highest value on its first line. The next line settles ties, and so on;
    what is still tied is drawn at random, or left to the built-in policy whose name is the last line.
    docs/strategies.md has the language. The text is never executed.

    Parameters
    ----------
    text : str
        Lines end at a line break or a semicolon, and ``name = number`` is a parameter.
    name : str, optional
        What results call it. By default it is made from the text.

    Raises
    ------
    ParseError
        If the text is not a strategy. The message has the line and the column.

    Examples
    --------
    >>> import beastbar as bb
    >>> patient = bb.Strategy("wait = 6; not (card == skunk and own_turn < wait); learned", name="patient")
    >>> patient.params, str(patient.with_params(wait=4))
    ({'wait': 6}, 'patient:wait=4')
    >>> bb.compare(patient, "greedy", deals=1000, seed=7).verdict
    'better'
    """

    _NAMES = STRATEGY_NAMES

    @classmethod
    def _names(cls, accepted_words: Iterable[str] = ()) -> Names:
        return with_any_of(STRATEGY_NAMES, [*made_by_name, *accepted_words])

    @property
    def _marks_its_choice(self) -> bool:
        """Whether the last line is a policy that has no values of its own."""
        return self._script.final_policy not in (None, *self._NAMES.values)

    def choose(self, view: View, *, seed: Seed = None) -> Move:
        """Choose a move, as `Policy.choose` describes. It is the first that `explain` lists for that seed."""
        packed = packed_to_move(view)
        *_, player = compiled(self.text, packed.setup)
        return view.rules.moves[player.move(packed, checks.seed(seed))]

    def _ranking(self, view: View, seed: int) -> tuple[Script, list[tuple[Move, list[float]]]]:
        packed = packed_to_move(view)
        script, lines, player = compiled(self.text, packed.setup)
        ranking = lines.explain(packed, seed)
        if player is not lines:
            chosen = player.move(packed, seed)
            ranking.sort(key=lambda entry: entry[0] != chosen)
        if self._marks_its_choice:
            ranking[0][1][script.columns[-1]] = 1.0
        return script, [(view.rules.moves[index], values) for index, values in ranking]

    def rate(
        self, observations: ArrayLike, *, rules: Rules | None = None, seed: Seed = None
    ) -> NDArray[np.float32]:
        """Each move's value on each line, for many games at once.

        Parameters
        ----------
        observations : array
            Rows of `Batch.observe`. Their width tells the number of players.
        rules : Rules, optional
            Those of the games. An array from `Batch.observe` or `View.observation` carries them, and so do
            its slices and copies. For any other they must be given.
        seed : int or numpy.random.Generator, optional
            Fixes ``random`` and ``noise``.

        Returns
        -------
        numpy.ndarray
            float32 ``[row, Move.index, line]``, with NaN where a move is illegal.

        Raises
        ------
        ValueError
            If the rules are not known, no game under them could show one of the rows, the answer would take
            over 2 GiB, or the strategy reads the last move.

        Examples
        --------
        >>> import beastbar as bb
        >>> bb.Strategy("learned; card").rate(bb.Batch(100, seed=7).observe()).shape
        (100, 33, 2)
        """
        rows = _as_rows(observations)
        rules = rules_behind(observations) if rules is None else as_rules(rules)
        if self._script.program.reads(*LAST_MOVE):
            raise ValueError("this strategy reads the last move, which observations do not show; use explain")
        if len(rows) > (most := MAX_RATINGS // (len(rules.moves) * len(self._script.columns))):
            raise ValueError(
                f"this strategy can rate {most:,} rows at a time, not {len(rows):,}; take them in parts"
            )
        setup = encoding.setup(rules, _PLAYERS_BY_WIDTH[rows.shape[1]])
        (script, lines, player), seed = compiled(self.text, setup), checks.seed(seed)
        values, columns = lines.rate(rows, seed), script.columns
        if self._marks_its_choice and isinstance(player, Habit):
            player.mark_moves(values[:, :, columns[-1]], rows, seed)
        return values if values.shape[2] == len(columns) else values.take(columns, axis=2)

    def _seated(self, conditions: Conditions) -> Formula | Habit:
        setup = encoding.setup(conditions.rules, conditions.players)
        return compiled(self.text, setup, self._handicap(conditions.compared), conditions.networks)[-1]

    def _handicap(self, compared: Sequence[Setup]) -> Handicap:
        final_policy = self._script.final_policy
        return built_in.handicap_across(final_policy, compared) if final_policy else NO_HANDICAP

    def _networks(self, setup: Setup, compared: Sequence[Setup]) -> list[Network]:
        found = [network_read_by(self._script.program, setup)]
        if final_policy := self._script.final_policy:
            found.append(built_in.network_of(final_policy, setup, None, self._handicap(compared)))
        return list(filter(None, found))

    def _notes(self, setup: Setup) -> list[str]:
        return built_in.notes(self._script.final_policy, setup) if self._script.final_policy else []
