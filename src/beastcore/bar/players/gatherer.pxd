from beastcore.bar.players.player cimport Player
from beastcore.support.halt cimport Halt


cdef class Gatherer(Player):
    cdef Player player
    cdef dict answers  # by a question's key: the slot of each sample
    cdef bytearray views, keys  # of the samples that wait for an answer
    cdef list waiting  # the keys of their questions
    cdef bint has_put_off

    # Answer all that waits. Returns whether any question was put off since the last call.
    cdef int catch_up(self, Halt halt) except -1
    cdef int ask_player(self, Halt halt) except -1
