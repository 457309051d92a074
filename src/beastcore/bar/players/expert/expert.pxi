# The expert: inferred hands and styles, a narrow search in many worlds, and exact endings.

cdef enum:
    TO_THE_END = 0  # the depth of an lookahead whose worlds are solved


cdef enum:
    BUDGET = 17000   # positions a move, at effort 1
    DEPTH = 5        # moves, with two players; deeper, it plans too much on cards that it only guessed
    # From so many cards left it always solves each world of a duel instead of searching it. With one card
    # more it does so half the time; see solvers/depths.pxd.
    SOLVE_WORLDS_FROM = 11
    SOLVE_FROM = 12  # the same where nothing is hidden, and so there is only one world
    EARLY_EFFORT = 4  # from this effort on it begins to solve a round earlier
    EARLY_SHARE = 3   # a move that is solved before SOLVE_WORLDS_FROM gets so many times the budget
    SOLVED_PER_RATED = 3  # positions that the solver visits in the time of one rating
    MAX_STAGES = 4

cdef float OWN_MARGIN = 1.0   # see Lookahead
cdef float REPLY_MARGIN = 0.6
# The chance of each style, before an opponent has moved.
cdef float* ANY_STYLE = [0.2, 0.6, 0.1, 0.1]
cdef float* GOOD_PLAY = [0, 1, 0, 0]


cdef inline int perfect_from(const Setup* setup) noexcept nogil:
    return min(<int>SOLVE_FROM, deepest_open(setup))


cdef bint plays_perfectly(const View* view) noexcept nogil:
    """Nothing is hidden, and the position is small."""
    return view.setup.players == 2 and view.position.cards_left <= perfect_from(&view.setup)


cdef inline int extreme(const double* totals, const float* ratings, Slots slots, bint top) noexcept nogil:
    cdef int slot, found = lowest_bit(slots)
    for slot in range(SLOTS):
        if (slots >> slot) & 1 and ranks_above(totals, ratings, slot, found) == top:
            found = slot
    return found


cdef class Expert(Search):
    cdef int64_t budget
    cdef int solve_worlds_from
    cdef Styles styles

    def __init__(self, weights, greedy, int effort):
        self.budget = <int64_t>BUDGET * effort
        self.solve_worlds_from = SOLVE_WORLDS_FROM + (2 if effort >= EARLY_EFFORT else 0)
        self.styles = Styles(Learned(weights), greedy)  # Passing self would make a cycle.
        self.reads_history = True

    cdef Beliefs* infer_good_play(self, const View* view) except NULL nogil:
        """Infer the hidden hands, if all play well. The caller frees the result."""
        return infer(view, self.styles, GOOD_PLAY)

    cdef Lookahead begin(self, const View* view, uint64_t key, Halt halt) noexcept nogil:
        """The key decides whether the worlds are solved, where that is left to chance."""
        cdef int always_from = max(self.solve_worlds_from, perfect_from(&view.setup))
        cdef double chance = solving_chance(&view.setup, always_from + 1, view.position.cards_left)
        cdef int depth = TO_THE_END if view.setup.players == 2 and draws_solving(chance, key) else DEPTH
        return Lookahead(&view.setup, view.position.mover, depth, OWN_MARGIN, REPLY_MARGIN, 0, <void*>halt)

    cdef float try_world(self, Lookahead* lookahead, const World* world, int slot, Rng luck) except -1 nogil:
        if lookahead.setup.players > 2:
            return forecast(self.styles, lookahead, world, slot, luck)
        if lookahead.depth != TO_THE_END:
            return self.try_slot(lookahead, &world.position, slot)
        cdef Position after = world.position
        cdef int64_t visited
        play(&after, lookahead.setup, slot)
        cdef int reply = perfect_play(lookahead.setup, &after, &visited, <Halt>lookahead.halt)
        spend(lookahead, 1 + visited // SOLVED_PER_RATED)
        return 1 - reply / <float>WHOLE_WIN

    cdef int play_perfectly(
        self, const View* view, const float* ratings, Slots slots, Rng* rng, Halt halt
    ) except -1 nogil:
        cdef double[SLOTS] values
        cdef Position after
        cdef int64_t visited
        cdef int slot
        for slot in range(SLOTS):
            if (slots >> slot) & 1:
                imagine(&after, view, rng)
                play(&after, &view.setup, slot)
                values[slot] = -perfect_play(&view.setup, &after, &visited, halt)
        return extreme(values, ratings, slots, True)

    cdef int choose(self, const View* view, Rng* rng, Halt halt) except -1 nogil:
        return self.choose_among(view, offered_slots(view), rng, halt)

    cdef Slots even_choices(self, const View* view, Halt halt) except -1 nogil:
        cdef Rng unused = stream(0)
        return just(self.choose(view, &unused, halt)) if plays_perfectly(view) else 0

    cdef int choose_among(self, const View* view, Slots slots, Rng* rng, Halt halt) except -1 nogil:
        """The best of a set of legal slots."""
        cdef float[SLOTS] ratings
        self.rate(ratings, &view.setup, &view.position)
        slots = distinct_on(&view.setup, view.position.queue, slots)
        if count_wide(slots) == 1:
            return best_of(ratings, slots)
        if plays_perfectly(view):
            return self.play_perfectly(view, ratings, slots, rng, halt)

        cdef Beliefs* beliefs = infer(view, self.styles, ANY_STYLE if view.setup.players > 2 else GOOD_PLAY)
        try:
            return self.halve(view, beliefs, ratings, slots, rng, halt)
        finally:
            free(beliefs)

    cdef int halve(
        self, const View* view, const Beliefs* beliefs, const float* ratings, Slots slots, Rng* rng,
        Halt halt,
    ) except -1 nogil:
        """Successive halving: every move meets the same worlds, and each stage drops the worse moves."""
        cdef Lookahead lookahead = self.begin(view, rng.key, halt)
        cdef Slots rest
        halt.check()
        cdef double[SLOTS] totals
        cdef World world
        cdef Rng luck
        cdef bint is_early = lookahead.depth == TO_THE_END and view.position.cards_left > SOLVE_WORLDS_FROM
        cdef int64_t budget = self.budget * (EARLY_SHARE if is_early else 1)
        cdef int slot, stage, stages = min(count_wide(slots) - 1, <int>MAX_STAGES)
        for slot in range(SLOTS):
            totals[slot] = 0
        for stage in range(1, stages + 1):
            # The later, closer stages get more of the budget.
            while lookahead.work * stages * stages < budget * stage * stage:
                suppose(&world, view, beliefs, rng)
                luck = stream(next_bits(rng))
                rest = slots
                while rest:
                    totals[lowest_bit(rest)] += self.try_world(&lookahead, &world, lowest_bit(rest), luck)
                    rest &= rest - 1
            while count_wide(slots) > stages - stage + 1:
                slots ^= just(extreme(totals, ratings, slots, False))
        return lowest_bit(slots)
