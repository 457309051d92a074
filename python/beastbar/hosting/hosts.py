"""What it is to host either game: who sits where, whose turn it is, and whose cards a shared screen shows."""

import functools
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from beastbar.common.errors import IllegalMoveError
from beastbar.hosting.autosaves import Autosave
from beastbar.runs.policies import AnyPolicy, M, V, name_of

PERSON = "person"
S = TypeVar("S")  # one thing that happened, as all may see it


class Host(ABC, Generic[V, M, S]):
    """A seat without a policy has a person. `steps` has all that has happened in the game, oldest first.

    The seed gives every card, so it stays in here until the game is over.
    """

    def __init__(self, seats: Sequence[AnyPolicy[V, M] | None], seed: int, autosave: Autosave) -> None:
        self._seats, self._seed, self.autosave = list(seats), seed, autosave
        self.people = [seat for seat, policy in enumerate(seats) if policy is None]
        self.roles = [PERSON if policy is None else name_of(policy) for policy in seats]
        self.steps: list[S] = []
        self._holder: int | None = None

    @property
    @abstractmethod
    def waits_for(self) -> int | None:
        """The seat that has to act, or None once the game is over."""

    @abstractmethod
    def view(self, seat: int) -> V:
        """All that a seat knows."""

    @abstractmethod
    def _play(self, move: M | str) -> None:
        """Make the move, add its steps, and save."""

    @abstractmethod
    def rematch(self) -> None:
        """Begin a new game in a new file. Raises ValueError unless this one is over."""

    def _is_secret(self) -> bool:
        """Whether the seat that has to act needs to see its cards for that."""
        return True

    @property
    def on_screen(self) -> int | None:
        """The seat whose cards a screen may show that all people share."""
        if len(self.people) == 1:
            return self.people[0]
        return (
            self._holder if self._is_secret() else self.waits_for if self.waits_for in self.people else None
        )

    @property
    def needs_screen(self) -> int | None:
        """The person who must take the shared screen before the game can go on."""
        seat = self.waits_for
        return seat if seat in self.people and seat != self.on_screen else None

    def hand_over(self) -> None:
        """That person has the screen now, until their turn ends."""
        if self.needs_screen is not None:
            self._holder = self.needs_screen

    def policy_move(self) -> Callable[[], M] | None:
        """If a policy is to move, the work of choosing. That touches no game, so any thread may do it."""
        seat = self.waits_for
        if seat is None or (policy := self._seats[seat]) is None:
            return None
        seed = random.Random(f"{self._seed} {len(self.steps)}").getrandbits(64)
        return functools.partial(policy.choose, self.view(seat), seed=seed)

    def play(self, seat: int | None, move: M | str) -> list[S]:
        """Make a seat's move, and return its steps. Raises ValueError, and changes nothing, if it may not."""
        if self.waits_for is None or seat != self.waits_for:
            raise IllegalMoveError("the game is over" if self.waits_for is None else "it is not your turn")
        told = len(self.steps)
        self._play(move)
        self._holder = None
        return self.steps[told:]

    def check_over(self) -> None:
        if self.waits_for is not None:
            raise ValueError("this game is not over yet")
