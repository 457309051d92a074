"""A digest of a callable's code and values, the same in every process. docs/runs.md says what it covers.

Code counts by its source text, and an object by the parts that pickle would store. Pickle's own bytes will
not do: they give a function by name alone, and vary with the hash seed and with which strings are shared.
"""

import contextlib
import copyreg
import dis
import enum
import functools
import hashlib
import importlib.util
import inspect
import os
import site
import sys
import types
import weakref
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, MappingView
from pathlib import Path, PurePath
from typing import Any, cast

from beastbar.common.errors import quote
from beastbar.common.sources import codes_in, source_of
from beastbar.common.specs import name_of

_OURS = ("beastbar", "beastcore")
_PICKLE_PROTOCOL = 4


class StandIn(ABC):
    """A callable whose members do not show the code that it runs."""

    @abstractmethod
    def stands_for(self) -> object:
        """What to recognise it by."""


def _package(module: object) -> str:
    """Libraries move names between their modules from one version to the next, so only this part counts."""
    return str(module).partition(".")[0]


def _is_installed(file: str) -> bool:
    folders: list[str | Path] = [
        Path(os.__file__).parent,
        *site.getsitepackages(),
        site.getusersitepackages(),
    ]
    return any(map(Path(file).is_relative_to, folders))


@functools.cache
def _is_library(package: str) -> bool:
    if package == "__main__":
        return False
    module = sys.modules.get(package)
    file = getattr(module, "__file__", None) or next(iter(getattr(module, "__path__", ())), None)
    if file is None:
        return package in sys.stdlib_module_names
    return package in _OURS or _is_installed(file)


def _imported_sources(function: types.FunctionType) -> list[bytes]:
    """The text of the user's own packages that it imports only when it is called. None is run here."""
    packages = {
        _package(instruction.argval)
        for code in codes_in(function.__code__)
        for instruction in dis.get_instructions(code)
        if instruction.opname == "IMPORT_NAME"
    }
    files: list[Path] = []
    for package in sorted(packages - {"", "__main__", *_OURS, *sys.stdlib_module_names}):
        spec = importlib.util.find_spec(package)
        for place in (spec.submodule_search_locations or [spec.origin or ""]) if spec else ():
            if place and not _is_installed(place):
                files += sorted(Path(place).rglob("*.py")) if Path(place).is_dir() else [Path(place)]
    return [file.read_bytes() for file in files if file.is_file()]


def _bytecode(code: types.CodeType) -> object:
    arguments = code.co_argcount, code.co_kwonlyargcount, code.co_varnames, code.co_flags
    return arguments, code.co_code, code.co_consts, code.co_names, code.co_freevars, code.co_exceptiontable


def _closure(function: types.FunctionType) -> dict[str, object]:
    values = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with contextlib.suppress(ValueError):  # a cell is empty until its variable is set
            values[name] = cell.cell_contents
    return values


def _globals_read(function: types.FunctionType) -> dict[str, object]:
    names = {
        instruction.argval
        for code in codes_in(function.__code__)
        for instruction in dis.get_instructions(code)
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME") and not instruction.argval.startswith("__")
    }
    return {name: function.__globals__[name] for name in sorted(names & function.__globals__.keys())}


def _is_written_in(kind: type, name: str, member: Any) -> bool:
    """False for what Python itself adds to a class, which differs between its versions."""
    if name == "__call__" or not (name.startswith("_") and name.endswith("_")):
        return name not in getattr(kind, "__members__", ())
    code = getattr(inspect.unwrap(member), "__code__", None)
    return code is not None and code.co_qualname.split(".")[-2:] == [kind.__name__, name]


def _pickled_parts(value: Any) -> object:
    reducer: Any = copyreg.dispatch_table.get(type(value))
    try:
        parts = reducer(value) if reducer else value.__reduce_ex__(_PICKLE_PROTOCOL)
    except Exception:  # a lock or an open file, say; libraries refuse with errors of all kinds
        return getattr(value, "__dict__", None)
    if isinstance(parts, str):  # a name, as of a compiled or a cached function
        return parts, getattr(value, "__wrapped__", None)
    return [list(part) if isinstance(part, Iterator) else part for part in parts]


class _Reader:
    """Digests each value once, however many others refer to it."""

    def __init__(self, own_package: str) -> None:
        self._own_package = own_package
        self._seen: dict[int, tuple[object, str]] = {}  # holding the value keeps its id from being reused
        self._depth = 0

    def digest(self, value: Any) -> str:
        if value is None or value is ... or type(value) in (bool, float, complex, str):
            return ascii(value)
        if type(value) is int:
            return hex(value)
        if type(value) is bytes:
            return f"bytes {hashlib.sha256(value).hexdigest()}"
        if id(value) not in self._seen:
            self._depth += 1
            self._seen[id(value)] = value, f"back to depth {self._depth}"
            text = "\n".join(self._lines(value))
            self._seen[id(value)] = value, hashlib.sha256(text.encode()).hexdigest()
            self._depth -= 1
        return self._seen[id(value)][1]

    def _lines(self, value: Any) -> list[str]:
        kind = type(value)
        if kind in (tuple, list):
            return [kind.__name__, *map(self.digest, value)]
        if kind in (set, frozenset):
            return [kind.__name__, *sorted(map(self.digest, value))]
        if kind in (dict, types.MappingProxyType):
            return ["dict", *(self.digest(part) for pair in list(value.items()) for part in pair)]
        return ["object", self.digest(self._parts(value))]

    def _parts(self, value: Any) -> object:
        if isinstance(value, type):
            return self._class_parts(value)
        if isinstance(value, types.FunctionType):
            return self._function_parts(value)
        if isinstance(value, types.CodeType):
            return _bytecode(value)
        if isinstance(value, types.ModuleType):
            return self._module_parts(value)
        if isinstance(value, types.MethodType | types.BuiltinMethodType):
            return self._method_parts(value)
        return type(value), self._state(value)

    def _state(self, value: Any) -> object:
        """Pickle serves, except for what it refuses, or stores differently from one run to another."""
        match value:
            case StandIn():
                return value.stands_for()
            case enum.Enum():
                return value.name, value.value
            case PurePath():
                return str(value)
            case set() | frozenset():
                return set(value), getattr(value, "__dict__", None)
            case MappingView() | memoryview():
                return list(cast(Iterable[object], value))
            case property():
                return value.fget, value.fset
            case functools.cached_property():
                return value.func
            case staticmethod() | classmethod():
                return value.__func__
            case weakref.ref():
                return value()
        return _pickled_parts(value)

    def _is_foreign(self, module: object) -> bool:
        return _package(module) != self._own_package and _is_library(_package(module))

    def _class_parts(self, kind: type) -> object:
        if self._is_foreign(kind.__module__):
            return _package(kind.__module__).lstrip("_"), kind.__qualname__
        members = {
            name: member for name, member in sorted(vars(kind).items()) if _is_written_in(kind, name, member)
        }
        return kind.__name__, kind.__bases__, members, getattr(kind, "__members__", None)

    def _method_parts(self, method: Any) -> object:
        owner, name = method.__self__, method.__name__
        home = type(owner).__module__
        if self._is_foreign(home) and getattr(sys.modules.get(home), name, None) is method:
            return _package(home), name  # such as random.choice, whose owner is the library's
        return owner, getattr(method, "__func__", None) or name

    def _module_parts(self, module: types.ModuleType) -> object:
        if self._is_foreign(module.__name__):
            return module.__name__
        return {name: vars(module)[name] for name in sorted(vars(module)) if not name.startswith("__")}

    def _function_parts(self, function: types.FunctionType) -> object:
        code, module = function.__code__, function.__globals__.get("__name__")
        if self._is_foreign(module):  # a library's decorator keeps the user's function in its closure
            return _package(module), code.co_qualname, _closure(function)
        values = _globals_read(function) | _closure(function), _imported_sources(function)
        attributes = {name: value for name, value in vars(function).items() if not name.startswith("__")}
        return source_of(code) or code, function.__defaults__, function.__kwdefaults__, values, attributes


def fingerprint_of(function: object) -> str:
    """Tells a policy from an edited one of the same name. The policy is not called."""
    # The package that a policy comes from is read even if it is installed like a library.
    package = _package(getattr(getattr(function, "func", function), "__module__", None))
    is_own = package not in _OURS and package not in sys.stdlib_module_names
    try:
        return _Reader(package if is_own else "").digest([function])[:16]
    except RecursionError:
        raise ValueError(
            f"policy {quote(name_of(function))} holds values that are nested too deeply for a checkpoint "
            "to recognise; leave them out with __getstate__, or run without a checkpoint"
        ) from None
