# Games of the learned evaluation against itself, and what temporal-difference learning takes from them.

# An `arguments.Method`.
cdef struct Method:
    float noise
    float whims
    float trace
    float sparsity
    int solves_from
    int spread
    int plays_on_every

# One seat's moves in one game.
cdef struct Episode:
    Example examples[SPECIES]
    float chosen[SPECIES]  # the chance after the move played
    float best[SPECIES]    # These are the values after the best move.
    int count


cdef int explore(const float* ratings, Slots slots, const Method* method, Rng* rng) noexcept nogil:
    cdef float[SLOTS] blurred
    cdef Slots rest = slots
    if uniform(rng) < method.whims:
        return any_bit(rng, slots)
    while rest:
        blurred[lowest_bit(rest)] = ratings[lowest_bit(rest)] + method.noise * fraction(next_bits(rng))
        rest &= rest - 1
    return best_of(blurred, slots)


cdef void set_targets(Episode* episode, int first, int end, float target, float trace) noexcept nogil:
    """Set the targets of some examples, from the share that followed the last of them."""
    cdef int index
    for index in range(end - 1, first - 1, -1):
        episode.examples[index].target = target
        # Measured from the best move, so that exploring does not count against earlier positions.
        target = episode.best[index] + trace * (target - episode.chosen[index])


cdef int solve(float* shares, Endings* endings, const Position* position, Halt halt) except -1 nogil:
    """Fill in each seat's share of the win, if all play their best from here."""
    cdef int64_t visited
    if endings.setup.players > 2:
        ending_shares(shares, endings, position)
    else:
        shares[position.mover] = perfect_play(endings.setup, position, &visited, halt) / <float>WHOLE_WIN
        shares[1 - position.mover] = 1 - shares[position.mover]
    return 0


cdef class SelfPlay:
    cdef Kernel kernel
    cdef Learner learner
    cdef Setup setup

    def __cinit__(self, Learner learner not None, given):
        self.kernel, self.learner, self.setup = selection.active, learner, read_setup(given)

    cdef void take_turn(
        self, Episode* episode, Position* position, const Method* method, Rng* rng
    ) noexcept nogil:
        cdef float[SLOTS] ratings
        cdef Slots slots = legal_slots(position, &self.setup)
        cdef Position* seen = &episode.examples[episode.count].position
        self.kernel.rate(ratings, &self.learner.evaluation.network, &self.setup, position, slots)
        cdef int best = best_of(ratings, slots), slot = explore(ratings, slots, method, rng)
        cdef int seat = position.mover, kept = position.hand[seat] & ~(
            1 << species_in_slot(&self.setup, slot)
        )
        play(position, &self.setup, slot)
        seen[0] = position[0]
        seen.mover, seen.cards_left, seen.hand[seat] = seat, position.cards_left + 1, kept
        episode.best[episode.count] = chance(ratings[best])
        episode.chosen[episode.count] = episode.best[episode.count] if slot == best else chance(ratings[slot])
        episode.count += 1

    cdef int learn_from(
        self, const Gradient* gradient, const Method* method, Endings* endings, uint64_t seed, uint64_t game,
        Halt halt,
    ) except -1 nogil:
        cdef const Setup* setup = &self.setup
        cdef Episode[MAX_PLAYERS] episodes
        cdef int[MAX_PLAYERS] settled  # examples that have their targets
        cdef Rng rng = stream(game_key(seed, CHOICE_STREAM, game))
        cdef Position position
        cdef float[MAX_PLAYERS] shares
        cdef int seat, last = 0
        cdef int solves_from = method.solves_from - <int>(game // method.plays_on_every % method.spread)
        start(&position, setup, 0)
        for seat in range(setup.players):
            fill_hand(&position, setup, seat, dealt_deck(setup, game_key(seed, DEAL_STREAM, game), seat))
            episodes[seat].count = settled[seat] = 0
        while not is_over(&position, setup):
            if position.cards_left <= solves_from:
                solves_from = 0
                solve(shares, endings, &position, halt)
                for seat in range(setup.players):
                    settled[seat] = episodes[seat].count
                    set_targets(&episodes[seat], 0, settled[seat], shares[seat], method.trace)
                if game % method.plays_on_every:
                    break
            last = position.mover
            self.take_turn(&episodes[last], &position, method, &rng)
        else:
            for seat in range(setup.players):
                set_targets(
                    &episodes[seat], settled[seat], episodes[seat].count, final_share(&position, setup, seat),
                    method.trace,
                )
            episodes[last].count -= 1  # the last position is scored, not rated
        for seat in range(setup.players):
            self.kernel.learn(
                gradient, &self.learner.evaluation.network, setup,
                episodes[seat].examples, episodes[seat].count
            )
        return 0

    def play(self, int part, given, uint64_t seed, uint64_t first, uint64_t stop, Halt halt not None):
        """Add the gradient of a seed's games from `first` to `stop` to a part of the learner's next step."""
        cdef Method method = given._asdict()
        cdef Gradient gradient = self.learner.gradient_of(part, method.sparsity)
        cdef Endings endings
        cdef uint64_t game
        with nogil:
            halt.check()
            prepare_endings(&endings, &self.setup)
            for game in range(first, stop):
                self.learn_from(&gradient, &method, &endings, seed, game, halt)
