"""What the text in one cell of a chart means."""

import functools
import re
import unicodedata
from collections.abc import Mapping

from beastbar.common import checks
from beastbar.common.errors import quote
from beastbar.model.arena.rules import DIE
from beastbar.storage.sheets import Formula

_BLANKS = {"", "-", "--", "–", "—", "n/a", "na", "#n/a", "nan", "null", "none"}
_NUMBER = re.compile(r"[+-]?\d{1,9}(?:[.,]\d*)?(?:e[+-]?\d{1,2})?")


@functools.lru_cache(maxsize=1024)  # the same few names are looked up again and again
def simplified(text: str) -> str:
    """Return what is left when letter case, spacing and invisible characters do not count."""
    text = unicodedata.normalize("NFKC", text).casefold().replace("\u2019", "'")
    return " ".join(re.sub("[\u200b-\u200f\u2060\ufeff\u00ad]", "", text).split())


def as_key(key: Mapping[str, int] | None) -> dict[str, int]:
    if key is not None and not isinstance(key, Mapping):
        raise ValueError(f"key must map each code to its highest winning roll, not {quote(key)}")
    codes: dict[str, int] = {}
    for code, roll in (key or {}).items():
        if simplified(str(code)) in codes:
            raise ValueError(f"the key has the code {quote(code)} twice; letter case does not count")
        codes[simplified(str(code))] = checks.whole_number(f"the key's roll for {quote(code)}", roll, 0, DIE)
    return codes


def _code(text: str) -> str:
    return simplified(text).removeprefix("'")


def is_value(text: str, key: Mapping[str, int]) -> bool:
    """Whether it is a number or a code of the key."""
    return _code(text) in key or bool(_NUMBER.fullmatch(_code(text)))


def is_words(text: str, key: Mapping[str, int]) -> bool:
    return not (isinstance(text, Formula) or _code(text) in _BLANKS or is_value(text, key))


def check_computed(text: str) -> None:
    if isinstance(text, Formula):
        raise ValueError(
            f"cell {text} is a formula with no stored value; open the workbook in a spreadsheet program "
            "and save it again, or type the value"
        )


def roll(text: str, key: Mapping[str, int], where: str) -> int | None:
    check_computed(text)
    code = _code(text)
    if code in key:
        return key[code]
    if code in _BLANKS:
        return None
    if not _NUMBER.fullmatch(code):
        raise ValueError(
            f"{where} is {quote(text)}, not a number from 0 to {DIE}; if it is a code of the printed chart, "
            "give its highest winning roll from the colour key with key= or --key"
        )
    number = float(code.replace(",", "."))
    if not (0 <= number <= DIE and number.is_integer()):
        raise ValueError(f"{where} is {quote(text)}, but must be a whole number from 0 to {DIE}")
    return key.get(str(int(number)), int(number))


def roll_if_any(text: str, key: Mapping[str, int]) -> int | None:
    """Read a cell that need not hold a roll."""
    try:
        return roll(text, key, "")
    except ValueError:
        return None
