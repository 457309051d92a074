# The strong player: one move ahead with the network, and a search of the ending once nothing is hidden.

cdef enum:
    # Each game of a block keeps its proofs, which spare most of the work of its later turns.
    LANE_MEMO_BITS = 7

# The one that suits the number of players is made ready.
cdef struct Solvers:
    Prover prover
    Endings endings


cdef int prepare(Solvers* solvers, const View* view, Halt halt) except -1 nogil:
    if view.setup.players > 2:
        return prepare_endings(&solvers.endings, &view.setup)
    cdef PublicState state = public_state_of(&view.position)
    return prepare_hidden(&solvers.prover, &view.setup, &state, INT64_MAX, halt)


cdef Slots best_endings(Endings* endings, const Position* position, Slots slots) noexcept nogil:
    """The set of those slots that give the mover its highest share."""
    cdef Slots best = 0
    cdef int share, highest = 0
    while slots:
        share = share_after(endings, position, lowest_bit(slots))
        if share >= highest:
            best, highest = (best if share == highest else 0) | just(lowest_bit(slots)), share
        slots &= slots - 1
    return best


cdef inline Slots near_best(const float* ratings, Slots slots, float margin) noexcept nogil:
    cdef float floor = ratings[best_of(ratings, slots)] - margin
    cdef Slots near = 0
    while slots:
        near |= <Slots>(ratings[lowest_bit(slots)] >= floor) << lowest_bit(slots)
        slots &= slots - 1
    return near


cdef inline int luckiest(Slots slots, uint64_t key) noexcept nogil:
    """Each slot draws a number of its own, so ruling out a move that was not chosen changes nothing."""
    cdef int best = lowest_bit(slots)
    slots &= slots - 1
    while slots:
        if subkey(key, lowest_bit(slots)) > subkey(key, best):
            best = lowest_bit(slots)
        slots &= slots - 1
    return best


cdef class Strong(Learned):
    cdef float margin  # The player mixes evenly among the moves whose log-odds are this near the best.

    cdef int ending    # the most cards left from which it solves; nothing may be hidden by then

    def __init__(self, weights, float margin, int ending):
        assert 0 <= ending <= MAX_ENDING
        self.margin, self.ending = margin, ending

    cdef inline double chance_at(self, const View* view) noexcept nogil:
        return solving_chance(&view.setup, self.ending, view.position.cards_left)

    cdef int perfect_slot(self, Prover* prover, const View* view, Slots slots) except -1 nogil:
        """Where there is no win, the network picks the move after which an opponent most often goes wrong."""
        cdef PublicState state = public_state_of(&view.position)
        cdef Effect[SLOTS] effects
        cdef PublicState[SLOTS] after
        cdef float[SLOTS] ratings
        cdef Slots may_draw = 0
        cdef int index, slot, lead
        for index in range(list_effects(effects, prover, &state, slots)):
            slot = effects[index].slot
            after[slot] = state_after(&state, &effects[index])
            lead = final_lead(prover, &after[slot], state.mover, 1)
            if lead > 0:
                return slot
            may_draw |= <Slots>(lead == 0) << slot
        self.kernel.rate(ratings, &self.evaluation.network, &view.setup, &view.position, slots)
        while may_draw:
            slot = best_of(ratings, may_draw)
            if is_sure_of(prover, &after[slot], state.mover, WHOLE_WIN // 2):
                return slot
            may_draw ^= just(slot)
        return best_of(ratings, slots)

    cdef Slots choices(self, Solvers* solvers, const View* view) except 0 nogil:
        """The set of slots among which it mixes. Without solvers it goes by the network alone."""
        cdef const Position* seen = &view.position
        cdef Slots legal = legal_slots(seen, &view.setup)
        cdef Slots rivals = distinct_on(&view.setup, seen.queue, legal), slots = rivals
        cdef float[SLOTS] ratings
        if legal & ~view.allowed:
            slots = distinct_on(&view.setup, seen.queue, legal & view.allowed)
        if slots & (slots - 1) and solvers:
            if view.setup.players == 2:
                return just(self.perfect_slot(&solvers.prover, view, slots))
            slots = rivals = best_endings(&solvers.endings, seen, slots)
        if slots & (slots - 1) == 0:
            return slots
        # A move that is ruled out still sets the standard, or a worse one could join the mix for no reason.
        self.kernel.rate(ratings, &self.evaluation.network, &view.setup, seen, slots | rivals)
        cdef Slots near = near_best(ratings, slots | rivals, self.margin) & slots
        return near or near_best(ratings, slots, self.margin)

    cdef Slots choices_alone(self, const View* view, bint solves, Halt halt) except 0 nogil:
        """The slots among which it chooses, in a game that is not part of a block."""
        cdef Solvers solvers
        cdef MemoEntry[1 << SMALL_MEMO_BITS] memo
        if not solves:
            return self.choices(NULL, view)
        prepare(&solvers, view, halt)
        lend_memo(&solvers.prover, memo, min(view.position.cards_left, <int>SMALL_MEMO_BITS))
        return self.choices(&solvers, view)

    cdef int choose(self, const View* view, Rng* rng, Halt halt) except -1 nogil:
        cdef bint solves = draws_solving(self.chance_at(view), rng.key)
        return luckiest(self.choices_alone(view, solves, halt), rng.key)

    cdef int chances(
        self, double* by_slot, const View* view, uint64_t key, int samples, Halt halt
    ) except -1 nogil:
        cdef double chance = self.chance_at(view)
        cdef Slots solved = self.choices_alone(view, True, halt) if chance > 0 else 0
        cdef Slots rated = self.choices_alone(view, False, halt) if chance < 1 else 0
        cdef double if_solved = chance / max(1, count_wide(solved))
        cdef double if_rated = (1 - chance) / max(1, count_wide(rated))
        cdef int slot
        for slot in range(SLOTS):
            by_slot[slot] = if_solved * ((solved >> slot) & 1) + if_rated * ((rated >> slot) & 1)
        return True

    cdef int choose_lanes(self, Block* block, Halt halt) except -1 nogil:
        cdef View view
        cdef Solvers solvers
        cdef uint64_t key
        cdef Slots slots
        cdef int lane, next_lane
        cdef MemoEntry* memo = NULL
        halt.check()
        begin_looking(&view, block, False)
        cdef double chance = self.chance_at(&view)
        if chance:
            prepare(&solvers, &view, halt)
        if chance and view.setup.players == 2:
            memo = <MemoEntry*>kept_notes(block, LANES * sizeof(MemoEntry) << LANE_MEMO_BITS)
            solvers.prover.memo_mask = (1 << LANE_MEMO_BITS) - 1
        for lane in range(block.count):
            # One lane's work pushes the next one's memory out of the cache, so that is sent for early.
            next_lane = min(lane + 1, block.count - 1)
            prefetch(row_of(&view.setup, queue_in(&block.now, next_lane)))
            if lane_has_ended(block, lane):
                play_on(block, lane)
            else:
                look(&view, block, lane)
                key = turn_key(block, lane)
                if memo:
                    solvers.prover.memo = memo + (lane << LANE_MEMO_BITS)
                    prefetch_all(memo + (next_lane << LANE_MEMO_BITS), sizeof(MemoEntry) << LANE_MEMO_BITS)
                slots = self.choices(&solvers if draws_solving(chance, key) else NULL, &view)
                block.slot[block.turn][lane] = luckiest(slots, key)
        return 0
