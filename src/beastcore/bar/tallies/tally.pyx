"""What is kept of finished games."""

import numpy as np

from libc.stdint cimport int16_t, int64_t, uint8_t, uint32_t, uint64_t

from beastcore.support.arrays cimport address
from beastcore.bar.kernel.block cimport list_moves
from beastcore.bar.rules.turn cimport Turn, card_at, joined, queue_after, resolve, species_played
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_TURNS, SPECIES, card_of, score_of


cdef class Tally:
    """Abstract."""

    def __cinit__(self):
        self.arrays = {}

    cdef void* new_array(self, str name, tuple shape, str dtype) except NULL:
        array = self.arrays[name] = np.zeros(shape, dtype)
        return address(array, array.nbytes)

    cdef void add(self, const Block* block, int sitting) noexcept nogil:
        pass


cdef class Outcomes(Tally):
    """winners[first seat, set of winners], and scores[seat] as a sum and a sum of squares."""

    cdef int64_t* winners
    cdef int64_t* scores

    def __cinit__(self):
        self.winners = <int64_t*>self.new_array("winners", (MAX_PLAYERS, 1 << MAX_PLAYERS), "int64")
        self.scores = <int64_t*>self.new_array("scores", (MAX_PLAYERS, 2), "int64")

    cdef void add(self, const Block* block, int sitting) noexcept nogil:
        cdef Py_ssize_t lane, count = block.count
        cdef int64_t* winners = self.winners + (block.first << MAX_PLAYERS)
        cdef int seat
        cdef int16_t score
        cdef uint32_t total, squares  # a score is at most 1,200, so a block cannot overflow these
        for lane in range(count):
            winners[block.winners[lane]] += 1
        for seat in range(block.setup.players):
            total = squares = 0
            for lane in range(count):
                score = score_of(&block.setup, block.worth[seat][lane])
                total += score
                squares += score * score
            self.scores[2 * seat] += total
            self.scores[2 * seat + 1] += squares


cdef struct Record:
    uint8_t decks[MAX_PLAYERS][SPECIES]
    uint8_t moves[MAX_TURNS]
    int16_t scores[MAX_PLAYERS]
    uint8_t first
    uint8_t turns
    uint8_t winners
    uint8_t padding

RECORD = np.dtype([
    ("decks", "u1", (MAX_PLAYERS, SPECIES)), ("moves", "u1", MAX_TURNS), ("scores", "i2", MAX_PLAYERS),
    ("first", "u1"), ("turns", "u1"), ("winners", "u1"), ("padding", "u1"),
])


cdef class Records(Tally):
    """The whole of each game from `start` to `stop`. Records are not added up."""

    cdef Record* records
    cdef uint64_t start

    def __cinit__(self, uint64_t start, uint64_t stop):
        self.start = start
        array = self.arrays["records"] = np.zeros(stop - start, RECORD)
        self.records = <Record*>address(array, (stop - start) * sizeof(Record))

    cdef void add(self, const Block* block, int sitting) noexcept nogil:
        cdef int lane, seat, draw
        cdef Record* record
        for lane in range(block.count):
            record = &self.records[block.first_game - self.start + lane * block.stride]
            record.first = block.first
            record.turns = list_moves(record.moves, block, lane)
            record.winners = block.winners[lane]
            for seat in range(block.setup.players):
                record.scores[seat] = score_of(&block.setup, block.worth[seat][lane])
                for draw in range(SPECIES):
                    record.decks[seat][draw] = block.dealt[seat][draw][lane]


cdef struct Item:
    uint32_t game
    uint32_t queue  # before the move; this and the next two hold a card a byte
    uint32_t admitted
    uint32_t drained
    uint8_t turn
    uint8_t seat
    uint8_t move
    uint8_t padding

ITEM = np.dtype(
    [(name, "u4") for name in ("game", "queue", "admitted", "drained")]
    + [(name, "u1") for name in ("turn", "seat", "move", "padding")]
)


def itemise(array, int players):
    """An item for each move of some records."""
    cdef const Record* records = <Record*>address(array, len(array) * sizeof(Record))
    items = np.zeros(int(array["turns"].sum()), ITEM)
    cdef Item* item = <Item*>address(items, len(items) * sizeof(Item))
    cdef Turn turn
    cdef uint32_t queue
    cdef uint64_t cards
    cdef int game, number, index
    for game in range(len(array)):
        queue = 0
        for number in range(records[game].turns):
            item.game, item.turn, item.queue, item.move = game, number, queue, records[game].moves[number]
            item.seat = (records[game].first + number) % players
            cards = joined(queue, card_of(species_played(item.move), item.seat))
            resolve(&turn, queue, item.move)
            for index in range(2 * turn.door_opened):
                item.admitted |= <uint32_t>card_at(cards, turn.admitted[index]) << (8 * index)
            for index in range(turn.drained_count):
                item.drained |= <uint32_t>card_at(cards, turn.drained[index]) << (8 * index)
            queue = queue_after(&turn, cards)
            item += 1
    return items
