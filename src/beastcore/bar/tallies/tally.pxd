from beastcore.bar.kernel.block cimport Block


cdef class Tally:
    cdef readonly dict arrays  # by name; counts from different chunks add up
    cdef bint reads_log  # see Block

    cdef object new_counts(self, str name, tuple shape)
    # Count a finished block. The sittings of a block come one after another, from 0.
    cdef void add(self, const Block* block, int sitting) noexcept nogil
