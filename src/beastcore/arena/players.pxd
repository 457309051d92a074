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
    int32_t pot
    int32_t ante
    int players
    int32_t others_raised  # in this hand
    int others_swapped
    int discard  # its card, if it has kept that
    bint deals
    int node     # of a solution's betting tree, or -1 if the bets have left it

cdef struct Decision:
    int kind
    int32_t amount


cdef class Player:
    cdef size_t room  # the bytes that `decide` needs to work in

    cdef Decision decide(self, const Seen* seen, Rng* rng, void* room) noexcept nogil
