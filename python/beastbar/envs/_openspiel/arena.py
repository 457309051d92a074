"""One hand of Beast Arena as an OpenSpiel game."""

import random
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from numpy.typing import NDArray

from beastbar import arena
from beastbar.common.extras import needs
from beastbar.envs import _numbering, _rendering
from beastbar.envs._openspiel.base import Pieces, Shapes, SpielGame, SpielState, game_type
from beastbar.model.arena.moves import MOVE_KINDS
from beastbar.model.arena.rules import DIE, MAX_SEATS

with needs("openspiel"):
    import pyspiel

_PARAMETERS = {
    "players": 2,
    "chart": "",  # a file; by default the sample
    "ante": 1,
    "purse": 100,
    "max_stake": 0,  # 4, or the ante if that is higher
    "max_rounds": 0,  # none
    "first_round_fight": True,
}
TYPE = game_type("beast_arena", pyspiel.GameType.Utility.ZERO_SUM, MAX_SEATS, _PARAMETERS)
_KINDS = MOVE_KINDS[: MOVE_KINDS.index("raise") + 1]  # these occur without discussion


def _as_parameter(path: str) -> str:
    """OpenSpiel writes a game as `name(key=value,...)` and escapes nothing, so some paths must be URIs."""
    return Path(path).expanduser().absolute().as_uri() if re.search(r"[,=()\n]", path) else path


def _load_chart(parameter: str) -> arena.Chart:
    if parameter.startswith("file:///"):
        return arena.Chart.load(url2pathname(urlsplit(parameter).path))
    return arena.Chart.load(parameter) if parameter else arena.Chart.sample()


class ArenaState(SpielState):
    """Chance's action is an animal's index, or a roll less 1. `table` is the hand being played."""

    def __init__(self, game: "ArenaGame") -> None:
        super().__init__(game)
        self.table = game.table.copy()

    def is_terminal(self) -> bool:
        return bool(self.table.is_over)

    def current_player(self) -> Any:
        if self.table.is_over:
            return pyspiel.PlayerId.TERMINAL
        return self.table.to_move if self.table.waits_for == "move" else pyspiel.PlayerId.CHANCE

    def _outcomes(self) -> list[int]:
        chart = self.table.chart
        return [chart.index(each) if isinstance(each, str) else each - 1 for each in self.table.outcomes()]

    def _legal_actions(self, player: int) -> list[int]:
        return list(map(_numbering.arena_action, self.table.legal_moves()))

    def _meaning(self, action: int) -> str | int:
        animals = self.table.chart.animals
        if self.table.waits_for == "card":
            return animals[_numbering.as_index(action, len(animals))]
        return action + 1

    def _as_action(self, action: Any) -> Any:
        if self.table.waits_for == "move":
            action = _numbering.as_arena_action(action)
        return super()._as_action(action)

    def _apply_action(self, action: int) -> None:
        if self.table.waits_for == "move":
            self.table.play(
                _numbering.arena_move(_numbering.as_index(action, _numbering.arena_actions(self.table.rules)))
            )
        else:
            self.table.feed(self._meaning(action))

    def _action_to_string(self, player: int, action: int) -> str:
        return str(
            self._meaning(action) if player == pyspiel.PlayerId.CHANCE else _numbering.arena_move(action)
        )

    def returns(self) -> list[float]:
        return _numbering.chips_won(self.table)

    def view(self, seat: int | None = None) -> arena.View:
        """Return what a seat knows, by default the one to move. Raises ValueError for no such seat."""
        return self.table.view(self.table.to_move if seat is None else seat)

    def row(self, seat: int) -> NDArray[Any]:
        return _numbering.arena_observation(self.table.view(seat))

    def memory(self, seat: int) -> str:
        return _rendering.arena_text(self.table.view(seat))

    def write_memory(self, seat: int, pieces: Pieces) -> None:
        view = self.table.view(seat)
        chips, max_stake = view.players * view.rules.purse, view.rules.max_stake or 1
        pieces["seat"][seat] = 1
        pieces["seats_in"][list(view.seats_in)] = 1
        pieces["chips"][0] = view.stake / max_stake
        pieces["chips"][1:] = [amount / chips for amount in (view.pot, *view.purses)]
        for name, animal in (("card", view.card), ("discard", view.discard)):
            if animal is not None:
                pieces[name][view.chart.index(animal)] = 1
        for turn, move in enumerate(event.move for event in view.history if event.move):
            pieces["moves"][turn, _KINDS.index(move.kind)] = 1
            pieces["moves"][turn, -1] = (move.amount or 0) / max_stake
        for event in view.history:
            if event.kind == "show" and event.animal is not None:
                pieces["shown"][event.seat, view.chart.index(event.animal)] = 1
        for fight, roll in enumerate(event.roll for event in view.history if event.roll):
            pieces["rolls"][fight] = roll / DIE

    def _other_history(self, seat: int, seed: int) -> list[int]:
        chart, actions = self.table.chart, self.history()
        known = {event.animal for event in self.table.view(seat).history}
        unseen = [index for index, animal in enumerate(chart.animals) if animal not in known]
        random.Random(seed).shuffle(unseen)
        steps = [event for event in self.table.history if event.kind in ("card", "move", "fight")]
        hidden = [event.kind == "card" and event.animal not in known for event in steps]
        return [unseen.pop() if hide else action for hide, action in zip(hidden, actions, strict=True)]


class ArenaGame(SpielGame):
    def __init__(self, parameters: dict[str, Any] | None = None, chart: arena.Chart | None = None) -> None:
        given: dict[str, Any] = _PARAMETERS | (parameters or {})
        players = given["players"]
        rules = _numbering.one_hand(
            arena.Rules(
                ante=given["ante"],
                purse=given["purse"],
                max_stake=given["max_stake"] or None,
                max_rounds=given["max_rounds"] or None,
                first_round_fight=given["first_round_fight"],
            )
        )
        if chart is None:
            chart = _load_chart(given["chart"])
        self.table = arena.Table(players, chart=chart, rules=rules, dealer=players - 1, manual=True)
        info = pyspiel.GameInfo(
            num_distinct_actions=_numbering.arena_actions(rules),
            max_chance_outcomes=max(DIE, len(chart.animals)),
            num_players=players,
            min_utility=float(-rules.purse),
            max_utility=float((players - 1) * rules.purse),
            utility_sum=0.0,
            max_game_length=players * (2 + (rules.max_rounds or rules.purse)),
        )
        super().__init__(
            TYPE, info, given | {"chart": _as_parameter(given["chart"]), "max_stake": rules.max_stake}
        )

    def __reduce__(self) -> tuple[Any, ...]:
        # The chart goes along, as its file may have changed or be on another machine.
        return ArenaGame, (self.get_parameters(), self.table.chart)

    def memory_shapes(self) -> Shapes:
        players, animals = self.num_players(), len(self.table.chart.animals)
        return {
            "seat": (players,),
            "seats_in": (players,),
            "chips": (2 + players,),
            "card": (animals,),
            "discard": (animals,),
            "moves": (self.max_game_length(), len(_KINDS) + 1),
            "shown": (players, animals),
            "rolls": (players - 1,),
        }

    def new_initial_state(self) -> ArenaState:
        return ArenaState(self)
