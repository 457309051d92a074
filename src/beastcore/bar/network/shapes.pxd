# How a network and its gradient lie in memory. layers.pxd says what the layers do.

from libc.stdint cimport int16_t

from beastcore.bar.rules.constants cimport MAX_TURNS
from beastcore.bar.rules.position cimport Position

cdef extern from "beastcore/bar/network/sizes.h":
    enum:
        ONE            # This stands for 1 in a weight or a sum, which are fixed-point numbers.
        VALUE_ONE      # This stands for 1 in a product or a hidden unit.
        BAND_SUMS      # so many sums fit the registers. A layer of any width is worked out band by band
        BAND_PRODUCTS
        WIDE_PRODUCTS  # see `left_factor`
        GROUP_UNITS    # likewise, so many hidden units are worked out together
        TERMS          # see `weigh_values`

cdef enum:
    MAX_PRODUCTS = 768
    MAX_UNITS = 128
    MAX_SUMS = 2 * MAX_PRODUCTS
    MAX_VALUES = MAX_PRODUCTS + MAX_UNITS

# Weights that do not fill their last band or group are padded with zeros.
cdef struct Shape:
    int bands   # The sums come in this many bands.
    int groups  # The hidden units come in this many groups.

cdef struct Network:
    Shape shape
    int phases
    const int16_t* rows     # [band][ALL_ROWS][BAND_SUMS]
    const int16_t* hidden   # [phase][group][pair of products][GROUP_UNITS][2]
    const int16_t* outputs  # [cards left][products and then units]
    int lead_scale          # over SAME_SCALE: turns custom points into the points that were learned

# The arrays are shaped as in `arguments.Weights`, and fill their bands and groups.
cdef struct Gradient:
    float* rows
    float* hidden
    float* outputs
    const int16_t* hidden_weights
    float sparsity  # the cost of a product of 1. It keeps most at 0, which hidden units are quick to skip

# A move that was played, and the share of the win that it turned out to be worth.
cdef struct Example:
    Position position  # just after it, but with the mover and `cards_left` of before, and no card drawn
    float target


cdef inline Shape small_shape() noexcept nogil:
    """The shape of `learned`'s network, for which the kernel has loops of its own."""
    return Shape(1, 0)


cdef inline bint is_small(const Network* network) noexcept nogil:
    return network.shape.bands == small_shape().bands and network.shape.groups == small_shape().groups


cdef inline int products_in(Shape shape) noexcept nogil:
    return BAND_PRODUCTS * shape.bands


cdef inline int values_in(Shape shape) noexcept nogil:
    """The products and the hidden units."""
    return products_in(shape) + GROUP_UNITS * shape.groups


cdef inline int phase_of(const Network* network, int cards_left) noexcept nogil:
    return cards_left * network.phases // MAX_TURNS


# No vector straddles two cache lines if a band has the left factors of its first WIDE_PRODUCTS, their right
# factors, and then the same for the rest.

cdef inline int left_factor(int product) noexcept nogil:
    """The place of a product's left factor among a band's sums."""
    return product if product < WIDE_PRODUCTS else WIDE_PRODUCTS + product


cdef inline int right_factor(int product) noexcept nogil:
    return WIDE_PRODUCTS + product if product < WIDE_PRODUCTS else BAND_PRODUCTS + product
