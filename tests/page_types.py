"""Makes the page's types from the server's calls. After a change to those, run: python tests/page_types.py"""

import dataclasses
from collections.abc import Mapping, Sequence
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from beastbar.web.routes import CALLS, STATIC

FILE = STATIC / "js" / "messages.d.ts"
SIMPLE = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
SIMPLE |= {Any: "unknown", bytes: "Blob"}


def name_of(kind):
    """Both games have a Step and a Scene."""
    return f"Arena{kind.__name__}" if "hosting.arena_" in kind.__module__ else kind.__name__


def written(kind, found):
    """As TypeScript spells a type. Each dataclass in it is added to `found`."""
    origin, arguments = get_origin(kind) or kind, get_args(kind)
    if origin is Literal:
        return " | ".join(f'"{each}"' for each in arguments)
    if isinstance(kind, TypeVar):
        return kind.__name__
    parts = [written(each, found) for each in arguments if each is not ...]
    if origin in (UnionType, Union):
        return " | ".join(parts)
    if origin is Sequence or (origin is tuple and ... in arguments):
        return f"({parts[0]})[]" if "|" in parts[0] else f"{parts[0]}[]"
    if origin is tuple:
        return f"[{', '.join(parts)}]"
    if origin in (Mapping, dict):
        return f"Record<{', '.join(parts)}>"
    if dataclasses.is_dataclass(origin):
        assert found.setdefault(name_of(origin), origin) is origin, f"two messages are called {origin}"
        return name_of(origin) + (f"<{parts[0]}>" if parts else "")
    return SIMPLE[kind]


def declared(kind, found, is_request):
    """The server sends every member, but a request may leave out those with a default."""
    hints, lines = get_type_hints(kind), []
    for field in dataclasses.fields(kind):
        may_lack = is_request and field.default is not field.default_factory
        lines.append(f"  {field.name}{'?' if may_lack else ''}: {written(hints[field.name], found)};\n")
    generic = "<T>" if getattr(kind, "__parameters__", ()) else ""
    return f"interface {name_of(kind)}{generic} {{\n{''.join(lines)}}}\n"


def text():
    found, declarations, requests = {}, {}, {hints["asked"] for hints in CALLS.values()}
    calls = []
    for name, hints in CALLS.items():
        asked, answer = (written(hints[part], found) for part in ("asked", "return"))
        calls.append(f"  {name}: {{ asked: {asked}; answer: {answer} }};\n")
    while missing := found.keys() - declarations.keys():
        declarations |= {name: declared(found[name], found, found[name] in requests) for name in missing}
    return "".join(
        [
            "// All that passes between the page and the server. tests/page_types.py makes this file.\n\n",
            f"interface Calls {{\n{''.join(calls)}}}\n",
            *(declarations[name] for name in sorted(declarations)),
        ]
    )


if __name__ == "__main__":
    FILE.write_text(text(), encoding="utf-8")
