# What the players that look one move ahead have in common.

cdef Weighing* weighing_of(
    Scratch* scratch, Weigher player, const View* views, const uint64_t* keys, int count
) except NULL nogil:
    cdef Weighing* work = reserve_weighing(scratch, &player.setup, &player.rater)
    cdef int index
    for index in range(count):
        put_view(work, &views[index], keys[index])
    return work


cdef class Weigher(Player):
    """Has the kernel try every move, and plays the one that its rater ranks highest."""

    cdef Setup setup
    cdef Rater rater
    cdef bint reads_luck  # Its ranks depend on random numbers.

    cdef int choose(self, const View* view, Rng* rng, Halt halt) except -1 nogil:
        cdef uint8_t slot
        self.choose_each(&slot, view, &rng.key, 1, halt)
        return slot

    cdef int choose_each(
        self, uint8_t* slots, const View* views, const uint64_t* keys, int count, Halt halt
    ) except -1 nogil:
        cdef Scratch scratch = Scratch(NULL, 0)
        cdef Weighing* work = weighing_of(&scratch, self, views, keys, count)
        self.kernel.weigh(work, &self.rater)
        memcpy(slots, work.chosen, count)
        free(scratch.memory)
        return 0

    cdef int find_ties(
        self, Slots* tied, const View* views, const uint64_t* keys, int count
    ) except -1 nogil:
        """Write tied[game]: the set of the slots that its rater ranks highest."""
        cdef Scratch scratch = Scratch(NULL, 0)
        cdef Weighing* work = weighing_of(&scratch, self, views, keys, count)
        self.kernel.tie(work, &self.rater)
        memcpy(tied, work.tied, count * sizeof(Slots))
        free(scratch.memory)
        return 0

    cdef int choose_lanes(self, Block* block, Halt halt) except -1 nogil:
        cdef Weighing* work = reserve_weighing(&block.scratch, &self.setup, &self.rater)
        self.kernel.look(work, block, self.rater.needs)
        self.kernel.weigh(work, &self.rater)
        memcpy(block.slot[block.turn], work.chosen, block.count)
        return 0
