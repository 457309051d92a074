# Counter-based random streams: any number of any game can be had without those before it.
# Deals are made from `game_key`, `word` and `scale`, so these three may never change.

from libc.stdint cimport int32_t, uint32_t, uint64_t

from beastcore.support.bits cimport count_wide, nth_bit

cdef enum:
    DEAL_STREAM = 0
    CHOICE_STREAM = 1  # and upwards, when one deal is played several times


cdef inline uint64_t mix(uint64_t x) noexcept nogil:
    """The finalizer of SplitMix64."""
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9ULL
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBULL
    return x ^ (x >> 31)


cdef inline uint64_t subkey(uint64_t key, uint64_t index) noexcept nogil:
    return mix(key + (index + 1) * 0x9E3779B97F4A7C15ULL)


cdef inline uint64_t game_key(uint64_t seed, uint64_t stream, uint64_t game) noexcept nogil:
    return subkey(subkey(mix(seed), stream), game)


cdef inline uint32_t skipped(uint32_t key_low, uint32_t words) noexcept nogil:
    """The low half of a key whose words begin so much later."""
    return key_low + words * 0x9E3779B9U


cdef inline uint32_t word(uint32_t key_low, uint32_t key_high, uint32_t counter) noexcept nogil:
    """32 random bits, in 32-bit arithmetic so that vector units can make eight at once."""
    cdef uint32_t x = skipped(key_low, counter)
    x = (x ^ (x >> 16)) * 0x21F0AAADU + key_high
    # The high bits of a product are the good ones, and `scale` uses those.
    return (x ^ (x >> 15)) * 0x735A2D97U


cdef inline uint32_t scale(uint32_t bits, uint32_t n) noexcept nogil:
    """A number below n <= 32, from 27 of the bits."""
    return ((bits >> 5) * n) >> 27


cdef inline float fraction(uint32_t bits) noexcept nogil:
    """A number from 0 to below 1, from 24 of the bits."""
    return <int32_t>(bits >> 8) * (<float>1 / (1 << 24))


# One stream read from start to end, for code that plays one game at a time.
cdef struct Rng:
    uint64_t key
    uint64_t counter


cdef inline Rng stream(uint64_t key) noexcept nogil:
    cdef Rng rng
    rng.key = key
    rng.counter = 0
    return rng


cdef inline uint64_t next_bits(Rng* rng) noexcept nogil:
    rng.counter += 1
    return subkey(rng.key, rng.counter)


cdef inline uint32_t below(Rng* rng, uint32_t n) noexcept nogil:
    """A number below n < 2**24, from 40 bits."""
    return <uint32_t>(((next_bits(rng) >> 24) * n) >> 40)


cdef inline double uniform(Rng* rng) noexcept nogil:
    return <double>(next_bits(rng) >> 11) / 9007199254740992.0


cdef inline int any_bit(Rng* rng, uint64_t mask) noexcept nogil:
    """One member of a set that is not empty."""
    if mask & (mask - 1) == 0:
        return nth_bit(mask, 0)
    return nth_bit(mask, below(rng, count_wide(mask)))
