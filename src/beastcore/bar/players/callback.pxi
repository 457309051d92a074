# The seats of policies that are written in Python.

cdef int checked_slot(const Setup* setup, uint32_t queue, uint32_t hand, int64_t move) except -1:
    cdef int slot = slot_of_move(setup, queue, move) if 0 <= move < setup.deck.move_count else 0
    if not (hand >> species_in_slot(setup, slot)) & 1:
        raise ValueError(f"move {move} is illegal")
    return slot


cdef tuple record_of(
    const Setup* setup, uint32_t queue, int seat, const uint8_t* slots, int stride, int turns
):
    """The bar, drain and moves, in order, of some turns from a queue. Their slots lie `stride` apart."""
    cdef uint8_t[MAX_TURNS] bar, drain, moves
    cdef int number, index, admitted = 0, drained = 0
    cdef uint64_t cards
    cdef Turn turn
    # Transitions do not tell the order of the drain, so each turn is resolved again.
    for number in range(turns):
        moves[number] = move_in_slot(setup, queue, slots[number * stride])
        cards = joined(queue, card_of(setup.deck.moves[moves[number]].species, seat))
        resolve(&turn, setup.deck, &setup.door, queue, moves[number])
        for index in range(turn.admitted_count):
            bar[admitted + index] = card_at(cards, turn.admitted[index])
        for index in range(turn.drained_count):
            drain[drained + index] = card_at(cards, turn.drained[index])
        admitted, drained = admitted + turn.admitted_count, drained + turn.drained_count
        queue, seat = queue_after(&turn, cards), seat_after(setup, seat)
    return bar[:admitted], drain[:drained], moves[:turns]


cdef class Callback(Player):
    """Asks Python for each move.

    `ask(game, first, key, seen)` gets a game's number, its first seat, a random key, and what `Game.seen_by`
    would give for the mover, leaving out the bar, drain and moves from before the outset.
    It returns a legal move. A single view, which has its whole history, belongs to no game and gets None.
    """

    cdef object ask

    def __init__(self, ask):
        self.ask, self.needs, self.reads_history = ask, 0, True

    cdef int choose(self, const View* view, Rng* rng, Halt halt) except -1 nogil:
        with gil:
            return self.ask_about(view, rng.key)

    cdef int ask_about(self, const View* view, uint64_t key) except -1:
        cdef const Position* now = &view.position
        cdef tuple record = record_of(&view.setup, 0, first_seat(view), view.history, 1, view.turns)
        cdef uint32_t hand = now.hand[now.mover]
        cdef bytes legal = legal_moves(view.setup.deck, now.queue, hand)
        cdef tuple seen = (now.mover, hand, now.aside[now.mover], legal, now.queue, *record)
        return checked_slot(&view.setup, now.queue, hand, self.ask(None, first_seat(view), key, seen))

    cdef int choose_lanes(self, Block* block, Halt halt) except -1 nogil:
        with gil:
            return self.ask_python(block, halt)

    cdef int ask_python(self, Block* block, Halt halt) except -1:
        cdef int lane, begin = block.outset.turn, seat = (block.first + begin) % block.setup.players
        cdef uint32_t hand, queue, first_queue = block.outset.seen.position.queue
        cdef tuple record, seen
        cdef int64_t move
        for lane in range(block.count):
            if lane_has_ended(block, lane):
                play_on(block, lane)
                continue
            halt.check()
            hand, queue = hand_in(block, lane), queue_in(&block.now, lane)
            record = record_of(
                &block.setup, first_queue, seat, &block.slot[begin][lane], LANES, block.turn - begin
            )
            legal = legal_moves(block.setup.deck, queue, hand)
            seen = (block.mover, hand, aside_in(block, block.mover, lane), legal, queue, *record)
            move = self.ask(game_in(block, lane), block.first, turn_key(block, lane), seen)
            block.slot[block.turn][lane] = checked_slot(&block.setup, queue, hand, move)
        return 0


cdef tuple fresh_arrays(const Setup* setup, int count):
    return np.empty(
        (count, observation_size(setup)), np.uint8
    ), np.empty((count, setup.deck.move_count), bool)


cdef inline void write_row(uint8_t* observation, uint8_t* mask, const View* view) noexcept nogil:
    describe(observation, &view.setup, &view.position, view.in_bar, view.position.mover)
    cdef uint16_t queue = queue_number(view.position.queue)
    write_masks(mask, &view.setup, &queue, &view.position.hand[view.position.mover], 1)


cdef class BatchCallback(Player):
    """Asks Python for the moves of all of a block's games that are not over.

    `ask(games, turn, key, observations, masks)` gets their numbers, how many cards have been played, a random
    key and fresh arrays as from a batch. It returns an int64 array with a legal move for each.
    """

    cdef object ask

    def __init__(self, ask):
        self.ask = ask

    cdef int choose_each(
        self, uint8_t* slots, const View* views, const uint64_t* keys, int count, Halt halt
    ) except -1 nogil:
        with gil:
            return self.ask_about(slots, views, keys[0], count)

    cdef int ask_about(self, uint8_t* slots, const View* views, uint64_t key, int count) except -1:
        """Views belong to no game, so they are numbered from 0."""
        cdef int index
        cdef const Position* now
        observations, masks = fresh_arrays(&views.setup, count)
        cdef uint8_t[:, ::1] rows = observations, legal = masks
        for index in range(count):
            write_row(&rows[index, 0], &legal[index, 0], &views[index])
        moves = self.ask(np.arange(count), views.turns, key, observations, masks)
        for index in range(count):
            now = &views[index].position
            slots[index] = checked_slot(&views.setup, now.queue, now.hand[now.mover], moves[index])
        return 0

    cdef int choose_lanes(self, Block* block, Halt halt) except -1 nogil:
        halt.check()
        with gil:
            return self.ask_python(block)

    cdef int ask_python(self, Block* block) except -1:
        cdef int[LANES] lanes
        cdef int lane, index, count = 0
        cdef View view
        for lane in range(block.count):
            play_on(block, lane)
            lanes[count] = lane
            count += not lane_has_ended(block, lane)
        if not count:
            return 0
        games = np.empty(count, np.int64)
        observations, masks = fresh_arrays(&block.setup, count)
        cdef int64_t[::1] numbers = games
        cdef uint8_t[:, ::1] rows = observations, legal = masks
        begin_looking(&view, block, False)
        for index in range(count):
            look(&view, block, lanes[index])
            numbers[index] = game_in(block, lanes[index])
            write_row(&rows[index, 0], &legal[index, 0], &view)
        cdef const int64_t[::1] moves = self.ask(
            games, block.turn, turn_key(block, lanes[0]), observations, masks
        )
        assert len(moves) == count
        for index in range(count):
            lane = lanes[index]
            block.slot[block.turn][lane] = checked_slot(
                &block.setup, queue_in(&block.now, lane), hand_in(block, lane), moves[index]
            )
        return 0
