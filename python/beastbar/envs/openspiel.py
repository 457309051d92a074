"""Importing this registers "beasty_bar" and "beast_arena" with OpenSpiel."""

import random
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beastbar import arena
from beastbar.bar.game.state import Game
from beastbar.common.extras import needs
from beastbar.envs import _numbering, _rendering
from beastbar.model.arena.rules import DIE, MAX_SEATS
from beastbar.model.bar.cards import MAX_PLAYERS, Species
from beastbar.model.bar.moves import MOVES
from beastbar.model.bar.rules import Rules

with needs("openspiel"):
    import pyspiel

__all__: list[str] = []


def _game_type(name: str, utility: Any, most_players: int, parameters: dict[str, Any]) -> Any:
    return pyspiel.GameType(
        short_name=name,
        long_name=name.replace("_", " ").title(),
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=utility,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=most_players,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=parameters,
    )


_BAR_PARAMETERS = {"players": 2, "scoring": "count", "hand_size": 4}
_ARENA_PARAMETERS = {
    "players": 2,
    "chart": "",  # a file; by default the sample
    "ante": 1,
    "purse": 100,
    "max_stake": 4,
    "max_rounds": 0,  # none
    "first_round_fight": True,
}
_BAR = _game_type("beasty_bar", pyspiel.GameType.Utility.CONSTANT_SUM, MAX_PLAYERS, _BAR_PARAMETERS)
_ARENA = _game_type("beast_arena", pyspiel.GameType.Utility.ZERO_SUM, MAX_SEATS, _ARENA_PARAMETERS)


class _Observer:
    """With perfect recall it gives a string alone; without, the same row as the other adapters too."""

    def __init__(self, state: "_State", recalls: bool) -> None:
        self._recalls = recalls
        self.tensor = np.zeros(0 if recalls else len(state.row(0)), np.float32)
        self.dict = {} if recalls else {"observation": self.tensor}

    def set_from(self, state: "_State", player: int) -> None:
        if not self._recalls:
            self.tensor[:] = state.row(player)

    def string_from(self, state: "_State", player: int) -> str:
        return state.memory(player) if self._recalls else " ".join(map(str, state.row(player).tolist()))


class _Game(pyspiel.Game):  # type: ignore[misc]  # OpenSpiel has no types
    def make_py_observer(self, kind: Any = None, parameters: Any = None) -> _Observer:
        if parameters:
            raise ValueError(f"these games' observers take no parameters, not {parameters}")
        recalls = bool(getattr(kind, "perfect_recall", False))
        own = pyspiel.PrivateInfoType.SINGLE_PLAYER
        if getattr(kind, "private_info", own) != own or not getattr(kind, "public_info", True):
            raise ValueError("these games are observed only as one seat sees them")
        return _Observer(self.new_initial_state(), recalls)


class _State(pyspiel.State):  # type: ignore[misc]
    """Subclasses give `row`, `memory`, `_outcomes` and `_other_history`."""

    row: Callable[[int], NDArray[Any]]
    memory: Callable[[int], str]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes = self._outcomes()
        return [(outcome, 1 / len(outcomes)) for outcome in outcomes]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_State":
        state: _State = self.get_game().new_initial_state()
        for action in self._other_history(player, int(sampler() * 2**53)):
            state.apply_action(action)
        return state

    def __str__(self) -> str:
        return "\n".join(self.memory(seat) for seat in range(self.num_players()))


class _BarState(_State):
    """Cards that chance has not drawn yet are stand-ins. When one comes to hand, chance replaces it."""

    def __init__(self, game: "_BarGame") -> None:
        super().__init__(game)
        self._game = Game.from_decks([list(Species)] * game.num_players(), rules=game.rules)
        self._drawn: list[list[int]] = [[] for _ in range(game.num_players())]
        self._drawing: int | None = 0

    def is_terminal(self) -> bool:
        return self._game.is_over

    def current_player(self) -> Any:
        if self._game.is_over:
            return pyspiel.PlayerId.TERMINAL
        return self._game.to_move if self._drawing is None else pyspiel.PlayerId.CHANCE

    def _outcomes(self) -> list[int]:
        return [species - 1 for species in Species if species not in self._drawn[self._drawing or 0]]

    def _legal_actions(self, player: int) -> list[int]:
        return [move.index for move in self._game.legal_moves()]

    def _apply_action(self, action: int) -> None:
        if self._drawing is None:
            self._game.play(MOVES[_numbering.as_index(action, len(MOVES))])
        else:
            if action not in self._outcomes():
                raise ValueError(f"chance cannot draw {action} now; choose from {self._outcomes()}")
            self._drawn[self._drawing].append(action + 1)
            decks = [
                [*drawn, *(species for species in Species if species not in drawn)] for drawn in self._drawn
            ]
            history, self._game = self._game.history, Game.from_decks(decks, rules=self._game.rules)
            for move in history:
                self._game.play(move)
        short = (
            seat for seat, drawn in enumerate(self._drawn) if not set(self._game.hand(seat)) <= set(drawn)
        )
        self._drawing = next(short, None)

    def _action_to_string(self, player: int, action: int) -> str:
        return f"draw {Species(action + 1)}" if player == pyspiel.PlayerId.CHANCE else str(MOVES[action])

    def returns(self) -> list[float]:
        return _numbering.win_shares(self._game)

    def row(self, seat: int) -> NDArray[Any]:
        row = self._game.view(seat).observation()
        row[[species - 1 for species in self._game.hand(seat) if species not in self._drawn[seat]]] = 0
        return row

    def memory(self, seat: int) -> str:
        drawn, moves = (
            " ".join(map(str, each)) for each in (map(Species, self._drawn[seat]), self._game.history)
        )
        return f"seat {seat} drew: {drawn}; moves: {moves}"

    def _other_history(self, seat: int, seed: int) -> list[int]:
        decks = [list(map(int, deck)) for deck in self._game.view(seat).sample(seed).decks]
        decks[seat] = list(self._drawn[seat])
        state, actions = self.get_game().new_initial_state(), []
        for action in self.history():
            actions.append(decks[state._drawing].pop(0) - 1 if state.is_chance_node() else action)
            state.apply_action(actions[-1])
        return actions


class _BarGame(_Game):
    def __init__(self, parameters: dict[str, Any] | None = None) -> None:
        given: dict[str, Any] = _BAR_PARAMETERS | (parameters or {})
        self.rules = Rules(scoring=given["scoring"], hand_size=given["hand_size"])
        players = Game(given["players"]).players
        info = pyspiel.GameInfo(
            num_distinct_actions=len(MOVES),
            max_chance_outcomes=len(Species),
            num_players=players,
            min_utility=0.0,
            max_utility=1.0,
            utility_sum=1.0,
            max_game_length=len(Species) * players,
        )
        super().__init__(_BAR, info, parameters or {})

    def new_initial_state(self) -> _BarState:
        return _BarState(self)


class _ArenaState(_State):
    """Chance's action is an animal's index, or a roll less 1. `table` is the hand being played."""

    def __init__(self, game: "_ArenaGame") -> None:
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
        return (
            animals[_numbering.as_index(action, len(animals))]
            if self.table.waits_for == "card"
            else action + 1
        )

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

    def row(self, seat: int) -> NDArray[Any]:
        return _numbering.arena_observation(self.table.view(seat))

    def memory(self, seat: int) -> str:
        return _rendering.arena_text(self.table.view(seat))

    def _other_history(self, seat: int, seed: int) -> list[int]:
        chart, actions = self.table.chart, self.history()
        known = {event.animal for event in self.table.view(seat).history}
        unseen = [index for index, animal in enumerate(chart.animals) if animal not in known]
        random.Random(seed).shuffle(unseen)
        steps = [event for event in self.table.history if event.kind in ("card", "move", "fight")]
        hidden = [event.kind == "card" and event.animal not in known for event in steps]
        return [unseen.pop() if hide else action for hide, action in zip(hidden, actions, strict=True)]


class _ArenaGame(_Game):
    def __init__(self, parameters: dict[str, Any] | None = None) -> None:
        given: dict[str, Any] = _ARENA_PARAMETERS | (parameters or {})
        players, path = given.pop("players"), given.pop("chart")
        given["max_rounds"] = given["max_rounds"] or None
        rules = _numbering.one_hand(arena.Rules(**given))
        chart = arena.Chart.load(path) if path else arena.Chart.sample()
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
        super().__init__(_ARENA, info, parameters or {})

    def new_initial_state(self) -> _ArenaState:
        return _ArenaState(self)


pyspiel.register_game(_BAR, _BarGame)
pyspiel.register_game(_ARENA, _ArenaGame)
