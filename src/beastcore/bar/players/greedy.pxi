# The greedy player.

cdef class Greedy(Weigher):
    """Looks one move ahead, at its own animals against the average opponent's."""

    cdef PlaceWeights weights

    def __init__(self, given, int in_bar, by_place):
        cdef int opens, survivor, place
        self.setup, self.needs = read_setup(given), 0
        self.rater = Rater(NULL, &self.weights, NULL, NEEDS_QUEUE, True)
        for opens in range(2):
            for survivor in range(MAX_WAITING):
                place = place_after(&self.setup.door, opens, survivor)
                self.weights.weight[opens][survivor] = in_bar if place < 0 else by_place[place]

    cdef int choose(self, const View* view, Rng* rng, Halt halt) except -1 nogil:
        return any_bit(rng, self.best_slots(&view.position, view.allowed))

    cdef Slots even_choices(self, const View* view, Halt halt) except -1 nogil:
        return self.best_slots(&view.position, view.allowed)

    cdef Slots best_slots(self, const Position* position, Slots allowed) noexcept nogil:
        """The slots that it likes best of those allowed. It plays one of them at random."""
        cdef const Setup* setup = &self.setup
        cdef int seat = position.mover
        cdef uint32_t queue = position.queue
        cdef const Row* row = row_of(setup, queue)
        cdef Slots slots = row.slots & slots_of(setup.table, position.hand[seat]) & allowed, chosen = 0
        cdef int[NOBODY + 1] gain  # by origin
        cdef int place, slot, value, best = INT_MIN, own = setup.players - 1
        cdef const int32_t* weight
        cdef uint16_t transition
        cdef uint8_t card
        for place in range(MAX_WAITING):
            card = card_at(queue, place)
            gain[place] = worth_of(setup, species_of(card)) * ((owner_of(card) == seat) * (own + 1) - 1)
        gain[NOBODY] = 0
        while slots:
            slot = lowest_bit(slots)
            slots &= slots - 1
            transition = row.transition[slot]
            gain[NEWCOMER] = own * worth_of(setup, species_in_slot(setup, slot))
            weight = &self.weights.weight[opens_door(transition)][0]
            value = 0
            for place in range(MAX_WAITING):
                value += weight[place] * gain[origin(transition, place)]
            chosen = (chosen & -<Slots>(value <= best)) | <Slots>(value >= best) << slot
            best = max(best, value)
        return chosen
