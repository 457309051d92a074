# These are the parts of this extension that other folders call.

from libc.stdint cimport uint8_t, uint64_t

from beastcore.bar.kernel.blocks.block cimport Block
from beastcore.bar.kernel.interface cimport Kernel
from beastcore.bar.rules.transitions cimport Slots
from beastcore.bar.rules.view cimport View
from beastcore.support.halt cimport Halt
from beastcore.support.streams cimport Rng


# Players never change once they are made, so any number of threads may share one.
cdef class Player:
    cdef Kernel kernel
    cdef bint reads_history
    cdef int needs  # what a block must keep for it; see Positions

    # The slot to play, among the `offered_slots` of a game that is not over.
    cdef int choose(self, const View* view, Rng* rng, Halt halt) except -1 nogil
    # Choose for up to LANES games, each with the key of its random stream.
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


cdef class Gatherer(Player):
    cdef Player player
    cdef dict answers  # by a question's key: the slot of each sample
    cdef bytearray views, keys  # of the samples that wait for an answer
    cdef list waiting  # the keys of their questions
    cdef bint has_put_off

    # Answer all that waits. Returns whether any question was put off since the last call.
    cdef int catch_up(self, Halt halt) except -1
    cdef int ask_player(self, Halt halt) except -1
