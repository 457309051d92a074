"""A seat's view as one word. docs/coach.md describes the format.

All that it says is one whole number, whose digits each have the base that their value needs.
"""

import re
import string
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from beastbar.bar.game.positions import Start, as_start
from beastbar.common import checks
from beastbar.common.errors import ParseError
from beastbar.model.bar.animals import MAX_POINTS, Animal
from beastbar.model.bar.cards import (
    LONGEST_QUEUE,
    MAX_PLAYERS,
    Card,
    Kind,
    Kinds,
    Species,
    as_players,
    as_seat,
)
from beastbar.model.bar.moves import Move
from beastbar.model.bar.own_animals import NO_OWN_ANIMALS, OwnAnimals, as_animals, in_words
from beastbar.model.bar.rules import Rules, kinds_of, own_animals_of
from beastbar.model.bar.stored_animals import chosen_from

VERSION = 1
_FORM = re.compile(r"bb(\d)([0-9A-Za-z]+)")
_LONGEST = 1000  # characters that are looked at
_DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase
_CHECKS = 1 << 32
_STRENGTHS = len(Species)
_CARDS = MAX_PLAYERS * _STRENGTHS
_SCORINGS = ("count", "points")
# Own animals are known by their strengths and a digest. Their names serve only to say what is missing.
_DIGEST_LENGTH = 8
_LETTERS = "?," + string.ascii_lowercase + string.digits + "_"
_MOST_LETTERS = 72


class Coded(NamedTuple):
    """What a code holds. The hand is as it is after the moves."""

    rules: Rules
    players: int
    seat: int
    start: Start
    moves: Sequence[Move]
    hand: Sequence[Kind]
    aside: Sequence[Kind]


class _Number:
    """Digits are taken in the order in which they were put."""

    def __init__(self, value: int = 0) -> None:
        self.value, self._unit = value, 1

    def put(self, digit: int, base: int) -> None:
        self.value += digit * self._unit
        self._unit *= base

    def take(self, base: int) -> int:
        self.value, digit = divmod(self.value, base)
        return digit

    def put_list(self, digits: Sequence[int], base: int, longest: int) -> None:
        self.put(len(digits), longest + 1)
        for digit in digits:
            self.put(digit, base)

    def take_list(self, base: int, longest: int) -> list[int]:
        return [self.take(base) for _ in range(self.take(longest + 1))]

    def put_set(self, animals: Iterable[Kind]) -> None:
        self.put(sum(1 << animal.strength - 1 for animal in animals), 1 << _STRENGTHS)

    def take_set(self, kinds: Kinds) -> list[Kind]:
        return [kind for kind in kinds if self.take(2)]


def _put_animals(number: _Number, own: OwnAnimals) -> None:
    number.put_set(own)
    if own:
        names = ",".join(map(str, own))[:_MOST_LETTERS]
        number.put_list([max(_LETTERS.find(letter), 0) for letter in names], len(_LETTERS), _MOST_LETTERS)
        number.put(int(own.digest[:_DIGEST_LENGTH], 16), 16**_DIGEST_LENGTH)


def _take_animals(number: _Number, animals: Iterable[Animal]) -> OwnAnimals:
    strengths = [species.strength for species in number.take_set(NO_OWN_ANIMALS.kinds)]
    if not strengths:
        return NO_OWN_ANIMALS
    names = "".join(_LETTERS[digit] for digit in number.take_list(len(_LETTERS), _MOST_LETTERS)).split(",")
    given = [animal for animal in as_animals(animals) if animal.strength in strengths]
    if len(given) < len(strengths):
        raise ParseError(f"it needs {in_words(names)}; give its own animals with animals= or --animals")
    own = chosen_from(given, animals)
    if number.take(16**_DIGEST_LENGTH) != int(own.digest[:_DIGEST_LENGTH], 16):
        raise ParseError(f"it needs {in_words(names)} as when the code was made; those given differ")
    return own


def _put_rules(number: _Number, rules: Rules) -> None:
    _put_animals(number, own_animals_of(rules))
    if isinstance(rules.scoring, str):
        number.put(_SCORINGS.index(rules.scoring), len(_SCORINGS) + 1)
    else:
        number.put(len(_SCORINGS), len(_SCORINGS) + 1)
        for kind in kinds_of(rules):
            number.put(rules.scoring[kind], MAX_POINTS + 1)
    number.put_set(rules.species)
    for cards in (rules.hand_size, rules.set_aside):
        number.put(cards, _STRENGTHS + 1)
    for places in (rules.queue_size, rules.admit):
        number.put(places, LONGEST_QUEUE + 1)


def _take_rules(number: _Number, animals: Iterable[Animal]) -> Rules:
    own, scoring = _take_animals(number, animals), number.take(len(_SCORINGS) + 1)
    is_custom = scoring == len(_SCORINGS)
    return Rules(
        animals=own,
        scoring={kind: number.take(MAX_POINTS + 1) for kind in own.kinds}
        if is_custom
        else _SCORINGS[scoring],
        species=number.take_set(own.kinds),
        hand_size=number.take(_STRENGTHS + 1),
        set_aside=number.take(_STRENGTHS + 1),
        queue_size=number.take(LONGEST_QUEUE + 1),
        admit=number.take(LONGEST_QUEUE + 1),
    )


def _as_word(value: int) -> str:
    number, word = _Number(value * _CHECKS + zlib.crc32(f"{VERSION} {value}".encode())), f"bb{VERSION}"
    while number.value:
        word += _DIGITS[number.take(len(_DIGITS))]
    return word


def code_of(coded: Coded) -> str:
    number = _Number()
    _put_rules(number, coded.rules)
    for seats in (coded.players, coded.seat, coded.start.first):
        number.put(seats, MAX_PLAYERS + 1)
    number.put_set(coded.hand)
    number.put_set(coded.aside)
    for zone in (coded.start.queue, coded.start.bar, coded.start.drain):
        number.put_list(
            [card.owner * _STRENGTHS + card.species.strength - 1 for card in zone], _CARDS, _CARDS
        )
    playable = own_animals_of(coded.rules).playable
    number.put_list(list(map(playable.index, coded.moves)), len(playable), _CARDS)
    return _as_word(number.value)


def looks_like_code(text: str) -> bool:
    """Even if it is a damaged one."""
    return re.fullmatch(r"(?i)\s*bb\d[^./\\]*", text) is not None


def _number_in(code: str) -> _Number:
    word = "".join(code[:_LONGEST].split())  # a message may have broken it over lines
    if not (form := _FORM.fullmatch(word)):
        raise ParseError(f"a code is one word of letters and digits that begins with bb{VERSION}")
    if int(form[1]) > VERSION:
        raise ParseError(f"it has version {form[1]}, not {VERSION}: it is damaged, or from a newer beastbar")
    number = _Number()
    for letter in form[2]:
        number.put(_DIGITS.index(letter), len(_DIGITS))
    number.take(_CHECKS)
    if _as_word(number.value) != word:
        raise ParseError("it is damaged; copy the whole of it again, with its capitals as they are")
    return number


def read_code(code: str, animals: Iterable[Animal]) -> Coded:
    """Whether the moves and the hand are possible is left to the caller."""
    number = _number_in(checks.instance("a code", code, str))
    rules, players = _take_rules(number, animals), as_players(number.take(MAX_PLAYERS + 1))
    kinds = kinds_of(rules)
    seat, first = (as_seat(number.take(MAX_PLAYERS + 1), players) for _ in range(2))
    hand, aside = number.take_set(kinds), number.take_set(kinds)
    zones = [
        [Card(kinds[card % _STRENGTHS], card // _STRENGTHS) for card in number.take_list(_CARDS, _CARDS)]
        for _ in ("queue", "bar", "drain")
    ]
    playable = own_animals_of(rules).playable
    moves = [playable[index] for index in number.take_list(len(playable), _CARDS)]
    start = as_start(rules, players, first, zones[0], zones[1], zones[2])
    return Coded(rules, players, seat, start, moves, hand, aside)
