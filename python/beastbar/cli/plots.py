"""The `--plot` option."""

from pathlib import Path

from beastbar.cli import output
from beastbar.display.plotted import Plotted
from beastbar.storage.files import check_writable, replacing

_KINDS = ("png", "svg", "pdf")


def _kind(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


def check(path: Path | None) -> None:
    """Before the work, so that none is lost."""
    if path is None:
        return
    if _kind(path) not in _KINDS:
        raise ValueError(f"{path} must end in .png, .svg or .pdf")
    import beastbar.display.figures  # noqa: F401 (it says so if its extra is missing)

    check_writable(path)


def show(result: Plotted, as_json: bool, path: Path | None) -> None:
    """Print the result, and then draw it if that is wanted."""
    output.show(result, as_json)
    if path is not None:
        from beastbar.display.figures import rendered

        with replacing(path) as draft:
            draft.write_bytes(rendered(result.plot(), _kind(path)))
