"""A position as someone at a table types it."""

import re
import unicodedata
from collections.abc import Sequence
from typing import TypeAlias

from beastbar.bar.game.positions import as_start, check_hand
from beastbar.bar.game.state import View
from beastbar.common import checks
from beastbar.common.errors import ParseError, quote, unknown
from beastbar.model.bar.cards import MAX_PLAYERS, Card, Species, distinct_species
from beastbar.model.bar.rules import Rules

MAX_LENGTH = 2000
_SHORTEST_PREFIX = 3
_SPECIES = {str(species): species for species in Species} | {
    "hippopotamus": Species.HIPPO,
    "roo": Species.KANGAROO,
    "alligator": Species.CROCODILE,
}
_FILLERS = {"and", "none", "empty", "nothing"}
Word: TypeAlias = Species | int  # an animal or a seat


def _words(text: str) -> list[str]:
    if len(text) > MAX_LENGTH:
        raise ParseError(f"a list of cards has at most {MAX_LENGTH} characters, not {len(text):,}")
    text = re.sub(r"['\u2019]s\b", "", unicodedata.normalize("NFKC", text).casefold())
    return [word for word in re.findall(r"[^\W\d_]+|(?<!\w)-\d+|\d+", text) if word not in _FILLERS]


def _animal(word: str) -> Species | None:
    if word.lstrip("-").isdecimal():
        return Species(checks.whole_number("a strength", int(word), 1, len(Species)))
    long_enough = len(word) >= _SHORTEST_PREFIX
    found = {species for name, species in _SPECIES.items() if long_enough and name.startswith(word)}
    return found.pop() if len(found) == 1 else None


def read_colours(order: str) -> list[str]:
    colours = checks.items("the colours in --order", _words(order), 2, MAX_PLAYERS)
    for colour in colours:
        if colours.count(colour) > 1:
            raise ParseError(f"--order has {quote(colour)} twice")
        if _animal(colour):
            raise ParseError(f"--order takes colours, as in red,blue, but {quote(colour)} names an animal")
    return colours


def _meaning(word: str, colours: Sequence[str]) -> Word:
    if word in colours:
        return colours.index(word)
    if animal := _animal(word):
        return animal
    if word in ("red", "yellow", "green", "blue"):
        raise ParseError(f"{word} is not playing: --order has {', '.join(colours)}")
    raise unknown("animal or colour", word, [*map(str, Species), *colours])


def _in_pairs(words: list[Word]) -> list[Card] | None:
    """Each animal with a colour of its own, before or after it."""
    cards = []
    for left, right in zip(words[::2], words[1::2], strict=False):
        if isinstance(left, Species) == isinstance(right, Species):
            return None
        cards.append(Card(left, right) if isinstance(left, Species) else Card(right, left))
    return None if len(words) % 2 else cards


def read_cards(option: str, text: str, colours: Sequence[str]) -> list[Card]:
    """Such as "blue lion, croc red", or with one colour for several: "red: lion seal, blue: 10"."""
    if (paired := _in_pairs([_meaning(word, colours) for word in _words(text)])) is not None:
        return paired
    cards: list[Card] = []
    for group in re.split(r"[,;\n]", text):
        words = [_meaning(word, colours) for word in _words(group)]
        if words and (isinstance(words[0], Species) or not isinstance(words[-1], Species)):
            if (paired := _in_pairs(words)) is None:
                raise ParseError(f"{option}: give each animal its colour in {quote(group.strip())}")
            cards += paired
            continue
        owner = 0  # a group that comes this far begins with a colour
        for word in words:
            if isinstance(word, Species):
                cards.append(Card(word, owner))
            else:
                owner = word
    return cards


def read_position(
    colours: Sequence[str], me: str, hand: str, queue: str, bar: str, drain: str, rules: Rules
) -> View:
    name = " ".join(_words(me))
    if name not in colours:
        raise unknown("colour for --me", me, colours)
    seat, words = colours.index(name), [_meaning(word, colours) for word in _words(hand)]
    if any(word != seat for word in words if not isinstance(word, Species)):
        raise ParseError(f"--hand can hold only {name}'s cards, not {quote(hand)}")
    held = distinct_species("the hand", [word for word in words if isinstance(word, Species)])
    texts = {"queue": queue, "bar": bar, "drain": drain}
    zones = {zone: read_cards(f"--{zone}", text, colours) for zone, text in texts.items()}
    # The same checks as in from_position, but with colours in their messages.
    check_hand(as_start(len(colours), seat, names=colours, **zones), held, rules, name)
    return View.from_position(players=len(colours), seat=seat, hand=held, rules=rules, **zones)
