"""Moves what version 0.3 noted of each table in a second file into the game's own record."""

import contextlib
import hashlib
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from beastbar.hosting import bar
from beastbar.hosting.folders import Folder, digest
from beastbar.hosting.hosts import PERSON
from beastbar.hosting.keepers import Keeper
from beastbar.hosting.records import Record
from beastbar.model.bar.rules import rules_from_dict
from beastbar.storage.files import Format

_NOTES = Format("beastbar-table", version=1, size_limit=100_000)


def _not_yet_dealt(notes: Mapping[str, Any], folder: Folder) -> Record:
    """While people chose their cards to set aside, a game had no file."""
    rules, seats = rules_from_dict(notes["rules"], folder.animals), notes["seats"]
    seats = bar.as_seats([seat if bar.is_modest(seat) else PERSON for seat in seats])
    record = bar.new_record(seats, notes["colours"], rules, notes["seed"], notes["first"])
    host = bar.BarHost(record, seats, rules.animals)
    for seat, cards in notes["asides"]:
        host.set_aside(seat, cards)
    return host.record


def _from_file(entry: Mapping[str, Any], path: Path, keeper: Keeper) -> Record | None:
    """Read a table's game. Its links must not show another game that took the file, so that gives None."""
    if not path.exists():
        return None
    record, notes = keeper.open(path), entry["notes"]
    if digest([record.game.get(name) for name in ("decks", "first", "hand", "seed")]) != entry["deal"]:
        return None
    # The file kept the moves that were taken back, unless the game has since gone on elsewhere.
    if hashlib.sha256(path.read_bytes()).hexdigest()[:16] == entry["content"]:
        record = record.with_moves(record.moves[: len(record.moves) - notes.get("taken_back", 0)])
    company = {name: notes[name] for name in ("colours", "seats") if name in notes}
    return replace(
        record, game=company | record.game, seed=notes["seed"] if notes.get("was_dealt_here") else None
    )


def _migrate(entry: Mapping[str, Any], folder: Folder, keeper: Keeper) -> None:
    id, file, register = entry["id"], entry["file"], folder.register
    record = _from_file(entry, folder.path / file, keeper) if file else _not_yet_dealt(entry["notes"], folder)
    if record is None:
        return
    wins = entry["notes"].get("earlier_wins", ())
    before = keeper.path.stat() if keeper.path else None
    record = replace(record, id=id, wins=wins, round=1 + round(sum(wins)), has_links=bool(entry["keys"]))
    keeper.keep(record)
    if keeper.trouble:
        raise OSError(keeper.trouble)
    if keeper.path and before:  # the list goes by the time of the last move
        os.utime(keeper.path, ns=(before.st_atime_ns, before.st_mtime_ns))
    register.change(
        old_keys={**register.old_keys, **{key: [id, seat] for seat, key in enumerate(entry["keys"]) if key}},
        other_files=sorted({*register.other_files, *filter(None, [file])}),
        removed={**register.removed, **({id: digest(record.opening)} if entry["is_removed"] else {})},
    )


def migrate(folder: Folder) -> None:
    """Notes that cannot be moved now stay for the next start, since their game may be open elsewhere."""
    moved = []
    for path in sorted(folder.register.private.glob("table-*.json")):
        with contextlib.suppress(ValueError, OSError):
            with contextlib.closing(Keeper(folder.path)) as keeper, _NOTES.reading(path) as entry:
                _migrate(entry, folder, keeper)
            path.unlink()
            moved.append((keeper.path.stat().st_mtime if keeper.path else 0, entry["id"]))
    for _, id in sorted(moved, reverse=True):  # Of two copies, the later one stays.
        folder.remove_twins(id)
