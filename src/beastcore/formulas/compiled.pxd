# These are the parts of this extension that other folders call.

from libc.stdint cimport int32_t, int64_t, uint16_t

from beastcore.formulas.program cimport Code, Stage

cdef class Compiled:
    cdef Code code

    cdef Stage read_stage(self, instructions, dict numbers) except *


cdef class Groups:
    cdef int count  # This counts the groups, of which group 0 is all values together.
    cdef int32_t[:, ::1] keys
    cdef int64_t[:, ::1] sums
    cdef int64_t[:, ::1] pending  # These sums belong to the game that is being added.
    cdef uint16_t[::1] slots  # a hash table of groups

    # The number of a group, from 1. It raises ValueError if the keys are not whole, or there are too many.
    cdef int group_of(self, float first, float second) except -1 nogil
    # One game's values, each with its group (0 for none). It raises ValueError for a value past the limit.
    cdef int add_game(self, const float* values, const uint16_t* groups, int count) except -1 nogil
    cdef void close(self, int group) noexcept nogil
