"""Optional dependencies."""

import contextlib
from collections.abc import Iterator


class MissingExtraError(ImportError):
    """A feature needs a package that the base install leaves out."""


@contextlib.contextmanager
def needs(extra: str) -> Iterator[None]:
    """Wraps the imports of an extra, to say how to install it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f'this needs the package {error.name}; in beastbar\'s folder, run: pip install ".[{extra}]"'
        ) from error
