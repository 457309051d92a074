"""The player that looks one move ahead with the learned evaluation. The searching players build on it."""

from libc.stdint cimport int16_t, uint32_t
from libc.string cimport memcpy

from beastcore.bar.network.features cimport (
    CARDS_LEFT, FEATURES, HAND_SIZE, HIDDEN, IN_HAND, LEAD, ONE, PRODUCTS, QUEUED, TIE_BREAK, UNPLAYED,
)
from beastcore.bar.players.player cimport Player
from beastcore.bar.rules.constants cimport MAX_TURNS
from beastcore.bar.rules.position cimport Position, legal_slots, play
from beastcore.bar.rules.setup cimport Setup
from beastcore.bar.rules.sight cimport Sight
from beastcore.bar.rules.transitions cimport SLOTS
from beastcore.support.arrays cimport CACHE_LINE, line_start
from beastcore.support.bits cimport lowest_bit
from beastcore.support.halt cimport Halt
from beastcore.support.streams cimport Rng

ROWS_SHAPE = (FEATURES, HIDDEN)
OUTPUTS_SHAPE = (MAX_TURNS, PRODUCTS)
FIXED_ONE = ONE
# All that decides which weight means what.
LAYOUT = (IN_HAND, UNPLAYED, QUEUED, LEAD, TIE_BREAK, HAND_SIZE, CARDS_LEFT, *ROWS_SHAPE, *OUTPUTS_SHAPE, ONE)


cdef class Learned(Player):
    def __cinit__(self, weights, *options):
        """From an `arguments.Weights`."""
        cdef const int16_t[:, ::1] feature_rows = weights.rows, outputs = weights.outputs
        assert weights.rows.shape == ROWS_SHAPE and weights.outputs.shape == OUTPUTS_SHAPE
        self.network.lead_scale = weights.lead_scale
        cdef size_t rows_size = FEATURES * HIDDEN * sizeof(int16_t)
        cdef size_t outputs_size = MAX_TURNS * PRODUCTS * sizeof(int16_t)
        self.memory = bytearray(rows_size + outputs_size + CACHE_LINE)
        cdef char* copy = <char*>line_start(<char*>self.memory)
        self.network.rows = <int16_t*>memcpy(copy, &feature_rows[0, 0], rows_size)
        copy += rows_size
        self.network.outputs = <int16_t*>memcpy(copy, &outputs[0, 0], outputs_size)

    cdef uint32_t rate(self, float* ratings, const Setup* setup, const Position* position) noexcept nogil:
        cdef uint32_t slots = legal_slots(position, setup)
        self.kernel.rate(ratings, &self.network, setup, position, slots)
        return slots

    cdef void play_best(self, const Setup* setup, Position* position) noexcept nogil:
        cdef float[SLOTS] ratings
        cdef uint32_t slots = self.rate(ratings, setup, position)
        play(position, setup, best_of(ratings, slots))

    cdef int choose(self, const Sight* sight, Rng* rng, Halt halt) except -1 nogil:
        cdef float[SLOTS] ratings
        cdef const Position* seen = &sight.position
        cdef uint32_t slots = legal_slots(seen, &sight.setup)
        if slots & (slots - 1) == 0:
            return lowest_bit(slots)
        self.kernel.rate(ratings, &self.network, &sight.setup, seen, slots)
        return best_of(ratings, slots)
