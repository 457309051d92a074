# What the expert can tell a coach. Each function takes an expert and an `arguments.PackedView`.

cdef class _Survey:
    """Each legal move of a view, tried in the same supposed worlds."""

    cdef Expert expert
    cdef Halt halt
    cdef View view
    cdef Lookahead lookahead
    cdef Beliefs* beliefs
    cdef Rng rng
    cdef World world
    cdef Slots slots

    def __cinit__(self, Expert expert not None, seen, uint64_t seed):
        self.expert, self.halt, self.rng = expert, Halt(), stream(mix(seed))
        read_view(&self.view, seen)
        self.slots = legal_slots(&self.view.position, &self.view.setup)
        self.lookahead = expert.begin(&self.view, self.rng.key, self.halt)
        with nogil:
            self.beliefs = expert.infer_good_play(&self.view)

    def __dealloc__(self):
        free(self.beliefs)

    cdef list moves(self):
        """Each slot with its public number."""
        return [(slot, move_in_view(&self.view, slot)) for slot in range(SLOTS) if (self.slots >> slot) & 1]

    cdef void next_world(self) noexcept nogil:
        suppose(&self.world, &self.view, self.beliefs, &self.rng)

    cdef int perfect_share(self, const Position* position) except -1 nogil:
        """The mover's, in parts of WHOLE_WIN."""
        cdef int64_t visited
        return perfect_play(&self.view.setup, position, &visited, self.halt)

    cdef int best_rated(self, const Position* position) noexcept nogil:
        cdef float[SLOTS] ratings
        return best_of(ratings, self.expert.rate(ratings, &self.view.setup, position))

    cdef int perfect_slot(self, const Position* position) except -1 nogil:
        """The best rated of those that keep the result of a duel."""
        cdef float[SLOTS] ratings
        cdef Slots slots = self.expert.rate(ratings, &self.view.setup, position)
        cdef int slot, result = self.perfect_share(position)
        cdef Position after
        while True:
            slot, after = best_of(ratings, slots), position[0]
            slots ^= just(slot)
            play(&after, &self.view.setup, slot)
            if not slots or result == 0 or WHOLE_WIN - self.perfect_share(&after) == result:
                return slot

    cdef int searched_slot(self, const Position* position, int depth) except -1 nogil:
        """The move of a duel that the search would count on, with so many moves left to look at."""
        cdef float[SLOTS] ratings
        cdef Slots slots = self.expert.rate(ratings, &self.view.setup, position)
        cdef bint is_mine = position.mover == self.lookahead.seat
        cdef int slot, best = best_of(ratings, slots)
        cdef float too_low = ratings[best] - (
            self.lookahead.own_margin if is_mine else self.lookahead.reply_margin
        )
        cdef float share, most = -1
        cdef Position after
        while slots and ratings[best_of(ratings, slots)] > too_low:
            slot, after = best_of(ratings, slots), position[0]
            slots ^= just(slot)
            play(&after, &self.view.setup, slot)
            share = self.expert.value(&self.lookahead, &after, depth - 1, 0, 1)
            share = share if is_mine else 1 - share
            if share > most:
                best, most = slot, share
        return best

    cdef bytes line_after(self, int slot, bint solves):
        """The others' answers, the seat's next move, and in a duel the answer to that."""
        cdef const Setup* setup = &self.view.setup
        cdef Position position = self.world.position
        cdef uint8_t[MAX_PLAYERS] line
        cdef int length = 0
        with nogil:
            play(&position, setup, slot)
            while length < max(setup.players, 3) and not is_over(&position, setup):
                if setup.players > 2:
                    slot = self.best_rated(&position)
                elif solves or self.lookahead.depth == TO_THE_END:
                    slot = self.perfect_slot(&position)
                else:
                    slot = self.searched_slot(&position, self.lookahead.depth - 1 - length)
                line[length] = move_in_slot(setup, position.queue, slot)
                play(&position, setup, slot)
                length += 1
        return line[:length]

    cdef int played_out(self, Player player, int slot, uint64_t key) except -1 nogil:
        """The seat's twelfths at the end, if this player takes every seat. It must not read the history."""
        cdef View view = self.view
        cdef Rng rng
        view.position, view.turns = self.world.position, 0
        play(&view.position, &view.setup, slot)
        while not is_over(&view.position, &view.setup):
            rng = stream(subkey(key, view.position.cards_left))
            play(&view.position, &view.setup, player.choose(&view, &rng, self.halt))
        return twelfths(leaders(&view.setup, view.position.worth), self.lookahead.seat)


def searched(expert, seen, seed, int worlds):
    """The share of the win that the expert's search finds for each move, by public number."""
    cdef _Survey survey = _Survey(expert, seen, seed)
    cdef double[SLOTS] totals
    cdef Rng luck
    cdef int slot
    memset(totals, 0, sizeof(totals))
    with nogil:
        for _ in range(worlds):
            survey.next_world()
            luck = stream(next_bits(&survey.rng))
            for slot in range(SLOTS):
                if (survey.slots >> slot) & 1:
                    totals[slot] += survey.expert.try_world(&survey.lookahead, &survey.world, slot, luck)
    return {move: totals[slot] / worlds for slot, move in survey.moves()}


def played_out(expert, Player player not None, seen, seed, int worlds, report):
    """How often each move, by public number, ends with each number of twelfths as a player plays on.

    `report` is told the share that is done, now and then.
    """
    cdef _Survey survey = _Survey(expert, seen, seed)
    cdef int counts[SLOTS][WHOLE_WIN + 1]
    cdef uint64_t key
    cdef int slot, world
    memset(counts, 0, sizeof(counts))
    with nogil:
        for world in range(worlds):
            if world % 256 == 255:
                with gil:
                    report(<double>world / worlds)
            survey.halt.check()
            survey.next_world()
            key = next_bits(&survey.rng)
            for slot in range(SLOTS):
                if (survey.slots >> slot) & 1:
                    counts[slot][survey.played_out(player, slot, key)] += 1
    return {move: counts[slot] for slot, move in survey.moves()}


def lines(expert, seen, seed, int worlds, bint solves):
    """The moves that follow each move in each world, all by public number. `solves` is for a small duel."""
    cdef _Survey survey = _Survey(expert, seen, seed)
    found = {move: [] for _, move in survey.moves()}
    for _ in range(worlds):
        survey.next_world()
        for slot, move in survey.moves():
            found[move].append(survey.line_after(slot, solves))
    return found


def at_a_glance(Expert expert not None, seen):
    """The mover's share of the win by the network alone."""
    cdef View view
    cdef float[SLOTS] ratings
    read_view(&view, seen)
    return chance(ratings[best_of(ratings, expert.rate(ratings, &view.setup, &view.position))])


def hand_weights(Expert expert not None, seen, int seat):
    """How well each hand of a seat explains its moves so far, by style and by the hand's set of species."""
    cdef View view
    cdef const float* weight
    cdef int style, index
    read_view(&view, seen)
    assert view.turns and 0 <= seat < view.setup.players
    cdef Beliefs* scratch = <Beliefs*>allocate(sizeof(Beliefs))
    try:
        found = []
        for style in range(STYLES):
            with nogil:
                weight = weigh_hands(scratch, &view, seat, expert.styles, style)
            found.append({index << 1: weight[index] for index in range(SETS) if weight[index] > 0})
        return found
    finally:
        free(scratch)
