"""The player that looks one move ahead with the learned evaluation. The searching players build on it."""

from libc.stdint cimport int16_t
from libc.string cimport memcpy

from beastcore.support.arrays cimport CACHE_LINE, address, line_start
from beastcore.bar.network.features cimport FEATURES, HIDDEN, ONE, PRODUCTS
from beastcore.bar.rules.position cimport Sight, legal_slots, play
from beastcore.bar.rules.transitions cimport SLOTS, Row, queue_number, rows
from beastcore.bar.rules.constants cimport MAX_TURNS
from beastcore.support.bits cimport lowest_bit
from beastcore.support.halt cimport Halt
from beastcore.support.streams cimport Rng

ROWS_SHAPE = (FEATURES, HIDDEN)
OUTPUTS_SHAPE = (MAX_TURNS, PRODUCTS)
FIXED_ONE = ONE

cdef const Row* ROWS = rows()


cdef class Learned(Player):
    def __cinit__(self, weights, *options):
        """From a `types.Weights`."""
        feature_rows, outputs, self.network.lead_scale = weights
        cdef size_t rows_size = FEATURES * HIDDEN * sizeof(int16_t)
        cdef size_t outputs_size = MAX_TURNS * PRODUCTS * sizeof(int16_t)
        self.memory = bytearray(rows_size + outputs_size + CACHE_LINE)
        cdef char* copy = <char*>line_start(<char*>self.memory)
        self.network.rows = <int16_t*>memcpy(copy, address(feature_rows, rows_size), rows_size)
        copy += rows_size
        self.network.outputs = <int16_t*>memcpy(copy, address(outputs, outputs_size), outputs_size)

    cdef uint32_t rate(self, float* ratings, const Setup* setup, const Position* position) noexcept nogil:
        cdef uint32_t slots = legal_slots(position, ROWS)
        self.kernel.rate(ratings, &self.network, setup, position, slots)
        return slots

    cdef void play_best(self, const Setup* setup, Position* position) noexcept nogil:
        cdef float[SLOTS] ratings
        cdef uint32_t slots = self.rate(ratings, setup, position)
        play(position, setup, &ROWS[queue_number(position.queue)], best_of(ratings, slots))

    cdef int choose(self, const Sight* sight, Rng* rng, Halt halt) except -1 nogil:
        cdef float[SLOTS] ratings
        cdef const Position* seen = &sight.position
        cdef uint32_t slots = legal_slots(seen, ROWS)
        if slots & (slots - 1) == 0:
            return lowest_bit(slots)
        self.kernel.rate(ratings, &self.network, &sight.setup, seen, slots)
        return best_of(ratings, slots)
