# The hands that a seat may hold, numbered, so that a vector can have a weight or a value for each.
#
# A card is known here by its rank among the seat's unplayed cards, so the tables depend only on their number.
# A play leaves the `kept` cards, and the draw then makes one of the next hands.

from libc.stdint cimport uint16_t, uint32_t
from libc.string cimport memset

from beastcore.bar.rules.constants cimport SPECIES
from beastcore.support.bits cimport count_bits

cdef enum:
    MAX_HANDS = 924  # six cards out of twelve
    MAX_KEPT = 462   # five out of eleven
    MAX_DRAWS = 6    # when so many are kept


cdef struct Hands:
    int count
    int kept
    int draws  # 1 if the pile is empty
    int next_count
    uint16_t ranks[MAX_HANDS]               # each hand's set of ranks
    uint16_t holding[SPECIES][MAX_KEPT]     # by the rank of a card and what is kept with it: the hand
    uint16_t drawn[MAX_KEPT * MAX_DRAWS]  # [kept][draw]: the next hand


cdef inline int rank_among(uint32_t unplayed, int species) noexcept nogil:
    return count_bits(unplayed & ((1 << species) - 1))


cdef inline double sum_of(const double* weights, int count) noexcept nogil:
    cdef double total = 0
    cdef int index
    for index in range(count):
        total += weights[index]
    return total


cdef inline void fill(double* values, int count, double value) noexcept nogil:
    cdef int index
    for index in range(count):
        values[index] = value


cdef inline void spread_by_draw(double* next_weights, const Hands* hands, const double* kept) noexcept nogil:
    """Turn a weight for what is kept into one for each next hand."""
    cdef double chance = 1.0 / hands.draws
    cdef int index, draw
    memset(next_weights, 0, hands.next_count * sizeof(double))
    for index in range(hands.kept):
        for draw in range(hands.draws):
            next_weights[hands.drawn[index * hands.draws + draw]] += kept[index] * chance


cdef inline void average_draws(double* kept, const Hands* hands, const double* next_values) noexcept nogil:
    """Turn a value for each next hand into one for what is kept."""
    cdef double total, chance = 1.0 / hands.draws
    cdef int index, draw
    for index in range(hands.kept):
        total = 0
        for draw in range(hands.draws):
            total += next_values[hands.drawn[index * hands.draws + draw]]
        kept[index] = total * chance
