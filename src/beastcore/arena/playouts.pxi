# Plays a range of a seed's hands or sessions between compiled players.

cdef enum:
    MOVES_BETWEEN_CHECKS = 1 << 16
    LOW_BITS = 23  # a square is kept in two parts, so that a trillion of them cannot overflow

SQUARE_SHIFT = LOW_BITS

cdef struct Playout:
    Limits limits
    Hand hand
    void* seated[MAX_SEATS]
    Rng chance
    Rng choices
    uint64_t moves
    void* mixture  # a player that follows the betting tree, or NULL
    void* scratch
    void* halt
    void* log  # a list that gets every card, roll and move, or NULL


cdef void note(Playout* playout, int kind, int32_t amount) noexcept with gil:
    (<list>playout.log).append((kind, amount))


cdef inline int happen(Playout* playout) noexcept nogil:
    cdef int value = random_outcome(&playout.hand.session, &playout.limits, &playout.chance)
    if playout.log:
        note(playout, -1, value)
    return value


cdef inline Decision ask(Playout* playout) noexcept nogil:
    cdef Seen seen = seen_in(&playout.hand, &playout.limits)
    cdef void* player = playout.seated[seen.seat]
    cdef Decision decision = (<Player>player).decide(&seen, &playout.choices, playout.scratch)
    if playout.log:
        note(playout, decision.kind, decision.amount)
    return decision


cdef inline void follow_tree(Playout* playout, Hand* hand) noexcept nogil:
    """Call this after each bet, for a solution at the table."""
    if playout.mixture != NULL and hand.session.phase == BETTING and hand.has_moved:
        hand.node = (<Mixture>playout.mixture).node_after(hand.node, hand.session.stake)


cdef inline void play_move(Playout* playout, Decision move) noexcept nogil:
    """Make a keep, a swap or a bet."""
    cdef Hand* hand = &playout.hand
    if hand.session.phase == BETTING:
        make_bet(hand, &playout.limits, move)
        follow_tree(playout, hand)
        return
    make_swap(hand, &playout.limits, move.kind)
    if hand.session.phase == REDRAW:
        give_card(&hand.session, &playout.limits, happen(playout))


cdef inline void deal_cards(Playout* playout) noexcept nogil:
    while playout.hand.session.phase == DEAL:
        give_card(&playout.hand.session, &playout.limits, happen(playout))
    begin_notes(&playout.hand)


cdef inline void deal_hand(Playout* playout, int dealer) noexcept nogil:
    begin_hand(&playout.hand.session, &playout.limits, dealer)
    deal_cards(playout)


cdef inline int play_to_the_fight(Playout* playout) except -1 nogil:
    """A loop for each phase, in their order, is easier to predict than one loop over all."""
    while playout.hand.session.phase == SWAPPING:
        play_move(playout, ask(playout))
    while playout.hand.session.phase == BETTING:
        play_move(playout, ask(playout))
        playout.moves += 1
        if playout.moves % MOVES_BETWEEN_CHECKS == 0:
            (<Halt>playout.halt).check()
    return 0


cdef int finish_hand(Playout* playout) except -1 nogil:
    cdef Session* now = &playout.hand.session
    cdef const Limits* limits = &playout.limits
    cdef Decision move
    deal_cards(playout)
    play_to_the_fight(playout)
    while now.phase == VERDICTS:
        move = ask(playout)
        decide(now, limits, move.kind, move.amount)
    while now.phase == FIGHT_ROLL:
        roll_in_fight(now, limits, happen(playout))
    return 0


cdef int finish_session(Playout* playout) except -1 nogil:
    while playout.hand.session.phase == DEALER_ROLL:
        roll_for_dealer(&playout.hand.session, &playout.limits, happen(playout))
    while True:
        finish_hand(playout)
        if is_over(&playout.hand.session, &playout.limits):
            return 0
        next_hand(&playout.hand.session, &playout.limits)


cdef inline void add_value(int64_t* sums, int64_t value) noexcept nogil:
    sums[0] += value
    sums[1] += (value * value) >> LOW_BITS
    sums[2] += (value * value) & ((1 << LOW_BITS) - 1)


def new_counts():
    """chips[seat] and length (in hands) as a sum and the two parts of a sum of squares; winners[set]."""
    shapes = {"chips": (MAX_SEATS, 3), "length": 3, "winners": 1 << MAX_SEATS, "cut_short": 1}
    return {name: np.zeros(shape, np.int64) for name, shape in shapes.items()}


cdef bytearray prepare(Playout* playout, numbers, tuple players, Halt halt, list log):
    """Returns the players' scratch memory, which the caller keeps alive."""
    cdef Player player
    cdef size_t size = 1
    memset(playout, 0, sizeof(Playout))
    read_limits(&playout.limits, numbers)
    for seat in range(playout.limits.players):
        playout.seated[seat] = <void*><Player?>players[seat]
    for player in players:
        size = max(size, player.scratch)
        if isinstance(player, Mixture):
            playout.mixture = <void*>player
    cdef bytearray scratch = bytearray(size)
    playout.scratch, playout.halt = <char*>scratch, <void*>halt
    playout.log = NULL if log is None else <void*>log
    return scratch


cdef inline void open_game(
    Playout* playout, const int32_t* purses, uint64_t seed, uint64_t game, int choices
) noexcept nogil:
    playout.chance = stream(game_key(seed, DEAL_STREAM, game))
    playout.choices = stream(game_key(seed, CHOICE_STREAM + choices, game))
    memcpy(playout.hand.session.purse, purses, sizeof(playout.hand.session.purse))
    playout.hand.session.pot = playout.hand.session.hands_played = 0


def play(
    numbers, tuple players, tuple chips_at_first, bint sessions, uint64_t seed, uint64_t start, uint64_t stop,
    Halt halt not None, list log=None,
):
    """Hand i has fresh purses, and the seats with chips deal in turn."""
    cdef Playout playout
    cdef Session* now = &playout.hand.session
    cdef int32_t[MAX_SEATS] purses = (chips_at_first + (0,) * MAX_SEATS)[:MAX_SEATS]
    cdef uint64_t game
    _scratch = prepare(&playout, numbers, players, halt, log)
    dealers = [number for number, purse in enumerate(chips_at_first) if purse]
    cdef int seat, seats = playout.limits.players, dealer = dealers[start % len(dealers)]
    cdef int with_chips = sum([1 << number for number in dealers])
    counts = new_counts()
    cdef int64_t[:, ::1] chips = counts["chips"]
    cdef int64_t[::1] length = counts["length"], winners = counts["winners"], cut_short = counts["cut_short"]
    with nogil:
        for game in range(start, stop):
            open_game(&playout, purses, seed, game, 0)
            if sessions:
                begin_session(now, &playout.limits)
                finish_session(&playout)
                winners[richest(now, &playout.limits)] += 1
                cut_short[0] += count_bits(seats_with_chips(now, &playout.limits)) > 1
                add_value(&length[0], now.hands_played)
            else:
                begin_hand(now, &playout.limits, dealer)
                finish_hand(&playout)
                winners[1 << now.winner] += 1
                dealer = next_of(with_chips, dealer)
            for seat in range(seats):
                add_value(&chips[seat, 0], now.purse[seat] - purses[seat])
    return counts


def contest(
    numbers, Player one, tuple field, tuple chips_at_first, uint64_t seed, uint64_t start, uint64_t stop,
    Halt halt not None,
):
    """The chips that one player wins in each deal, from each seat in turn. The last seat deals.

    The field fills the other seats as `seated_in` says. The purses are listed from the one player's seat on.
    """
    cdef Playout playout
    cdef int32_t[MAX_SEATS] purses
    _scratch = prepare(&playout, numbers, (one, *field * MAX_SEATS), halt, None)
    cdef Py_ssize_t[::1] others = np.array([<Py_ssize_t><void*><Player?>each for each in field])
    cdef int seat, own, seats = playout.limits.players, count = len(field)
    cdef uint64_t game
    totals = np.zeros(stop - start, np.int64)
    cdef int64_t[::1] won = totals
    for own in range(seats):
        for seat in range(MAX_SEATS):
            purses[seat] = chips_at_first[(seat + seats - own) % seats]
        with nogil:
            for game in range(start, stop):
                for seat in range(seats if count > 1 or game == start else 0):
                    playout.seated[seat] = <void*>others[seated_in(seat, game, count)]
                playout.seated[own] = <void*>one
                open_game(&playout, purses, seed, game, own)
                begin_hand(&playout.hand.session, &playout.limits, seats - 1)
                finish_hand(&playout)
                won[game - start] += playout.hand.session.purse[own] - purses[own]
    return totals


cpdef int seated_in(int seat, uint64_t game, int field) noexcept nogil:
    """Which player of a field takes a seat in a deal. All are as likely, and one may take several."""
    return subkey(mix(game), seat) % field
