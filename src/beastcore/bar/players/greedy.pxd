from beastcore.bar.kernel.weighing.state cimport Greed
from beastcore.bar.players.weigher cimport Weigher
from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.transitions cimport Slots


cdef class Greedy(Weigher):
    cdef Greed greed

    # The slots that it likes best of those allowed. It plays one of them at random.
    cdef Slots best_slots(self, const Position* position, Slots allowed) noexcept nogil
