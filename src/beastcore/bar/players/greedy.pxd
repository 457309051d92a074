from libc.stdint cimport uint32_t

from beastcore.bar.kernel.weighing.state cimport Greed
from beastcore.bar.players.weigher cimport Weigher
from beastcore.bar.rules.position cimport Position


cdef class Greedy(Weigher):
    cdef Greed greed

    # The slots that it likes best of those allowed. It plays one of them at random.
    cdef uint32_t best_slots(self, const Position* position, uint32_t allowed) noexcept nogil
