# Sets as bit masks, and choices without a branch.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

cdef enum:
    EVERY_BIT = 255  # This has every bit of a byte.

cdef extern from *:
    """
    #if defined(__GNUC__) || defined(__clang__)
    #define beast_lowest_bit(mask) __builtin_ctzll(mask)
    #else
    #include <intrin.h>
    static __inline int beast_lowest_bit(unsigned long long mask) {
        unsigned long bit;
        _BitScanForward64(&bit, mask);
        return (int)bit;
    }
    #endif

    /* Every x64 processor since 2008 has POPCNT. The sums suit the others, and they vectorise. */
    static CYTHON_INLINE int beast_count_bits(uint32_t mask) {
    #if defined(_MSC_VER) && defined(_M_X64)
        return (int)__popcnt(mask);
    #else
        mask -= (mask >> 1) & 0x55555555U;
        mask = (mask & 0x33333333U) + ((mask >> 2) & 0x33333333U);
        return (int)((((mask + (mask >> 4)) & 0x0F0F0F0FU) * 0x01010101U) >> 24);
    #endif
    }
    """
    int count_bits "beast_count_bits"(uint32_t mask) noexcept nogil
    # The mask must not be empty.
    int lowest_bit "beast_lowest_bit"(uint64_t mask) noexcept nogil


cdef inline int count_wide(uint64_t mask) noexcept nogil:
    return count_bits(<uint32_t>mask) + count_bits(mask >> 32)


cdef inline int nth_bit(uint64_t mask, int n) noexcept nogil:
    """The place of the nth set bit, counting from 0."""
    for _ in range(n):
        mask &= mask - 1
    return lowest_bit(mask)


cdef inline uint8_t only_if(bint condition, uint8_t value) noexcept nogil:
    return value & -<uint8_t>condition


cdef inline uint8_t either(bint condition, uint8_t value, uint8_t otherwise) noexcept nogil:
    """Choose without a branch. Between two arrays, Clang makes `a if c else b` a scalar choice of address."""
    return otherwise ^ only_if(condition, value ^ otherwise)


cdef inline uint16_t set_with(uint8_t member) noexcept nogil:
    """The set with only this member, from 1 to 15; 0 gives the empty set. Unlike a shift, this vectorises."""
    cdef uint8_t bit = 2 if member & 1 else 1
    bit = <uint8_t>(bit << 2) if member & 2 else bit
    bit = <uint8_t>(bit << 4) if member & 4 else bit
    cdef uint16_t wide = bit
    wide = <uint16_t>(wide << 8) if member & 8 else wide
    return wide & ~1
