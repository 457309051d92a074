from libc.stdint cimport uint64_t, uint8_t

from beastcore.bar.kernel.block cimport Block, hand_start
from beastcore.bar.kernel.interface cimport Kernel
from beastcore.bar.rules.sight cimport Sight
from beastcore.support.halt cimport Halt
from beastcore.support.streams cimport Rng

cdef enum:
    CHECK_EVERY_MOVES = 16  # a long search checks for a halt itself, but many short ones must be counted


# Players never change once they are made, so any number of threads may share one.
cdef class Player:
    cdef Kernel kernel
    cdef bint reads_history
    cdef int needs  # what a block must keep for it; see Positions

    # The slot to play, in a game that is not over.
    cdef int choose(self, const Sight* sight, Rng* rng, Halt halt) except -1 nogil
    # The same for up to LANES games, each with the key of its random stream.
    cdef int choose_each(
        self, uint8_t* slots, const Sight* sights, const uint64_t* keys, int count, Halt halt
    ) except -1 nogil
    # Fill in this turn's slot for every lane.
    cdef int choose_lanes(self, Block* block, Halt halt) except -1 nogil


cdef inline void play_on(Block* block, int lane) noexcept nogil:
    """Any move will do once a game has ended."""
    block.slot[block.turn][lane] = block.cards[block.mover][hand_start(block)][lane]
