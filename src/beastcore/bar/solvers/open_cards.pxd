from libc.stdint cimport int64_t

from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.setup cimport Setup
from beastcore.support.bits cimport count_bits
from beastcore.support.halt cimport Halt


# The twelfths of a win that the mover gets from perfect play by two players with all cards open.
cdef int perfect_play(
    const Setup* setup, const Position* position, int64_t* visited, Halt halt
) except -1 nogil


cdef inline bint is_open(const Setup* setup, const Position* position) noexcept nogil:
    """Can the mover work out every card that matters? Only its own pile may have one left."""
    cdef int seat
    for seat in range(setup.players):
        if count_bits(position.unplayed[seat]) > setup.hand_size + (seat == position.mover):
            return False
    return not setup.set_aside
