"""Reading users' files within limits, and writing files whole or not at all."""

import contextlib
import errno
import json
import os
import secrets
import stat
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from beastbar.common.errors import ParseError, quote

PathLike: TypeAlias = str | os.PathLike[str]


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not os.fspath(path):
        raise ValueError(f"expected the path of a file, not {quote(path)}")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises on an unknown user)


def read_bytes(path: PathLike, limit: int) -> bytes:
    with as_path(path).open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise ParseError(f"{path} is larger than the limit of {limit:,} bytes")
    return data


def _draft_beside(path: PathLike) -> tuple[Path, Path]:
    """Return the real file behind a path, and a new empty file in its folder."""
    target = Path(os.path.realpath(as_path(path)))
    if target.exists() and not target.is_file():
        code = errno.EISDIR if target.is_dir() else errno.EINVAL
        raise OSError(code, "Not a regular file", os.fspath(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))
    draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.tmp")
    try:
        draft.touch(exist_ok=False)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    return target, draft


def check_writable(path: PathLike) -> None:
    _draft_beside(path)[1].unlink()


@contextlib.contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Give a draft to write, which takes the file's place only if all goes well."""
    target, draft = _draft_beside(path)
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _without_doubles(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise ValueError(f"{quote(key)} is given twice")
        fields[key] = value
    return fields


@dataclass(frozen=True)
class Format:
    """A kind of JSON file that names itself and its version."""

    name: str
    version: int
    size_limit: int

    def write(self, path: PathLike, fields: dict[str, Any]) -> None:
        document = {"format": self.name, "version": self.version, **fields}
        lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in document.items())
        with replacing(path) as draft:
            draft.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")

    @contextlib.contextmanager
    def reading(self, path: PathLike) -> Iterator[dict[str, Any]]:
        """Give the file's fields. Whatever the body finds wrong with them becomes a ParseError."""
        data = read_bytes(path, self.size_limit)
        try:
            document = json.loads(data, object_pairs_hook=_without_doubles)
        except UnicodeDecodeError as error:
            raise ParseError(f"{path} is damaged, or was not saved as UTF-8: {error}") from None
        except (ValueError, RecursionError) as error:
            cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
            raise ParseError(f"{path} is cut short, damaged or not a {self.name} file: {cause}") from None
        if not isinstance(document, dict) or document.pop("format", None) != self.name:
            raise ParseError(f'{path} is not a {self.name} file: it lacks "format": "{self.name}"')
        version = document.pop("version", None)
        if type(version) not in (int, float) or version not in range(1, self.version + 1):
            newer = type(version) is int and version > self.version
            advice = "it is from a newer beastbar, so upgrade" if newer else "it is damaged"
            raise ParseError(f"{path} has version {quote(version)}, not {self.version}: {advice}")
        try:
            yield document
        except KeyError as error:
            raise ParseError(f"{path} lacks the field {error}") from None
        except (ValueError, TypeError, OverflowError) as error:
            raise ParseError(f"{path}: {error}") from None
