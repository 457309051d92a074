"""The player with an order of favourite animals."""

from libc.stdint cimport uint16_t, uint32_t

from beastcore.bar.players.player cimport Glancing
from beastcore.bar.rules.constants cimport SPECIES
from beastcore.bar.rules.setup cimport Setup, row_of
from beastcore.bar.rules.transitions cimport slots_for


cdef class Prefer(Glancing):
    """Plays the first species of an order that it holds."""

    cdef uint16_t[1 << SPECIES] favourite  # by hand: the cards to choose among

    def __init__(self, order):
        cdef int hand, species
        for hand in range(1 << SPECIES):
            self.favourite[hand] = hand << 1
        for species in reversed(order):
            for hand in range(1 << SPECIES):
                if (hand << 1 >> species) & 1:
                    self.favourite[hand] = 1 << species

    cdef uint32_t best_slots(self, const Setup* setup, int seat, int hand, uint32_t queue) noexcept nogil:
        return slots_for(row_of(setup, queue), self.favourite[hand >> 1])
