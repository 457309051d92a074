from beastcore.bar.kernel.trials cimport Rater
from beastcore.bar.players.player cimport Player
from beastcore.bar.rules.setup cimport Setup


cdef class Weigher(Player):
    cdef Setup setup
    cdef Rater rater
