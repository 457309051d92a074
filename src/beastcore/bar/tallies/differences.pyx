"""The tally of the deals that are not played alike in all variants."""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy, memset

from beastcore.bar.kernel.blocks.block cimport Block
from beastcore.bar.rules.constants cimport MAX_TURNS
from beastcore.bar.rules.setup cimport all_turns
from beastcore.bar.tallies.tally cimport Tally
from beastcore.support.arrays cimport LANES


cdef class Differences(Tally):
    """Its one count is `differing`."""

    cdef int last_variant
    cdef uint8_t slots[MAX_TURNS][LANES]  # of the first variant
    cdef uint8_t[LANES] differs
    cdef int64_t[::1] differing

    def __cinit__(self, int variants):
        self.last_variant, self.reads_log = variants - 1, True
        self.differing = self.new_counts("differing", (1,))

    cdef int add(self, const Block* block, int variant) except -1 nogil:
        cdef Py_ssize_t lane, count = block.count
        cdef uint8_t turn
        if variant == 0:
            memcpy(self.slots, block.slot, sizeof(self.slots))
            memset(self.differs, 0, count)
            return 0
        for turn in range(block.outset.turn, all_turns(&block.setup)):
            for lane in range(count):
                self.differs[lane] |= (
                    block.slot[turn][lane] != self.slots[turn][lane]
                ) & (turn < block.length[lane])
        for lane in range(count if variant == self.last_variant else 0):
            self.differing[0] += self.differs[lane]
        return 0
