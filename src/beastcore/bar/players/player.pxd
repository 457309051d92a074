from libc.stdint cimport uint8_t, uint64_t

from beastcore.bar.kernel.blocks.block cimport Block, hand_start
from beastcore.bar.kernel.interface cimport Kernel
from beastcore.bar.rules.transitions cimport SLOTS, Slots
from beastcore.bar.rules.view cimport View
from beastcore.support.halt cimport Halt
from beastcore.support.streams cimport Rng

cdef enum:
    CHECK_EVERY_MOVES = 16  # a long search checks for a halt itself, but many short ones must be counted
    MAX_SAMPLES = 64


# Players never change once they are made, so any number of threads may share one.
cdef class Player:
    cdef Kernel kernel
    cdef bint reads_history
    cdef int needs  # what a block must keep for it; see Positions

    # The slot to play, among the `offered_slots` of a game that is not over.
    cdef int choose(self, const View* view, Rng* rng, Halt halt) except -1 nogil
    # The same for up to LANES games, each with the key of its random stream.
    cdef int choose_each(
        self, uint8_t* slots, const View* views, const uint64_t* keys, int count, Halt halt
    ) except -1 nogil
    # The set of slots among which it would choose evenly, or 0 if its chances are not so simple.
    cdef Slots even_choices(self, const View* view, Halt halt) except -1 nogil
    # Fill in how often it plays each slot. Returns False if it had to estimate that from so many choices.
    cdef int chances(
        self, double* by_slot, const View* view, uint64_t key, int samples, Halt halt
    ) except -1 nogil
    # Fill in this turn's slot for every lane.
    cdef int choose_lanes(self, Block* block, Halt halt) except -1 nogil


cdef inline void play_on(Block* block, int lane) noexcept nogil:
    """Any move will do once a game has ended."""
    block.slot[block.turn][lane] = block.cards[block.mover][hand_start(block)][lane]


cdef inline int drawn_slot(const double* chances, double point) noexcept nogil:
    """The slot at which the chances have added up to a point from 0 to 1."""
    cdef int slot, drawn = 0
    for slot in range(SLOTS):
        if chances[slot] > 0 and point >= 0:
            drawn, point = slot, point - chances[slot]
    return drawn
