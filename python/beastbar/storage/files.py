"""Reading users' files within limits, and writing files whole or not at all."""

import contextlib
import errno
import json
import os
import secrets
import stat
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from beastbar.common.errors import ParseError, quote
from beastbar.storage import kinds

PathLike: TypeAlias = str | os.PathLike[str]
T = TypeVar("T")


def _patiently(use_file: Callable[[], T]) -> T:
    """Windows will not replace a file that is open, or open one that is being replaced, so wait a second."""
    for _ in range(100 if os.name == "nt" else 0):
        with contextlib.suppress(PermissionError):
            return use_file()
        time.sleep(0.01)
    return use_file()


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not os.fspath(path):
        raise ValueError(f"expected the path of a file, not {quote(path)}")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises on an unknown user)


def read_bytes(path: PathLike, limit: int, wanted: str) -> bytes:
    """Raises ParseError if it is too large, or is plainly not of the wanted kind."""
    with _patiently(lambda: as_path(path).open("rb")) as file:
        data = file.read(limit + 1)
    kinds.check_readable(os.fspath(path), data, wanted)
    if len(data) > limit:
        raise ParseError(f"{path} is larger than the limit of {limit:,} bytes")
    return data


def kind_of_file(path: PathLike) -> str | None:
    """A key of `kinds.KINDS`. A pipe has none, since looking would use it up."""
    if not as_path(path).is_file():
        return None
    with _patiently(lambda: as_path(path).open("rb")) as file:
        return kinds.kind_of(os.fspath(path), file.read(kinds.HEAD))


def real_path(path: PathLike) -> Path:
    return Path(os.path.realpath(as_path(path)))


def beside(target: Path, ending: str) -> Path:
    """A hidden file that belongs to this one. Its name stays short enough for any file system."""
    name = os.fsencode(target.name)
    return target.with_name(
        f".{target.name[:40]}{f'-{zlib.crc32(name):x}' if len(name) > 40 else ''}{ending}"
    )


@contextlib.contextmanager
def _draft_beside(path: PathLike) -> Iterator[tuple[Path, Path]]:
    """Give the real file behind a path, and an empty draft in its folder. Errors name the path."""
    target = real_path(path)
    if target.exists() and not target.is_file():
        code = errno.EISDIR if target.is_dir() else errno.EINVAL
        raise OSError(code, "Not a regular file", os.fspath(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))
    draft = beside(target, f".{secrets.token_hex(4)}.tmp")
    try:
        draft.touch(exist_ok=False)
        yield target, draft
    except OSError as error:
        if error.errno is None or error.filename not in (None, draft, str(draft)):
            raise
        raise OSError(error.errno, os.strerror(error.errno), os.fspath(path)) from None
    finally:
        with contextlib.suppress(OSError):  # it was never made, or has taken the file's place
            draft.unlink()


def check_writable(path: PathLike) -> None:
    with _draft_beside(path):
        pass


def _identity(real: Path) -> object:
    """Equal for all names of one file, even of one that is yet to be written."""
    try:
        status = real.stat()
    except OSError:
        return real if real == real.parent else (_identity(real.parent), os.path.normcase(real.name))
    return (status.st_dev, status.st_ino) if status.st_ino else real


def check_outputs(outputs: Iterable[PathLike | None], inputs: Iterable[PathLike | None] = ()) -> None:
    """Refuse an output that is an input, is another output, or cannot be written. None is skipped."""
    taken = {_identity(real_path(path)): f"the input {path}" for path in filter(None, inputs)}
    for path in filter(None, outputs):
        identity = _identity(real_path(path))
        if identity in taken:
            raise ValueError(
                f"the output {path} is the same file as {taken[identity]}; they need different files"
            )
        taken[identity] = f"the output {path}"
        check_writable(path)


@contextlib.contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Give a draft to write, which takes the file's place only if all goes well."""
    with _draft_beside(path) as (target, draft):
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        _patiently(lambda: draft.replace(target))


def _without_doubles(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise ValueError(f"{quote(key)} is given twice")
        fields[key] = value
    return fields


@contextlib.contextmanager
def blaming(path: PathLike) -> Iterator[None]:
    """Whatever the body finds wrong with a file's fields becomes a ParseError that names the file."""
    try:
        yield
    except KeyError as error:
        raise ParseError(f"{path} lacks the field {error}") from None
    except (ValueError, TypeError, OverflowError) as error:
        raise ParseError(f"{path}: {error}") from None


@dataclass(frozen=True)
class Format:
    """A kind of JSON file that names itself and its version."""

    name: str
    version: int
    size_limit: int

    def text(self, fields: Mapping[str, Any]) -> str:
        """The whole file, with a line for each field."""
        document = {"format": self.name, "version": self.version, **fields}
        lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in document.items())
        return "{\n" + ",\n".join(lines) + "\n}\n"

    def write(self, path: PathLike, fields: Mapping[str, Any]) -> None:
        with replacing(path) as draft:
            draft.write_text(self.text(fields), encoding="utf-8")

    @contextlib.contextmanager
    def reading(self, path: PathLike) -> Iterator[dict[str, Any]]:
        """Give the file's fields. Whatever the body finds wrong with them becomes a ParseError."""
        data = read_bytes(path, self.size_limit, self.name)
        try:
            document = json.loads(data, object_pairs_hook=_without_doubles)
        except UnicodeDecodeError as error:
            raise ParseError(f"{path} is damaged, or was not saved as UTF-8: {error}") from None
        except (ValueError, RecursionError) as error:
            cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
            raise ParseError(f"{path} is cut short, damaged or not a {self.name} file: {cause}") from None
        named = document.pop("format", None) if isinstance(document, dict) else None
        if named != self.name:
            raise ParseError(f'{path} is not a {self.name} file: it lacks "format": "{self.name}"')
        version = document.pop("version", None)
        if type(version) not in (int, float) or version not in range(1, self.version + 1):
            newer = type(version) is int and version > self.version
            advice = "it is from a newer beastbar, so upgrade" if newer else "it is damaged"
            raise ParseError(f"{path} has version {quote(version)}, not {self.version}: {advice}")
        with blaming(path):
            yield document
