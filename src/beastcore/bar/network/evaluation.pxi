# Lays weights of any shape out for the layers.

assert ALL_ROWS * BAND_SUMS // PLACE_UNIT < 1 << 16 and BAND_SUMS % PLACE_UNIT == 0
assert MAX_SUMS % BAND_SUMS == 0 and MAX_UNITS % GROUP_UNITS == 0 and QUEUED <= 64

FEATURE_COUNT, TURNS, FIXED_ONE = FEATURES, MAX_TURNS, ONE
MOST_SUMS, MOST_UNITS = MAX_SUMS, MAX_UNITS
# The first row of each group of features. It decides which row means what.
FIRST_ROWS = {
    "in_hand": IN_HAND, "unplayed": UNPLAYED, "queued": QUEUED, "lead": LEAD, "tie_break": TIE_BREAK,
    "hand_size": HAND_SIZE, "cards_left": CARDS_LEFT,
}


cdef inline void copy(int16_t* target, const int16_t* source, int count) noexcept nogil:
    if count > 0:
        memcpy(target, source, count * sizeof(int16_t))


cdef void sum_sets(int16_t* rows, int sets, int group) noexcept nogil:
    """Fill in a band's rows of both halves' sets, from a group of rows by species."""
    cdef int half, members, unit
    cdef int16_t* row
    cdef const int16_t* smaller
    cdef const int16_t* added
    for half in range(2):
        for members in range(1, HALF_SETS):
            row = rows + BAND_SUMS * (sets + half * HALF_SETS + members)
            smaller = rows + BAND_SUMS * (sets + half * HALF_SETS + (members & (members - 1)))
            added = rows + BAND_SUMS * (group + half * HALF + lowest_bit(members))
            for unit in range(BAND_SUMS):
                row[unit] = smaller[unit] + added[unit]


cdef class Evaluation:
    def __cinit__(self, weights):
        """Read an `arguments.Weights`, and keep its arrays."""
        self.rows, self.hidden, self.outputs = weights.rows, weights.hidden, weights.outputs
        cdef int phases = self.hidden.shape[0], products = self.hidden.shape[1], units = self.hidden.shape[2]
        assert weights.rows.shape == (FEATURES, 2 * products) and 0 < 2 * products <= MAX_SUMS
        assert weights.outputs.shape == (MAX_TURNS, products + units) and units <= MAX_UNITS
        assert 0 < phases <= MAX_TURNS
        cdef Shape shape = Shape(
            (products + BAND_PRODUCTS - 1) // BAND_PRODUCTS, (units + GROUP_UNITS - 1) // GROUP_UNITS
        )
        cdef size_t in_rows = shape.bands * ALL_ROWS * BAND_SUMS
        cdef size_t in_hidden = phases * products_in(shape) * shape.groups * GROUP_UNITS
        cdef size_t in_all = in_rows + in_hidden + MAX_TURNS * values_in(shape)
        self.memory = bytearray(in_all * sizeof(int16_t) + CACHE_LINE)
        cdef int16_t* rows = <int16_t*>line_start(<char*>self.memory)
        cdef int lead_scale = weights.lead_scale
        self.network = Network(shape, phases, rows, rows + in_rows, rows + in_rows + in_hidden, lead_scale)
        self.lay_out(MAX_PLAYERS)

    cdef void lay_out(self, int players) noexcept nogil:
        cdef int band
        for band in range(self.network.shape.bands):
            self.lay_out_rows(band, players)
        self.lay_out_hidden()
        self.lay_out_outputs()

    cdef void lay_out_rows(self, int band, int players) noexcept nogil:
        cdef int16_t* rows = <int16_t*>self.network.rows + band * ALL_ROWS * BAND_SUMS
        cdef int feature, is_narrow, first, end, count, away, index, products = self.hidden.shape[1]
        cdef const int16_t* left
        for is_narrow in range(2):
            first, end = WIDE_PRODUCTS * is_narrow, BAND_PRODUCTS if is_narrow else WIDE_PRODUCTS
            count = min(end, products - BAND_PRODUCTS * band) - first
            for feature in range(FEATURES if count > 0 else 0):
                left = &self.rows[feature, BAND_PRODUCTS * band + first]
                copy(rows + BAND_SUMS * feature + left_factor(first), left, count)
                copy(rows + BAND_SUMS * feature + right_factor(first), left + products, count)
        for index in range(SPECIES * BAND_SUMS):
            rows[BAND_SUMS * PLAYED + index] = -rows[BAND_SUMS * IN_HAND + index]
        sum_sets(rows, HELD_SETS, IN_HAND)
        for away in range(players):
            sum_sets(rows, unplayed_sets(away), UNPLAYED + SPECIES * away)

    cdef void lay_out_hidden(self) noexcept nogil:
        cdef Shape shape = self.network.shape
        cdef Py_ssize_t phase, group, product, unit
        cdef int16_t* weights = <int16_t*>self.network.hidden
        cdef int16_t* target
        cdef const int16_t* source
        for phase in range(self.network.phases):
            for group in range(shape.groups):
                for product in range(self.hidden.shape[1]):
                    source = &self.hidden[phase, product, GROUP_UNITS * group]
                    target = weights + product // 2 * 2 * GROUP_UNITS + product % 2
                    for unit in range(
                        min(<Py_ssize_t>GROUP_UNITS, self.hidden.shape[2] - GROUP_UNITS * group)
                    ):
                        target[2 * unit] = source[unit]
                weights += products_in(shape) * GROUP_UNITS

    cdef void lay_out_outputs(self) noexcept nogil:
        cdef int turn, products = self.hidden.shape[1]
        cdef int16_t* outputs
        for turn in range(MAX_TURNS):
            outputs = <int16_t*>self.network.outputs + turn * values_in(self.network.shape)
            copy(outputs, &self.outputs[turn, 0], products)
            copy(
                outputs + products_in(self.network.shape), &self.outputs[turn, 0] + products,
                self.hidden.shape[2],
            )
