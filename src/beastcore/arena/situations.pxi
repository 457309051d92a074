# What a learned player tells apart, besides its card.
#
# A situation has a key at each of three levels of detail. A player has a row of chances only for the keys
# that it met often, and goes by the finest of those.

cdef enum:
    LEVELS = 3
    RANKS = 32  # the most groups of cards that it tells apart

MOST_RANKS = RANKS


cdef inline int depth_of(int32_t purse, int32_t stake) noexcept nogil:
    """0 for an empty purse, 1 for less than the stake, and one more for each doubling up to 64 stakes."""
    cdef int doublings, depth = purse > 0
    for doublings in range(7):
        depth += purse >> doublings >= stake
    return depth


cdef inline uint64_t latest_bets(const Seen* seen, int count, int grain) noexcept nogil:
    """A byte for each. With a coarse grain it has the pair of sizes, and a stick looks like no bet."""
    cdef uint64_t ones = 0x0101010101010101ULL >> 8 * (8 - count), bets = seen.bets & 255 * ones
    return bets if grain == FINE else bets >> 1 & 127 * ones


cdef inline void fill_keys(uint64_t* keys, const Seen* seen, int grain) noexcept nogil:
    cdef int others = others_in(seen), rest = others
    cdef int waiting = count_bits(others & ~seen.has_moved), kept = count_bits(others & ~seen.swapped)
    cdef int has_swapped = seen.swapped >> seen.seat & 1
    cdef int32_t purse = seen.purses[seen.seat], shortest = INT32_MAX
    while rest:
        shortest, rest = min(shortest, seen.purses[lowest_bit(rest)]), rest & (rest - 1)
    # A player that told apart raises which self-play cannot choose between would answer some of them badly.
    cdef int32_t stake = seen.stake if grain == FINE else seen.usual_stake
    cdef int32_t pot = seen.pot if grain == FINE else seen.usual_pot, cost = min(2 * stake, purse)
    cdef int own = depth_of(purse, stake), theirs = depth_of(shortest, stake)
    cdef int price = <int>(20 * <double>cost / (pot + cost))
    cdef uint64_t key = seen.kinds | count_bits(others) << 8 | price << 12 | min(waiting, 2) << 20
    key |= min(seen.others_raised, 1) << 22 | min(theirs // 2, 2) << 23 | (seen.round > LAST_ROUND) << 25
    keys[0] = mix(key)
    cdef uint64_t company = kept | waiting << 3 | (own + 1) // 2 << 6 | (theirs + 1) // 2 << 9
    cdef uint64_t past = min(seen.round, 3) | min(seen.own_raises, 1) << 2 | has_swapped << 3
    keys[1] = mix(key | company << 26 | past << 38 | latest_bets(seen, 1, grain) << 42 | 1ULL << 62)
    key = own | theirs << 4 | count_bits(seen.dealt_in) << 8 | seen.round << 12
    keys[2] = mix(keys[1] + (key << 40 | latest_bets(seen, 5, grain)))


cdef class Index:
    """Finds the row that belongs to a key."""

    cdef uint64_t[::1] keys  # by slot; 0 is free
    cdef int32_t[::1] rows
    cdef uint64_t mask

    def __cinit__(self, int most):
        size = 2 << int(most).bit_length()
        self.keys, self.rows, self.mask = np.zeros(size, np.uint64), np.full(size, -1, np.int32), size - 1

    @cython.final
    cdef inline uint64_t slot_of(self, uint64_t key) noexcept nogil:
        cdef uint64_t slot = key & self.mask
        while self.keys[slot] != key and self.keys[slot] != 0:
            slot = (slot + 1) & self.mask
        return slot

    @cython.final
    cdef inline int row_of(self, uint64_t key) noexcept nogil:
        """The row, or -1 if the key has none."""
        return self.rows[self.slot_of(key)]

    @cython.final
    cdef inline void add(self, uint64_t key, int row) noexcept nogil:
        cdef uint64_t slot = self.slot_of(key)
        self.keys[slot], self.rows[slot] = key, row
