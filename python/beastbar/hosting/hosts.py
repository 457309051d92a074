"""What it is to host either game: who sits where, whose turn it is, and what a rematch takes."""

import functools
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, Generic, Self, TypeVar

from beastbar.common import checks
from beastbar.common.errors import IllegalMoveError
from beastbar.hosting.records import Record
from beastbar.runs.policies import AnyPolicy, M, V, name_of

PERSON = "person"
LONGEST_NAME = 30
S = TypeVar("S")  # one thing that happened, as all may see it


def roles_of(seats: Iterable[AnyPolicy[Any, Any] | None]) -> list[str]:
    """The seats as a file names them. One without a policy has a person."""
    return [PERSON if policy is None else name_of(policy) for policy in seats]


def players_in(record: Record, roles: Sequence[str]) -> list[str]:
    """Each seat's given name, or else its role. Raises ValueError for a damaged table."""
    checks.seed(record.seed)
    checks.whole_number("the round", record.round, 1, 1_000_000)
    if len(record.wins or roles) != len(roles) or not all(0 <= wins < record.round for wins in record.wins):
        raise ValueError("the wins must have a number for each seat, from 0 to the games played before")
    for seat in (*record.wishes, *record.choosing):
        checks.whole_number("a seat", seat, 0, len(roles) - 1)
    names = checks.items("the names", record.names or [""] * len(roles), len(roles), len(roles))
    if any(len(name) > LONGEST_NAME for name in names):
        raise ValueError(f"a player's name has at most {LONGEST_NAME} characters")
    return [name.strip() or role for name, role in zip(names, roles, strict=True)]


class Host(ABC, Generic[V, M, S]):
    """Plays a record on. `steps` has all that has happened in the game, oldest first.

    It knows every card, so a screen reads it through a `Sight`. Saving its record is left to the caller.
    """

    names: list[str]  # what the steps call the seats

    def __init__(self, record: Record, seats: Sequence[AnyPolicy[V, M] | None], seed: int | None) -> None:
        self.record, self._seats, self._luck = record, list(seats), checks.seed(seed)
        self.people = [seat for seat, policy in enumerate(seats) if policy is None]
        self.players = players_in(record, roles_of(seats))
        self.steps: list[S] = []

    @property
    @abstractmethod
    def waits_for(self) -> int | None:
        """The seat that has to act, or None once the game is over."""

    @abstractmethod
    def view(self, seat: int) -> V:
        """All that a seat knows."""

    @abstractmethod
    def _play(self, move: M | str) -> None:
        """Make the move, and add it to the steps and the record."""

    @abstractmethod
    def _shares(self) -> Sequence[float]:
        """Each seat's share of the win, which is 0 until the game is over."""

    @abstractmethod
    def _dealt_again(self, record: Record) -> Self:
        """The host of a new game with this record's table. Its seed is a new one, since the last is known."""

    def called(self, seat: int) -> str:
        """How to address a person: by the name that they gave, or else as the steps do."""
        return (self.record.names[seat].strip() if self.record.names else "") or self.names[seat]

    @abstractmethod
    def title(self, seat: int) -> str:
        """What a seat's place at the table says: a person's name, or a policy's level."""

    @abstractmethod
    def result(self, own_seat: int | None = None) -> str:
        """Who has won and why, in words for the player of a seat. The game must be over."""

    @property
    def gathers_people(self) -> bool:
        """Whether all people are being asked something, and so look at a screen that they share."""
        return False

    @property
    def needs_cards(self) -> bool:
        """Whether the seat that has to act must see its cards for that."""
        return True

    @property
    def wins(self) -> list[float]:
        """Each seat's wins, in this game and in the rounds before it."""
        earlier = self.record.wins or [0.0] * len(self._seats)
        return [wins + share for wins, share in zip(earlier, self._shares(), strict=True)]

    def policy_move(self) -> Callable[[], M] | None:
        """If a policy is to move, the work of choosing. That touches no game, so any thread may do it."""
        seat = self.waits_for
        if seat is None or (policy := self._seats[seat]) is None:
            return None
        seed = random.Random(f"{self._luck} {len(self.steps)}").getrandbits(64)
        return functools.partial(policy.choose, self.view(seat), seed=seed)

    def play(self, seat: int | None, move: M | str) -> list[S]:
        """Make a seat's move, and return its steps. Raises ValueError, and changes nothing, if it may not."""
        if self.waits_for is None or seat != self.waits_for:
            raise IllegalMoveError("the game is over" if self.waits_for is None else "it is not your turn")
        told = len(self.steps)
        self._play(move)
        return self.steps[told:]

    def rematch(self, wishing: Iterable[int]) -> Self:
        """Note that these people want another game. Once all do it returns the new host, and else itself.

        A rematch takes the finished game off every screen, so friends on their own devices must all want it.
        """
        if self.waits_for is not None:
            raise ValueError("this game is not over yet")
        wishes = sorted({*self.record.wishes, *wishing})
        if not set(self.people) <= set(wishes):
            self.record = replace(self.record, wishes=wishes)
            return self
        return self._dealt_again(
            replace(self.record, round=self.record.round + 1, wins=self.wins, wishes=(), taken_back=())
        )
