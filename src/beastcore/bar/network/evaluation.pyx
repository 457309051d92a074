"""Lays the weights out for inference."""

from libc.stdint cimport int16_t
from libc.string cimport memcpy

from beastcore.bar.network.features cimport (
    ALL_ROWS, CARDS_LEFT, FEATURES, HALF, HALF_SETS, HAND_SIZE, HELD_SETS, HIDDEN, IN_HAND, LEAD, NARROW, ONE,
    PLACE_UNIT, PLAYED, PRODUCTS, QUEUED, TIE_BREAK, UNPLAYED, WIDE, Network, unplayed_sets,
)
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_TURNS, SPECIES
from beastcore.support.arrays cimport CACHE_LINE, line_start
from beastcore.support.bits cimport lowest_bit

assert (HIDDEN, WIDE, ONE) == (96, 32, 1024)  # as sums.h has them
assert ALL_ROWS * HIDDEN // PLACE_UNIT < 1 << 16 and HIDDEN % PLACE_UNIT == 0

ROWS_SHAPE = (FEATURES, HIDDEN)
OUTPUTS_SHAPE = (MAX_TURNS, PRODUCTS)
FIXED_ONE = ONE
# All that decides which weight means what.
LAYOUT = (IN_HAND, UNPLAYED, QUEUED, LEAD, TIE_BREAK, HAND_SIZE, CARDS_LEFT, *ROWS_SHAPE, *OUTPUTS_SHAPE, ONE)


cdef void reorder(int16_t* row, const int16_t* learned) noexcept nogil:
    memcpy(row, learned, WIDE * sizeof(int16_t))
    memcpy(row + WIDE, learned + PRODUCTS, WIDE * sizeof(int16_t))
    memcpy(row + 2 * WIDE, learned + WIDE, NARROW * sizeof(int16_t))
    memcpy(row + 2 * WIDE + NARROW, learned + PRODUCTS + WIDE, NARROW * sizeof(int16_t))


cdef void sum_sets(int16_t* rows, int sets, int group) noexcept nogil:
    """Fill in the rows of both halves' sets from a group of rows by species."""
    cdef int half, members, unit
    cdef int16_t* row
    cdef const int16_t* smaller
    cdef const int16_t* added
    for half in range(2):
        for members in range(1, HALF_SETS):
            row = rows + HIDDEN * (sets + half * HALF_SETS + members)
            smaller = rows + HIDDEN * (sets + half * HALF_SETS + (members & (members - 1)))
            added = rows + HIDDEN * (group + half * HALF + lowest_bit(members))
            for unit in range(HIDDEN):
                row[unit] = smaller[unit] + added[unit]


cdef class Evaluation:
    def __cinit__(self, weights):
        """From an `arguments.Weights`."""
        cdef const int16_t[:, ::1] learned = weights.rows, outputs = weights.outputs
        assert weights.rows.shape == ROWS_SHAPE and weights.outputs.shape == OUTPUTS_SHAPE
        self.memory = bytearray((ALL_ROWS * HIDDEN + MAX_TURNS * PRODUCTS) * sizeof(int16_t) + CACHE_LINE)
        cdef int16_t* rows = <int16_t*>line_start(<char*>self.memory)
        cdef int index, away
        for index in range(FEATURES):
            reorder(rows + HIDDEN * index, &learned[index, 0])
        memcpy(rows + ALL_ROWS * HIDDEN, &outputs[0, 0], weights.outputs.nbytes)
        for index in range(SPECIES * HIDDEN):
            rows[HIDDEN * PLAYED + index] = -rows[HIDDEN * IN_HAND + index]
        sum_sets(rows, HELD_SETS, IN_HAND)
        for away in range(MAX_PLAYERS):
            sum_sets(rows, unplayed_sets(away), UNPLAYED + SPECIES * away)
        self.network = Network(rows, rows + ALL_ROWS * HIDDEN, weights.lead_scale)
