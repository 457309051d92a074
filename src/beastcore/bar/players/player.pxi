# What all players have in common, and the one that plays at random.

MOST_SAMPLES = MAX_SAMPLES


cdef class Player:
    """Plays uniformly at random. The others override `choose`."""

    def __cinit__(self):
        self.kernel, self.needs = selection.active, NEEDS_SETS

    def move(self, object seen, uint64_t seed):
        """The public number of the move for an `arguments.PackedView`."""
        cdef View view
        cdef Rng rng = stream(mix(seed))
        cdef Halt halt = Halt()
        cdef int slot
        read_view(&view, seen)
        with nogil:
            slot = self.choose(&view, &rng, halt)
        return move_in_slot(&view.setup, view.position.queue, slot)

    cdef int choose(self, const View* view, Rng* rng, Halt halt) except -1 nogil:
        return any_bit(rng, offered_slots(view))

    cdef int choose_each(
        self, uint8_t* slots, const View* views, const uint64_t* keys, int count, Halt halt
    ) except -1 nogil:
        cdef Rng rng
        cdef int index
        for index in range(count):
            if index % MOVES_BETWEEN_CHECKS == 0:
                halt.check()
            rng = stream(keys[index])
            slots[index] = self.choose(&views[index], &rng, halt)
        return 0

    cdef Slots even_choices(self, const View* view, Halt halt) except -1 nogil:
        return 0

    cdef int chances(
        self, double* by_slot, const View* view, uint64_t key, int samples, Halt halt
    ) except -1 nogil:
        cdef View[MAX_SAMPLES] views
        cdef uint64_t[MAX_SAMPLES] keys
        cdef uint8_t[MAX_SAMPLES] chosen
        cdef int index
        cdef Slots slots = self.even_choices(view, halt)
        cdef double each = 1.0 / max(1, count_wide(slots))
        for index in range(SLOTS):
            by_slot[index] = each * ((slots >> index) & 1)
        if slots:
            return True
        for index in range(samples):
            views[index], keys[index] = view[0], subkey(key, index)
        self.choose_each(chosen, views, keys, samples, halt)
        for index in range(samples):
            by_slot[chosen[index]] += 1.0 / samples
        return False

    cdef int choose_lanes(self, Block* block, Halt halt) except -1 nogil:
        cdef View view
        cdef Rng rng
        cdef int lane
        begin_looking(&view, block, self.reads_history)
        for lane in range(block.count):
            if lane % MOVES_BETWEEN_CHECKS == 0:
                halt.check()
            if lane_has_ended(block, lane):
                play_on(block, lane)
            else:
                look(&view, block, lane)
                rng = stream(turn_key(block, lane))
                block.slot[block.turn][lane] = self.choose(&view, &rng, halt)
        return 0


cdef class Random(Player):
    def __cinit__(self):
        self.needs = 0

    cdef Slots even_choices(self, const View* view, Halt halt) except -1 nogil:
        return offered_slots(view)

    cdef int choose_lanes(self, Block* block, Halt halt) except -1 nogil:
        self.kernel.choose_at_random(block)
        return 0
