# A position as a row of bytes, in layout 1 of docs/research.md, and its legal moves as a mask.

from beastcore.bar.rules.constants cimport SPECIES
from beastcore.bar.rules.setup cimport Setup

# Where a card is, as observations say it. 0 is unplayed and out of sight.
cdef enum:
    IN_HAND = 1
    IN_QUEUE = 2  # plus its place, from 0
    IN_BAR = 6
    DRAINED = 7
    SET_ASIDE = 8  # The observer has set the card aside.


cdef inline int observation_size(const Setup* setup) noexcept nogil:
    return SPECIES * setup.players + 1
