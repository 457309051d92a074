# The hidden sums of the network as one value. sums.h has a form of them for each instruction set.

from libc.stdint cimport int16_t, int32_t

from beastcore.bar.network.features cimport ONE

cdef enum:
    TERMS = 4

cdef extern from "beastcore/bar/network/sums.h":
    ctypedef struct Sums:
        pass

    Sums load_sums(const int16_t* row) noexcept nogil
    void store_sums(int16_t* row, Sums sums) noexcept nogil
    Sums add_row(Sums sums, const int16_t* row) noexcept nogil
    # Clip, multiply and weight the sums. The result is left in TERMS parts: adding those up at once would
    # keep the processor from overlapping one move with the next.
    void weigh_sums(int32_t* terms, Sums sums, const int16_t* outputs) noexcept nogil


cdef inline float log_odds(const int32_t* terms) noexcept nogil:
    """A product of 1 is 4 * ONE, and an output of 1 is ONE."""
    return (terms[0] + terms[1] + terms[2] + terms[3]) * (<float>1 / (4 * ONE * ONE))
