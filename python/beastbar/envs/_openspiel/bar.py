"""Beasty Bar as an OpenSpiel game."""

from typing import Any

from numpy.typing import NDArray

from beastbar.bar.game.state import Game, View, final_shares
from beastbar.common.extras import needs
from beastbar.envs import _numbering
from beastbar.envs._openspiel.base import Pieces, Shapes, SpielGame, SpielState, game_type
from beastbar.model.bar.animals import last_made
from beastbar.model.bar.cards import MAX_PLAYERS, Kind, Species
from beastbar.model.bar.rules import Rules, deck_size, kinds_of

with needs("openspiel"):
    import pyspiel

_PARAMETERS = {
    "players": 2,
    "scoring": "count",
    "hand_size": 4,
    "species": "all",
    "set_aside": 0,
    "queue_size": 5,
    "admit": 2,
    "animals": "none",
}
TYPE = game_type("beasty_bar", pyspiel.GameType.Utility.CONSTANT_SUM, MAX_PLAYERS, _PARAMETERS)


class BarState(SpielState):
    """Cards that chance has not drawn yet are stand-ins. When one comes to hand, chance replaces it.

    A seat's first draws are the cards that it sets aside.
    """

    def __init__(self, game: "BarGame") -> None:
        super().__init__(game)
        self._game = Game.from_decks([game.rules.species] * game.num_players(), rules=game.rules)
        self._drawn: list[list[int]] = [[] for _ in range(game.num_players())]
        self.drawing: int | None = 0  # the seat that waits for a card

    def is_terminal(self) -> bool:
        return self._game.is_over

    def current_player(self) -> Any:
        if self._game.is_over:
            return pyspiel.PlayerId.TERMINAL
        return self._game.to_move if self.drawing is None else pyspiel.PlayerId.CHANCE

    def _outcomes(self) -> list[int]:
        drawn = self._drawn[self.drawing or 0]
        return [species - 1 for species in self._game.rules.species if species not in drawn]

    def _legal_actions(self, player: int) -> list[int]:
        return [move.index for move in self._game.legal_moves()]

    def _apply_action(self, action: int) -> None:
        if self.drawing is None:
            self._game.play(_numbering.bar_move(action, self._game.rules))
        else:
            if action not in self._outcomes():
                raise ValueError(f"chance cannot draw {action} now; choose from {self._outcomes()}")
            self._drawn[self.drawing].append(action + 1)
            decks = list(map(self._deck_after, self._drawn))
            history, self._game = self._game.history, Game.from_decks(decks, rules=self._game.rules)
            for move in history:
                self._game.play(move)
        self.drawing = next((seat for seat in range(self._game.players) if self._stand_ins(seat)), None)

    def _deck_after(self, drawn: list[int]) -> list[int]:
        rules = self._game.rules
        order = [*drawn, *(species for species in rules.species if species not in drawn)]
        return order[rules.set_aside :] + order[: rules.set_aside]

    def _stand_ins(self, seat: int) -> list[Kind]:
        view = self._game.view(seat)
        return [species for species in view.hand + view.set_aside if species not in self._drawn[seat]]

    def _action_to_string(self, player: int, action: int) -> str:
        rules = self._game.rules
        if player == pyspiel.PlayerId.CHANCE:
            return f"draw {kinds_of(rules)[action]}"
        return str(rules.moves[action])

    def returns(self) -> list[float]:
        return list(final_shares(self._game))

    def view(self, seat: int | None = None) -> View:
        """Return what a seat knows, by default the one to move. Raises ValueError if it awaits a card."""
        view = self._game.view(self._game.to_move if seat is None else seat)
        if self._stand_ins(view.seat):
            raise ValueError(f"seat {view.seat} has no view until chance has drawn its cards")
        return view

    def row(self, seat: int) -> NDArray[Any]:
        row = self._game.view(seat).observation()
        row[[species - 1 for species in self._stand_ins(seat)]] = 0
        return row

    def memory(self, seat: int) -> str:
        drawn = " ".join(str(kinds_of(self._game.rules)[strength - 1]) for strength in self._drawn[seat])
        moves = " ".join(map(str, self._game.history))
        return f"seat {seat} drew: {drawn}; moves: {moves}"

    def write_memory(self, seat: int, pieces: Pieces) -> None:
        pieces["seat"][seat] = 1
        for feature, value in enumerate(self.row(seat)):
            pieces["observation"][feature, value] = 1
        for draw, species in enumerate(self._drawn[seat]):
            pieces["draws"][draw, species - 1] = 1
        for turn, move in enumerate(self._game.history):
            pieces["moves"][turn, move.index] = 1

    def _other_history(self, seat: int, seed: int) -> list[int]:
        size = deck_size(self._game.rules)
        decks = [
            list(map(int, deck[size:] + deck[:size])) for deck in self._game.view(seat).sample(seed).decks
        ]
        decks[seat] = list(self._drawn[seat])
        state, actions = self.get_game().new_initial_state(), []
        for action in self.history():
            actions.append(action if state.drawing is None else decks[state.drawing].pop(0) - 1)
            state.apply_action(actions[-1])
        return actions


class BarGame(SpielGame):
    def __init__(self, parameters: dict[str, Any] | None = None) -> None:
        given: dict[str, Any] = _PARAMETERS | (parameters or {})
        players, species, own = given.pop("players"), given.pop("species"), given["animals"]
        given["animals"] = [] if own == "none" else list(map(last_made, own.split("+")))
        self.rules = Rules(**given, species=tuple(Species) if species == "all" else species.split("+"))
        players = Game(players, rules=self.rules).players
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.rules.moves),
            max_chance_outcomes=len(Species),
            num_players=players,
            min_utility=0.0,
            max_utility=1.0,
            utility_sum=1.0,
            max_game_length=deck_size(self.rules) * players,
        )
        super().__init__(TYPE, info, parameters or {})

    def memory_shapes(self) -> Shapes:
        return {
            "seat": (self.num_players(),),
            "observation": (len(self.new_initial_state().row(0)), _numbering.highest_code(self.rules) + 1),
            "draws": (len(Species), len(Species)),
            "moves": (self.max_game_length(), len(self.rules.moves)),
        }

    def new_initial_state(self) -> BarState:
        return BarState(self)
