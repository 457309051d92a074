"""The file from which a run goes on: its settings, how far it got, and its counts."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from beastbar._version import __version__
from beastbar.common import checks
from beastbar.common.errors import quote
from beastbar.common.plain import plain
from beastbar.runs.chunks import Counts
from beastbar.runs.samples import NO_SAMPLE, Sample
from beastbar.storage.files import Format, PathLike, as_path

CHECKPOINT = Format("beastbar-checkpoint", version=1, size_limit=50_000_000)
# They have a "kind" and a "seed". Each is of JSON's own types, apart from rules, which a file has in their
# plain form. One that takes time may be a function that gives it, so that a bad argument is refused first.
Settings: TypeAlias = dict[str, Any]
EDITED_POLICY = (
    "the code of a policy or a value that it uses has changed, or it depends on more than its arguments; "
    "use the policy as it was when that run began, or another file"
)


@dataclass(frozen=True)
class Totals:
    """The counts of games 0 to `done`, and the version of the library that made them."""

    done: int
    counts: Counts
    partial: bool = True
    version: str = __version__
    sample: Sample = NO_SAMPLE

    def plus(self, done: int, counts: Counts) -> "Totals":
        added = {name: self.counts.get(name, 0) + array for name, array in counts.items()}
        return Totals(done, self.counts | added, sample=self.sample)


def work_out(settings: Settings, for_checkpoint: bool) -> None:
    """Put their values in the place of functions. Only a checkpoint needs to tell policies by their code."""
    if not for_checkpoint:
        settings.pop("policy_code", None)
    settings.update({name: value() for name, value in settings.items() if callable(value)})


def _checksum(fields: dict[str, Any]) -> str:
    """The checksum covers the run alone. A wrong version or sample only prevents resuming."""
    run = [fields[name] for name in ("settings", "done", "finished", "counts")]
    return hashlib.sha256(json.dumps(run, sort_keys=True).encode()).hexdigest()


def _as_array(values: object) -> NDArray[Any]:
    try:
        return np.array(values, np.int64)
    except OverflowError:  # a question's sums are Python's own integers
        return np.array(values, object)


def write(path: PathLike, settings: Settings, totals: Totals) -> None:
    fields = {
        "library": totals.version,
        "settings": plain(settings),
        "done": totals.done,
        "finished": not totals.partial,
        "counts": {name: array.tolist() for name, array in totals.counts.items()},
        "sample": totals.sample,
    }
    CHECKPOINT.write(path, {**fields, "sha256": _checksum(fields)})


def read(path: PathLike) -> tuple[Settings, Totals]:
    with CHECKPOINT.reading(path) as fields:
        if fields["sha256"] != _checksum(fields):
            raise ValueError("it is damaged: its checksum does not match")
        listed = checks.instance("counts", fields["counts"], dict)
        counts = {name: _as_array(values) for name, values in listed.items()}
        version = checks.instance("library", fields["library"], str)
        sample = Sample(*map(int, fields.get("sample", ())))
        totals = Totals(checks.count("done", fields["done"]), counts, not fields["finished"], version, sample)
        return checks.instance("settings", fields["settings"], dict), totals


def stored_seed(path: PathLike | None) -> int | None:
    return read(path)[0].get("seed") if path is not None and as_path(path).exists() else None


def _other_animals(stored: Any, given: Any) -> str | None:
    """Say how two rules' own animals differ. A quotation of the rules would be cut off before them."""
    then, now = ((rules or {}).get("animals", []) for rules in (stored, given))
    if needed := [animal["name"] for animal in then if animal not in now]:
        return f"it needs the {' and the '.join(needed)}; give its own animals as they were then"
    extra = [animal["name"] for animal in now if animal not in then]
    return f"it had no {' and no '.join(extra)}; give only its own animals" if extra else None


def resume(path: PathLike, settings: Settings) -> Totals:
    if not as_path(path).exists():
        return Totals(0, {})
    (stored, totals), settings = read(path), plain(settings)
    if totals.version != __version__:
        raise ValueError(
            f"{path} is from beastbar {quote(totals.version)}, and version {__version__} cannot resume it; "
            "load_checkpoint or `beastbar show` gives its result so far"
        )
    for name in {**settings, **stored}:
        if stored.get(name) == settings.get(name):
            continue
        if name == "start":
            raise ValueError(
                f"{path} is from a run with other settings: its start differs; "
                "use that run's start, or another file"
            )
        if name in ("rules", "versus") and (fault := _other_animals(stored.get(name), settings.get(name))):
            raise ValueError(f"{path} is from a run with other settings: {fault}, or use another file")
        if name == "policy_code":
            raise ValueError(
                f"{path} is from a run with other settings: its policy_code differs, so {EDITED_POLICY}"
            )
        raise ValueError(
            f"{path} is from a run with other settings: it has {name} {quote(stored.get(name))}, "
            f"not {quote(settings.get(name))}; use the same settings, or another file"
        )
    return totals
