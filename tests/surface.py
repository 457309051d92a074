"""Describes the public surface as plain data. `python tests/surface.py` prints it, to pin a release."""

import dataclasses
import enum
import importlib
import inspect
import json
import re

import typer

from beastbar import __version__
from beastbar.cli.app import app

MODULES = ["", ".reference", ".arena", ".envs.gymnasium", ".envs.pettingzoo", ".envs.openspiel"]


def public_names():
    """Each name in an `__all__`, and each public member of those that are classes."""
    for module in (importlib.import_module(f"beastbar{name}") for name in MODULES):
        for name in module.__all__:
            value = getattr(module, name)
            yield f"{module.__name__}.{name}", value
            if inspect.isclass(value):
                for member, found in members(value).items():
                    yield f"{module.__name__}.{name}.{member}", found


def members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("beastbar")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return {name: getattr(kind, name, None) for name in sorted(names) if not name.startswith("_")}


def parameters(value):
    """By name: its position (None if it is keyword-only), and its default."""
    if isinstance(value, enum.EnumType) or not callable(value):
        return {}
    if inspect.isclass(value) and issubclass(value, Exception):
        return {}
    found = {}
    for position, parameter in enumerate(inspect.signature(value).parameters.values()):
        if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            default = "required" if parameter.default is parameter.empty else repr(parameter.default)
            default = re.sub(" at 0x[0-9a-fA-F]+", "", default.replace(__version__, "this version"))
            found[parameter.name] = [None if parameter.kind == parameter.KEYWORD_ONLY else position, default]
    is_result = dataclasses.is_dataclass(value) and any(name.startswith("_") for name in found)
    return {} if is_result else found  # only the library can make those


def commands(command=None, name="beastbar"):
    """By command: its arguments in order, and the default of each flag."""
    command = command or typer.main.get_command(app)
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    flags = {
        flag: repr(each.default).replace("WindowsPath", "PosixPath")
        for each in command.params
        if each not in arguments
        for flag in (*each.opts, *each.secondary_opts)
    }
    found = {name: {"arguments": [each.name for each in arguments], "flags": flags}}
    for word, inner in getattr(command, "commands", {}).items():
        found |= commands(inner, f"{name} {word}")
    return found


def surface():
    return {"names": {name: parameters(value) for name, value in public_names()}, "commands": commands()}


if __name__ == "__main__":
    parts = (
        f'"{part}": {{\n' + ",\n".join(f" {json.dumps(k)}: {json.dumps(v)}" for k, v in found.items()) + "\n}"
        for part, found in surface().items()
    )
    print("{" + ",\n".join(parts) + "}")
