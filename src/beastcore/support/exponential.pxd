# The exponential and its kin in plain IEEE operations. C libraries round theirs differently, and a seed must
# give the same games and the same weights on every machine.

from libc.math cimport frexp
from libc.stdint cimport int32_t
from libc.string cimport memcpy

cdef enum:
    FARTHEST = 80  # from 0; an argument beyond counts as this
    FLOAT_BIAS = 127
    FLOAT_FRACTION_BITS = 23


cdef inline float exponential(float x) noexcept nogil:
    """Good to five digits. It is a whole power of two, times a series for what is left."""
    cdef float log_2 = 0.69314718, nearest = FLOAT_BIAS + 0.5, power
    x = max(-<float>FARTHEST, min(x, <float>FARTHEST))
    cdef int32_t biased = <int32_t>(x * (<float>1 / log_2) + nearest), bits = biased << FLOAT_FRACTION_BITS
    cdef float rest = x - (biased - FLOAT_BIAS) * log_2, square = rest * rest
    cdef float second = <float>0.5 + rest * <float>(1.0 / 6)
    cdef float fourth = <float>(1.0 / 24) + rest * <float>(1.0 / 120)
    memcpy(&power, &bits, sizeof(power))
    return power * (<float>1 + rest + square * (second + square * fourth))


cdef inline float chance(float log_odds) noexcept nogil:
    return <float>1 / (<float>1 + exponential(-log_odds))


cdef inline double logarithm(double x) noexcept nogil:
    """Good to three places, for x above 0."""
    cdef int exponent
    cdef double fraction = frexp(
        x, &exponent
    ), ratio = (fraction - 1) / (fraction + 1), square = ratio * ratio
    return exponent * 0.69314718 + 2 * ratio * (1 + square * (1.0 / 3 + square * 0.2))
