/* What vectors.h and the Cython code must agree on; shapes.pxd describes these. */
#pragma once

enum {
    ONE = 1024,
    FACTOR_SHIFT = 4, /* before two factors are multiplied and the low 16 bits dropped */
    VALUE_ONE = (ONE << FACTOR_SHIFT) * (ONE << FACTOR_SHIFT) >> 16,
    WEIGHT_BITS = 10, /* ONE is 2 to this power */
    WIDE_PRODUCTS = 32,
    NARROW_PRODUCTS = 16,
    BAND_PRODUCTS = WIDE_PRODUCTS + NARROW_PRODUCTS,
    BAND_SUMS = 2 * BAND_PRODUCTS,
    GROUP_UNITS = 32,
    TERMS = 4
};
