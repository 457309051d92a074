"""Users' text files, as editors and spreadsheets save them."""

import math

# The strictest first: the library's own ranking is made for prose, and misreads small tables and formulas.
_USUAL = ("utf_8", "utf_32", "utf_16", "cp1252", "latin_1")
_ENCODINGS = [*_USUAL, "utf_32_le", "utf_32_be", "utf_16_le", "utf_16_be"]


def decoded(data: bytes) -> tuple[str, str]:
    """The text, with line breaks as Python writes them, and its encoding."""
    import charset_normalizer  # here, so that only those who read a file wait for it

    matches = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    texts = {each.encoding: str(each).replace("\r\n", "\n").replace("\r", "\n") for each in matches}
    # In the wrong width or byte order, a text gains zeros or loses its line breaks.
    encoding = min(
        texts, key=lambda name: ("\0" in texts[name], "\n" not in texts[name], _ENCODINGS.index(name))
    )
    return texts[encoding].removeprefix("\ufeff"), encoding
