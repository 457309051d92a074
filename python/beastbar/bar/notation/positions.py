"""A position as someone at a table types it."""

import itertools
import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias
from urllib.parse import unquote

from beastbar.bar.game.positions import as_start, check_hand
from beastbar.bar.game.state import View
from beastbar.common import checks
from beastbar.common.errors import ParseError, quote, unknown
from beastbar.model.bar.cards import MAX_PLAYERS, Card, Kind, Kinds, SpeciesLike, distinct_species
from beastbar.model.bar.rules import Rules, as_aside, kinds_of
from beastbar.model.bar.vocabulary import COLOURS, NOTHING

MAX_LENGTH = 2000
_SHORTEST_PREFIX = 3
_LONGEST_COLOUR = 30
_OTHER_NAMES = {"hippopotamus": "hippo", "roo": "kangaroo", "alligator": "crocodile"}
_MARKS = {"and": "&", "&": "&", "+": "&", ":": ":", "=": ":"}
Word: TypeAlias = Kind | int  # an animal or a seat

# The shape of a list has a sign for each word: C is a colour, A an animal, N "none" and & "and".
# A colour with a colon looks ahead only. No shape that fits both patterns can be read in two ways.
_PAIR = re.compile(r"C[AN]|C:[AN](?!&?[AN]C$)|[AN]:?C(?!:)")
_COLOUR_FIRST = re.compile(r"C(?::?A(?:&?A)*|:?N|:(?=&?C:|$))")


def _tokens(text: str, kinds: Kinds) -> list[str]:
    if len(text) > MAX_LENGTH:
        raise ParseError(f"a list of cards has at most {MAX_LENGTH} characters, not {len(text):,}")
    text = re.sub(r"['\u2019]s\b", "", unicodedata.normalize("NFKC", text).casefold())
    for sign in text:
        if sign == "?" or unicodedata.category(sign) == "So":
            raise ParseError(f"{quote(sign)} is no card or colour; use words or strengths")
    if unclear := re.search(r"\bsea\W*lion|[*\u00d7] *\d+|\d+ *[*\u00d7]", text):
        raise ParseError(f"{quote(unclear[0])} is unclear; name each card once, as in red seal")
    # An own animal's name may have digits or underscores.
    own = "".join(rf"\b{kind}\b|" for kind in kinds if not str(kind).isalpha())
    return re.findall(own + r"[^\W\d_]+|(?<!\w)-\d+|\d+|[&+:=]", text)


def words_in(text: str, kinds: Kinds) -> list[str]:
    return [token for token in _tokens(text, kinds) if token not in _MARKS and token not in NOTHING]


def _animal(word: str, kinds: Kinds) -> Kind | None:
    if word.lstrip("-").isdecimal():
        return kinds[checks.whole_number("a strength", int(word), 1, len(kinds)) - 1]
    if word in kinds.by_name:
        return kinds.by_name[word]
    names = _OTHER_NAMES | {name: name for name in kinds.by_name}
    begun = {names[name] for name in names if len(word) >= _SHORTEST_PREFIX and name.startswith(word)}
    return kinds.by_name.get(begun.pop()) if len(begun) == 1 else None


def read_animals(option: str, text: str, kinds: Kinds) -> tuple[Kind, ...]:
    """Read a list of animals, such as "lion, croc 7"."""
    for word in words_in(text, kinds):
        if not _animal(word, kinds):
            raise unknown(f"animal in {option}", word, kinds.by_name)
    return distinct_species(option, [_animal(word, kinds) for word in words_in(text, kinds)], kinds)


def read_colours(order: str, kinds: Kinds) -> list[str]:
    colours = checks.items("the colours in --order", words_in(order, kinds), 2, MAX_PLAYERS)
    parts = re.split(r"[,;]|\band\b", order, flags=re.IGNORECASE)
    for part in parts if len(parts) > 1 else ():
        if len(words_in(part, kinds)) > 1 and not set(words_in(part, kinds)) <= set(COLOURS):
            raise ParseError(f"--order takes one word for each colour, not {quote(part.strip())}")
    for colour in colours:
        if colours.count(colour) > 1:
            raise ParseError(f"--order has {quote(colour)} twice")
        if _animal(colour, kinds):
            raise ParseError(f"--order takes colours, as in red,blue, but {quote(colour)} names an animal")
    return colours


def meaning_of(word: str, colours: Sequence[str], kinds: Kinds) -> Word:
    if word in colours:
        return colours.index(word)
    if animal := _animal(word, kinds):
        return animal
    if word in COLOURS:
        raise ParseError(f"{word} is not playing: --order has {', '.join(colours)}")
    raise unknown("animal or colour", word, [*kinds.by_name, *colours])


def _shape(text: str, colours: Sequence[str], kinds: Kinds) -> str:
    signs = []
    for token in _tokens(text, kinds):
        if token in _MARKS or token in NOTHING:
            signs.append(_MARKS.get(token, "N"))
        else:
            signs.append("C" if isinstance(meaning_of(token, colours, kinds), int) else "A")
    return "".join(signs)


def _groups(text: str, colours: Sequence[str], kinds: Kinds) -> list[str]:
    """Split at commas and the like, unless colours and animals take turns, as in "red, lion, blue, seal"."""
    groups = [group for group in re.split(r"[,;\n]|\s[/|]\s", text) if _shape(group, colours, kinds)]
    alternates = re.fullmatch("(CA)+|(AC)+", re.sub("[:&]", "", _shape(text, colours, kinds)))
    return [" ".join(groups)] if alternates else groups


def _read_group(option: str, group: str, colours: Sequence[str], kinds: Kinds) -> list[Card]:
    group_or_none = re.sub(r"\s[-\u2013\u2014]+\s*$", " none", group)
    shape = re.sub("&+", "&", _shape(group_or_none, colours, kinds)).strip("&")
    if not shape.strip("N:"):
        return []
    for pattern in (_PAIR, _COLOUR_FIRST):
        if re.fullmatch(f"(?:(?:{pattern.pattern})&?)+", shape):
            words = (meaning_of(word, colours, kinds) for word in words_in(group, kinds))
            cards = []
            for part in pattern.findall(shape):
                taken = list(itertools.islice(words, part.count("C") + part.count("A")))
                (owner,) = (word for word in taken if isinstance(word, int))
                cards += [Card(word, owner) for word in taken if not isinstance(word, int)]
            return cards
    raise ParseError(
        f"{option}: give each animal its colour in {quote(group.strip())}, and each colour its animals, "
        'as in "red monkey, blue monkey" or "red: lion seal, blue: none"'
    )


def read_cards(option: str, text: str, colours: Sequence[str], kinds: Kinds) -> list[Card]:
    """Such as "blue lion, croc red", or with one colour for several: "red: lion seal, blue: 10"."""
    _tokens(text, kinds)  # refuses a text that is too long, before it is split
    if span := re.search(r"\d+(?:[-\u2013]|\.+)\d+", text):
        raise ParseError(
            f"{option}: {quote(span[0])} is unclear; list the strengths with spaces between them"
        )
    return [
        card for group in _groups(text, colours, kinds) for card in _read_group(option, group, colours, kinds)
    ]


def read_own_hand(colours: Sequence[str], me: str, hand: str, kinds: Kinds) -> tuple[int, tuple[Kind, ...]]:
    """The user's seat and cards."""
    name = " ".join(words_in(me, kinds))
    if name not in colours:
        raise unknown("colour for --me", me, colours)
    seat, words = colours.index(name), [meaning_of(word, colours, kinds) for word in words_in(hand, kinds)]
    if any(word != seat for word in words if isinstance(word, int)):
        raise ParseError(f"--hand can hold only {name}'s cards, not {quote(hand)}")
    return seat, distinct_species("the hand", [word for word in words if not isinstance(word, int)], kinds)


def typed_view(
    colours: Sequence[str],
    seat: int,
    hand: Sequence[SpeciesLike],
    aside: Sequence[SpeciesLike],
    zones: Mapping[str, Any],
    rules: Rules,
) -> View:
    """Make a view as `View.from_position` does, but with colours in the messages."""
    held, put_away = distinct_species("the hand", hand, kinds_of(rules)), as_aside(aside, rules)
    start = as_start(rules, len(colours), seat, names=colours, **zones)
    check_hand(start, held, put_away, rules, colours[seat])
    return View.from_position(
        players=len(colours), seat=seat, hand=held, set_aside=put_away, rules=rules, **zones
    )


def read_position(
    colours: Sequence[str],
    me: str,
    hand: str,
    queue: str,
    bar: str,
    drain: str,
    rules: Rules,
    aside: str = "",
) -> View:
    kinds = kinds_of(rules)
    seat, held = read_own_hand(colours, me, hand, kinds)
    texts = {"queue": queue, "bar": bar, "drain": drain}
    zones = {zone: read_cards(f"--{zone}", text, colours, kinds) for zone, text in texts.items()}
    return typed_view(
        colours, seat, held, as_aside(read_animals("--aside", aside, kinds), rules, "--aside"), zones, rules
    )


def code_and_colours(text: str) -> tuple[str, list[str]]:
    """Split what the page copies, such as "bb1.../green/red", or the link to an analysis."""
    code, *colours = text.strip().rpartition("#/analyse/")[2].split("/")
    return code, [unquote(colour) for colour in colours if colour]


def seat_colours(given: Sequence[str], players: int) -> list[str]:
    """Any short words will do, since a followed game may have other colours than ours."""
    colours = list(given or COLOURS[:players])
    are_short = all(0 < len(each) <= _LONGEST_COLOUR for each in colours)
    if not (are_short and len(set(colours)) == len(colours) == players):
        raise ValueError(f"each of the {players} seats needs a colour of its own")
    return colours
