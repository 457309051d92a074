"""The file that holds a network."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from beastbar.bar.networks.network import SMALL, Fixed, Network, Shape
from beastbar.common import checks
from beastbar.common.errors import ParseError, quote
from beastbar.common.plain import plain
from beastbar.common.syntax import ONE_PARSE_AT_A_TIME
from beastbar.model.bar.cards import as_players
from beastbar.model.bar.rules import named_rules
from beastbar.storage.files import PathLike, read_bytes, replacing
from beastcore.bar.network.compiled import (
    FEATURE_COUNT,
    FIRST_ROWS,
    FIXED_ONE,
    MOST_SUMS,
    MOST_UNITS,
    TURNS,
    WEIGHT_LIMIT,
)

FORMAT, VERSION = "beastbar-weights", 2
_SIZE_LIMIT = 16_000_000


def _digest_of(*layout: int) -> str:
    return hashlib.sha256(repr(layout).encode()).hexdigest()[:16]


# Rows mean nothing to a network that sees other features, so a file names those that it was learned for.
_FEATURES = _digest_of(*FIRST_ROWS.values(), FEATURE_COUNT, TURNS, FIXED_ONE)
# Version 1 knew only the small shape, and named it and the features with one digest.
_SHAPE_IN_VERSION_1 = _digest_of(
    *FIRST_ROWS.values(), *SMALL.layers()["rows"], *SMALL.layers()["outputs"], FIXED_ONE
)


def write(path: PathLike, network: Network) -> None:
    """The same network always gives the same arrays."""
    fields: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "features": _FEATURES,
        "shape": json.dumps(network.shape._asdict()),
        "rules": json.dumps(plain(network.rules)),
        "players": network.players,
        **network.shape.split(network.array()),
    }
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, **fields)


def _upgraded(stored: Mapping[str, Any]) -> Mapping[str, Any]:
    version = str(stored["version"])
    if version == "1":
        return {
            **stored,
            "features": _FEATURES if str(stored["shape"]) == _SHAPE_IN_VERSION_1 else "others",
            "shape": json.dumps(SMALL._asdict()),
            "hidden": np.zeros(SMALL.layers()["hidden"], np.int16),
        }
    if version != str(VERSION):
        raise ValueError(f"it has version {quote(version)}, not {VERSION}; upgrade beastbar")
    return stored


def _shape_in(text: str) -> Shape:
    named = Shape(**json.loads(text))
    shape = Shape(
        checks.whole_number("its number of sums", named.sums, 2, MOST_SUMS),
        checks.whole_number("its number of hidden units", named.units, 0, MOST_UNITS),
        checks.whole_number("its number of phases", named.phases, 1, TURNS),
    )
    if shape.sums % 2:
        raise ValueError(f"its sums are multiplied in pairs, so there cannot be {shape.sums}")
    return shape


def _checked(array: Fixed, shape: tuple[int, ...]) -> Fixed:
    if array.shape != shape or array.dtype.str[1:] != "i2":
        raise ValueError(f"its weights have the wrong shape or type: {array.dtype} {array.shape}")
    if abs(array.astype(np.int32)).max(initial=0) > WEIGHT_LIMIT * FIXED_ONE:
        raise ValueError("its weights are too large")
    return array.ravel()


def _network_in(data: bytes) -> Network:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > _SIZE_LIMIT:
            raise ValueError(f"it unpacks to more than {_SIZE_LIMIT:,} bytes")
    with ONE_PARSE_AT_A_TIME, np.load(io.BytesIO(data), allow_pickle=False) as file:
        if "format" not in file or str(file["format"]) != FORMAT:
            raise ValueError("it does not name that format")
        stored = _upgraded(file)
        if str(stored["features"]) != _FEATURES:
            raise ValueError("it is for a network that sees other features; train it again")
        shape = _shape_in(str(stored["shape"]))
        layers = [_checked(np.asarray(stored[name]), sizes) for name, sizes in shape.layers().items()]
        rules = named_rules(json.loads(str(stored["rules"])))
        return Network.of(rules, as_players(int(stored["players"])), shape, np.concatenate(layers))


def read(path: PathLike) -> Network:
    """Raises ParseError if it is damaged, or is another kind of file."""
    data = read_bytes(path, _SIZE_LIMIT, FORMAT)
    try:
        return _network_in(data)
    # Each layer of the file has its own ways to fail, and a damaged header may ask for any amount of memory.
    except (
        zipfile.BadZipFile,
        zlib.error,
        ValueError,
        KeyError,
        TypeError,
        EOFError,
        OSError,
        RuntimeError,
        MemoryError,
    ) as error:
        raise ParseError(f"{path} is damaged or is not a {FORMAT} file: {error}") from None
