"""Policies and animals in Python files, such as `file.py:function`. No stored file can name one."""

import functools
import hashlib
import importlib.util
import inspect
import re
import sys
import traceback
import types
from collections.abc import Callable, Sequence
from typing import Any

from beastbar.common.errors import ParseError, quote, unknown
from beastbar.formulas.strategies import file_of
from beastbar.model.bar.animals import Animal
from beastbar.storage.files import as_path, read_bytes

_SIZE_LIMIT = 10_000_000
_WEIGHTS = re.compile(r"[:,]\s*weights\s*=([^,]+)", re.IGNORECASE)


def _blame(error: BaseException, path: str) -> ValueError:
    """Put the user's error in one line, with its place in their file."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    return ValueError(f"{path}{f', line {lines[-1]}' if lines else ''}: {type(error).__name__}: {error}")


@functools.cache
def _run_module(path: str, source: str) -> types.ModuleType:
    module = types.ModuleType(f"_policy_{hashlib.sha256(source.encode()).hexdigest()[:16]}")
    module.__file__ = path
    sys.modules[module.__name__] = module  # dataclasses look their module up
    sys.path.append(str(as_path(path).resolve().parent))  # so that it can import its neighbours
    try:
        exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise _blame(error, path) from error
    return module


def _source_of(path: str) -> str:
    try:
        return importlib.util.decode_source(read_bytes(path, _SIZE_LIMIT, "Python"))
    except (SyntaxError, UnicodeDecodeError) as error:
        raise ParseError(f"{path} is not Python source in UTF-8: {error}") from None


def animal_file(text: str) -> tuple[str, str]:
    """The path and the name in FILE.py or FILE.py:NAME."""
    path, _, name = (text, ":", "ANIMALS") if text.lower().endswith(".py") else text.rpartition(":")
    if not path.lower().endswith(".py"):
        raise ParseError(f"animals are given as FILE.py or FILE.py:NAME, not {quote(text)}")
    return path, name


def read_animals_in(texts: Sequence[str] | None) -> list[Animal]:
    """Each text names an animal or a list of them, or is "none"."""
    found: list[Animal] = []
    for path, name in (animal_file(text) for text in texts or () if text.lower() != "none"):
        members = vars(_run_module(path, _source_of(path)))
        offered = {key: [each] if isinstance(each, Animal) else each for key, each in members.items()}
        offered = {key: each for key, each in offered.items() if _is_list_of_animals(each)}
        if name not in offered:
            choices = f"it has {', '.join(offered)}" if offered else "it has neither"
            raise ParseError(f"{path} has no Animal, or list of them, called {quote(name)}; {choices}")
        found += offered[name]
    return found


def _is_list_of_animals(value: object) -> bool:
    return isinstance(value, list | tuple) and bool(value) and all(isinstance(each, Animal) for each in value)


class FilePolicy:
    """Carries its file's text, so workers on other machines need no copy of it."""

    def __init__(self, text: str) -> None:
        self.__name__ = text
        self.path, _, self.name = text.rpartition(":")
        if not self.path.lower().endswith(".py"):
            raise ParseError(f"name a function in the file, as in {quote(text + ':my_policy')}")
        self.source_text = _source_of(self.path)
        self._function()

    def _function(self) -> Callable[..., Any]:
        members = vars(_run_module(self.path, self.source_text))
        function: Callable[..., Any] | None = members.get(self.name)
        if function is None or not callable(function):
            raise unknown(
                f"function in {self.path}", self.name, (key for key in members if callable(members[key]))
            )
        return function

    def __call__(self, *arguments: object) -> Any:
        function = self._function()
        try:
            return function(*arguments)
        except Exception as error:
            raise _blame(error, self.path) from error


def read_policy(text: str) -> str | FilePolicy:
    return FilePolicy(text) if text.lower().endswith(".py") or ".py:" in text.lower() else text


def names_a_solution(text: str) -> bool:
    return text.lower().endswith(".json")


def files_behind(texts: Sequence[str], lineup: Sequence[object]) -> list[str]:
    """The files that some policies were read from, and the code that they have imported or may import."""
    paths = [policy.path for policy in lineup if isinstance(policy, FilePolicy)]
    if paths:
        paths += [str(neighbour) for path in paths for neighbour in as_path(path).parent.glob("*.py")]
        # Looked up statically, because a lazy module would answer by importing.
        imported = (inspect.getattr_static(module, "__file__", None) for module in list(sys.modules.values()))
        paths += [path for path in imported if isinstance(path, str)]
    weights = [path.strip() for text in texts for path in _WEIGHTS.findall(text)]
    return [*paths, *weights, *filter(None, map(file_of, texts)), *filter(names_a_solution, texts)]
