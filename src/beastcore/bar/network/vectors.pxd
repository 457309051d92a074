# The steps of the layers on whole vectors. vectors.h has a form of them for each instruction set.

from libc.stdint cimport int16_t, int32_t

cdef extern from "beastcore/bar/network/vectors.h":
    # One band.
    ctypedef struct Sums:
        pass

    Sums load_sums(const int16_t* row) noexcept nogil
    void store_sums(int16_t* row, Sums sums) noexcept nogil
    Sums add_row(Sums sums, const int16_t* row) noexcept nogil
    # Clip the sums to 0..1, and write the products of their pairs.
    void multiply_sums(int16_t* products, Sums sums) noexcept nogil
    # Write a group of hidden units, from weights[pair of products][unit][2]. They are clipped to 0..8.
    void rectify(int16_t* units, const int16_t* products, int count, const int16_t* weights) noexcept nogil
    # Weight values and add them up. The result is left in TERMS parts: adding those at once would keep the
    # processor from overlapping one move with the next.
    void weigh_values(int32_t* terms, const int16_t* values, int count, const int16_t* weights) noexcept nogil
