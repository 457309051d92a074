from libc.stdint cimport int64_t, uint64_t

from beastcore.bar.players.expert.beliefs cimport Beliefs, World
from beastcore.bar.players.expert.styles cimport Styles
from beastcore.bar.players.search cimport Inquiry, Search
from beastcore.bar.rules.transitions cimport Slots
from beastcore.bar.rules.view cimport View
from beastcore.support.halt cimport Halt
from beastcore.support.streams cimport Rng

cdef enum:
    TO_THE_END = 0  # the depth of an inquiry whose worlds are solved


cdef class Expert(Search):
    cdef int64_t budget
    cdef int solve_worlds_from
    cdef Styles styles

    cdef Beliefs* infer_good_play(self, const View* view) except NULL nogil  # the caller frees it
    # The key decides whether the worlds are solved, where that is left to chance.
    cdef Inquiry begin(self, const View* view, uint64_t key, Halt halt) noexcept nogil
    cdef float try_world(self, Inquiry* inquiry, const World* world, int slot, Rng luck) except -1 nogil
    cdef int play_perfectly(
        self, const View* view, const float* ratings, Slots slots, Rng* rng, Halt halt
    ) except -1 nogil
    # The best of a set of legal slots.
    cdef int choose_among(self, const View* view, Slots slots, Rng* rng, Halt halt) except -1 nogil
    cdef int halve(
        self, const View* view, const Beliefs* beliefs, const float* ratings, Slots slots, Rng* rng,
        Halt halt,
    ) except -1 nogil


cdef bint plays_perfectly(const View* view) noexcept nogil
