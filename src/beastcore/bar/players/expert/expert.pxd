from libc.stdint cimport int64_t

from beastcore.bar.players.expert.beliefs cimport Beliefs, World
from beastcore.bar.players.expert.styles cimport Styles
from beastcore.bar.players.search cimport Inquiry, Search
from beastcore.bar.rules.transitions cimport Slots
from beastcore.bar.rules.view cimport View
from beastcore.support.halt cimport Halt
from beastcore.support.streams cimport Rng


cdef class Expert(Search):
    cdef int64_t budget
    cdef int solve_worlds_from
    cdef Styles styles

    cdef Beliefs* infer_good_play(self, const View* view) except NULL nogil  # the caller frees it
    cdef int64_t budget_for(self, const View* view) noexcept nogil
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


cdef Inquiry begin(const View* view, Halt halt) noexcept nogil
cdef bint plays_perfectly(const View* view) noexcept nogil
