"""The `beastbar` command: it parses, calls and prints."""

import os
import sys

from beastbar.common.extras import MissingExtraError
from beastbar.display.text import printable


def _complain(error: Exception) -> None:
    if isinstance(error, OSError) and error.filename:
        message = f"{os.fsdecode(error.filename)}: {error.strerror}"
    else:
        message = str(error)
    for line in (f"Error: {message}", *getattr(error, "__notes__", ())):
        print(printable(line), file=sys.stderr)


def main() -> None:
    """Bad usage or input exits with 2, and Ctrl-C with 130."""
    try:
        from beastbar.cli.app import app  # here, because a bad BEASTBAR_KERNEL fails on import

        app(prog_name="beastbar")
    except (ValueError, OSError, MissingExtraError) as error:
        _complain(error)
        sys.exit(2)
