# What all tallies have in common.

cdef class Tally:
    """Abstract."""

    def __cinit__(self):
        self.arrays = {}

    cdef object new_counts(self, str name, tuple shape):
        self.arrays[name] = np.zeros(shape, np.int64)
        return self.arrays[name]

    def counts(self):
        """The counts by name. Those from different chunks add up."""
        return self.arrays

    cdef int add(self, const Block* block, int variant) except -1 nogil:
        pass
