"""Optional dependencies."""

import contextlib
from collections.abc import Iterator


class MissingExtraError(ImportError):
    """A feature needs a package that the base install leaves out."""


def _packages(extra: str) -> str:
    """An extra's packages as pip takes them, for someone who has no clone to install the extra from."""
    from importlib import metadata

    lines = (line.partition(";") for line in metadata.requires("beastbar") or ())
    return " ".join(f'"{package.strip()}"' for package, _, marker in lines if f'"{extra}"' in marker)


@contextlib.contextmanager
def needs(extra: str) -> Iterator[None]:
    """Wraps the imports of an extra, to say how to install it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"this needs the package {error.name}, of the {extra} extra; run: pip install {_packages(extra)}"
        ) from error
