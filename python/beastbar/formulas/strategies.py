"""What a strategy is in any game: a text with a name and parameters, and its file."""

from __future__ import annotations

import hashlib
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar

from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.common.errors import ParseError, quote
from beastbar.display.grids import Grid
from beastbar.display.shown import Shown
from beastbar.formulas.names import Names
from beastbar.formulas.scripts import Script, number_text, parse
from beastbar.formulas.source import MAX_LENGTH
from beastbar.storage.files import PathLike, as_path, read_bytes, replacing
from beastbar.storage.text import decoded

# The longest text takes so many bytes in the widest encoding, with Windows' line breaks.
_FILE_LIMIT = 4 * (2 * MAX_LENGTH + 1)
_NAME_WIDTH = 60
V = TypeVar("V")  # a game's view
M = TypeVar("M")  # a game's move
_INLINE = re.compile(r"\s*strategy\s*:\s*", re.IGNORECASE)
_FILE = re.compile(r"(.*\.strategy)\s*(?::([^:/\\]*))?", re.IGNORECASE | re.DOTALL)


def _shortened(text: str) -> str:
    """A digest stands for what is cut off, so that different texts keep different names."""
    if len(text) <= _NAME_WIDTH:
        return text
    return f"{text[: _NAME_WIDTH - 4].rstrip()} ... {hashlib.sha256(text.encode()).hexdigest()[:6]}"


class _Explanation(Shown, dict[M, tuple[float, ...]]):
    _name: str
    _labels: tuple[str, ...]

    def _heading(self) -> str:
        return f"How {self._name} ranks the moves. A later line only settles ties."

    def _grids(self) -> dict[str, Grid]:
        lines = {f"{number}: {label}": "value" for number, label in enumerate(self._labels, start=1)}
        rows = [(move, *(values or [None] * len(lines))) for move, values in self.items()]
        return {"moves": Grid("Each line's value, best move first", {"move": ""} | lines, rows)}


class WrittenStrategy(ABC, Generic[V, M]):
    """The members that both games' strategies share."""

    _NAMES: ClassVar[Names]

    def __init__(self, text: str, *, name: str | None = None) -> None:
        self._script = parse(text, self._names())
        self._given_name = None if name is None else checks.instance("name", name, str)
        self._changes: dict[str, str] = {}  # the parameters that `with_params` has set

    @classmethod
    def _names(cls, accepted_words: Iterable[str] = ()) -> Names:
        """The names with which a text is first read. A game may let its rules add some."""
        return cls._NAMES

    @property
    def text(self) -> str:
        """The text, with the current value of each parameter."""
        return self._script.text

    @property
    def params(self) -> dict[str, int | float]:
        """The value of each parameter, by name."""
        return {name: parameter.value for name, parameter in self._script.parameters.items()}

    def with_params(self, /, **values: float) -> Self:
        """A new strategy with other values for some parameters. Its name shows the change.

        Raises
        ------
        ValueError
            If there is no such parameter, or a value is not a finite number.
        """
        changed = as_stored(type(self), self._script.text_with(values), self._given_name)
        changed._changes = self._changes | {name: number_text(name, value) for name, value in values.items()}
        return changed

    @abstractmethod
    def _ranking(self, view: V, seed: int) -> tuple[Script, Sequence[tuple[M, Sequence[float]]]]:
        """The script under the view's rules, and the moves, best first, with its distinct lines' values."""

    def explain(self, view: V, *, seed: Seed = None) -> dict[M, tuple[float, ...]]:
        """Each move that it weighs, with its value on each line, best first. It prints as a table.

        A last line such as ``strong`` has 1 for the move that it chooses, and 0 for the others.

        Parameters
        ----------
        view : View
            Of the seat to move. At a verdict of Beast Arena the answer is the die, with no values.
        seed : int or numpy.random.Generator, optional
            Fixes ``random``, ``noise`` and the order of tied moves. With the same seed, `choose` plays the
            first move.

        Raises
        ------
        ValueError
            If the view's seat has no move now.

        Examples
        --------
        >>> import beastbar as bb
        >>> view = bb.View.from_position(hand=["lion", "seal", "skunk", "zebra"])
        >>> next(iter(bb.Strategy("card != lion; card").explain(view).items()))
        (Move.parse('zebra'), (1.0, 7.0))
        """
        script, ranking = self._ranking(view, checks.seed(seed))
        explanation = _Explanation(
            (move, tuple([values[at] for at in script.columns if values])) for move, values in ranking
        )
        explanation._name, explanation._labels = str(self), script.labels
        return explanation

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Read a text file, whose stem becomes the name. Raises ParseError if it holds no strategy."""
        text, _ = decoded(read_bytes(path, _FILE_LIMIT, "strategy"))
        try:
            return cls(text, name=as_path(path).stem)
        except ParseError as error:
            raise ParseError(f"{path}, {error}") from None

    def save(self, path: PathLike) -> None:
        """Write the text in UTF-8, whole or not at all. Raises OSError if that fails."""
        with replacing(path) as draft:
            draft.write_bytes(self.text.encode())

    def __str__(self) -> str:
        if not self._given_name:
            return f"strategy: {_shortened('; '.join(self._script.statements))}"
        changes = ",".join(f"{parameter}={value}" for parameter, value in self._changes.items())
        return f"{self._given_name}:{changes}" if changes else self._given_name

    def __repr__(self) -> str:
        return f"Strategy({self.text!r}, name={str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and (self.text, str(self)) == (other.text, str(other))

    def __hash__(self) -> int:
        return hash(self.text)

    def __reduce__(self) -> tuple[Any, ...]:
        return as_stored, (type(self), self.text, self._given_name), {"_changes": self._changes}


S = TypeVar("S", bound=WrittenStrategy[Any, Any])


def as_stored(kind: type[S], text: str, name: str | None) -> S:
    """A text that was accepted once. A checkpoint must open even if its strategy has a slip."""
    strategy = kind.__new__(kind)
    strategy._script = parse(text, kind._names(re.findall(r"\w+", text)), allows_slips=True)
    strategy._given_name, strategy._changes = name, {}
    return strategy


def labels_of(strategy: WrittenStrategy[Any, Any]) -> tuple[str, ...]:
    """Each line as it was typed."""
    return strategy._script.labels


def uses_luck(strategy: WrittenStrategy[Any, Any]) -> bool:
    """Whether its values depend on `random` or `noise`."""
    return strategy._script.program.reads("random", "noise")


def file_of(spec: str) -> str | None:
    """The file that a policy's text names, if it names a strategy's."""
    match = None if _INLINE.match(spec) or len(spec) > MAX_LENGTH else _FILE.fullmatch(spec.strip())
    return match[1] if match else None


def read_number(name: str, text: str) -> int | float:
    """A parameter's value, as it is typed on the command line."""
    try:
        return int(text) if re.fullmatch(r"\s*[+-]?\d{1,30}\s*", text) else float(text)
    except ValueError:
        raise ParseError(f"{name} must be a number such as 4 or 0.5, not {quote(text)}") from None


def _read_values(text: str) -> Mapping[str, int | float]:
    values = {}
    for pair in filter(str.strip, text.split(",")):
        name, equals, number = (part.strip() for part in pair.partition("="))
        if not equals or name in values:
            raise ParseError(f"expected each parameter once, as in wait=4,weight=0.5, not {quote(text)}")
        values[name] = read_number(name, number)
    return values


def from_spec(kind: type[S], spec: str) -> S | None:
    """Read `strategy: TEXT`, `FILE.strategy` or `FILE.strategy:name=value,...`. Other text gives None."""
    if inline := _INLINE.match(spec):
        return kind(spec[inline.end() :])
    if (path := file_of(spec)) is None:
        return None
    return kind.load(path).with_params(
        **_read_values(spec.strip().removeprefix(path).strip().removeprefix(":"))
    )
