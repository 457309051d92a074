"""`file.py:function` on the command line. No stored file can name one."""

import functools
import hashlib
import importlib.util
import sys
import traceback
import types
from collections.abc import Callable
from typing import Any

from beastbar.common.errors import ParseError, quote, unknown
from beastbar.storage.files import as_path, read_bytes

_SIZE_LIMIT = 10_000_000


def names_a_file(text: str) -> bool:
    return text.lower().endswith(".py") or ".py:" in text.lower()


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


class FilePolicy:
    """Carries its file's text, so workers on other machines need no copy of it."""

    def __init__(self, text: str) -> None:
        self.__name__ = text
        self.path, _, self.name = text.rpartition(":")
        if not self.path.lower().endswith(".py"):
            raise ParseError(f"name a function in the file, as in {quote(text + ':my_policy')}")
        try:
            self.source_text = importlib.util.decode_source(read_bytes(self.path, _SIZE_LIMIT, "Python"))
        except (SyntaxError, UnicodeDecodeError) as error:
            raise ParseError(f"{self.path} is not Python source in UTF-8: {error}") from None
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
