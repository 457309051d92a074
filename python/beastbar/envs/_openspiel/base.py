"""What both games share: their type, their observers, and how they are copied."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beastbar.common.extras import needs
from beastbar.envs import _numbering

with needs("openspiel"):
    import pyspiel

Pieces = dict[str, NDArray[np.float32]]
Shapes = dict[str, tuple[int, ...]]


def game_type(name: str, utility: Any, most_players: int, parameters: dict[str, Any]) -> Any:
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
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=parameters,
    )


class _Observation:
    """An observation is the same row as the other adapters give."""

    def __init__(self, size: int) -> None:
        self.tensor = np.zeros(size, np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: "SpielState", player: int) -> None:
        self.tensor[:] = state.row(player)

    def string_from(self, state: "SpielState", player: int) -> str:
        return " ".join(map(str, state.row(player).tolist()))


class _InformationState:
    """An information state is all that a seat has seen. The pieces in `dict` share `tensor`'s memory."""

    def __init__(self, shapes: Shapes) -> None:
        ends = np.cumsum([np.prod(shape) for shape in shapes.values()])
        self.tensor = np.zeros(ends[-1], np.float32)
        pieces = zip(shapes, np.split(self.tensor, ends[:-1]), strict=True)
        self.dict = {name: piece.reshape(shapes[name]) for name, piece in pieces}

    def set_from(self, state: "SpielState", player: int) -> None:
        self.tensor.fill(0)
        state.write_memory(player, self.dict)

    def string_from(self, state: "SpielState", player: int) -> str:
        return state.memory(player)


class SpielGame(pyspiel.Game):  # type: ignore[misc]  # OpenSpiel has no types
    """Subclasses give `memory_shapes`."""

    memory_shapes: Callable[[], Shapes]

    def make_py_observer(
        self, kind: Any = None, parameters: Any = None
    ) -> _Observation | _InformationState | None:
        """Only what one seat sees can be observed. For any other kind, OpenSpiel expects None."""
        if isinstance(kind, dict):  # With no kind, OpenSpiel passes the parameters first.
            kind, parameters = None, kind
        if parameters:
            raise ValueError(f"these games' observers take no parameters, not {parameters}")
        if kind is not None:
            if kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER or not kind.public_info:
                return None
            if kind.perfect_recall:
                return _InformationState(self.memory_shapes())
        return _Observation(len(self.new_initial_state().row(0)))

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickle restores only the compiled half of a game.
        return type(self), (self.get_parameters(),)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """Subclasses give `view`, `row`, `memory`, `write_memory`, `_outcomes` and `_other_history`."""

    row: Callable[[int], NDArray[Any]]
    memory: Callable[[int], str]
    write_memory: Callable[[int, Pieces], None]

    def _as_action(self, action: Any) -> Any:
        """Runs before the compiled side, which turns whatever it can into a plain integer."""
        _numbering.refuse_lookalike(action)
        return action

    def apply_action(self, action: Any) -> None:
        super().apply_action(self._as_action(action))

    def apply_action_with_legality_check(self, action: Any) -> None:
        super().apply_action_with_legality_check(self._as_action(action))

    def child(self, action: Any) -> Any:
        return super().child(self._as_action(action))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes = self._outcomes()
        return [(outcome, 1 / len(outcomes)) for outcome in outcomes]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        return _replayed(self.get_game(), self._other_history(player, int(sampler() * 2**53)))

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickle loads the game again by name, which needs the chart's file.
        return _replayed, (self.get_game(), self.history())

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __str__(self) -> str:
        return "\n".join(self.memory(seat) for seat in range(self.num_players()))


def _replayed(game: SpielGame, actions: list[int]) -> SpielState:
    state: SpielState = game.new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state
