# The tallies behind comparisons and studies. Each keeps enough to give error bars over whole deals.

cdef enum:
    TIE = MAX_PLAYERS  # in place of a place in the turn order: a whole win if the game's win was shared
    MAX_COLUMNS = 400
    MAX_TERMS = 2048
    SCORES = MAX_SCORE + 1

TIE_PLACE = TIE


cdef inline int seat_in_place(const Block* block, int place) noexcept nogil:
    return (block.first + place) % block.setup.players


cdef inline uint32_t opening_hand(const Block* block, int seat, int lane) noexcept nogil:
    cdef uint32_t hand = 0
    cdef int draw
    for draw in range(block.setup.hand_size):
        hand |= 1 << block.dealt[seat][draw][lane]
    return hand


cdef class Shares(Tally):
    """Twelfths of a win for each deal, in columns, with their sums and products.

    `columns` lists for each column the (variant, place in the turn order) pairs that add up to it. With
    `hands`, deals are grouped by the first player's opening hand. `spread` is the histogram of column 0.
    """

    cdef int width, term_count, last_variant
    cdef int terms[MAX_TERMS][3]  # variant, place, column
    cdef uint16_t group_of[1 << SPECIES]
    cdef uint8_t values[LANES][MAX_COLUMNS]
    cdef int64_t[::1] deals, spread
    cdef int64_t[:, ::1] sums  # by group and column
    cdef int64_t[:, :, ::1] products  # by group and two columns

    def __cinit__(self, columns, hands=()):
        terms = [(*pair, column) for column, pairs in enumerate(columns) for pair in pairs]
        if len(columns) > MAX_COLUMNS or len(terms) > MAX_TERMS:
            raise ValueError("too many columns")
        self.width, self.term_count = len(columns), len(terms)
        self.last_variant = max(terms)[0]
        for index, term in enumerate(terms):
            self.terms[index][0], self.terms[index][1], self.terms[index][2] = term
        for group, hand in enumerate(hands):
            self.group_of[hand >> 1] = group
        groups = max(len(hands), 1)
        self.deals = self.new_counts("deals", (groups,))
        self.sums = self.new_counts("sums", (groups, self.width))
        self.products = self.new_counts("products", (groups, self.width, self.width))
        self.spread = self.new_counts("spread", (MAX_PLAYERS * WHOLE_WIN + 1,))

    cdef int add(self, const Block* block, int variant) except -1 nogil:
        cdef int term, lane, place, column, seat, winners
        for term in range(self.term_count):
            if self.terms[term][0] != variant:
                continue
            place, column = self.terms[term][1], self.terms[term][2]
            seat = seat_in_place(block, place)
            for lane in range(block.count):
                winners = block.winners[lane]
                if place == TIE:
                    self.values[lane][column] += WHOLE_WIN * (count_bits(winners) > 1)
                else:
                    self.values[lane][column] += twelfths(winners, seat)
        if variant == self.last_variant:
            for lane in range(block.count):
                self.close_deal(self.group_of[opening_hand(block, block.first, lane) >> 1], self.values[lane])

    cdef inline void close_deal(self, int group, uint8_t* values) noexcept nogil:
        cdef int column, other, width = self.width
        cdef int64_t* products = &self.products[group, 0, 0]
        self.deals[group] += 1
        self.spread[values[0]] += 1
        for column in range(width):
            self.sums[group, column] += values[column]
            for other in range(width):
                products[column * width + other] += values[column] * values[other]
        memset(values, 0, width)


cdef class Spreads(Tally):
    """Histograms: score_spread[variant, place, score] and margins[variant, best score less second best]."""

    cdef int64_t[:, :, ::1] scores
    cdef int64_t[:, ::1] margins

    def __cinit__(self, int variants):
        self.scores = self.new_counts("score_spread", (variants, MAX_PLAYERS, SCORES))
        self.margins = self.new_counts("margins", (variants, SCORES))

    cdef int add(self, const Block* block, int variant) except -1 nogil:
        cdef int lane, place, score, best, second
        for lane in range(block.count):
            best = second = 0
            for place in range(block.setup.players):
                score = score_of(&block.setup, block.now.worth[seat_in_place(block, place)][lane])
                self.scores[variant, place, score] += 1
                best, second = max(best, score), max(second, min(best, score))
            self.margins[variant, best - second] += 1
