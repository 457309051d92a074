# A position as a row of bytes, in layout 1 of docs/research.md, and its legal moves as a mask.

from libc.stdint cimport uint8_t, uint16_t, uint32_t

from beastcore.bar.rules.constants cimport SPECIES
from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.setup cimport Setup
from beastcore.bar.rules.view cimport View

# Where a card is, as observations say it. 0 is unplayed and out of sight.
cdef enum:
    IN_HAND = 1
    IN_QUEUE = 2  # plus its place, from 0
    IN_BAR = 6
    DRAINED = 7
    SET_ASIDE = 8  # by the observer


cdef void describe(
    uint8_t* out, const Setup* setup, const Position* position, const uint16_t* in_bar, int seat
) noexcept nogil
cdef void mark_aside(uint8_t* out, uint32_t aside) noexcept nogil
# Fills in a view, whose setup is there already, with seat 0 as the observer. Returns whether that seat has a
# move to make. If no game could show the row, it raises a ValueError that names it by its number.
cdef int read_observation(View* view, const uint8_t* row, Py_ssize_t number) except -1 nogil
# Write out[game][move] for some games, from the numbers of their queues and their movers' hands.
cdef void write_masks(
    uint8_t* out, const Setup* setup, const uint16_t* queues, const uint16_t* hands, int count
) noexcept nogil


cdef inline int observation_size(const Setup* setup) noexcept nogil:
    return SPECIES * setup.players + 1
