"""What kind of file something is, so that none is read as another or replaced by another."""

import re
from pathlib import Path
from typing import NamedTuple

from beastbar.common.errors import ParseError
from beastbar.display.text import for_shell

HEAD = 4096  # bytes, in which a file shows its kind
_TAIL = 1 << 20  # bytes, in which a Parquet file names what wrote it


class Kind(NamedTuple):
    what: str
    begins: bytes | None  # a pattern. A kind without one is plain text, and is known by its name's ending
    reader: str = ""


def _json(name: str, what: str, reader: str) -> dict[str, Kind]:
    return {name: Kind(what, rb'\W*\{.*"format"\s*:\s*"%b"' % name.encode(), reader)}


KINDS = {
    **_json("beastbar-game", "a saved game", "beastbar replay FILE, or play --resume FILE"),
    **_json("beastbar-followed-game", "a followed game", "beastbar replay FILE, or follow --resume FILE"),
    **_json("beastbar-checkpoint", "a checkpoint", "beastbar show FILE"),
    **_json(
        "beastbar-arena-session",
        "a session of Beast Arena",
        "beastbar arena play --resume FILE, or replay FILE",
    ),
    **_json("beastbar-arena-solution", "a solution of Beast Arena", "beastbar arena simulate FILE tight"),
    "beastbar-weights": Kind(
        "a network's weights", rb"PK\x03\x04.{26}format\.npy", "beastbar compare strong:weights=FILE strong"
    ),
    "rows": Kind("rows of games or moves", rb"PAR1|game,(first|turn),"),
    "picture": Kind("a picture", rb"\x89PNG|%PDF|<\?xml.*<svg"),
    "page": Kind("a web page", rb"(?i)\s*<!doctype html"),
    "strategy": Kind("a strategy", None, "beastbar compare FILE strong"),
}


def kind_of(path: str, head: bytes) -> str | None:
    """Tell a file's kind by how it begins, or else by its name."""
    for name, kind in KINDS.items():
        if kind.begins and re.match(kind.begins, head[:HEAD], re.DOTALL):
            return name
    return "strategy" if path.lower().endswith(".strategy") else None


def check_readable(path: str, data: bytes, wanted: str) -> None:
    """`wanted` is a key of KINDS, or any other word for what the file should be."""
    found = kind_of(path, data)
    if found is None or found == wanted or (wanted not in KINDS and not KINDS[found].reader):
        return
    reader = KINDS[found].reader.replace("FILE", for_shell(path))
    raise ParseError(f"{path} is not a {wanted} file, but {KINDS[found].what}{reader and f'; try {reader}'}")


def check_replaceable(path: Path, wanted: str) -> None:
    """Raises ValueError if the file holds anything but an earlier output of the same kind."""
    if wanted != "strategy" and kind_of(path.name, b"") == "strategy" and not path.exists():
        raise ValueError(f"{path} is a name for a strategy, not for {KINDS[wanted].what}")
    if not path.is_file():
        return
    with path.open("rb") as file:
        head = file.read(HEAD)
        file.seek(max(path.stat().st_size - _TAIL, 0))
        is_foreign = head.startswith(b"PAR1") and b"beastbar" not in file.read()
    if head and (found := None if is_foreign else kind_of(path.name, head)) != wanted:
        holds = KINDS[found].what if found else "something else"
        raise ValueError(
            f"{path} holds {holds}, which {KINDS[wanted].what} must not replace; "
            "remove it, or choose another file"
        )
