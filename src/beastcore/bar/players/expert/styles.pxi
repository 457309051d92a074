# Models of opponents.

# The ways in which an opponent may be playing.
cdef enum:
    LEARNED  # always the best-rated move
    SOUND    # better-rated moves more often, as a searching player does
    GREEDY
    ERRATIC  # any move
    STYLES


cdef float TEMPERATURE = 0.2  # how surely a sound player makes its best-rated move, in log-odds
cdef float WHIMS = 0.03  # the share of moves taken for whims, so that one strange move rules nothing out


cdef float soften(float* ratings, Slots slots) noexcept nogil:
    """Turn ratings into weights by a softmax, and add them up."""
    cdef float total = 0, best = ratings[best_of(ratings, slots)]
    while slots:
        ratings[lowest_bit(slots)] = exponential((ratings[lowest_bit(slots)] - best) / TEMPERATURE)
        total += ratings[lowest_bit(slots)]
        slots &= slots - 1
    return total


cdef class Styles:
    cdef Learned learned
    cdef Greedy greedy

    def __cinit__(self, Learned learned not None, Greedy greedy not None):
        self.learned, self.greedy = learned, greedy

    cdef float likelihood(
        self, int style, const Setup* setup, const Position* position, int slot
    ) noexcept nogil:
        """The chance that a mover of this style plays this slot. It is never 0."""
        cdef float[SLOTS] ratings
        cdef Slots slots
        cdef float planned, total, on_a_whim = 1 / <float>count_wide(legal_slots(position, setup))
        if style == ERRATIC:
            planned = on_a_whim
        elif style == GREEDY:
            slots = self.greedy.best_slots(position, ANY_SLOT)
            planned = ((slots >> slot) & 1) / <float>count_wide(slots)
        elif style == LEARNED:
            slots = self.learned.rate(ratings, setup, position)
            planned = slot == best_of(ratings, slots)
        else:
            slots = self.learned.rate(ratings, setup, position)
            total = soften(ratings, slots)
            planned = ratings[slot] / total
        return (1 - WHIMS) * planned + WHIMS * on_a_whim

    cdef int pick(self, int style, const Setup* setup, const Position* position, Rng* rng) noexcept nogil:
        """A slot that a mover of this style might play."""
        if style == ERRATIC:
            return any_bit(rng, legal_slots(position, setup))
        if style == GREEDY:
            return any_bit(rng, self.greedy.best_slots(position, ANY_SLOT))
        cdef float[SLOTS] ratings
        cdef Slots slots = self.learned.rate(ratings, setup, position)
        if style == LEARNED:
            return best_of(ratings, slots)
        cdef float point = uniform(rng) * soften(ratings, slots)
        while slots & (slots - 1) and point >= ratings[lowest_bit(slots)]:
            point -= ratings[lowest_bit(slots)]
            slots &= slots - 1
        return lowest_bit(slots)
