# Sums of a formula's values by group, in integers, and with a game as one observation.
#
# A value is rounded to FRACTION_BITS binary places. A game adds to a group the count n and the total t of its
# values there. Sums of t, t * n and t * t are too wide for 64 bits, so they are kept in digits of DIGIT_BITS.

cdef enum:
    MAX_GROUPS = 10000
    KEYS = 2  # whole numbers that name a group


cdef enum:
    FRACTION_BITS = 32
    LIMIT_BITS = 24  # values and keys stay within 2 ** 24, up to which a float holds every whole number
    DIGIT_BITS = 16
    DIGITS = 4
    SLOT_BITS = 15

# The columns of `sums`.
cdef enum:
    GAMES
    VALUES
    VALUES_SQUARED
    TOTAL
    TOTAL_BY_VALUES = TOTAL + DIGITS
    TOTAL_SQUARED = TOTAL_BY_VALUES + DIGITS
    COLUMNS = TOTAL_SQUARED + 2 * DIGITS - 1

# The columns of `pending`.
cdef enum:
    PENDING_VALUES
    PENDING_TOTAL
    PENDING_COLUMNS

UNIT = 1 << int(FRACTION_BITS)
MOST_GROUPS = MAX_GROUPS
MOST_VALUES = 1 << (62 - FRACTION_BITS - LIMIT_BITS)  # One game gives no more.
assert 3 * MAX_GROUPS < 1 << SLOT_BITS  # the hash table stays sparse


def too_many_groups():
    return ValueError(f"by makes more than {MOST_GROUPS:,} groups; group by something with fewer values")


cdef int refuse(const char* fault, float value) except -1 with gil:
    limit = 1 << LIMIT_BITS
    raise ValueError(f"{fault.decode()} from {-limit:,} to {limit:,}, but gave {value:g}")


cdef inline int32_t as_key(float value) except? -1 nogil:
    if not (fabsf(value) <= 1 << LIMIT_BITS and value == <int32_t>value):
        refuse("by must give whole numbers", value)
    return <int32_t>value


cdef class Groups:
    def __cinit__(self):
        self.count = 1
        self.keys = np.zeros((1 + MAX_GROUPS, KEYS), np.int32)
        self.sums = np.zeros((1 + MAX_GROUPS, COLUMNS), np.int64)
        self.pending = np.zeros((1 + MAX_GROUPS, PENDING_COLUMNS), np.int64)
        self.slots = np.zeros(1 << SLOT_BITS, np.uint16)

    cdef int group_of(self, float first, float second) except -1 nogil:
        cdef int32_t one = as_key(first), other = as_key(second)
        cdef int slot = mix(<uint64_t><uint32_t>one << 32 | <uint32_t>other) >> (64 - SLOT_BITS), group
        while self.slots[slot]:
            group = self.slots[slot]
            if self.keys[group, 0] == one and self.keys[group, 1] == other:
                return group
            slot = (slot + 1) % (1 << SLOT_BITS)
        if self.count > MAX_GROUPS:
            with gil:
                raise too_many_groups()
        self.slots[slot], self.keys[self.count, 0], self.keys[self.count, 1] = self.count, one, other
        self.count += 1
        return self.count - 1

    cdef int add_game(self, const float* values, const uint16_t* groups, int count) except -1 nogil:
        cdef int index
        cdef int64_t fixed
        cdef int64_t* pending
        cdef int64_t* overall = &self.pending[0, 0]
        for index in range(count):
            if not fabsf(values[index]) <= 1 << LIMIT_BITS:
                refuse("the measure must give numbers", values[index])
            fixed = llrint(<double>values[index] * (1LL << FRACTION_BITS))
            pending = &self.pending[groups[index], 0]
            pending[PENDING_VALUES] += 1
            pending[PENDING_TOTAL] += fixed
            if groups[index]:
                overall[PENDING_VALUES] += 1
                overall[PENDING_TOTAL] += fixed
        for index in range(count):
            self.close(groups[index])
        self.close(0)
        return 0

    cdef void close(self, int group) noexcept nogil:
        """Move what is pending to the sums. Digits leave room for 2 ** 29 games."""
        cdef int64_t* pending = &self.pending[group, 0]
        cdef int64_t* sums = &self.sums[group, 0]
        cdef int64_t values = pending[PENDING_VALUES], rest = pending[PENDING_TOTAL]
        cdef int64_t[DIGITS] digits
        cdef int place, other
        if not values:
            return
        for place in range(DIGITS - 1):
            digits[place] = rest & ((1 << DIGIT_BITS) - 1)
            rest >>= DIGIT_BITS
        digits[DIGITS - 1] = rest  # it has the sign
        sums[GAMES] += 1
        sums[VALUES] += values
        sums[VALUES_SQUARED] += values * values
        for place in range(DIGITS):
            sums[TOTAL + place] += digits[place]
            sums[TOTAL_BY_VALUES + place] += digits[place] * values
            for other in range(DIGITS):
                sums[TOTAL_SQUARED + place + other] += digits[place] * digits[other]
        memset(pending, 0, PENDING_COLUMNS * sizeof(int64_t))

    def totals(self):
        """Arrays of Python's integers for "all" and for keys such as "3,-1". They add up over chunks.

        Each has the games and the sums of n, n * n, t, t * n and t * t.
        """
        sums = np.asarray(self.sums)[:self.count].astype(object)
        columns = [sums[:, column] for column in range(TOTAL)]
        edges = [TOTAL, TOTAL_BY_VALUES, TOTAL_SQUARED, COLUMNS]
        for begin, end in zip(edges, edges[1:]):
            columns.append(
                sum([sums[:, column] << DIGIT_BITS * (column - begin) for column in range(begin, end)])
            )
        names = ["all"] + [f"{one},{other}" for one, other in np.asarray(self.keys)[1:self.count].tolist()]
        return dict(zip(names, np.stack(columns, axis=1)))
