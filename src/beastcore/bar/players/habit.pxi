# The player of a strategy whose last line is another player.

cdef class Habit(Player):
    """The lines narrow the moves down, and the final policy chooses among those left.

    The final policy gets the random numbers that it would get alone. So where the lines take nothing away,
    the games are the same.
    """

    cdef Weigher lines
    cdef Player final_policy
    cdef Rater together  # If the final policy is `Greedy`, both rank the moves in one go.

    def __init__(self, Weigher lines not None, Player final_policy not None):
        self.lines, self.final_policy, self.together = lines, final_policy, lines.rater
        self.needs, self.reads_history = lines.needs | final_policy.needs, final_policy.reads_history
        if isinstance(final_policy, Greedy):
            self.together.by_place = &(<Greedy>final_policy).weights
            self.together.needs |= (<Greedy>final_policy).rater.needs

    cdef int choose(self, const View* view, Rng* rng, Halt halt) except -1 nogil:
        cdef View seen = view[0]
        self.lines.find_ties(&seen.allowed, view, &rng.key, 1)
        return self.final_policy.choose(&seen, rng, halt)

    cdef int chances(
        self, double* by_slot, const View* view, uint64_t key, int samples, Halt halt
    ) except -1 nogil:
        if self.lines.reads_luck:
            return Player.chances(self, by_slot, view, key, samples, halt)
        cdef View seen = view[0]
        self.lines.find_ties(&seen.allowed, view, &key, 1)
        return self.final_policy.chances(by_slot, &seen, key, samples, halt)

    cdef inline int choose_again(self, const View* view, uint64_t key, Halt halt) except -1 nogil:
        """Choose anew, where the last line's player chose for many games at once and ignored what is allowed.
        """
        cdef Rng rng = stream(subkey(key, 0))
        return self.final_policy.choose(view, &rng, halt)

    cdef int choose_each(
        self, uint8_t* slots, const View* views, const uint64_t* keys, int count, Halt halt
    ) except -1 nogil:
        cdef Slots[LANES] tied
        cdef int index
        self.lines.find_ties(tied, views, keys, count)
        cdef View* seen = <View*>allocate((count + 1) * sizeof(View))
        try:
            for index in range(count):
                seen[index] = views[index]
                seen[index].allowed = tied[index]
            self.final_policy.choose_each(slots, seen, keys, count, halt)
            for index in range(count):
                if not (tied[index] >> slots[index]) & 1:
                    slots[index] = self.choose_again(&seen[index], keys[index], halt)
        finally:
            free(seen)
        return 0

    cdef int choose_lanes(self, Block* block, Halt halt) except -1 nogil:
        cdef Weighing* work = reserve_weighing(&block.scratch, &self.lines.setup, &self.together)
        self.kernel.look(work, block, self.together.needs)
        if self.together.by_place:
            self.kernel.weigh(work, &self.together)
            memcpy(block.slot[block.turn], work.chosen, block.count)
            return 0

        cdef Slots[LANES] tied
        cdef uint8_t* slots = block.slot[block.turn]
        cdef View view
        cdef int lane
        self.kernel.tie(work, &self.together)
        block.allowed = <Slots*>memcpy(tied, work.tied, block.count * sizeof(Slots))
        try:
            self.final_policy.choose_lanes(block, halt)
            begin_looking(&view, block, False)
            for lane in range(block.count):
                if not ((tied[lane] >> slots[lane]) & 1 or lane_has_ended(block, lane)):
                    look(&view, block, lane)
                    slots[lane] = self.choose_again(&view, turn_key(block, lane), halt)
        finally:
            block.allowed = NULL
        return 0

    def mark_moves(self, float[:, :] marks, const uint8_t[:, ::1] observations, uint64_t seed):
        """Set marks[row, move] to 1 for the move that it plays, in each row that has one to choose."""
        cdef Halt halt = Halt()
        cdef View view
        cdef Rng rng
        cdef Py_ssize_t row
        cdef int slot
        view.setup = self.lines.setup
        with nogil:
            for row in range(observations.shape[0]):
                halt.check()
                if read_observation(&view, &observations[row, 0], row):
                    rng = stream(subkey(mix(seed), row))
                    slot = self.choose(&view, &rng, halt)
                    marks[row, move_in_slot(&view.setup, view.position.queue, slot)] = 1
