# The layers of the learned evaluation, for any width. Playing and learning both go through `forward`.
#
# 1. Each feature that is present adds its row to the sums.
# 2. The sums are clipped to 0..1 and multiplied in pairs.
# 3. In a network with hidden units, those are rectified sums of the products. Their weights change with the
#    phase of the game.
# 4. The products and the hidden units are weighted into the log-odds of the seat's share of the win. These
#    weights change with each card.
#
# All is in integers, so that every build gives the same bits.

from libc.stdint cimport int16_t, int32_t, uint16_t, uint32_t

from beastcore.bar.network.features cimport ALL_ROWS
from beastcore.bar.network.shapes cimport (
    BAND_PRODUCTS, BAND_SUMS, GROUP_UNITS, ONE, VALUE_ONE, Network, Shape, phase_of, products_in, values_in,
)
from beastcore.bar.network.vectors cimport (
    Sums, add_row, load_sums, multiply_sums, rectify, store_sums, weigh_values,
)

cdef enum:
    PLACE_UNIT = 4  # weights; see `place_of_row`

# Rows to add: their places lie `stride` apart.
cdef struct Rows:
    const uint16_t* places
    Py_ssize_t stride
    Py_ssize_t count


cdef inline uint16_t place_of_row(uint16_t row) noexcept nogil:
    """A row's place, in units that an x86 address can be scaled by, which spares two instructions a row."""
    return row * (BAND_SUMS // PLACE_UNIT)


cdef inline const int16_t* row_in(const Network* network, Py_ssize_t band, Py_ssize_t place) noexcept nogil:
    return network.rows + band * ALL_ROWS * BAND_SUMS + PLACE_UNIT * place


cdef inline Sums with_rows(Sums sums, const Network* network, Py_ssize_t band, Rows rows) noexcept nogil:
    cdef Py_ssize_t index
    for index in range(rows.count):
        sums = add_row(sums, row_in(network, band, rows.places[index * rows.stride]))
    return sums


cdef inline void sum_rows(int16_t* sums, const Network* network, Shape shape, Rows rows) noexcept nogil:
    """Write sums[band][BAND_SUMS], for the rows that several moves share. There is at least one."""
    cdef Rows others = Rows(rows.places + rows.stride, rows.stride, rows.count - 1)
    cdef Py_ssize_t band
    for band in range(shape.bands):
        store_sums(
            sums + BAND_SUMS * band,
            with_rows(load_sums(row_in(network, band, rows.places[0])), network, band, others),
        )


cdef inline void forward(
    int32_t* terms, int16_t* values, const Network* network, Shape shape, const int16_t* shared, Rows rows,
    int cards_left,
) noexcept nogil:
    """Rate the position that has some rows beside the shared sums. It writes `values` on the way.

    The shape is the network's own. A caller that knows it gives a constant, and the loops unroll.
    """
    cdef Py_ssize_t band, group, products = products_in(shape), count = values_in(shape)
    cdef const int16_t* hidden
    for band in range(shape.bands):
        multiply_sums(
            values + BAND_PRODUCTS * band, with_rows(
                load_sums(shared + BAND_SUMS * band), network, band, rows
            )
        )
    for group in range(shape.groups):
        hidden = network.hidden + (
            phase_of(network, cards_left) * shape.groups + group
        ) * products * GROUP_UNITS
        rectify(values + products + GROUP_UNITS * group, values, products, hidden)
    weigh_values(terms, values, count, network.outputs + count * cards_left)


cdef inline float log_odds(const int32_t* terms) noexcept nogil:
    cdef uint32_t total = <uint32_t>terms[0] + <uint32_t>terms[1] + <uint32_t>terms[2] + <uint32_t>terms[3]
    return <int32_t>total * (<float>1 / (VALUE_ONE * ONE))
