# The gradient of the cross-entropy between the network's ratings and what they should have been.
#
# Floats are only ever added lane by lane, never across a vector, so every build gives the same bits.

from libc.stdint cimport INT16_MAX, int16_t, int32_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from beastcore.bar.network.features cimport (
    CARDS_LEFT, HAND_SIZE, MAX_MOVED, MAX_SHARED, card_features, from_side_of, lead_features, queue_features,
    shared_rows,
)
from beastcore.bar.network.inference cimport placed
from beastcore.bar.network.layers cimport Rows, forward, log_odds, sum_rows
from beastcore.bar.network.shapes cimport (
    BAND_PRODUCTS, BAND_SUMS, GROUP_UNITS, MAX_PRODUCTS, MAX_SUMS, MAX_VALUES, ONE, TERMS, VALUE_ONE,
    WIDE_PRODUCTS, Gradient, Example, Network, left_factor, phase_of, products_in, right_factor, values_in,
)
from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.setup cimport Setup
from beastcore.support.bits cimport lowest_bit
from beastcore.support.exponential cimport chance


cdef inline void add_scaled(float* totals, const float* values, float scale, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t index
    for index in range(count):
        totals[index] += scale * values[index]


cdef inline void through_hidden_units(
    float* pulls, const Gradient* gradient, const Network* network, const int16_t* values, int cards_left,
    float error,
) noexcept nogil:
    """Add to the gradient of their weights, and to pulls[product]: the gradient of each product."""
    cdef Py_ssize_t index, product, unit, group, first, count = 0, products = products_in(network.shape)
    cdef Py_ssize_t units = GROUP_UNITS * network.shape.groups
    cdef Py_ssize_t at, phase = phase_of(network, cards_left) * products * units
    cdef const int16_t* outputs = network.outputs + (products + units) * cards_left + products
    cdef int16_t[GROUP_UNITS] passed
    cdef float[GROUP_UNITS] unit_pulls
    cdef uint16_t[MAX_PRODUCTS] live
    cdef int16_t value
    cdef int32_t total
    for product in range(products):
        live[count] = product
        count += values[product] != 0
    for group in range(network.shape.groups):
        first = GROUP_UNITS * group
        for unit in range(GROUP_UNITS):
            value = values[products + first + unit]
            passed[unit] = outputs[first + unit] & -<int16_t>((value > 0) & (value < INT16_MAX))
            unit_pulls[unit] = passed[unit] * (error / (ONE * VALUE_ONE))
        for index in range(count):
            product, total = live[index], 0
            at = phase + product * units + first
            add_scaled(gradient.hidden + at, unit_pulls, values[product], GROUP_UNITS)
            for unit in range(GROUP_UNITS):
                total += gradient.hidden_weights[at + unit] * passed[unit]
            pulls[product] += total * (error / (ONE * ONE)) + gradient.sparsity


cdef inline void through_factors(
    float* slopes, const float* pulls, const int16_t* own, const int16_t* other, Py_ssize_t count
) noexcept nogil:
    """The gradient of one factor of each product. A factor that is clipped has none."""
    cdef Py_ssize_t index
    cdef int16_t weight
    for index in range(count):
        weight = min(max(other[index], <int16_t>0), <int16_t>ONE)
        weight &= -<int16_t>((own[index] > 0) & (own[index] < <int16_t>ONE))
        slopes[index] = pulls[index] * weight * (<float>1 / ONE)


cdef inline void through_products(
    float* slopes, const float* pulls, const int16_t* sums, int band, int first, int count, int products
) noexcept nogil:
    """Write the gradient of the sums behind some products of a band."""
    cdef const int16_t* left = sums + BAND_SUMS * band + left_factor(first)
    cdef const int16_t* right = sums + BAND_SUMS * band + right_factor(first)
    first += BAND_PRODUCTS * band
    through_factors(slopes + first, pulls + first, left, right, count)
    through_factors(slopes + products + first, pulls + first, right, left, count)


cdef inline void backward(
    float* slopes, const Gradient* gradient, const Network* network, Rows rows, int cards_left, float target
) noexcept nogil:
    """Add to the gradient of the later layers, and write slopes[sum]: that of each row."""
    cdef int16_t[MAX_SUMS] sums
    cdef int16_t[MAX_VALUES] values
    cdef int32_t[TERMS] terms
    cdef float[MAX_PRODUCTS] pulls
    cdef Py_ssize_t index, band, products = products_in(network.shape), count = values_in(network.shape)
    cdef const int16_t* outputs = network.outputs + count * cards_left
    cdef float* changes = gradient.outputs + count * cards_left
    sum_rows(sums, network, network.shape, rows)
    forward(terms, values, network, network.shape, sums, Rows(NULL, 0, 0), cards_left)
    cdef float error = chance(log_odds(terms)) - target
    for index in range(count):
        changes[index] += values[index] * (error / VALUE_ONE)
    for index in range(products):
        pulls[index] = outputs[index] * (error / ONE)
    if network.shape.groups:
        through_hidden_units(pulls, gradient, network, values, cards_left, error)
    for band in range(network.shape.bands):
        through_products(slopes, pulls, sums, band, 0, WIDE_PRODUCTS, products)
        through_products(slopes, pulls, sums, band, WIDE_PRODUCTS, BAND_PRODUCTS - WIDE_PRODUCTS, products)


cdef inline void add_to_cards(
    float* rows, uint64_t cards, const float* slopes, float sign, Py_ssize_t width
) noexcept nogil:
    cdef uint32_t half
    cdef int first
    for first in range(0, 64, 32):
        half = <uint32_t>(cards >> first)
        while half:
            add_scaled(rows + width * (first + lowest_bit(half)), slopes, sign, width)
            half &= half - 1


cdef inline void add_examples(
    const Gradient* gradient, const Network* network, const Setup* setup, const Example* examples, int count
) noexcept nogil:
    """Add the examples of one seat in one game to the gradient.

    A card's feature lasts for many turns. So its row gets the slopes of all those turns at once: their
    running total when it ends, less that when it began.
    """
    cdef Py_ssize_t index, feature, moved, shared, width = BAND_SUMS * network.shape.bands
    cdef float[MAX_SUMS] slopes, running
    cdef uint16_t[MAX_SHARED + MAX_MOVED] rows
    cdef uint16_t[MAX_MOVED] features
    cdef uint64_t cards, earlier = 0
    cdef const Position* position
    memset(running, 0, width * sizeof(float))
    for index in range(count):
        position = &examples[index].position
        moved = queue_features(features, from_side_of(setup, position.queue, position.mover))
        moved += lead_features(features + moved, setup, position.worth, position.mover, network.lead_scale)
        shared = shared_rows(rows, setup, position)
        memcpy(rows + shared, features, moved * sizeof(uint16_t))
        backward(
            slopes, gradient, network, placed(rows, shared + moved), position.cards_left - 1,
            examples[index].target,
        )
        features[moved] = CARDS_LEFT + position.cards_left - 1
        for feature in range(moved + 1):
            add_scaled(gradient.rows + width * features[feature], slopes, 1, width)
        cards = card_features(setup, position)
        if index:
            add_to_cards(gradient.rows, earlier & ~cards, running, 1, width)
            add_to_cards(gradient.rows, cards & ~earlier, running, -1, width)
        add_scaled(running, slopes, 1, width)
        earlier = cards
    add_to_cards(gradient.rows, earlier, running, 1, width)
    add_scaled(gradient.rows + width * (HAND_SIZE + setup.hand_size - 1), running, 1, width)
