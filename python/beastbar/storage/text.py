"""Users' text files, as editors save them."""

import math

from beastbar.storage.files import PathLike, read_bytes

# The strictest first. UTF-16 and UTF-32 are taken only with a byte order mark, and Latin-1 takes any bytes.
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252", "latin_1"]


def read_text(path: PathLike, limit: int, wanted: str) -> str:
    """With line breaks as Python writes them. The limit is in bytes."""
    import charset_normalizer  # here, so that only those who read a file wait for it

    # Its measure of mess is made for prose, and would reject formulas: ask for every match.
    matches = charset_normalizer.from_bytes(
        read_bytes(path, limit, wanted), cp_isolation=_ENCODINGS, threshold=math.inf
    )
    text = str(min(matches, key=lambda match: _ENCODINGS.index(match.encoding)))
    return text.replace("\r\n", "\n").replace("\r", "\n")
