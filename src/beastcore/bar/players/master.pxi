# The strongest player: the expert early, and an equilibrium once the tree is small enough.

cdef enum:
    USUAL_CARDS_LEFT = 14  # at effort 1 it solves trees up to the size that this has with a usual hand
    USUAL_HAND = 4
    REMEMBERED_BYTES = 64 << 20

cdef double TOLERANCE = 1e-3
# The equilibrium has hardly thought about what follows a move or a hand as rare as these, so it is solved
# anew.
cdef double RARE_MOVE = 0.01
cdef double RARE_HAND = 1e-6
# The tolerance holds on average, so a rare hand may still mix in a move that is so much worse than another.
cdef double CLEARLY_WORSE = 0.02
# Too small to change any choice, so a move's share rises by this much times its chance of a draw.
cdef double DRAW_BONUS = 1e-7

cdef struct Prospects:
    double shares[SLOTS]
    double with_bonus[SLOTS]


cdef View after_turns(const View* view, int turns) noexcept nogil:
    """The public side of an earlier point of the history."""
    cdef View past = view[0]
    cdef int turn
    start(&past.position, &past.setup, first_seat(view))
    past.turns = turns
    for turn in range(turns):
        play(&past.position, &past.setup, past.history[turn])
    return past


cdef bint keep_allowed(double* chances, Slots allowed) noexcept nogil:
    """Share the chances out among the slots allowed. False if the equilibrium all but never plays those."""
    cdef double kept = 0, lost = 0
    cdef int slot
    for slot in range(SLOTS):
        if (allowed >> slot) & 1:
            kept += chances[slot]
        else:
            lost, chances[slot] = lost + chances[slot], 0
    for slot in range(SLOTS if kept and lost else 0):
        chances[slot] /= kept
    return kept >= RARE_MOVE


cdef int drop_worse(double* chances, Equilibrium solution, Visit* visit, uint32_t hand, Halt halt) except -1:
    cdef double[SLOTS] shares
    cdef double best = 0
    cdef Slots kept = 0
    cdef int slot, mixed = 0
    for slot in range(SLOTS):
        mixed += chances[slot] >= RARE_MOVE
    if mixed < 2:
        return 0
    solution.shares(shares, visit, hand, 0, halt)
    for slot in range(SLOTS):
        if chances[slot] >= RARE_MOVE:
            best = max(best, shares[slot])
    for slot in range(SLOTS):
        if chances[slot] > 0 and shares[slot] > best - CLEARLY_WORSE:
            kept |= just(slot)
    return keep_allowed(chances, kept)


cdef class Master(Player):
    """Plays duels. What it remembers only saves time, since each solution follows from the history alone."""

    cdef Expert expert
    cdef double largest_tree
    cdef object solutions
    cdef size_t remembered

    def __init__(self, Expert expert not None, int effort):
        self.expert, self.solutions, self.reads_history = expert, OrderedDict(), True
        self.largest_tree = min(effort * tree_size(USUAL_CARDS_LEFT, USUAL_HAND), MAX_TREE_SIZE)

    cdef inline bint solves(self, const View* view, int cards_left) noexcept nogil:
        return tree_size(cards_left, view.setup.hand_size) <= self.largest_tree

    cdef inline bint may_solve_first(self, const View* view) noexcept nogil:
        """Is this the deepest card that it can solve? There a coin decides; see solvers/depths.pxd."""
        cdef int cards_left = view.position.cards_left
        return self.solves(view, cards_left) and not self.solves(view, cards_left + 1)

    cdef object weights_at(self, const View* view):
        cdef float[:, ::1] weights = np.ones((2, SETS), np.float32)
        cdef Beliefs* scratch = <Beliefs*>allocate(sizeof(Beliefs))
        cdef int seat
        with nogil:
            for seat in range(2 if view.turns else 0):
                memcpy(
                    &weights[seat, 0], weigh_hands(scratch, view, seat, self.expert.styles, SOUND),
                    SETS * sizeof(float),
                )
        free(scratch)
        return weights.base

    def hand_weights(self, seen):
        """How well each hand explains its seat's moves in an `arguments.PackedView`, as [seat, hand >> 1]."""
        cdef View view
        read_view(&view, seen)
        return self.weights_at(&view)

    cdef Equilibrium solution_at(self, const View* view, Halt halt):
        cdef float[:, ::1] weights
        cdef PublicState state = public_state_of(&view.position)
        cdef tuple key = (
            view.history[:view.turns], state.mover, state.queue,
            state.unplayed[0], state.unplayed[1], state.lead
        )
        cdef Equilibrium solution = self.solutions.get(key)
        if solution is None:
            solution, weights = Equilibrium(), self.weights_at(view)
            solution.solve(view, &weights[0, 0], &weights[1, 0], TOLERANCE, halt)
        if key not in self.solutions:  # another thread may have forgotten it, or solved it too
            self.solutions[key] = solution
            self.remembered += solution.size + sizeof(Visit)
        self.solutions.move_to_end(key)
        while self.remembered > REMEMBERED_BYTES + solution.size and len(self.solutions) > 1:
            self.remembered -= self.solutions.popitem(last=False)[1].size + sizeof(Visit)
        return solution

    cdef Equilibrium follow(self, Visit* visit, const View* view, Halt halt):
        """Solve at the seat's first turn that is late enough, and again where play leaves that solution."""
        cdef int turn, seat = view.position.mover, turns = all_turns(&view.setup)
        cdef int first = view.turns
        cdef bint is_covered = False
        cdef Equilibrium solution = None
        cdef View past
        while first >= 2 and self.solves(view, turns - first + 2):
            first -= 2
        for turn in range(first, view.turns, 2):
            if not is_covered:
                past = after_turns(view, turn)
                solution = self.solution_at(&past, halt)
                solution.begin(visit)
            is_covered = (
                solution.advance(visit, view.history[turn]) > 0
                and solution.advance(visit, view.history[turn + 1]) >= RARE_MOVE
                and visit.node != NULL
            )
        cdef int hand = hand_number(view.position.hand[seat], view.position.unplayed[seat])
        if not (is_covered and visit.weights[seat][hand] > RARE_HAND):
            solution = self.solution_at(view, halt)
            solution.begin(visit)
        return solution

    cdef int mix(self, double* chances, Prospects* prospects, const View* view, Halt halt) except -1 nogil:
        """Fill in the chances by slot, and the prospects unless they are NULL.

        False if there is no choice to mix.
        """
        cdef uint32_t hand = view.position.hand[view.position.mover]
        if not self.solves(view, view.position.cards_left):
            return False
        if view.position.cards_left // 2 <= view.setup.hand_size:
            return False
        cdef Visit* visit = <Visit*>allocate(sizeof(Visit))
        with gil:
            try:
                solution = self.follow(visit, view, halt)
                if visit.node:
                    solution.chances(chances, visit.node, hand)
                    drop_worse(chances, solution, visit, hand, halt)
                    if prospects:
                        solution.shares(prospects.shares, visit, hand, 0, halt)
                        solution.shares(prospects.with_bonus, visit, hand, DRAW_BONUS, halt)
                return visit.node != NULL
            except OverBudgetError:
                return False
            finally:
                free(visit)

    cdef int choose(self, const View* view, Rng* rng, Halt halt) except -1 nogil:
        cdef double[SLOTS] chances
        cdef Slots slots = offered_slots(view)
        cdef PublicState state = public_state_of(&view.position)
        if self.may_solve_first(view) and not draws_solving(0.5, rng.key):
            return self.expert.choose_among(view, slots, rng, halt)
        if self.mix(chances, NULL, view, halt) and keep_allowed(chances, view.allowed):
            return drawn_slot(chances, uniform(rng))
        if self.solves(view, state.cards_left) and not plays_perfectly(view):
            slots = surest_slots(&view.setup, &state, slots, halt)
        return self.expert.choose_among(view, slots, rng, halt)

    cdef Slots even_choices(self, const View* view, Halt halt) except -1 nogil:
        return self.expert.even_choices(view, halt)

    cdef int chances(
        self, double* by_slot, const View* view, uint64_t key, int samples, Halt halt
    ) except -1 nogil:
        cdef bint always_solves = not self.may_solve_first(view)
        if always_solves and self.mix(by_slot, NULL, view, halt) and keep_allowed(by_slot, view.allowed):
            return True
        return Player.chances(self, by_slot, view, key, samples, halt)

    def limits(self, seen):
        """The least and the most that perfect play gets from each move, by public number. Early on it is
        empty.
        """
        cdef View view
        cdef int[SLOTS] own, other
        cdef Halt halt = Halt()
        cdef int slot
        read_view(&view, seen)
        cdef PublicState state = public_state_of(&view.position)
        cdef Slots slots = legal_slots(&view.position, &view.setup)
        if not self.solves(&view, state.cards_left):
            return {}
        with nogil:
            sure_shares(own, &view.setup, &state, slots, state.mover, halt)
            sure_shares(other, &view.setup, &state, slots, 1 - state.mover, halt)
        return {
            move_in_view(&view, slot): (own[slot] / <double>WHOLE_WIN, 1 - other[slot] / <double>WHOLE_WIN)
            for slot in range(SLOTS) if (slots >> slot) & 1
        }

    def appraise(self, seen):
        """How often each move is played, its share of the win and its chance of a draw, by public number.

        It is None where nothing is solved.
        """
        cdef View view
        cdef double[SLOTS] chances
        cdef Prospects found
        cdef int slot
        read_view(&view, seen)
        if not self.mix(chances, &found, &view, Halt()):
            return None
        cdef Slots slots = legal_slots(&view.position, &view.setup)
        return {
            move_in_view(&view, slot): (
                chances[slot], found.shares[slot], (found.with_bonus[slot] - found.shares[slot]) / DRAW_BONUS
            )
            for slot in range(SLOTS) if (slots >> slot) & 1
        }
