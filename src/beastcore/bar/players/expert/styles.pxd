from beastcore.bar.players.greedy cimport Greedy
from beastcore.bar.players.learned cimport Learned
from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.setup cimport Setup
from beastcore.support.streams cimport Rng

# The ways in which an opponent may be playing.
cdef enum:
    LEARNED  # always the best-rated move
    SOUND    # better-rated moves more often, as a searching player does
    GREEDY
    ERRATIC  # any move
    STYLES


cdef class Styles:
    cdef Learned learned
    cdef Greedy greedy

    # The chance that a mover of this style plays this slot. It is never 0.
    cdef float likelihood(
        self, int style, const Setup* setup, const Position* position, int slot
    ) noexcept nogil
    # A slot that a mover of this style might play.
    cdef int pick(self, int style, const Setup* setup, const Position* position, Rng* rng) noexcept nogil
