from libc.stdint cimport int32_t

from beastcore.support.streams cimport Rng

# What the mover may know, as far as these players care. They are given this and nothing else.
cdef struct Seen:
    int kinds  # the set of legal kinds of move
    int card
    int32_t stake
    int32_t highest_raise
    int32_t purse
    int32_t round
    int opponents  # still in
    int seats_in

cdef struct Decision:
    int kind
    int32_t amount


cdef class Player:
    cdef Decision decide(self, const Seen* seen, Rng* rng) noexcept nogil
