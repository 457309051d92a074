from libc.stdint cimport int32_t

from beastcore.arena.players cimport Player

# The columns of a branch, which is one move at one node of the betting tree.
cdef enum:
    KIND
    AMOUNT  # of a stick too
    CHILD   # the node that follows, or -1


cdef class Mixture(Player):
    cdef const int32_t[::1] first_branch  # by node, and one more for the end
    cdef const int32_t[:, ::1] branches
    cdef const float[:, :, :, ::1] bets  # [branch, did the other swap, card, discard]
    cdef const float[:, ::1] swaps       # [0 if first to act, else 1 + did the other swap; card]

    # The node that follows a stick or a raise of so many chips.
    cdef int node_after(self, int node, int32_t chips) noexcept nogil
