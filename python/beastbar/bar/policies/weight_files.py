"""The file in which a user keeps a trained evaluation."""

import hashlib
import io
import json
import zipfile
import zlib
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from beastbar.common.errors import ParseError, quote
from beastbar.common.plain import plain
from beastbar.model.bar.cards import as_players
from beastbar.model.bar.rules import Rules, rules_from_dict
from beastbar.storage.files import PathLike, read_bytes, replacing
from beastcore.bar.network.evaluation import FIXED_ONE, LAYOUT, OUTPUTS_SHAPE, ROWS_SHAPE

FORMAT, VERSION = "beastbar-weights", 1
# Weights mean nothing to a network of another shape, so their file names the one that they were learned for.
SHAPE = hashlib.sha256(repr(LAYOUT).encode()).hexdigest()[:16]
WEIGHT_LIMIT = 4  # keeps the fixed-point sums in range
_SIZE_LIMIT = 2_000_000


@dataclass(frozen=True, repr=False)
class Network:
    """Weights, and what they were learned for. They are bytes, so that a network can be a key."""

    rules: Rules
    players: int
    weights: bytes

    @staticmethod
    def of(rules: Rules, players: int, rows: NDArray[np.int16], outputs: NDArray[np.int16]) -> "Network":
        return Network(
            rules, players, np.concatenate([rows.ravel(), outputs.ravel()]).astype("<i2").tobytes()
        )

    def arrays(self) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
        rows, outputs = np.split(np.frombuffer(self.weights, "<i2").astype(np.int16), [np.prod(ROWS_SHAPE)])
        return rows.reshape(ROWS_SHAPE), outputs.reshape(OUTPUTS_SHAPE)

    def digest(self) -> str:
        return hashlib.sha256(self.weights).hexdigest()[:16]


def write(path: PathLike, network: Network) -> None:
    rows, outputs = network.arrays()
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez_compressed(
            file,
            format=FORMAT,
            version=VERSION,
            shape=SHAPE,
            rules=json.dumps(plain(network.rules)),
            players=network.players,
            rows=rows,
            outputs=outputs,
        )


def _checked(array: NDArray[np.int16], shape: tuple[int, ...]) -> NDArray[np.int16]:
    if (
        array.shape != shape
        or array.dtype.str[1:] != "i2"
        or abs(array.astype(int)).max() > WEIGHT_LIMIT * FIXED_ONE
    ):
        raise ValueError("its weights have the wrong shape, type or size")
    return array


def _network_in(data: bytes) -> Network:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > _SIZE_LIMIT:
            raise ValueError(f"it unpacks to more than {_SIZE_LIMIT:,} bytes")
    with np.load(io.BytesIO(data), allow_pickle=False) as stored:
        if "format" not in stored or str(stored["format"]) != FORMAT:
            raise ValueError("it does not name that format")
        if str(stored["version"]) != str(VERSION):
            raise ValueError(
                f"it has version {quote(str(stored['version']))}, not {VERSION}; upgrade beastbar"
            )
        if str(stored["shape"]) != SHAPE:
            raise ValueError("it is for a network of another shape; train it again")
        return Network.of(
            rules_from_dict(json.loads(str(stored["rules"]))),
            as_players(int(stored["players"])),
            _checked(np.asarray(stored["rows"]), ROWS_SHAPE),
            _checked(np.asarray(stored["outputs"]), OUTPUTS_SHAPE),
        )


def read(path: PathLike) -> Network:
    data = read_bytes(path, _SIZE_LIMIT)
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
