# What the others may hold, given their moves, and what each move is then worth.

cdef enum:
    SETTLING_SWEEPS = 20

# A move that a player never makes is taken for a slip: mostly in the amount, and seldom in the kind of move.
cdef double OTHER_AMOUNT = 1e-3, OTHER_KIND = 1e-6


cdef double likelihood(Player player, const Seen* seen, Decision move, Playout* playout) noexcept nogil:
    cdef double[MOST_ACTIONS] chances
    cdef int action
    player.chances_by_action(chances, seen, &playout.choices, playout.scratch)
    cdef double chance = chances[action_of(move, seen)] + OTHER_KIND
    for action in range(FIRST_RAISE, COARSE_ACTIONS if move.kind == RAISE else 0):
        chance += OTHER_AMOUNT * chances[action]
    return chance


@cython.final
cdef class Guesser:
    """Deals the hidden cards of an `arguments.HandSoFar` as the moves suggest, by Gibbs sampling.

    `known` is the set of seats whose card is the one given, and `own` the seat whose discard is too.
    """

    cdef Playout playout
    cdef Replay replay
    cdef Hand hand  # with the cards of the latest guess
    cdef tuple players
    cdef bytearray scratch
    cdef double[:, :, ::1] weights  # [seat, 0 for the card that it holds and 1 for its discard, animal]
    cdef double[:, ::1] found  # [seat, animal]: the chances, summed over the guesses
    cdef int known, own

    def __cinit__(self, given, tuple players, int own, int known, uint64_t seed, Halt halt not None):
        self.replay, self.players, self.own, self.known = Replay(given), players, own, known
        self.scratch = prepare(&self.playout, given.limits, players, halt, None)
        self.playout.chance, self.playout.choices = stream(mix(seed)), stream(mix(~seed))
        self.weights = np.ones((MAX_SEATS, 2, self.playout.limits.animals))
        self.found = np.zeros((MAX_SEATS, self.playout.limits.animals))
        while self.replay.played < len(given.moves):
            self.weigh_move()
            self.replay.step()
            follow_tree(&self.playout, &self.replay.hand)
        self.hand = self.replay.hand
        self.playout.limits.discussion = False
        self.first_guess()

    cdef int weigh_move(self) except -1:
        cdef Seen seen = seen_in(&self.replay.hand, &self.replay.limits)
        cdef Decision move = self.replay.next_move()
        cdef int animal, animals = self.replay.limits.animals
        cdef double[::1] weights = self.weights[seen.seat, move.kind == SWAP]
        if seen.seat == self.own or seen.kinds & (1 << ROLL):
            return 0
        # A policy is asked as if any other animal were its discard, which at most a solution goes by.
        for animal in range(animals):
            seen.card, seen.discard = animal, (animal + (seen.swapped >> seen.seat & 1)) % animals
            weights[animal] *= likelihood(self.players[seen.seat], &seen, move, &self.playout)
        np.asarray(weights)[:] /= max(weights)  # A long hand would else round them all to 0.
        return 0

    cdef inline uint8_t* card_at(self, int seat, bint is_discard) noexcept nogil:
        return &self.hand.discard[seat] if is_discard else &self.hand.session.card[seat]

    cdef inline bint has(self, int seat, bint is_discard) noexcept nogil:
        return (self.hand.swapped if is_discard else self.hand.dealt_in) >> seat & 1

    cdef inline bint is_known(self, int seat, bint is_discard) noexcept nogil:
        return seat == self.own or (self.known >> seat & 1 and not is_discard)

    cdef void first_guess(self) noexcept nogil:
        cdef Session* now = &self.hand.session
        cdef int place, card
        memset(now.dealt, 0, sizeof(now.dealt))
        for place in range(2 * MAX_SEATS):
            if self.has(place // 2, place % 2) and self.is_known(place // 2, place % 2):
                flip_dealt(now, self.card_at(place // 2, place % 2)[0])
        for place in range(2 * MAX_SEATS):
            if self.has(place // 2, place % 2) and not self.is_known(place // 2, place % 2):
                card = draw_card(now, &self.playout.limits, &self.playout.chance)
                self.card_at(place // 2, place % 2)[0] = card
        for _ in range(SETTLING_SWEEPS):
            self.guess_again()
        self.found[:] = 0

    cdef void draw_again(self, int seat, bint is_discard) noexcept nogil:
        cdef Session* now = &self.hand.session
        cdef const double* weights = &self.weights[seat, <int>is_discard, 0]
        cdef uint8_t* card = self.card_at(seat, is_discard)
        cdef int animal, animals = self.playout.limits.animals
        cdef double total = 0, point = uniform(&self.playout.chance), chance
        flip_dealt(now, card[0])
        for animal in range(animals):
            total += weights[animal] * (not was_dealt(now, animal))
        total = 1 / total
        for animal in range(animals):
            chance = weights[animal] * total * (not was_dealt(now, animal))
            self.found[seat, animal] += chance * (not is_discard)
            if chance > 0 and point >= 0:
                card[0], point = animal, point - chance
        flip_dealt(now, card[0])

    cdef void exchange(self, int one, int other) noexcept nogil:
        """Two hidden cards may change places. Drawing alone is stuck if both want the same animals."""
        cdef uint8_t* first = self.card_at(one // 2, one % 2)
        cdef uint8_t* second = self.card_at(other // 2, other % 2)
        cdef const double* firsts = &self.weights[one // 2, one % 2, 0]
        cdef const double* seconds = &self.weights[other // 2, other % 2, 0]
        cdef double as_it_is = firsts[first[0]] * seconds[second[0]]
        cdef double exchanged = firsts[second[0]] * seconds[first[0]]
        if uniform(&self.playout.chance) * (as_it_is + exchanged) < exchanged:
            first[0], second[0] = second[0], first[0]

    cdef void guess_again(self) noexcept nogil:
        cdef int[2 * MAX_SEATS] hidden
        cdef int place, seat, count = 0
        for place in range(2 * MAX_SEATS):
            if self.has(place // 2, place % 2) and not self.is_known(place // 2, place % 2):
                self.draw_again(place // 2, place % 2)
                if count:
                    self.exchange(place, hidden[below(&self.playout.chance, count)])
                hidden[count], count = place, count + 1
        for seat in range(MAX_SEATS):
            if not self.has(seat, True):
                self.hand.discard[seat] = self.hand.session.card[seat]

    def likely_cards(self, int guesses):
        """The chance of each hidden card, as [seat, animal]."""
        with nogil:
            for _ in range(guesses):
                self.guess_again()
        return np.asarray(self.found) / guesses

    def worth(self, moves, int guesses):
        """The mover's chips after each (kind, amount) as [move, guess]. All moves meet the same luck."""
        chips = np.zeros((len(moves), guesses))
        cdef double[:, ::1] out = chips
        cdef int32_t[:, ::1] listed = np.array(moves, np.int32)
        cdef Playout playout
        cdef int guess, move, seat = self.hand.session.mover
        with nogil:
            for guess in range(guesses):
                self.guess_again()
                for move in range(listed.shape[0]):
                    playout, playout.hand = self.playout, self.hand
                    playout.chance = stream(subkey(self.playout.chance.key, ~<uint64_t>guess))
                    playout.choices = stream(subkey(self.playout.choices.key, ~<uint64_t>guess))
                    play_move(&playout, Decision(listed[move, 0], listed[move, 1]))
                    play_to_the_fight(&playout)
                    out[move, guess] = expected_purse(&playout.hand.session, &playout.limits, seat)
        return chips


def expected_purses(given, tuple players, bint deals_anew, uint64_t seed, int games, Halt halt not None):
    """Each seat's mean purse once the players have played an `arguments.HandSoFar` on.

    The die is averaged out, and all cards are known. With `deals_anew`, each game draws the last card again:
    the one that the last move swapped for, or before any move, all of them.
    """
    cdef Playout playout
    cdef Replay replay = Replay(given)
    cdef int game, seat
    cdef double[MAX_SEATS] totals = [0 for _ in range(MAX_SEATS)]
    _scratch = prepare(&playout, given.limits, players, halt, None)
    playout.limits.discussion = False
    cdef int32_t[MAX_SEATS] purses = (*given.purses, *[0] * MAX_SEATS)[:MAX_SEATS]
    cdef bint swaps_anew = deals_anew and len(given.moves)
    while replay.played < len(given.moves) - swaps_anew:
        replay.step()
    with nogil:
        for game in range(games):
            open_game(&playout, purses, seed, game, 0)
            if deals_anew and not swaps_anew:
                deal_hand(&playout, replay.hand.session.dealer)
            else:
                playout.hand = replay.hand
            if swaps_anew:
                play_move(&playout, Decision(SWAP, 0))
            play_to_the_fight(&playout)
            for seat in range(playout.limits.players):
                totals[seat] += expected_purse(&playout.hand.session, &playout.limits, seat)
    return [totals[seat] / games for seat in range(playout.limits.players)]
