"""Policies that are Python callables, asked for one move at a time."""

from beastbar.bar.game import encoding
from beastbar.bar.game.knowledge import legal_move, start_of, view_of
from beastbar.bar.game.positions import Start
from beastbar.bar.game.state import View, check_has_move
from beastbar.bar.policies.base import Conditions, Policy
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.common.errors import quote
from beastbar.common.generators import Reseeded
from beastbar.model.bar.moves import Move
from beastbar.runs import samples
from beastbar.runs.policies import OfFunction
from beastcore.bar.arguments import Seen
from beastcore.bar.players.compiled import Callback, Player


class PythonPolicy(OfFunction, Policy):
    _uses_python = True

    def choose(self, view: View, *, seed: Seed = None) -> Move:
        """Ask the callable, as `Policy.choose` describes. Raises IllegalMoveError if its move is illegal."""
        check_has_move(view)
        return legal_move(view, self.function(view, checks.generator(seed)))

    def _seated(self, conditions: Conditions) -> Player:
        generator, rules, players = Reseeded(), conditions.rules, conditions.players
        starts, bar_before, drain_before, moves_before = list(map(Start, range(players))), b"", b"", b""
        if conditions.outset:
            before = conditions.outset.view
            starts, moves_before = [start_of(before)] * players, bytes(move.index for move in before.history)
            bar_before, drain_before = encoding.pack_cards(before.bar), encoding.pack_cards(before.drain)

        def ask(number: int | None, first: int, key: int, seen: Seen) -> int:
            if conditions.outset:
                seen = (*seen[:5], bar_before + seen[5], drain_before + seen[6], moves_before + seen[7])
            view = view_of(View, seen[0], players, rules, starts[first], seen)
            try:
                index = legal_move(view, self.function(view, generator.with_key(key))).index
            except Exception as error:
                game = "a game" if number is None else f"game {number}"
                error.add_note(
                    f"in policy {quote(str(self))}, {game} of seed {conditions.seed}, "
                    f"move {len(view.history) + 1}: seat {view.seat} holds {', '.join(map(str, view.hand))}; "
                    f"the queue is {', '.join(map(str, view.queue)) or 'empty'}; "
                    f"the moves so far: {' '.join(map(str, view.history)) or 'none'}"
                )
                raise
            samples.note(key, index)
            return index

        return Callback(ask)
