# Sampled hidden cards and a depth-limited alpha-beta search.

cdef enum:
    POSITIONS_BETWEEN_CHECKS = 1 << 15


# One search, for one seat. It lives on the stack, and so does all else that a search needs.
cdef struct Lookahead:
    const Setup* setup
    int seat
    int depth  # The depth counts moves, the first included.
    # A move is followed only if its mover rates it within this much of the best, in log-odds.
    float own_margin
    float reply_margin  # with more than two players, the others always play their best-rated move
    int64_t work  # positions rated so far
    void* halt


cdef inline int spend(Lookahead* lookahead, int64_t work) except -1 nogil:
    lookahead.work += work
    if lookahead.work % POSITIONS_BETWEEN_CHECKS < work:
        (<Halt>lookahead.halt).check()
    return 0


cdef inline bint ranks_above(const double* totals, const float* ratings, int slot, int other) noexcept nogil:
    """Where the search sees no difference, as in a won game, the rating decides."""
    return totals[slot] > totals[other] or (totals[slot] == totals[other] and ratings[slot] > ratings[other])


cdef inline bint do_the_same(const Setup* setup, const Row* row, int slot, int other) noexcept nogil:
    cdef bint is_same_card = species_in_slot(setup, slot) == species_in_slot(setup, other)
    return is_same_card and row.transition[slot] == row.transition[other]


cdef class Search(Learned):
    cdef int worlds
    cdef int depth

    def __init__(self, weights, int worlds, int depth):
        self.worlds, self.depth = worlds, depth

    cdef float try_slot(self, Lookahead* lookahead, const Position* world, int slot) except -1 nogil:
        """The seat's share of the win after its move, in a world whose cards are all dealt."""
        cdef Position after = world[0]
        play(&after, lookahead.setup, slot)
        return self.value(lookahead, &after, lookahead.depth - 1, 0, 1)

    cdef float value(
        self, Lookahead* lookahead, const Position* position, int depth, float floor, float ceiling
    ) except -1 nogil:
        """Exact between floor and ceiling; outside them, only a bound."""
        cdef const Setup* setup = lookahead.setup
        spend(lookahead, 1)
        if is_over(position, setup):
            return final_share(position, setup, lookahead.seat)

        cdef float[SLOTS] ratings
        cdef Slots slots = self.rate(ratings, setup, position)
        cdef int previous = 0, slot = best_of(ratings, slots)
        cdef bint mine = position.mover == lookahead.seat
        # A rating speaks only of the mover's share, so with several opponents go on to our own turn.
        if depth <= 1 and (mine or setup.players == 2):
            return chance(ratings[slot] if mine else -ratings[slot])

        cdef const Row* row = row_of(setup, position.queue)
        cdef float reply_margin = lookahead.reply_margin if setup.players == 2 else 0
        cdef float margin = lookahead.own_margin if mine else reply_margin
        cdef float found, best = 0 if mine else 1, too_low = ratings[slot] - margin
        cdef Position after
        while True:
            if not (previous and do_the_same(setup, row, slot, previous)):
                after = position[0]
                play(&after, setup, slot)
                found = self.value(lookahead, &after, depth - 1, floor, ceiling)
                if mine:
                    best, floor = max(best, found), max(floor, found)
                else:
                    best, ceiling = min(best, found), min(ceiling, found)
            slots ^= just(slot)
            if floor >= ceiling or not slots or margin == 0:
                return best
            previous, slot = slot, best_of(ratings, slots)
            if ratings[slot] <= too_low:
                return best

    cdef int choose(self, const View* view, Rng* rng, Halt halt) except -1 nogil:
        cdef float[SLOTS] ratings
        cdef double[SLOTS] totals
        cdef Slots rest, slots = self.rate(ratings, &view.setup, &view.position)
        slots = distinct_on(&view.setup, view.position.queue, slots & view.allowed)
        if self.depth == 1 or slots & (slots - 1) == 0:
            return best_of(ratings, slots)
        cdef Lookahead lookahead = Lookahead(
            &view.setup, view.position.mover, self.depth, INFINITY, INFINITY, 0, <void*>halt
        )
        cdef Position world
        cdef int slot, best = lowest_bit(slots)
        for slot in range(SLOTS):
            totals[slot] = 0
        for _ in range(self.worlds):
            imagine(&world, view, rng)
            rest = slots
            while rest:
                totals[lowest_bit(rest)] += self.try_slot(&lookahead, &world, lowest_bit(rest))
                rest &= rest - 1
        for slot in range(SLOTS):
            if (slots >> slot) & 1 and ranks_above(totals, ratings, slot, best):
                best = slot
        return best
