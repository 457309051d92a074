# An equilibrium of two players with hidden hands, by discounted counterfactual regret minimisation.
#
# The seats' hands are independent, and only public moves decide the result. So a pass carries the weights of
# one seat's hands down the public tree, and brings back a value for each of the other's.

cdef enum:
    CHOICES_BETWEEN_CHECKS = 1 << 12
    MAX_WALKED = 1_000_000_000
    FIRST_AVERAGED = 3  # iteration; those before it are little better than guesses
    FIRST_LOOK = 8
    SMALL_CHOICE = 512  # bytes; the children and regrets of most choices take about so many
    ROOM_A_TURN = 2 * SLOTS * MAX_KEPT + 4 * MAX_HANDS  # doubles

cdef double KEEP_LOSSES = 0.5  # A pass keeps this share of the regrets below 0.
cdef double BEYOND_REGRETS = 1e30
cdef double TINY = 1e-300  # keeps a divisor from being 0


cdef void mix_moves(
    double* chances, const Node* node, const Hands* hands, const double* weights, double* scratch
) noexcept nogil:
    """Write chances[child][kept] in proportion to the weights above 0.

    A hand without any plays its least regretted move. So most chances are 0, and much of the tree is never
    reached. The loops have no branches, which would often be mispredicted.
    """
    cdef double* scales = scratch
    cdef double* highest = scratch + hands.count
    cdef const double* regrets = regrets_of(node)
    cdef const uint16_t* holding
    cdef int child, kept, hand, is_fallback, index = 0
    fill(scales, hands.count, 0)
    fill(highest, hands.count, -INFINITY)
    for child in range(node.count):
        holding = hands.holding[node.children[child].card]
        for kept in range(hands.kept):
            hand, chances[index] = holding[kept], (weights[index] + fabs(weights[index])) / 2
            scales[hand] += chances[index]
            highest[hand] = max(highest[hand], regrets[index])
            index += 1
    for hand in range(hands.count):
        highest[hand] += BEYOND_REGRETS * (scales[hand] > 0)
        scales[hand] = 1 / (scales[hand] + TINY)
    index = 0
    for child in range(node.count):
        holding = hands.holding[node.children[child].card]
        for kept in range(hands.kept):
            hand = holding[kept]
            is_fallback = regrets[index] >= highest[hand]
            chances[index] = chances[index] * scales[hand] + is_fallback
            highest[hand] += BEYOND_REGRETS * is_fallback
            index += 1


cdef inline void send_for_children(const Node* node) noexcept nogil:
    """The tree is far larger than the cache, so what a choice's children begin with is sent for early."""
    cdef int child
    for child in range(node.count):
        if node.children[child].kind == CHOICE:
            prefetch_all(node.children[child].children, SMALL_CHOICE)


cdef inline double* make_scratch(int turns) except NULL nogil:
    return <double*>allocate((turns + 1) * ROOM_A_TURN * sizeof(double))


cdef inline double value_of(const Pass* task, const Node* node, int movers_share) noexcept nogil:
    """What a share of the mover is worth to the seat of a pass."""
    cdef int share = movers_share if task.seat == node.state.mover else WHOLE_WIN - movers_share
    return share / <double>WHOLE_WIN + (task.draw_bonus if 2 * share == WHOLE_WIN else 0)


cdef class Equilibrium(Tree):
    """The strategies of both seats. Once solved it never changes, so threads may share it."""

    cdef int solve(
        self, const View* view, const float* first, const float* second, double tolerance, Halt halt
    ) except -1:
        cdef PublicState state = public_state_of(&view.position)
        cdef const Hands* hands
        cdef const float* given
        cdef double total
        cdef int seat, hand
        self.plant(&view.setup, &state, halt)
        for seat in range(2):
            hands, given = hands_at(self.hands, &state, seat), second if seat else first
            for hand in range(hands.count):
                self.weights[seat][hand] = given[hand_with_number(hands, hand, state.unplayed[seat]) >> 1]
            total = sum_of(self.weights[seat], hands.count)
            for hand in range(hands.count):
                self.weights[seat][hand] /= total
        cdef double* scratch = make_scratch(state.cards_left)
        try:
            with nogil:
                self.improve(tolerance, scratch)
        finally:
            free(scratch)
            free(self.prover.memo)
            self.prover.memo = NULL
        return 0

    cdef int improve(self, double tolerance, double* scratch) except -1 nogil:
        cdef Pass task
        cdef double[2] best
        cdef double age
        cdef int seat, look = FIRST_LOOK, mover = self.root.state.mover
        self.exploitability = INFINITY
        while self.exploitability > tolerance:
            self.iterations += 1
            age = self.iterations * sqrt(self.iterations)
            for seat in range(2):
                task = Pass(
                    seat ^ mover, True, age / (age + 1), age * age * (self.iterations >= FIRST_AVERAGED), 0
                )
                self.run(&task, scratch)
            if self.iterations == look:
                look += look // 4
                for seat in range(2):
                    task = Pass(seat, False, 0, 0, 0)
                    best[seat] = self.run(&task, scratch)
                self.exploitability = max(0.0, (best[0] + best[1] - 1) / 2)
                self.value = min(max(0.0, (best[mover] + 1 - best[1 - mover]) / 2), 1.0)
        return 0

    cdef double run(self, const Pass* task, double* scratch) except -1 nogil:
        """The seat's share, over all hands."""
        cdef double share = 0
        cdef int hand
        self.walk(task, &self.root, self.weights[1 - task.seat], scratch, scratch + MAX_HANDS)
        for hand in range(hands_at(self.hands, &self.root.state, task.seat).count):
            share += self.weights[task.seat][hand] * scratch[hand]
        return share

    cdef int walk(
        self, const Pass* task, Node* node, const double* others, double* values, double* scratch
    ) except -1 nogil:
        """Write values[hand]: the seat's shares against the other's hands, summed by their weights."""
        cdef const Hands* own = hands_at(self.hands, &node.state, task.seat)
        cdef const Hands* other = hands_at(self.hands, &node.state, 1 - task.seat)
        cdef int hand, share
        if node.kind == UNSEEN:
            self.work_out(node)
        if node.kind == DECIDED:
            fill(values, own.count, sum_of(others, other.count) * value_of(task, node, node.share))
        elif node.kind == LAST_SECRET and node.state.mover == task.seat:
            for hand in range(own.count):
                share = node.best if (own.ranks[hand] >> node.key_card) & 1 else node.share
                values[hand] = others[0] * value_of(task, node, share)
        elif node.kind == LAST_SECRET:
            values[0] = 0
            for hand in range(other.count):
                share = node.best if (other.ranks[hand] >> node.key_card) & 1 else node.share
                values[0] += others[hand] * value_of(task, node, share)
        else:
            self.walked += 1
            if self.walked % CHOICES_BETWEEN_CHECKS == 0:
                self.halt.check()
            if self.walked > MAX_WALKED:
                with gil:
                    raise OverBudgetError
            send_for_children(node)
            if node.state.mover == task.seat:
                return self.answer(task, node, others, values, scratch)
            return self.expect(task, node, others, values, scratch)
        return 0

    cdef int answer(
        self, const Pass* task, Node* node, const double* others, double* values, double* scratch
    ) except -1 nogil:
        """Walk a choice of the pass's own seat. This leaves the value of each move in room[child][kept]."""
        cdef const Hands* hands = hands_at(self.hands, &node.state, task.seat)
        cdef int child, kept, hand, index, entries = node.count * hands.kept
        cdef double* worths = scratch
        cdef double* chances = scratch + entries
        cdef double* regrets = regrets_of(node)
        for child in range(node.count):
            self.walk(task, &node.children[child], others, chances, chances + hands.next_count)
            average_draws(worths + child * hands.kept, hands, chances)
        fill(values, hands.count, 0)
        if task.learns:
            mix_moves(chances, node, hands, regrets, chances + entries)
        for child in range(node.count):
            for kept in range(hands.kept):
                hand, index = hands.holding[node.children[child].card][kept], child * hands.kept + kept
                if task.learns:
                    values[hand] += chances[index] * worths[index]
                else:
                    values[hand] = max(values[hand], worths[index])
        for child in range(node.count if task.learns else 0):
            for kept in range(hands.kept):
                hand, index = hands.holding[node.children[child].card][kept], child * hands.kept + kept
                regrets[index] += worths[index] - values[hand]
                regrets[index] *= task.keep_gains if regrets[index] > 0 else KEEP_LOSSES
        return 0

    cdef int expect(
        self, const Pass* task, Node* node, const double* others, double* values, double* scratch
    ) except -1 nogil:
        """Walk a choice of the other seat."""
        cdef const Hands* hands = hands_at(self.hands, &node.state, 1 - task.seat)
        cdef int child, kept, hand, own_count = hands_at(self.hands, &node.state, task.seat).count
        cdef double* sums = sums_of(node, hands)
        cdef double* next_others = scratch + node.count * hands.kept
        cdef double* next_values = next_others + hands.next_count
        cdef double* flow
        cdef double total
        mix_moves(scratch, node, hands, regrets_of(node) if task.learns else sums, next_others)
        fill(values, own_count, 0)
        for child in range(node.count):
            flow, total = scratch + child * hands.kept, 0
            for kept in range(hands.kept):
                flow[kept] *= others[hands.holding[node.children[child].card][kept]]
                total += flow[kept]
            if total == 0:
                continue
            for kept in range(hands.kept if task.learns else 0):
                sums[child * hands.kept + kept] += task.weight * flow[kept]
            spread_by_draw(next_others, hands, flow)
            self.walk(task, &node.children[child], next_others, next_values, next_values + own_count)
            for hand in range(own_count):
                values[hand] += next_values[hand]
        return 0

    cdef void begin(self, Visit* visit) noexcept nogil:
        visit.node = &self.root if self.root.kind == CHOICE else NULL
        memcpy(visit.weights, self.weights, sizeof(self.weights))

    cdef double advance(self, Visit* visit, int slot) except -1 nogil:
        if visit.node == NULL:
            return 0
        cdef Node* node = visit.node
        cdef Node* child = self.child_for(node, slot)
        cdef const Hands* hands = hands_at(self.hands, &node.state, node.state.mover)
        cdef double* weights = visit.weights[node.state.mover]
        cdef double* scratch = make_scratch(0)
        cdef double* flow = scratch + (child - node.children) * hands.kept
        cdef double before = sum_of(weights, hands.count)
        cdef int kept
        mix_moves(scratch, node, hands, sums_of(node, hands), scratch + node.count * hands.kept)
        for kept in range(hands.kept):
            flow[kept] *= weights[hands.holding[child.card][kept]]
        spread_by_draw(weights, hands, flow)
        free(scratch)
        visit.node = child if child.kind == CHOICE else NULL
        return sum_of(weights, hands.next_count) / before if before else 0

    cdef int chances(self, double* by_slot, const Node* node, uint32_t hand) except -1 nogil:
        cdef const Hands* hands = hands_at(self.hands, &node.state, node.state.mover)
        cdef double* scratch = make_scratch(0)
        mix_moves(scratch, node, hands, sums_of(node, hands), scratch + node.count * hands.kept)
        pick_hand(by_slot, scratch, node, hands, hand)
        free(scratch)
        return 0

    cdef int shares(
        self, double* by_slot, const Visit* visit, uint32_t hand, double draw_bonus, Halt halt
    ) except -1:
        """This reaches only nodes that the last best response did, so the tree does not change.

        It keeps the GIL.
        """
        cdef Node* node = visit.node
        cdef int slot, seat = node.state.mover
        cdef Slots slots = slots_for(&self.setup, node.state.queue, hand)
        cdef double[SLOTS] by_child
        cdef Pass task = Pass(seat, False, 0, 0, draw_bonus)
        cdef const double* others = visit.weights[1 - seat]
        cdef double total = sum_of(others, hands_at(self.hands, &node.state, 1 - seat).count)
        cdef double* scratch = make_scratch(node.state.cards_left)
        self.halt, self.walked = halt, 0
        try:
            self.answer(&task, node, others, scratch, scratch + MAX_HANDS)
            pick_hand(by_child, scratch + MAX_HANDS, node, hands_at(self.hands, &node.state, seat), hand)
        finally:
            free(scratch)
        for slot in range(SLOTS):
            if (slots >> slot) & 1:  # moves that do the same share a child
                by_slot[slot] = by_child[self.child_for(node, slot).slot] / total
        return 0

    def probabilities(self, seen, bytes moves):
        """Each move's chance by public number, in the `arguments.PackedView` that these moves lead to."""
        cdef View view
        cdef Visit visit
        cdef double[SLOTS] by_slot
        cdef Effect[SLOTS] effects
        cdef Halt halt = Halt()
        cdef int slot
        read_view(&view, seen)
        self.begin(&visit)
        for move in moves:
            if visit.node:
                self.advance(&visit, slot_of_move(&self.setup, visit.node.state.queue, move))
        cdef Slots surest, slots = legal_slots(&view.position, &self.setup)
        cdef PublicState state = public_state_of(&view.position)
        if visit.node:
            self.chances(by_slot, visit.node, view.position.hand[state.mover])
        else:
            with nogil:
                surest = surest_slots(&self.setup, &state, slots, halt)
            list_effects(effects, &self.prover, &state, surest)
            fill(by_slot, SLOTS, 0)
            by_slot[effects[0].slot] = 1
        return {move_in_view(&view, slot): by_slot[slot] for slot in range(SLOTS) if (slots >> slot) & 1}


cdef void pick_hand(
    double* by_slot, const double* table, const Node* node, const Hands* hands, uint32_t hand
) noexcept nogil:
    """One hand's part of table[child][kept]."""
    cdef int child, kept, number = hand_number(hand, node.state.unplayed[node.state.mover])
    fill(by_slot, SLOTS, 0)
    for child in range(node.count):
        for kept in range(hands.kept):
            if hands.holding[node.children[child].card][kept] == number:
                by_slot[node.children[child].slot] = table[child * hands.kept + kept]


def solve_hidden(seen, const float[:, ::1] weights, double tolerance):
    """Solve an `arguments.PackedView`, given weights[seat, hand >> 1] by a hand's set of species."""
    cdef View view
    cdef Equilibrium solution = Equilibrium()
    assert weights.shape[0] == 2 and weights.shape[1] == 1 << SPECIES
    read_view(&view, seen)
    solution.solve(&view, &weights[0, 0], &weights[1, 0], tolerance, Halt())
    return solution
