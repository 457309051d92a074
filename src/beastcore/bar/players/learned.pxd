from beastcore.bar.rules.transitions cimport Slots
from beastcore.support.bits cimport lowest_bit

cdef inline int best_of(const float* ratings, Slots slots) noexcept nogil:
    cdef int slot, best = lowest_bit(slots)
    cdef float highest = ratings[best]
    slots &= slots - 1
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        best += (slot - best) * (ratings[slot] > highest)  # a branch here is often mispredicted
        highest = max(highest, ratings[slot])
    return best
