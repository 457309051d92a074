# These are the parts of this extension that other folders call.

from beastcore.bar.kernel.blocks.block cimport Block

cdef class Tally:
    cdef dict arrays
    cdef bint reads_log  # see Block
    cdef int needs  # see Positions

    cdef object new_counts(self, str name, tuple shape)
    # Count a finished block. The variants of a block come one after another, from 0.
    cdef int add(self, const Block* block, int variant) except -1 nogil
