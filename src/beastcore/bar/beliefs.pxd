from libc.stdint cimport uint16_t

from beastcore.bar.learned cimport Learned
from beastcore.bar.position cimport Position, Sight
from beastcore.bar.vocabulary cimport MAX_PLAYERS
from beastcore.rng cimport Rng

cdef enum:
    MAX_HANDS = 924  # six cards out of twelve

# How likely each hand is for each other seat.
cdef struct Beliefs:
    int count[MAX_PLAYERS]  # of hands; 0 if all are equally likely
    uint16_t hand[MAX_PLAYERS][MAX_HANDS]
    float up_to[MAX_PLAYERS][MAX_HANDS]  # chances, added up

# Weigh each hand by how well it explains the seat's moves so far.
cdef void infer(Beliefs* beliefs, const Sight* sight, Learned model, float temperature) noexcept nogil
# Deal the hidden cards. Without beliefs, all deals are equally likely.
cdef void imagine(Position* world, const Sight* sight, const Beliefs* beliefs, Rng* rng) noexcept nogil
