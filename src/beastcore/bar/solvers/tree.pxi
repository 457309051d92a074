# Grows the tree of tree.pxd.

cdef enum:
    PAGE = 1 << 19  # bytes; enough for any one node's children
    MAX_BYTES = 3 << 29
    MAX_PROVED = 2_000_000_000  # positions
    TREE_MEMO_BITS = 23  # 128 MB

MAX_TREE_SIZE = 2e8


cpdef double tree_size(int cards_left, int hand_size) noexcept nogil:
    """Every move counts while a card is hidden. After that a proof needs only about the square root."""
    cdef double size = 1
    cdef int left
    for left in range(cards_left, 0, -1):
        size *= (left + 1) // 2 + 1 if left // 2 > hand_size else sqrt((left + 1) // 2)
    return size


cdef int memo_bits(int cards_left) noexcept nogil:
    return max(4, min(2 * cards_left - 9, <int>TREE_MEMO_BITS))


cdef int sure_shares(
    int* shares, const Setup* setup, const PublicState* state, Slots slots, int seat, Halt halt
) except -1 nogil:
    cdef Prover prover
    cdef Effect effect
    cdef PublicState after
    prepare_hidden(&prover, setup, state, MAX_PROVED, halt)
    add_memo(&prover, memo_bits(state.cards_left))
    try:
        while slots:
            list_effects(&effect, &prover, state, just(lowest_bit(slots)))
            after = state_after(state, &effect)
            shares[effect.slot] = sure_share(&prover, &after, seat)
            slots &= slots - 1
    finally:
        free(prover.memo)
    return 0


cdef Slots surest_slots(const Setup* setup, const PublicState* state, Slots slots, Halt halt) except 0 nogil:
    cdef int[SLOTS] shares
    cdef Slots surest = 0
    cdef int slot, most = -1
    sure_shares(shares, setup, state, slots, state.mover, halt)
    for slot in range(SLOTS):
        if (slots >> slot) & 1 and shares[slot] >= most:
            surest = (surest if shares[slot] == most else 0) | just(slot)
            most = shares[slot]
    return surest


cdef class Tree:
    cdef int plant(self, const Setup* setup, const PublicState* state, Halt halt) except -1:
        assert setup.players == 2 and not setup.set_aside
        if tree_size(state.cards_left, setup.hand_size) > MAX_TREE_SIZE:
            raise OverBudgetError
        self.setup, self.hands, self.halt = setup[0], hands_of_size(setup.hand_size), halt
        self.root.state, self.used = state[0], PAGE
        prepare_hidden(&self.prover, &self.setup, state, MAX_PROVED, halt)
        return add_memo(&self.prover, memo_bits(state.cards_left))

    def __dealloc__(self):
        cdef char* page
        free(self.prover.memo)
        while self.page:
            page, self.page = self.page, (<char**>self.page)[0]
            free(page)

    cdef void* allot(self, size_t size) except NULL nogil:
        """Zeroed memory that lasts as long as the tree."""
        cdef char** page
        if self.used + size > PAGE:
            if self.size >= MAX_BYTES:
                with gil:
                    raise OverBudgetError
            page = <char**>allocate(PAGE)
            page[0], self.page, self.used = self.page, <char*>page, sizeof(double)
            self.size += PAGE
        self.used += size
        return memset(self.page + self.used - size, 0, size)

    cdef int work_out(self, Node* node) except -1 nogil:
        cdef const PublicState* state = &node.state
        cdef int other = 1 - state.mover
        cdef bint is_open = state.cards_left // 2 <= self.setup.hand_size
        if is_sure_of(&self.prover, state, state.mover, WHOLE_WIN):
            node.share = node.best = WHOLE_WIN
        else:
            node.best = WHOLE_WIN - sure_share(&self.prover, state, other)
            if node.best and (is_open or node.best < WHOLE_WIN):
                node.share = WHOLE_WIN // 2 * is_sure_of(&self.prover, state, state.mover, WHOLE_WIN // 2)
        if node.share == node.best:
            node.kind = DECIDED
            return 0
        return self.find_key_card(node) if is_open else self.add_children(node)

    cdef int find_key_card(self, Node* node) except -1 nogil:
        """One card at most is missing from the hand, so if two reached `best` the node would be decided."""
        cdef Effect[SLOTS] effects
        cdef uint32_t cards = node.state.unplayed[node.state.mover]
        cdef Slots slots = slots_for(&self.setup, node.state.queue, cards)
        cdef PublicState after
        cdef int index
        for index in range(list_effects(effects, &self.prover, &node.state, slots)):
            after = state_after(&node.state, &effects[index])
            if is_sure_of(&self.prover, &after, node.state.mover, node.best):
                node.kind, node.key_card = LAST_SECRET, rank_among(cards, effects[index].species)
                break
        return 0

    cdef int add_children(self, Node* node) except -1 nogil:
        cdef Effect[SLOTS] effects
        cdef uint32_t cards = node.state.unplayed[node.state.mover]
        cdef Slots slots = slots_for(&self.setup, node.state.queue, cards)
        cdef int index, count = list_effects(effects, &self.prover, &node.state, slots)
        cdef int kept = hands_at(self.hands, &node.state, node.state.mover).kept
        cdef Node* child
        node.children = <Node*>self.allot(count * (sizeof(Node) + 2 * kept * sizeof(double)))
        for index in range(count):
            child = &node.children[index]
            child.state, child.slot = state_after(&node.state, &effects[index]), effects[index].slot
            child.card = rank_among(cards, effects[index].species)
        node.kind, node.count = CHOICE, count
        self.choices += 1
        return 0

    cdef Node* child_for(self, const Node* node, int slot) noexcept nogil:
        """The child of a choice for a legal slot. Moves that do the same share a child."""
        cdef Effect effect
        list_effects(&effect, &self.prover, &node.state, just(slot))
        cdef PublicState after = state_after(&node.state, &effect)
        cdef Node* child = node.children
        while not (
            species_in_slot(&self.setup, child.slot) == effect.species
            and child.state.queue == after.queue and child.state.lead == after.lead
        ):
            child += 1
        return child
