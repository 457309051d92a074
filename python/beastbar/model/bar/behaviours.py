"""What an own animal does in every queue. Its functions are asked here, and nowhere else."""

import array
import functools
import hashlib
import itertools
import numbers
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from beastbar.common.errors import quote
from beastbar.model.bar.animals import Animal
from beastbar.model.bar.cards import LONGEST_QUEUE, Kind
from beastbar.model.bar.lines import Line, Name, ProbingName, Queued, SpeciesInSetError

MAX_CHOICE = 4
# The layout of the tables, as the core's rules/deck.pxd reads them.
_CODES = 13  # the strengths, and 0 for no animal
_QUEUES = _CODES ** (LONGEST_QUEUE - 1)
_ON_LATER_TURNS = 1 + MAX_CHOICE
_PLACE_BITS = 3
_CHOICES = range(MAX_CHOICE + 1)
_UNSTEADY = (
    "answers differently when it is asked again (it may use no chance or memory, and must look for an animal "
    "in a list or tuple, not a set)"
)
_AMONG_SPECIES = (
    "looks for a name in a set or dict, and among species; a set finds a name only among names, so write "
    'those, such as "lion"'
)


class Behaviour(NamedTuple):
    """A file has only the first three, so the tables are empty if it was opened without the animal."""

    digest: str
    choices: tuple[int, ...]  # every choice that it ever has, where 0 is none
    copied: tuple[int, ...]  # its choices behind one of its kind, which a chameleon that copies it has
    action_table: bytes = b""
    choice_table: bytes = b""

    def choices_on(self, queue: Sequence[Kind]) -> list[int]:
        """The animal's choices when it is played behind a queue. Where it has none, that is 0 alone."""
        offered = self.choice_table[_number_of(each.strength for each in queue)]
        return [choice for choice in _CHOICES if offered >> choice & 1]

    def places_after(self, line: Sequence[Kind], place: int, choice: int | None) -> list[int]:
        """The former place of each animal that stays after the action. On a later turn the choice is None."""
        others = _number_of(each.strength for each in (*line[:place], *line[place + 1 :]))
        entry = 2 * (_QUEUES * (_ON_LATER_TURNS + place if choice is None else choice) + others)
        packed, places = int.from_bytes(self.action_table[entry : entry + 2], sys.byteorder), []
        while packed:
            packed, one_more = divmod(packed, 1 << _PLACE_BITS)
            places.append(one_more - 1)
        return places

    def __reduce__(self) -> tuple[Any, ...]:
        return _decompressed, _compressed(self)


@functools.lru_cache(maxsize=16)
def _compressed(does: Behaviour) -> tuple[Any, ...]:
    return *does[:3], zlib.compress(does.action_table), zlib.compress(does.choice_table)


@functools.lru_cache(maxsize=16)
def _decompressed(*fields: Any) -> Behaviour:
    return Behaviour._make((*fields[:3], *map(zlib.decompress, fields[3:])))


def _number_of(strengths: Iterable[int]) -> int:
    return sum(strength * _CODES**place for place, strength in enumerate(strengths))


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
            f"the {animal} came from a file or a pickle, without functions; make it again, or pass its Rules"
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


def _places_after(animal: Animal, line: Line, me: Queued) -> list[int]:
    """The former place of each animal that stays. Raises ValueError if the action breaks the rules."""
    places: list[int] = []
    for each in _answer(animal, "action", animal.action, line, me):
        if type(each) is not Queued or each._place >= len(line) or line[each._place] is not each:
            raise _refusal(animal, "action", line, me, f"adds {quote(each)}, which is no animal of the line")
        if each._place in places:
            raise _refusal(animal, "action", line, me, f"repeats the {each.name}")
        places.append(each._place)
    return places


def _choices_on(animal: Animal, line: Line) -> list[int]:
    """An animal's choices in rising order, or 0 alone. Raises ValueError if they break the rules."""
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
        (_number_of(queue), queue)
        for length in range(LONGEST_QUEUE)
        for queue in itertools.product(range(1, _CODES), repeat=length)
    ]


class _Examiner:
    """Makes each member of a line once, since there are a hundred thousand lines."""

    def __init__(self, animal: Animal, deck: Sequence[Kind]) -> None:
        self.animal, self.deck = animal, deck
        self.begin(is_again=False)
        self.actions = array.array("H", bytes(2 * (_ON_LATER_TURNS + LONGEST_QUEUE) * _QUEUES))
        self.choices = bytearray(_QUEUES)

    def begin(self, is_again: bool, is_probing: bool = False) -> None:
        """Make the members for one pass over the queues.

        A set finds a member among names only if it hashes as its name, and among species only if it hashes as
        its strength. Each pass tries one way, so an action that relies on either is refused and not misread.
        """
        self.is_again, self.is_probing, places = is_again, is_probing, range(LONGEST_QUEUE)
        self.members: list[Queued] = []
        self.at = [{each.strength: self.member(each, 0, place) for each in self.deck} for place in places]
        self.actors = [[self.member(self.animal, choice, place) for choice in _CHOICES] for place in places]

    def member(self, kind: Kind, choice: int, place: int) -> Queued:
        name = ProbingName(kind) if self.is_probing else Name(kind)
        hashed_as = kind.strength if self.is_again else str(kind)
        self.members.append(Queued(name, kind.strength, choice, place, hashed_as))
        return self.members[-1]

    def line(self, strengths: Iterable[int]) -> Line:
        return [at[strength] for at, strength in zip(self.at, strengths, strict=False)]

    def occasions(
        self, queue: tuple[int, ...], before: Line, choices: list[int]
    ) -> Iterator[tuple[int, Line, Queued]]:
        animal = self.animal
        for choice in choices:
            me = self.actors[len(queue)][choice]
            yield choice, [*before, me], me
        for place in range(len(queue) + 1 if animal.recurs else 0):
            line = self.line((*queue[:place], animal.strength, *queue[place:]))
            yield _ON_LATER_TURNS + place, line, line[place]

    def examine(self, number: int, queue: tuple[int, ...]) -> None:
        before = self.line(queue)
        choices = _choices_on(self.animal, before)
        offered = sum([1 << choice for choice in choices])
        if self.is_again and self.choices[number] != offered:
            raise _refusal(self.animal, "choices", before, None, _UNSTEADY)
        self.choices[number] = offered
        for occasion, line, me in self.occasions(queue, before, choices):
            packed, entry = 0, occasion * _QUEUES + number
            for place in reversed(_places_after(self.animal, line, me)):
                packed = packed << _PLACE_BITS | place + 1
            if self.is_again and self.actions[entry] != packed:
                raise _refusal(self.animal, "action", line, me, _UNSTEADY)
            self.actions[entry] = packed


def _refuse_names_among_species(examiner: _Examiner, queue: tuple[int, ...], choices: list[int]) -> None:
    animal, before = examiner.animal, examiner.line(queue)
    asked = [("action", line, (me,)) for _, line, me in examiner.occasions(queue, before, choices)]
    for function, line, me in [("choices", before, ()), *asked]:
        try:
            _answer(animal, function, getattr(animal, function), line, *me)
        except ValueError as error:  # any other fault comes from the probe, which no set of names holds
            if isinstance(error.__cause__, SpeciesInSetError):
                raise _refusal(animal, function, line, None, _AMONG_SPECIES) from None


def behaviour_of(animal: Animal, deck: Sequence[Kind], report: Callable[[float], object]) -> Behaviour:
    """Ask about every queue twice. `report` gets the share that is done. Raises ValueError at any fault."""
    examiner, queues = _Examiner(animal, deck), _queues()
    for count, (number, queue) in enumerate([*queues, *reversed(queues)]):
        if count == len(queues):
            examiner.begin(is_again=True)
        examiner.examine(number, queue)
        if count % 1024 == 0:
            report(count / (2 * len(queues)))

    if any(member.name.was_hashed for member in examiner.members):
        examiner.begin(is_again=True, is_probing=True)
        for number, queue in queues:
            offered = [choice for choice in _CHOICES if examiner.choices[number] >> choice & 1]
            _refuse_names_among_species(examiner, queue, offered)

    def ever(among: Iterable[tuple[int, tuple[int, ...]]]) -> tuple[int, ...]:
        sets = {examiner.choices[number] for number, _ in among}
        return tuple(choice for choice in _CHOICES if any(each >> choice & 1 for each in sets))

    actions, choices = examiner.actions.tobytes(), bytes(examiner.choices)
    copied = ever(entry for entry in queues if animal.strength in entry[1])
    return Behaviour(
        hashlib.sha256(actions + choices).hexdigest()[:16], ever(queues), copied, actions, choices
    )
