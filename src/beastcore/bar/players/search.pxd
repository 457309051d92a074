from libc.stdint cimport int64_t

from beastcore.bar.players.learned cimport Learned
from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.setup cimport Setup
from beastcore.support.halt cimport Halt

cdef enum:
    CHECK_EVERY = 1 << 15  # positions

# One search, for one seat. It lives on the stack, and so does all else that a search needs.
cdef struct Inquiry:
    const Setup* setup
    int seat
    int depth  # in moves, the first included
    # A move is followed only if its mover rates it within this much of the best, in log-odds.
    float own_margin
    float reply_margin  # with more than two players, the others always play their best-rated move
    int64_t work  # positions rated so far
    void* halt


cdef class Search(Learned):
    cdef int worlds
    cdef int depth

    # The seat's share of the win after its move, in a world whose cards are all dealt.
    cdef float try_slot(self, Inquiry* inquiry, const Position* world, int slot) except -1 nogil
    cdef float value(
        self, Inquiry* inquiry, const Position* position, int depth, float floor, float ceiling
    ) except -1 nogil


cdef inline int spend(Inquiry* inquiry, int64_t work) except -1 nogil:
    inquiry.work += work
    if inquiry.work % CHECK_EVERY < work:
        (<Halt>inquiry.halt).check()
    return 0


cdef inline bint ranks_above(const double* totals, const float* ratings, int slot, int other) noexcept nogil:
    """Where the search sees no difference, as in a won game, the rating decides."""
    return totals[slot] > totals[other] or (totals[slot] == totals[other] and ratings[slot] > ratings[other])
