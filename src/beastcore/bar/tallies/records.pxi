# The tally that keeps whole games.

BLANKS = {"moves": -1, "owners": -1}  # after the end of a game; the other arrays have 0 there


def layout(given):
    """Each array's type and the shape of one game's part of it, under an `arguments.Setup`."""
    turns = given.players * given.deck_size
    return {
        "first": ((), "int8"), "turns": ((), "int8"), "winners": ((), "uint8"),
        "scores": ((given.players,), "int16"),
        "decks": ((given.players, given.species.bit_count()), "int8"),
        "moves": ((turns,), "int8"),
        "queues": ((turns, MAX_WAITING), "int8"),
        "owners": ((turns, MAX_WAITING), "int8"),
        "in_bar": ((given.players, SPECIES), "bool"),
    }


cdef class Records(Tally):
    """Some of the arrays of `layout`, for the games from `start` to `stop`. Records are not added up.

    Turns count from the outset, and `first` is the seat to move there.
    """

    cdef uint64_t start
    cdef int8_t[::1] first, turns
    cdef uint8_t[::1] winners
    cdef int16_t[:, ::1] scores
    cdef int8_t[:, ::1] moves
    cdef int8_t[:, :, ::1] decks, queues, owners
    cdef uint8_t[:, :, ::1] in_bar

    def __cinit__(self, given, names, uint64_t start, uint64_t stop):
        made = {
            name: np.full((stop - start if name in names else 0, *shape), BLANKS.get(name, 0), kind)
            for name, (shape, kind) in layout(given).items()
        }
        self.first, self.turns, self.winners = made["first"], made["turns"], made["winners"]
        self.scores, self.moves, self.decks = made["scores"], made["moves"], made["decks"]
        self.queues, self.owners, self.in_bar = made["queues"], made["owners"], made["in_bar"]
        self.arrays = {name: made[name] for name in names}
        self.start, self.reads_log = start, True
        self.needs = NEEDS_SETS if "in_bar" in names else 0

    cdef int add(self, const Block* block, int variant) except -1 nogil:
        cdef Py_ssize_t lane, game, seat, index, begin = block.outset.turn
        for lane in range(block.count):
            game = game_in(block, lane) - self.start
            if self.first.shape[0]:
                self.first[game] = (block.first + begin) % block.setup.players
            if self.turns.shape[0]:
                self.turns[game] = block.length[lane] - begin
            if self.winners.shape[0]:
                self.winners[game] = block.winners[lane]
            for seat in range(block.setup.players):
                if self.scores.shape[0]:
                    self.scores[game, seat] = score_of(&block.setup, block.now.worth[seat][lane])
                for index in range(self.decks.shape[2] if self.decks.shape[0] else 0):
                    self.decks[game, seat, index] = block.dealt[seat][index][lane]
                for index in range(SPECIES if self.in_bar.shape[0] else 0):
                    self.in_bar[game, seat, index] = (block.now.in_bar[seat][lane] >> (SKUNK + index)) & 1
        if self.moves.shape[0]:
            self.add_moves(block)
        if self.queues.shape[0] or self.owners.shape[0]:
            self.add_queues(block)
        return 0

    cdef void add_moves(self, const Block* block) noexcept nogil:
        cdef Py_ssize_t turn, lane, count = block.count, step = block.stride * self.moves.shape[1]
        cdef uint8_t[LANES] moves
        cdef int8_t* out
        for turn in range(block.outset.turn, all_turns(&block.setup)):
            for lane in range(count):
                moves[lane] = move_at(block.setup.table, block.number[turn][lane], block.slot[turn][lane])
            for lane in range(count):
                moves[lane] |= only_if(turn >= block.length[lane], EVERY_BIT)
            out = &self.moves[block.first_game - self.start, turn - block.outset.turn]
            for lane in range(count):
                out[lane * step] = moves[lane]

    cdef void add_queues(self, const Block* block) noexcept nogil:
        cdef Py_ssize_t lane, game, turn, place, begin = block.outset.turn
        cdef uint8_t card
        for lane in range(block.count):
            game = game_in(block, lane) - self.start
            for turn in range(begin, block.length[lane]):
                for place in range(MAX_WAITING):
                    card = block.queue[turn][place][lane]
                    if self.queues.shape[0]:
                        self.queues[game, turn - begin, place] = species_of(card)
                    if self.owners.shape[0]:
                        self.owners[game, turn - begin, place] = owner_of(card) if card else -1


cdef struct Item:
    uint64_t drained  # this and the next two hold a card a byte
    uint32_t queue    # before the move
    uint32_t admitted
    uint32_t game
    uint8_t turn
    uint8_t seat
    uint8_t move
    uint8_t padding

ITEM = np.dtype(
    [("drained", "u8")]
    + [(name, "u4") for name in ("queue", "admitted", "game")]
    + [(name, "u1") for name in ("turn", "seat", "move", "padding")]
)


def itemise(given, uint32_t first_queue, const int8_t[::1] first, const int16_t[:, ::1] moves):
    """An item for each move of some games, which began on one queue under an `arguments.Setup`."""
    cdef Setup setup = read_rules(given)
    items = np.zeros(np.count_nonzero(np.asarray(moves) >= 0), ITEM)
    cdef Item[::1] typed_items = items
    cdef Item* item = &typed_items[0]
    cdef Turn turn
    cdef uint32_t queue
    cdef uint64_t cards
    cdef int game, number, index
    for game in range(moves.shape[0]):
        queue = first_queue
        for number in range(moves.shape[1]):
            if moves[game, number] < 0:
                break
            item.game, item.turn, item.queue, item.move = game, number, queue, moves[game, number]
            item.seat = (first[game] + number) % setup.players
            cards = joined(queue, card_of(setup.deck.moves[item.move].species, item.seat))
            resolve(&turn, setup.deck, &setup.door, queue, item.move)
            for index in range(turn.admitted_count):
                item.admitted |= at_place(card_at(cards, turn.admitted[index]), index)
            for index in range(turn.drained_count):
                item.drained |= at_place(card_at(cards, turn.drained[index]), index)
            queue = queue_after(&turn, cards)
            item += 1
    return items
