"""Own animals for tests, and the check that the core plays them as the reference does."""

import random

import beastbar as bb
from beastbar import reference
from beastbar.bar.game import encoding
from beastbar.reference.bar.turn import legal_moves
from beastcore.bar.rules.compiled import outcomes_on


def swaps(line, me):
    """Changes places with the animal chosen."""
    if me.choice:
        line[me.choice - 1], line[-1] = me, line[me.choice - 1]
    return line


def each_place(line):
    return range(1, len(line) + 1)


def pushes(line, me):
    """Drains the animal behind it."""
    return [animal for place, animal in enumerate(line) if place != line.index(me) + 1]


CUCKOO = bb.Animal("cuckoo", strength=6, points=3, action=swaps, choices=each_place)
MULE = bb.Animal("mule", strength=9, points=5, action=pushes, recurs=True)
ANIMALS = [CUCKOO, MULE]


def check_tables(rules, queues):
    """On random queues: the legal moves, each step of a turn, and the table that the kernel plays from."""
    rng, kinds = random.Random(queues), rules.species
    for _ in range(queues):
        queue = [bb.Card(rng.choice(kinds), rng.randrange(4)) for _ in range(rng.randrange(rules.queue_size))]
        seat, expected = rng.randrange(4), {}
        for move in legal_moves(rules, queue, kinds):
            turn = reference.resolve(queue, seat, move, rules=rules)
            assert bb.resolve(queue, seat, move, rules=rules) == turn
            expected[move.index] = (encoding.pack_queue(turn.queue), encoding.pack_queue(turn.admitted))
        packed = encoding.pack_queue(queue)
        assert outcomes_on(rules.queue_size, rules.admit, packed, seat, rules.animals) == expected
