from beastcore.bar.network.evaluation cimport Evaluation
from beastcore.bar.players.player cimport Player
from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.setup cimport Setup
from beastcore.bar.rules.transitions cimport Slots
from beastcore.support.bits cimport lowest_bit


cdef class Learned(Player):
    cdef Evaluation evaluation

    # Fill in ratings[slot] for the mover's legal slots, and return the set of them.
    cdef Slots rate(self, float* ratings, const Setup* setup, const Position* position) noexcept nogil
    # Play the best-rated move.
    cdef void play_best(self, const Setup* setup, Position* position) noexcept nogil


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
