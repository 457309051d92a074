# One session, stepped from Python.

cdef class Table:
    """Each method checks what it is given and keeps the GIL, so no caller can corrupt a session."""

    cdef Limits limits
    cdef object numbers
    cdef Session session
    cdef Rng rng

    def __cinit__(self, numbers, purses, dealer, uint64_t seed, uint64_t game):
        """Without a dealer, the session begins with the roll for one."""
        read_limits(&self.limits, numbers)
        self.numbers = numbers
        for seat in range(self.limits.players):
            self.session.purse[seat] = purses[seat]
        self.rng = stream(game_key(seed, DEAL_STREAM, game))
        begin_session(&self.session, &self.limits)
        if dealer is not None:
            begin_hand(&self.session, &self.limits, dealer)

    def state(self):
        """The members of a `beastbar.arena.codes.State`."""
        cdef const Session* now = &self.session
        cdef bint waits_for_move = SWAPPING <= now.phase < PAID
        return (
            now.phase, now.dealer, now.mover, now.rival, now.winner, now.seats_in, now.pot, now.stake,
            now.round, now.hands_played,
            tuple([now.purse[seat] for seat in range(self.limits.players)]),
            now.card[:self.limits.players],
            legal_kinds(now, &self.limits) if waits_for_move else 0,
            highest_raise(now, &self.limits),
            richest(now, &self.limits) if is_over(now, &self.limits) else 0,
        )

    def outcomes(self):
        """What chance could bring now."""
        if self.session.phase == DEAL or self.session.phase == REDRAW:
            return [animal for animal in range(self.limits.animals) if not was_dealt(&self.session, animal)]
        return list(range(1, DIE + 1)) if self.session.phase < SWAPPING else []

    def random_outcome(self):
        return random_outcome(&self.session, &self.limits, &self.rng)

    def feed(self, int value):
        if value not in self.outcomes():
            raise ValueError(f"{value} cannot happen now")
        feed(&self.session, &self.limits, value)

    def decide(self, int kind, int32_t amount):
        """False if the move is illegal."""
        cdef Session* now = &self.session
        cdef int kinds = legal_kinds(now, &self.limits) if SWAPPING <= now.phase < PAID else 0
        if not (0 <= kind < 8 and (kinds >> kind) & 1):
            return False
        if kind == RAISE and not now.stake < amount <= highest_raise(now, &self.limits):
            return False
        if kind == VERDICT and not (0 <= amount < self.limits.players and (now.seats_in >> amount) & 1):
            return False
        decide(now, &self.limits, kind, amount)
        return True

    def next_hand(self):
        if self.session.phase == PAID and not is_over(&self.session, &self.limits):
            next_hand(&self.session, &self.limits)

    def __copy__(self):
        cdef Table twin = Table(self.numbers, [1] * self.limits.players, None, 0, 0)
        twin.session, twin.rng = self.session, self.rng
        return twin
