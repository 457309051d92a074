# The tally of the deals that are not played alike in all variants.

cdef class Differences(Tally):
    """Counts the deals on which the variants are `differing`."""

    cdef int last_variant
    cdef uint8_t slots[MAX_TURNS][LANES]  # The first variant played these.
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
