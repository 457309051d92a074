"""The `beastbar` command: it parses, calls and prints."""

import io
import os
import signal
import sys
import time
import warnings

from beastbar.common.extras import MissingExtraError
from beastbar.display.text import printable


def _complain(error: Exception) -> None:
    if isinstance(error, OSError) and error.filename:
        message = f"{os.fsdecode(error.filename)}: {error.strerror}"
    else:
        message = str(error)
    for line in (f"Error: {message}", *getattr(error, "__notes__", ())):
        print(printable(line), file=sys.stderr)


def _treat_termination_as_ctrl_c() -> None:
    deaf_until = time.monotonic()

    def interrupt(*_: object) -> None:
        nonlocal deaf_until
        if time.monotonic() >= deaf_until:  # `timeout` signals twice, which would cut the tidying short
            deaf_until = time.monotonic() + 1
            raise KeyboardInterrupt

    for number in signal.Signals:
        # A signal that is ignored, as under nohup, stays so. SIGBREAK is Windows' Ctrl-Break.
        if number.name in ("SIGTERM", "SIGHUP", "SIGBREAK") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, interrupt)


def main() -> None:
    """Bad usage or input, a failed write and a lost cluster exit with 2; Ctrl-C and SIGTERM with 130."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # The encoding may lack a name's letters.
    _treat_termination_as_ctrl_c()
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {printable(str(message))}\n"
    try:
        from beastbar.cli.app import app  # here, because a bad BEASTBAR_KERNEL fails on import

        app(prog_name="beastbar")
    except (ValueError, OSError, MissingExtraError) as error:
        _complain(error)
        sys.exit(2)
    except KeyboardInterrupt:  # while loading; later on Typer catches it
        sys.exit(130)
