# The tally of a question: a formula's value for each move that was played.

assert MAX_TURNS <= MOST_VALUES

# The lines of a question's program. Those for the groups may be missing.
cdef enum:
    MEASURE
    WHERE
    FIRST_KEY
    SECOND_KEY

cdef struct Work:
    Block block  # The games are played again here.
    Views endings[MAX_PLAYERS]  # from each seat's side
    # The moves that have passed the filter, by lane.
    float values[LANES][MAX_TURNS]
    uint16_t groups[LANES][MAX_TURNS]
    uint8_t passed[LANES]


cdef void keep_endings(Views* endings, const Block* block, const uint8_t* lengths) noexcept nogil:
    """Keep the position of each game that ends here."""
    cdef View view
    cdef int lane, seat, played
    begin_looking(&view, block, False)
    for lane in range(block.count):
        if lengths[lane] != block.turn:
            continue
        view.position.mover = block.mover
        look(&view, block, lane)
        for seat in range(block.setup.players):
            played = count_bits(block.setup.species & ~view.position.unplayed[seat])
            view.position.hand[seat] = set_of(
                block, seat, played, min(played + block.setup.hand_size, block.setup.deck_size), lane
            )
            view.position.mover, view.position.aside[seat] = seat, aside_in(block, seat, lane)
            put_public_view(&endings[seat], lane, &view)


cdef class Answers(Tally):
    """Counts a query's `Groups.totals`. A question needs the end, so each block is played again."""

    cdef Kernel kernel
    cdef Compiled compiled
    cdef Evaluation evaluation
    cdef Rater rater
    cdef Groups groups
    cdef Scratch room, scratch
    cdef Work* work

    def __cinit__(self, program, weights):
        """Take a program, and `arguments.Weights` if the program reads the network."""
        self.kernel, self.compiled, self.groups = selection.active, compile_for_bar(program), Groups()
        self.rater = Rater(&self.compiled.code, NULL, NULL, needs_of(program), False)
        if self.rater.needs & NEEDS_NETWORK:
            self.evaluation = Evaluation(weights)
            self.rater.network = &self.evaluation.network
            assert is_small(self.rater.network)
        self.reads_log, self.needs = True, NEEDS_SETS if self.rater.needs & NEEDS_FATE else 0
        self.work = <Work*>memset(reserve(&self.room, sizeof(Work)), 0, sizeof(Work))

    def __dealloc__(self):
        free(self.room.memory)
        free(self.scratch.memory)

    def counts(self):
        return self.groups.totals()

    cdef Block* begin_again(self, const Block* played, int needs) noexcept nogil:
        cdef Block* block = &self.work.block
        memcpy(block.dealt, played.dealt, sizeof(block.dealt))
        memcpy(block.slot, played.slot, sizeof(block.slot))
        block.setup, block.outset, block.needs = played.setup, played.outset, needs
        block.seed, block.stream, block.first = played.seed, played.stream, played.first
        block.first_game, block.stride, block.count = played.first_game, played.stride, played.count
        self.kernel.begin(block)
        return block

    cdef void find_endings(self, const Block* played) noexcept nogil:
        cdef Block* block = self.begin_again(played, NEEDS_WORTH | NEEDS_TIE_BREAK | NEEDS_SETS)
        while block.turn < all_turns(&block.setup):
            self.kernel.play(block)
            if has_ended(&block.setup, all_turns(&block.setup) - block.turn, 0):
                keep_endings(self.work.endings, block, <uint8_t*>played.length)

    cdef int keep_passed(self, const Weighing* weighing, const Block* played, int turn) except -1 nogil:
        cdef const Code* code = self.rater.code
        cdef const float* lines[SECOND_KEY + 1]
        cdef uint16_t[LANES] lanes
        cdef Work* work = self.work
        cdef int line, lane, index, group = 0, count = 0
        for line in range(code.line_count):
            lines[line] = weighing.registers + LANES * code.lines[line]
        for lane in range(played.count):
            lanes[count] = lane
            count += (lines[WHERE][lane] != 0) & (turn < played.length[lane])
        for index in range(count):
            lane = lanes[index]
            if code.line_count > FIRST_KEY:
                group = self.groups.group_of(
                    lines[FIRST_KEY][lane], lines[SECOND_KEY][lane] if code.line_count > SECOND_KEY else 0
                )
            work.values[lane][work.passed[lane]] = lines[MEASURE][lane]
            work.groups[lane][work.passed[lane]] = group
            work.passed[lane] += 1
        return 0

    cdef int add(self, const Block* played, int variant) except -1 nogil:
        cdef Work* work = self.work
        cdef Weighing* weighing = reserve_weighing(&self.scratch, &played.setup, &self.rater)
        cdef int lane, seat, needs = self.rater.needs
        if needs & NEEDS_ENDING:
            self.find_endings(played)
        if needs & NEEDS_NETWORK:
            needs |= NEEDS_WORTH | NEEDS_TIE_BREAK | NEEDS_SETS
        cdef Block* block = self.begin_again(played, needs)
        memset(work.passed, 0, sizeof(work.passed))
        while block.turn < all_turns(&block.setup):
            seat = block.mover
            weighing.finished = Finished(
                seat, &played.winners[0], &played.now.in_bar[seat][0], &work.endings[seat]
            )
            self.kernel.review(weighing, block, &self.rater)
            self.keep_passed(weighing, played, block.turn)
            self.kernel.play(block)
        for lane in range(played.count):
            self.groups.add_game(work.values[lane], work.groups[lane], work.passed[lane])
        return 0
