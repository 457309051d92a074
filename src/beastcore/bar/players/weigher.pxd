from libc.stdint cimport uint64_t

from beastcore.bar.kernel.weighing.state cimport Rater
from beastcore.bar.players.player cimport Player
from beastcore.bar.rules.setup cimport Setup
from beastcore.bar.rules.transitions cimport Slots
from beastcore.bar.rules.view cimport View


cdef class Weigher(Player):
    cdef Setup setup
    cdef Rater rater
    cdef bint reads_luck  # in its ranks

    # Write tied[game]: the set of the slots that its rater ranks highest.
    cdef int find_ties(
        self, Slots* tied, const View* views, const uint64_t* keys, int count
    ) except -1 nogil
