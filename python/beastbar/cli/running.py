"""What surrounds a run: its options, its files, a cluster, a progress bar, and Ctrl-C."""

import contextlib
import itertools
import logging
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

import rich.progress
import typer
from rich.console import Console

from beastbar.cli import code_files, options, output
from beastbar.common.errors import quote
from beastbar.common.extras import needs
from beastbar.display.plotted import Plotted
from beastbar.display.text import printable
from beastbar.display.waiting import watched_by
from beastbar.runs.options import RunOptions, WorkOptions
from beastbar.storage import kinds
from beastbar.storage.claims import claimed
from beastbar.storage.files import PathLike, as_path, check_outputs, replacing

INTERRUPTED = 130
_CONNECT_SECONDS = 10
_PICTURES = ("png", "svg", "pdf")


@contextlib.contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    with needs("dask"):
        import distributed
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS)
    except OSError as error:
        raise ValueError(f"no Dask scheduler answers at {quote(address)}: {error}") from None
    with contextlib.ExitStack() as stack:
        # Dask logs a lost scheduler as pages of tracebacks. The run reports it in one line.
        logging.disable(logging.ERROR)
        stack.callback(logging.disable, logging.NOTSET)
        stack.enter_context(client)
        if not client.nthreads():
            Console(stderr=True).print("The scheduler has no workers yet; waiting for them.")
        yield client.get_executor(pure=False)


@contextlib.contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    errors = Console(stderr=True)
    columns = (*rich.progress.Progress.get_default_columns(), rich.progress.TimeElapsedColumn())
    bar = rich.progress.Progress(*columns, console=errors, transient=True)
    task = bar.add_task("Working", total=None)

    def show_other_work(work: str, share: float) -> None:
        if share == 0:
            errors.print(f"{work}.", markup=False, highlight=False)
        if share < 1:
            bar.update(task, description="Preparing", completed=share, total=1)
        else:
            bar.reset(task, description="Working")

    with contextlib.ExitStack() as stack:
        if errors.is_terminal:
            stack.enter_context(bar)
            stack.enter_context(watched_by(show_other_work))
        yield lambda done, total: bar.update(task, completed=done, total=total)


def keep_partial(save: Callable[[Path], object], out: Path) -> str:
    """A file that is there may hold the better result of a whole run, so it stays."""
    paths = (out.with_stem(f"{out.stem}-partial-{number}") if number else out for number in itertools.count())
    save(path := next(path for path in paths if not path.exists()))
    return f"The result so far is in {path}."


@dataclass
class Run:
    """The options that say how a command works and shows its result, and the files that it has read."""

    context: typer.Context
    json: bool
    plot: Path | None = None
    seed: int | None = None
    threads: int | None = None
    scheduler: str | None = None
    checkpoint: Path | None = None
    inputs: list[PathLike | None] = field(default_factory=list)
    seconds: float | None = None  # the time of the last run, unless it went on from a checkpoint

    def policies(
        self, texts: Iterable[str], read: Callable[[str], Any] = code_files.read_policy
    ) -> list[Any]:
        texts = list(texts)
        lineup = list(map(read, texts))
        self.inputs += code_files.files_behind(texts, lineup)
        return lineup

    def lineup(self, texts: list[str] | None) -> Any:
        """A single policy is for all seats."""
        lineup = self.policies(texts or ["strong"])
        return lineup if len(lineup) > 1 else lineup[0]

    def claim(self, *outputs: tuple[Path | None, str]) -> None:
        """Before the work, so that none is lost: check each output and its kind, and keep others off it."""
        if self.plot:
            if self.plot.suffix.lower()[1:] not in _PICTURES:
                raise ValueError(f"{self.plot} must end in .png, .svg or .pdf")
            import beastbar.display.figures  # noqa: F401 (it says so if its extra is missing)
        outputs += ((self.plot, "picture"),)
        animals = [
            text for name in ("animals", "versus_animals") for text in self.context.params.get(name) or ()
        ]
        code = [code_files.animal_file(text)[0] for text in animals if text.lower() != "none"]
        check_outputs([*(path for path, _ in outputs), self.checkpoint], [*self.inputs, *code])
        for path, kind in outputs:
            if path:
                kinds.check_replaceable(as_path(path), kind)
                self.context.with_resource(claimed(path))

    @contextlib.contextmanager
    def working(self, rescue: Callable[[Any], object] | None = None) -> Iterator[WorkOptions]:
        """If the work is cut short, `rescue` gets the result so far, and that is printed."""
        try:
            with contextlib.ExitStack() as stack:
                executor = stack.enter_context(_cluster(self.scheduler)) if self.scheduler else None
                progress = stack.enter_context(_progress_bar())
                yield {"threads": self.threads, "executor": executor, "progress": progress}
        except (KeyboardInterrupt, OSError) as error:
            if partial := getattr(error, "partial", None):
                output.show(partial, self.json)
                if rescue and (note := rescue(partial)):
                    error.add_note(str(note))
                if self.checkpoint and self.checkpoint.exists():
                    error.add_note("The same command goes on from the checkpoint.")
            if isinstance(error, OSError):
                raise
            print("Interrupted.", *map(printable, getattr(error, "__notes__", ())), file=sys.stderr)
            raise typer.Exit(INTERRUPTED) from None

    @contextlib.contextmanager
    def playing(
        self, *outputs: tuple[Path | None, str], rescue: Callable[[Any], object] | None = None
    ) -> Iterator[RunOptions]:
        """Claim the outputs, and give the options for a run."""
        self.claim(*outputs)
        with self.working(rescue) as how:
            is_resumed, began = self.checkpoint and self.checkpoint.exists(), time.perf_counter()
            yield {**how, "seed": self.seed, "checkpoint": self.checkpoint}
            self.seconds = None if is_resumed else time.perf_counter() - began

    def show(
        self, result: Plotted, saves: Mapping[Path | None, Callable[[Path], object]] | None = None
    ) -> None:
        """Write the result's files, print it even if that fails, and draw it if that is wanted."""
        try:
            for path, save in (saves or {}).items():
                if path:
                    save(path)
        finally:
            output.show(result, self.json)
            self.draw(result)

    def draw(self, result: Plotted) -> None:
        if self.plot:
            from beastbar.display.figures import rendered

            with replacing(self.plot) as draft:
                draft.write_bytes(rendered(result.plot(), self.plot.suffix.lower()[1:]))

    def show_rate(self, count: int, unit: str) -> None:
        if self.seconds and not self.json:
            print(f"\n{count / self.seconds:,.0f} {unit}/s, {self.seconds:.2f} s")


Plot = Annotated[
    Path | None,
    typer.Option(parser=as_path, metavar="PATH", help="Draw the result in a .png, .svg or .pdf file."),
]


def _shown(context: typer.Context, plot: Plot = None, json: options.Json = False) -> Run:
    return Run(context, json, plot)


def _work(
    context: typer.Context,
    seed: options.Seed = None,
    threads: Annotated[int | None, typer.Option(help="By default, every core.")] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler.")
    ] = None,
    json: options.Json = False,
) -> Run:
    return Run(context, json, None, seed, threads, scheduler)


def _run(
    work: Run,
    checkpoint: Annotated[
        Path | None,
        typer.Option(parser=as_path, metavar="PATH", help="Keep progress in this file, and go on from it."),
    ] = None,
    plot: Plot = None,
) -> Run:
    work.checkpoint, work.plot = checkpoint, plot
    return work


GROUPS: dict[str, Callable[..., object]] = {"shown": _shown, "work": _work, "run": _run}
