"""Looks for a good list of rules: it adds one, drops the one that is least missed, and tries other orders."""

import random
from collections.abc import Generator
from typing import TypeAlias

Lines: TypeAlias = tuple[int, ...]  # Each is the number of a rule.
Search: TypeAlias = Generator[tuple[list[Lines], int], list[float], Lines]

_FIELD = 120  # No more lists meet in one round, since so many stay compiled.
_CYCLES_A_LINE = 3
_SHARES = (0.7, 0.1, 0.2)  # Adding, dropping and reordering get these shares of a cycle's deals.
_ROUNDS, _CUT = 3, 4  # A race has so many rounds, and keeps one in so many lists after each.


def _race(field: list[Lines], budget: float) -> Search:
    """Each round of a race costs the same, so the lists that stay play more deals."""
    field = list(dict.fromkeys(field))
    sums = dict.fromkeys(field, 0.0)
    for _ in range(_ROUNDS):
        if len(field) > 1:
            found = yield field, max(1, int(budget / _ROUNDS / len(field)))
            sums = {lines: sums[lines] + more for lines, more in zip(field, found, strict=True)}
            field = sorted(field, key=lambda lines: -sums[lines])[: max(2, len(field) // _CUT)]
    return field[0]


def _inserted(lines: Lines, rule: int, place: int) -> Lines:
    others = [each for each in lines if each != rule]
    return (*others[:place], rule, *others[place:])


def each_left_out(lines: Lines) -> list[Lines]:
    return [lines[:place] + lines[place + 1 :] for place in range(len(lines))]


def search(rules: int, first: Lines, most_lines: int, budget: int, seed: int) -> Search:
    """The best list so far is always the first of a race."""
    rng, cycles = random.Random(seed), _CYCLES_A_LINE * most_lines
    lines = first[:most_lines]
    for cycle in range(cycles):
        # Later cycles get more deals, because what is left to gain is smaller.
        adding, dropping, ordering = (
            share * budget * (cycle + 1) / (cycles * (cycles + 1) / 2) for share in _SHARES
        )
        longer = [_inserted(lines, rule, place) for rule in range(rules) for place in range(len(lines) + 1)]
        lines = yield from _race([lines, *rng.sample(longer, min(len(longer), _FIELD - 1))], adding)
        if len(lines) > most_lines:
            lines = yield from _race(each_left_out(lines)[::-1], dropping)
        orders = [_inserted(lines, rule, place) for rule in lines for place in range(len(lines))]
        lines = yield from _race([lines, *rng.sample(orders, min(len(orders), _FIELD - 1))], ordering)
    return lines
