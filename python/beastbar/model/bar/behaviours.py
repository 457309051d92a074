"""What an own animal does in every queue. Its functions are asked here, and nowhere else."""

import array
import contextlib
import functools
import hashlib
import itertools
import numbers
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from beastbar.common.errors import quote
from beastbar.model.bar.animals import Animal, Line, Queued
from beastbar.model.bar.cards import LONGEST_QUEUE, Kind

MAX_CHOICE = 4
# The layout of the tables, as the core's rules/deck.pxd reads them.
_CODES = 13  # the strengths, and 0 for no animal
_QUEUES = _CODES ** (LONGEST_QUEUE - 1)
_ON_LATER_TURNS = 1 + MAX_CHOICE
_PLACE_BITS = 3
_SAMPLE_STEP = 53  # a prime, so that the queues of a sample differ in every place


class Behaviour(NamedTuple):
    """A file has only the first three, so the tables are empty if it was opened without the animal."""

    digest: str
    choices: tuple[int, ...]  # all that it ever has, where 0 is none
    copied: tuple[int, ...]  # those that it has behind one of its kind, as a chameleon that copies it does
    action_table: bytes = b""
    choice_table: bytes = b""


def line_of(animals: Iterable[Kind], actor: int | None = None, choice: int = 0) -> Line:
    return [
        Queued(str(animal), animal.strength, choice if place == actor else 0, place)
        for place, animal in enumerate(animals)
    ]


def _refusal(animal: Animal, function: str, line: Line, me: Queued | None, cause: str) -> ValueError:
    queue = ", ".join(f"{each.name} (me)" if each is me else each.name for each in line)
    choice = f" with choice {me.choice}" if me and me.choice else ""
    return ValueError(f"the {animal}'s {function} {cause}, on the queue [{queue}]{choice}")


def _answer(
    animal: Animal, name: str, function: Callable[..., Any] | None, line: Line, *me: Queued
) -> list[Any]:
    """The start of what a function returns. That is enough to find fault with an endless answer."""
    if function is None:
        raise ValueError(
            f"the {animal} has come here without its functions; make it again, or pass its Rules"
        )
    try:
        answer = function(line.copy(), *me)
        if type(answer) is list:
            return answer
        if (
            isinstance(answer, Iterable)
            and not isinstance(answer, str)
            and not (me and isinstance(answer, set))
        ):
            return list(itertools.islice(answer, 2 * LONGEST_QUEUE))
    except (Exception, SystemExit) as error:
        cause = f"raises {type(error).__name__}: {error}"
        raise _refusal(animal, name, line, me[0] if me else None, cause) from error
    raise _refusal(animal, name, line, me[0] if me else None, f"returns {quote(answer)}, which is no list")


def places_after(animal: Animal, line: Line, me: Queued) -> list[int]:
    """Where each animal that stays stood before the action. Raises ValueError if that breaks the rules."""
    places: list[int] = []
    for each in _answer(animal, "action", animal.action, line, me):
        if type(each) is not Queued or each._place >= len(line) or line[each._place] is not each:
            raise _refusal(animal, "action", line, me, f"adds {quote(each)}, which is no animal of the line")
        if each._place in places:
            raise _refusal(animal, "action", line, me, f"repeats the {each.name}")
        places.append(each._place)
    return places


def choices_on(animal: Animal, line: Line) -> list[int]:
    """In rising order, or 0 alone if it has none. Raises ValueError if they break the rules."""
    given = _answer(animal, "choices", animal.choices, line) if animal.choices else []
    for choice in given:
        is_whole = type(choice) is int or (
            isinstance(choice, numbers.Integral) and not isinstance(choice, bool)
        )
        if not (is_whole and 1 <= choice <= MAX_CHOICE):
            cause = (
                f"gives {quote(choice)}, but the limit is {MAX_CHOICE} moves, numbered from 1 to {MAX_CHOICE}"
            )
            raise _refusal(animal, "choices", line, None, cause)
    return sorted(set(map(int, given))) or [0]


@functools.cache
def _queues() -> list[tuple[int, tuple[int, ...]]]:
    """The number and the strengths of each, shortest first."""
    return [
        (sum(strength * _CODES**place for place, strength in enumerate(queue)), queue)
        for length in range(LONGEST_QUEUE)
        for queue in itertools.product(range(1, _CODES), repeat=length)
    ]


class _Examiner:
    """Makes each member of a line once, since there are a hundred thousand lines."""

    def __init__(self, animal: Animal, deck: Sequence[Kind]) -> None:
        self.animal = animal
        self.at = [
            {each.strength: Queued(str(each), each.strength, 0, place) for each in deck}
            for place in range(LONGEST_QUEUE)
        ]
        self.actions = array.array("H", bytes(2 * (_ON_LATER_TURNS + LONGEST_QUEUE) * _QUEUES))
        self.choices = bytearray(_QUEUES)

    def line(self, strengths: Iterable[int]) -> Line:
        return [at[strength] for at, strength in zip(self.at, strengths, strict=False)]

    def occasions(
        self, queue: tuple[int, ...], before: Line, choices: list[int]
    ) -> Iterator[tuple[int, Line, Queued]]:
        animal = self.animal
        for choice in choices:
            me = Queued(animal.name, animal.strength, choice, len(queue))
            yield choice, [*before, me], me
        for place in range(len(queue) + 1 if animal.recurs else 0):
            line = self.line((*queue[:place], animal.strength, *queue[place:]))
            yield _ON_LATER_TURNS + place, line, line[place]

    def examine(self, number: int, queue: tuple[int, ...], is_again: bool) -> None:
        before, unsteady = self.line(queue), "answers differently when it is asked again"
        choices = choices_on(self.animal, before)
        offered = sum([1 << choice for choice in choices])
        if is_again and self.choices[number] != offered:
            raise _refusal(self.animal, "choices", before, None, unsteady)
        self.choices[number] = offered
        for occasion, line, me in self.occasions(queue, before, choices):
            packed, entry = 0, occasion * _QUEUES + number
            for place in reversed(places_after(self.animal, line, me)):
                packed = packed << _PLACE_BITS | place + 1
            if is_again and self.actions[entry] != packed:
                raise _refusal(self.animal, "action", line, me, unsteady)
            self.actions[entry] = packed


def behaviour_of(animal: Animal, deck: Sequence[Kind], report: Callable[[float], object]) -> Behaviour:
    """Ask about every queue twice. `report` gets the share that is done. Raises ValueError at any fault."""
    examiner, queues = _Examiner(animal, deck), _queues()
    for count, (number, queue) in enumerate([*queues, *reversed(queues)]):
        examiner.examine(number, queue, count >= len(queues))
        if count % 1024 == 0:
            report(count / (2 * len(queues)))

    def ever(among: Iterable[tuple[int, tuple[int, ...]]]) -> tuple[int, ...]:
        sets = {examiner.choices[number] for number, _ in among}
        return tuple(choice for choice in range(MAX_CHOICE + 1) if any(each >> choice & 1 for each in sets))

    actions, choices = examiner.actions.tobytes(), bytes(examiner.choices)
    copied = ever(entry for entry in queues if animal.strength in entry[1])
    return Behaviour(
        hashlib.sha256(actions + choices).hexdigest()[:16], ever(queues), copied, actions, choices
    )


def sample_of(animal: Animal, deck: Sequence[Kind]) -> tuple[object, ...]:
    """Its answers on a few hundred queues, which show whether it has changed since it was examined."""
    examiner, answers = _Examiner(animal, deck), list[object]()
    with contextlib.suppress(ValueError):  # the examination then finds the shortest queue with that fault
        for _, queue in _queues()[::_SAMPLE_STEP]:
            before = examiner.line(queue)
            for occasion, line, me in examiner.occasions(queue, before, choices_on(animal, before)):
                answers.append((occasion, *places_after(animal, line, me)))
    return tuple(answers)
