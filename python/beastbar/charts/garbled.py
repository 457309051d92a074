"""Refuses animals' names that can only come from reading a file in the wrong encoding."""

import re
from collections.abc import Iterable

from beastbar.common.errors import quote

_CAPITALS = "À-ÖØ-ÞŒŠŽŸ"
_ACCENTED = _CAPITALS + "ß-öø-ÿœšž"
_LETTERS = "A-Za-z" + _ACCENTED
# Signs outside ASCII, where a writer would put them.
_TYPOGRAPHY = re.compile(
    rf"""
    (?<=[{_LETTERS}0-9]) [\u2018\u2019\xb4·–—] | (?<=[{_LETTERS}]) \xad (?=[{_LETTERS}])
    | (?<=[{_LETTERS}0-9).]) [®©™°ºª²…] (?![{_LETTERS}])
    | (?<!\S) [^{_LETTERS}] (?!\S) | † | \xa0
    """,
    re.VERBOSE,
)
_QUOTED = re.compile(rf"(?<![{_LETTERS}])[„“”«»\u2018\u201a](.{{2,}}?)[“”«»\u2018\u2019](?![{_LETTERS}])")
_NOT_WESTERN = re.compile(
    rf"""
    [^\x00-\x7f{_ACCENTED}]                                               # a sign in place of a letter
    | (?<![{_LETTERS}]) (?!(?i:ñú)\b) [{_ACCENTED}]{{2,}} (?![{_LETTERS}])  # a word of accents only
    | (?!(?i:[áéíóúýþæöðšž]{{3}}|[äöõü]{{3}})) [{_ACCENTED}]{{3}}             # three in a row, but for these
    | [a-z][{_CAPITALS}] | [A-Z][{_CAPITALS}][a-z]                        # a capital inside a word
    | œ$ | ^[ŒŠŽœšž][^a-z]$                                               # Polish ś; one Japanese sign
    """,
    re.VERBOSE,
)


def _is_western(name: str) -> bool:
    return not _NOT_WESTERN.search(_TYPOGRAPHY.sub(" ", _QUOTED.sub(r" \1 ", name)))


def check_names(names: Iterable[str], encoding: str | None) -> None:
    """Almost any bytes fit a Western code page, so only the names tell if it was rightly inferred."""
    for name in names:
        if (encoding == "cp1252" and not _is_western(name)) or (encoding == "latin_1" and not name.isascii()):
            raise ValueError(
                f"an animal would be called {quote(name)}, so the file's encoding is unclear; save it as CSV "
                "in UTF-8, or name its encoding with encoding= or --encoding, such as cp1251, cp1252 or cp932"
            )
