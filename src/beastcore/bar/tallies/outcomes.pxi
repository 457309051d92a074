# The tally of wins and scores.

assert LANES * MAX_SCORE * MAX_SCORE < 1ULL << 32  # a block's sum of squares


cdef class Outcomes(Tally):
    """winners[first seat, set of winners], and scores[seat] as a sum and a sum of squares."""

    cdef int64_t[:, ::1] winners, scores

    def __cinit__(self):
        self.winners = self.new_counts("winners", (MAX_PLAYERS, 1 << MAX_PLAYERS))
        self.scores = self.new_counts("scores", (MAX_PLAYERS, 2))

    cdef int add(self, const Block* block, int variant) except -1 nogil:
        cdef Py_ssize_t lane, count = block.count
        cdef int64_t* winners = &self.winners[block.first, 0]
        cdef int seat
        cdef int16_t score
        cdef uint32_t total, squares
        for lane in range(count):
            winners[block.winners[lane]] += 1
        for seat in range(block.setup.players):
            total = squares = 0
            for lane in range(count):
                score = score_of(&block.setup, block.now.worth[seat][lane])
                total += score
                squares += score * score
            self.scores[seat, 0] += total
            self.scores[seat, 1] += squares
