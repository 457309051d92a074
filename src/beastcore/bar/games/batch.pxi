# Many games, each at its own point, stepped and observed in one call.

cdef inline int turns_of(const Member* game, const Setup* setup) noexcept nogil:
    """The cards played, those before the outset too."""
    return all_turns(setup) - game.position.cards_left


cdef void advance(Member* game, const Setup* setup, int move) noexcept nogil:
    cdef int slot = slot_of_move(setup, game.position.queue, move)
    game.history[turns_of(game, setup)] = slot
    cdef uint32_t admitted = play(&game.position, setup, slot)
    while admitted:
        game.in_bar[owner_of(<uint8_t>admitted)] |= 1 << species_of(<uint8_t>admitted)
        admitted >>= CARD_BITS


cdef int last_move_in(const Member* game, const Outset* outset) noexcept nogil:
    cdef const Setup* setup = &outset.seen.setup
    cdef Position past = outset.seen.position
    cdef int turn, move = outset.seen.last_move
    for turn in range(outset.turn, turns_of(game, setup)):
        move = move_in_slot(setup, past.queue, game.history[turn])
        play(&past, setup, game.history[turn])
    return move


cdef inline void look_at(View* view, const Member* game, const Outset* outset, int needs) noexcept nogil:
    """What the mover may know."""
    view.setup, view.position, view.allowed = outset.seen.setup, game.position, ANY_SLOT
    view.last_move = last_move_in(game, outset) if needs & NEEDS_LAST_MOVE else NO_MOVE
    view.turns = turns_of(game, &view.setup) if outset.has_history else 0
    memcpy(view.in_bar, game.in_bar, sizeof(view.in_bar))
    memcpy(view.history, game.history, MAX_TURNS)
    memset(view.position.pile, 0, sizeof(view.position.pile))
    memset(view.position.hand, 0, sizeof(view.position.hand))
    memset(view.position.aside, 0, sizeof(view.position.aside))
    view.position.hand[game.position.mover] = game.position.hand[game.position.mover]
    view.position.aside[game.position.mover] = game.position.aside[game.position.mover]


cdef class Batch:
    """Lane k plays games k, k + size, k + 2 * size and so on.

    The caller keeps threads apart, and gives arrays of the right shapes.
    """

    cdef Kernel kernel
    cdef Setup setup
    cdef Outset outset
    cdef void* memory
    cdef Crowd* crowds
    cdef Member* finished  # each lane's last finished game
    cdef uint8_t* has_finished
    cdef Py_ssize_t size, crowd_count
    cdef uint64_t seed
    cdef int first

    def __cinit__(self, numbers, Py_ssize_t size, uint64_t seed, first, outset, asides):
        """Games begin at an `arguments.Outset`, or else with seat `first`, or else with each seat in turn."""
        self.kernel, self.setup, self.size, self.seed = selection.active, read_setup(numbers), size, seed
        self.first, self.crowd_count = -1 if first is None else first, (size + LANES - 1) // LANES
        read_outset(&self.outset, &self.setup, outset, asides)
        if outset is not None:
            self.first = first_at(&self.outset)
        self.memory = calloc(1, CACHE_LINE + self.crowd_count * sizeof(Crowd) + size * (sizeof(Member) + 1))
        if self.memory == NULL:
            raise MemoryError
        self.crowds = <Crowd*>line_start(self.memory)
        self.finished = <Member*>(self.crowds + self.crowd_count)
        self.has_finished = <uint8_t*>(self.finished + size)
        cdef Py_ssize_t part, lane
        cdef uint16_t[LANES] lanes
        cdef Crowd* crowd
        with nogil:
            for part in range(self.crowd_count):
                crowd = &self.crowds[part]
                crowd.count = min(size - part * LANES, <Py_ssize_t>LANES)
                for lane in range(crowd.count):
                    lanes[lane], crowd.number[lane] = lane, part * LANES + lane
                self.deal_to(crowd, lanes, crowd.count)

    def __dealloc__(self):
        free(self.memory)

    cdef inline int first_in(self, uint64_t number) noexcept nogil:
        return self.first if self.first >= 0 else <int>(number % self.setup.players)

    cdef inline void begin(self, Member* game, uint64_t number, const uint64_t* shuffles) noexcept nogil:
        game.number = number
        memcpy(game.in_bar, self.outset.seen.in_bar, sizeof(game.in_bar))
        memcpy(game.history, self.outset.seen.history, sizeof(game.history))
        deal_position(&game.position, &self.outset, shuffles, self.first_in(number))

    cdef void deal_to(self, Crowd* crowd, const uint16_t* lanes, int count) noexcept nogil:
        """Begin in some lanes the games whose numbers they hold. The kernel shuffles for all at once."""
        cdef uint64_t[LANES] keys
        cdef uint64_t shuffles[MAX_PLAYERS][LANES]
        cdef uint64_t[MAX_PLAYERS] of_game
        cdef int index, seat, players = self.setup.players
        cdef Member game
        for index in range(count):
            keys[index] = game_key(self.seed, DEAL_STREAM, crowd.number[lanes[index]])
        for seat in range(players):
            self.kernel.shuffle(shuffles[seat], keys, seat, count)
        for index in range(count):
            for seat in range(players):
                of_game[seat] = shuffles[seat][index]
            self.begin(&game, crowd.number[lanes[index]], of_game)
            put_member(crowd, lanes[index], &game, players)
        self.kernel.list_moves(crowd, &self.setup)

    cdef inline void take(self, Member* game, Py_ssize_t index) noexcept nogil:
        memset(game, 0, sizeof(Member))
        take_member(game, &self.crowds[index // LANES], index % LANES, self.setup.players)

    def put(self, Py_ssize_t index, uint64_t number, bytes history, bint finished=False):
        """Set a lane to a game of the seed, after some legal moves."""
        cdef Member game
        cdef uint64_t[MAX_PLAYERS] shuffles
        cdef int seat
        for seat in range(self.setup.players):
            shuffles[seat] = shuffle_of_twelve(game_key(self.seed, DEAL_STREAM, number), seat)
        self.begin(&game, number, shuffles)
        for move in history:
            advance(&game, &self.setup, move)
        if finished:
            self.finished[index], self.has_finished[index] = game, True
        else:
            put_member(&self.crowds[index // LANES], index % LANES, &game, self.setup.players)
            self.kernel.list_moves(&self.crowds[index // LANES], &self.setup)

    def get(self, Py_ssize_t index, bint finished=False):
        """A lane's game number, first seat and moves since the outset."""
        cdef Member game = self.finished[index]
        cdef Position past = self.outset.seen.position
        cdef int turn
        if not finished:
            self.take(&game, index)
        elif not self.has_finished[index]:
            return 0, 0, b""
        past.mover = (self.first_in(game.number) + self.outset.turn) % self.setup.players
        moves = bytearray()
        for turn in range(self.outset.turn, turns_of(&game, &self.setup)):
            moves.append(move_in_slot(&self.setup, past.queue, game.history[turn]))
            play(&past, &self.setup, game.history[turn])
        return game.number, self.first_in(game.number), bytes(moves)

    def observe(self, uint8_t[:, ::1] out, int seat=-1, bint finished=False):
        """Write out[lane, feature], from one seat's side or else from each mover's."""
        cdef Py_ssize_t index
        cdef const Member* game
        with nogil:
            if not finished:
                for index in range(self.crowd_count):
                    self.kernel.observe(&out[index * LANES, 0], &self.crowds[index], &self.setup, seat)
            else:
                memset(&out[0, 0], 0, self.size * out.shape[1])
                for index in range(self.size):
                    game = &self.finished[index]
                    if self.has_finished[index]:
                        describe(
                            &out[index, 0], &self.setup, &game.position, game.in_bar,
                            game.position.mover if seat < 0 else seat,
                        )

    def legal_mask(self, uint8_t[:, ::1] mask):
        """Write mask[lane, move]."""
        cdef Py_ssize_t part
        cdef const Crowd* crowd
        with nogil:
            for part in range(self.crowd_count):
                crowd = &self.crowds[part]
                write_masks(&mask[part * LANES, 0], &self.setup, crowd.queue, crowd.held, crowd.count)

    def movers(self, int64_t[::1] out):
        """Write out[lane]."""
        cdef Py_ssize_t index
        for index in range(self.size):
            out[index] = self.crowds[index // LANES].mover[index % LANES]

    def turns(self, int64_t[::1] out):
        """Write out[lane]: the cards played."""
        cdef Py_ssize_t index
        for index in range(self.size):
            out[index] = all_turns(&self.setup) - self.crowds[index // LANES].cards_left[index % LANES]

    def numbers(self, int64_t[::1] out):
        """Write out[lane]: the number of its game."""
        cdef Py_ssize_t index
        for index in range(self.size):
            out[index] = self.crowds[index // LANES].number[index % LANES]

    def scores(self, int64_t[:, ::1] out):
        """Write out[lane, seat]."""
        cdef Py_ssize_t index, seat
        for index in range(self.size):
            for seat in range(self.setup.players):
                out[index, seat] = score_of(
                    &self.setup, self.crowds[index // LANES].now.worth[seat][index % LANES]
                )

    def step(
        self, const int64_t[::1] actions, const uint8_t[::1] where, float[:, ::1] rewards, uint8_t[::1] done
    ):
        """Play actions[lane] for the lanes in `where`, and write rewards[lane, seat] and done[lane].

        Returns the first lane with an illegal action, and steps none; or else -1.
        """
        cdef Py_ssize_t part, fault
        with nogil:
            fault = self.look_up(&actions[0], &where[0])
            for part in range(self.crowd_count if fault < 0 else 0):
                self.kernel.step(&self.crowds[part], &self.setup, &where[part * LANES], &done[part * LANES])
                self.renew(part, &done[part * LANES], &rewards[part * LANES, 0])
        return fault

    cdef Py_ssize_t look_up(self, const int64_t* actions, const uint8_t* where) noexcept nogil:
        cdef Py_ssize_t part, first, lane
        for part in range(self.crowd_count):
            first = part * LANES
            lane = self.kernel.look_up(&self.crowds[part], &self.setup, actions + first, where + first)
            if lane >= 0:
                return first + lane
        return -1

    cdef void renew(self, Py_ssize_t part, const uint8_t* done, float* rewards) noexcept nogil:
        """Pay a crowd's games that have ended, and deal them afresh."""
        cdef Crowd* crowd = &self.crowds[part]
        cdef uint16_t[LANES] ended
        cdef int lane, seat, winners, count = 0, players = self.setup.players
        cdef Member* last
        memset(rewards, 0, crowd.count * players * sizeof(float))
        for lane in range(crowd.count):
            ended[count] = lane
            count += done[lane]
        for lane in ended[:count]:
            prefetch(&self.finished[part * LANES + lane])
            prefetch(&self.finished[part * LANES + lane].number)
        for lane in ended[:count]:
            last, self.has_finished[part * LANES + lane] = &self.finished[part * LANES + lane], True
            take_member(last, crowd, lane, players)
            winners = leaders_in(&crowd.now, players, lane)
            for seat in range(players):
                rewards[lane * players + seat] = win_share(winners, seat)
            crowd.number[lane] += self.size
        self.deal_to(crowd, ended, count)

    def choose(self, Player player not None, const uint8_t[::1] where, int64_t[::1] actions):
        """Write actions[lane] for the lanes in `where`."""
        cdef Halt halt = Halt()
        cdef View* views = <View*>allocate(LANES * sizeof(View))
        cdef uint64_t[LANES] keys
        cdef uint8_t[LANES] slots
        cdef Py_ssize_t[LANES] asked
        cdef Py_ssize_t index = 0
        cdef Member game
        cdef int count, nth
        try:
            with nogil:
                while index < self.size:
                    halt.check()
                    count = 0
                    while index < self.size and count < LANES:
                        if where[index]:
                            self.take(&game, index)
                            look_at(&views[count], &game, &self.outset, player.needs)
                            keys[count] = subkey(
                                game_key(self.seed, CHOICE_STREAM, game.number), turns_of(&game, &self.setup)
                            )
                            asked[count] = index
                            count += 1
                        index += 1
                    player.choose_each(slots, views, keys, count, halt)
                    for nth in range(count):
                        actions[asked[nth]] = move_in_slot(&self.setup, views[nth].position.queue, slots[nth])
        finally:
            free(views)
