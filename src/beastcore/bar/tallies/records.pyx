"""The tally that keeps whole games."""

import numpy as np

from libc.stdint cimport int16_t, uint8_t, uint32_t, uint64_t

from beastcore.bar.kernel.block cimport Block, list_moves
from beastcore.bar.rules.cards cimport at_place, card_at, card_of, joined
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_TURNS, SPECIES
from beastcore.bar.rules.setup cimport Setup, read_rules, score_of
from beastcore.bar.rules.turn cimport Turn, queue_after, resolve, species_played
from beastcore.bar.tallies.tally cimport Tally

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

    cdef Record[::1] records
    cdef uint64_t start

    def __cinit__(self, uint64_t start, uint64_t stop):
        self.start = start
        self.arrays["records"] = np.zeros(stop - start, RECORD)
        self.records = self.arrays["records"]

    cdef void add(self, const Block* block, int sitting) noexcept nogil:
        cdef int lane, seat, draw
        cdef Record* record
        for lane in range(block.count):
            record = &self.records[block.first_game - self.start + lane * block.stride]
            record.first = block.first
            record.turns = list_moves(record.moves, block, lane)
            record.winners = block.winners[lane]
            for seat in range(block.setup.players):
                record.scores[seat] = score_of(&block.setup, block.now.worth[seat][lane])
                for draw in range(block.setup.deck_size):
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


def itemise(array, given):
    """An item for each move of some records, which were played under an `arguments.Setup`."""
    cdef Setup setup = read_rules(given)
    cdef const Record[::1] records = array
    items = np.zeros(int(array["turns"].sum()), ITEM)
    cdef Item[::1] typed_items = items
    cdef Item* item = &typed_items[0]
    cdef Turn turn
    cdef uint32_t queue
    cdef uint64_t cards
    cdef int game, number, index
    for game in range(len(array)):
        queue = 0
        for number in range(records[game].turns):
            item.game, item.turn, item.queue, item.move = game, number, queue, records[game].moves[number]
            item.seat = (records[game].first + number) % setup.players
            cards = joined(queue, card_of(species_played(item.move), item.seat))
            resolve(&turn, &setup.door, queue, item.move)
            for index in range(turn.admitted_count):
                item.admitted |= at_place(card_at(cards, turn.admitted[index]), index)
            for index in range(turn.drained_count):
                item.drained |= at_place(card_at(cards, turn.drained[index]), index)
            queue = queue_after(&turn, cards)
            item += 1
    return items
