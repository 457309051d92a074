from libc.stdint cimport int64_t

from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.setup cimport Setup
from beastcore.support.halt cimport Halt


# The twelfths of a win that the mover gets from perfect play by two players with all cards open.
cdef int perfect_play(
    const Setup* setup, const Position* position, int64_t* visited, Halt halt
) except -1 nogil
