# The player of a user's strategy.

cdef class Formula(Weigher):
    """Plays the move that is highest on a program's first line. Later lines settle ties.

    What is still tied is settled by luck if it draws lots, and else as `Learned` does.
    """

    cdef Compiled compiled
    cdef Evaluation evaluation

    def __init__(self, given, program, weights, bint draws_lots):
        """Take an `arguments.Setup`, a program, and `arguments.Weights` if the program reads the network."""
        self.setup, self.compiled = read_setup(given), compile_for_bar(program)
        self.rater = Rater(&self.compiled.code, NULL, NULL, needs_of(program), draws_lots)
        if self.rater.needs & NEEDS_NETWORK:
            self.evaluation = Evaluation(weights)
            self.rater.network = &self.evaluation.network
            assert is_small(self.rater.network)
        self.needs = NEEDS_SETS if self.rater.needs & (NEEDS_SETS | NEEDS_NETWORK) else 0
        self.needs |= self.rater.needs & NEEDS_LAST_MOVE
        self.reads_luck = program.reads("random", "noise")

    cdef Slots even_choices(self, const View* view, Halt halt) except -1 nogil:
        cdef uint64_t key = 0
        cdef Slots tied = 0
        if not self.reads_luck:
            self.find_ties(&tied, view, &key, 1)
        return tied if self.rater.draws_lots else tied & -tied

    cdef inline int move_of(self, const Weighing* work, int candidate) noexcept nogil:
        """A candidate's public number, or -1 if there is no such candidate."""
        cdef bint is_past_the_games = candidate < work.held * LANES and candidate % LANES >= work.count
        if is_past_the_games or not work.slot[candidate]:
            return -1
        cdef uint32_t queue = queue_in(&work.seen.positions, work.lane[candidate])
        return move_in_slot(&self.setup, queue, work.slot[candidate])

    def explain(self, seen, uint64_t seed):
        """Each move's public number and its value on each line, best first, for an `arguments.PackedView`."""
        cdef View view
        cdef int candidate
        read_view(&view, seen)
        cdef Scratch scratch = Scratch(NULL, 0)
        cdef Weighing* work = reserve_weighing(&scratch, &self.setup, &self.rater)
        try:
            put_view(work, &view, mix(seed))
            self.kernel.weigh(work, &self.rater)
            standings = []
            for candidate in range(work.candidates):
                if self.move_of(work, candidate) >= 0:
                    ranks = [ranks_on(work, line)[candidate] for line in range(self.rater.code.line_count)]
                    standings.append((ranks, work.luck[candidate], self.move_of(work, candidate)))
        finally:
            free(scratch.memory)
        standings.sort(reverse=True)
        return [(move, [value_of(rank) for rank in ranks]) for ranks, _, move in standings]

    def rate(self, const uint8_t[:, ::1] observations, uint64_t seed):
        """float32 [row, move, line], and NaN where a move is illegal. An impossible row raises ValueError."""
        shape = (len(observations), self.setup.deck.move_count, self.rater.code.line_count)
        values = np.full(shape, np.nan, np.float32)
        cdef float[:, :, ::1] out = values
        cdef Py_ssize_t[LANES] rows
        cdef Py_ssize_t row = 0
        cdef View view
        cdef Halt halt = Halt()
        cdef Scratch scratch = Scratch(NULL, 0)
        cdef Weighing* work
        cdef int candidate, line, move
        view.setup = self.setup
        try:
            with nogil:
                while row < observations.shape[0]:
                    halt.check()
                    work = reserve_weighing(&scratch, &self.setup, &self.rater)
                    while row < observations.shape[0] and work.count < LANES:
                        if read_observation(&view, &observations[row, 0], row):
                            rows[work.count] = row
                            put_view(work, &view, subkey(mix(seed), row))
                        row += 1
                    self.kernel.weigh(work, &self.rater)
                    for candidate in range(work.candidates):
                        move = self.move_of(work, candidate)
                        for line in range(out.shape[2] if move >= 0 else 0):
                            out[rows[work.lane[candidate]], move, line] = value_of(
                                ranks_on(work, line)[candidate]
                            )
        finally:
            free(scratch.memory)
        return values
