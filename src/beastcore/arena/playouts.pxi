# Plays a range of a seed's hands or sessions between compiled players.

cdef enum:
    CHECK_EVERY = 1 << 16  # moves
    LOW_BITS = 23  # a square is kept in two parts, so that a trillion of them cannot overflow

SQUARE_SHIFT = LOW_BITS

cdef struct Playout:
    Limits limits
    Session session
    void* seated[MAX_SEATS]
    Rng chance
    Rng choices
    uint64_t moves
    # Each seat's raises in this hand are counted here.
    int32_t raises[MAX_SEATS]
    uint8_t discard[MAX_SEATS]
    int32_t all_raises
    int swapped  # a set of seats
    int node
    void* mixture  # a player that follows the betting tree, or NULL
    void* room
    void* halt
    void* log  # a list that gets every card, roll and move, or NULL


cdef void note(Playout* playout, int kind, int32_t amount) noexcept with gil:
    (<list>playout.log).append((kind, amount))


cdef inline int happen(Playout* playout) noexcept nogil:
    cdef int value = random_outcome(&playout.session, &playout.limits, &playout.chance)
    if playout.log:
        note(playout, -1, value)
    return value


cdef inline Decision ask(Playout* playout) noexcept nogil:
    cdef const Session* now = &playout.session
    cdef Seen seen = Seen(
        legal_kinds(now, &playout.limits), now.card[now.mover], now.stake,
        highest_raise(now, &playout.limits),
        now.purse[now.mover], now.round, count_bits(now.seats_in) - 1, now.seats_in,
        now.pot, playout.limits.ante, playout.limits.players, playout.all_raises - playout.raises[now.mover],
        count_bits(playout.swapped & ~(1 << now.mover)), playout.discard[now.mover], now.mover == now.dealer,
        playout.node,
    )
    cdef Decision decision = (<Player>playout.seated[now.mover]).decide(&seen, &playout.choices, playout.room)
    if playout.log:
        note(playout, decision.kind, decision.amount)
    return decision


cdef int finish_hand(Playout* playout) except -1 nogil:
    """A loop for each phase, in their order, is easier to predict than one loop over all."""
    cdef Session* now = &playout.session
    cdef const Limits* limits = &playout.limits
    cdef Decision move
    while now.phase == DEAL:
        give_card(now, limits, happen(playout))
    memset(playout.raises, 0, sizeof(playout.raises))
    memcpy(playout.discard, now.card, sizeof(playout.discard))
    playout.all_raises = playout.swapped = playout.node = 0
    while now.phase == SWAPPING:
        decide(now, limits, ask(playout).kind, 0)
        if now.phase == REDRAW:
            playout.swapped |= 1 << now.mover
            give_card(now, limits, happen(playout))
    while now.phase == BETTING:
        move = ask(playout)
        playout.raises[now.mover] += move.kind == RAISE
        playout.all_raises += move.kind == RAISE
        bet(now, limits, move.kind, move.amount)
        if playout.mixture and now.phase == BETTING:
            playout.node = (<Mixture>playout.mixture).node_after(playout.node, now.stake)
        playout.moves += 1
        if playout.moves % CHECK_EVERY == 0:
            (<Halt>playout.halt).check()
    while now.phase == VERDICTS:
        move = ask(playout)
        decide(now, limits, move.kind, move.amount)
    while now.phase == FIGHT_ROLL:
        roll_in_fight(now, limits, happen(playout))
    return 0


cdef int finish_session(Playout* playout) except -1 nogil:
    while playout.session.phase == DEALER_ROLL:
        roll_for_dealer(&playout.session, &playout.limits, happen(playout))
    while True:
        finish_hand(playout)
        if is_over(&playout.session, &playout.limits):
            return 0
        next_hand(&playout.session, &playout.limits)


cdef inline void add_value(int64_t* sums, int64_t value) noexcept nogil:
    sums[0] += value
    sums[1] += (value * value) >> LOW_BITS
    sums[2] += (value * value) & ((1 << LOW_BITS) - 1)


def new_counts():
    """chips[seat] and length (in hands) as a sum and the two parts of a sum of squares; winners[set]."""
    shapes = {"chips": (MAX_SEATS, 3), "length": 3, "winners": 1 << MAX_SEATS, "cut_short": 1}
    return {name: np.zeros(shape, np.int64) for name, shape in shapes.items()}


cdef bytearray prepare(Playout* playout, numbers, tuple players, Halt halt, list log):
    """Returns the players' room to work in, which the caller keeps alive."""
    cdef Player player
    cdef size_t size = 1
    memset(playout, 0, sizeof(Playout))
    read_limits(&playout.limits, numbers)
    for seat in range(playout.limits.players):
        player = <Player?>players[seat]
        playout.seated[seat], size = <void*>player, max(size, player.room)
        if isinstance(player, Mixture):
            playout.mixture = <void*>player
    cdef bytearray room = bytearray(size)
    playout.room, playout.halt, playout.log = <char*>room, <void*>halt, NULL if log is None else <void*>log
    return room


cdef inline void open_game(
    Playout* playout, const int32_t* purses, uint64_t seed, uint64_t game, int choices
) noexcept nogil:
    playout.chance = stream(game_key(seed, DEAL_STREAM, game))
    playout.choices = stream(game_key(seed, CHOICE_STREAM + choices, game))
    memcpy(playout.session.purse, purses, sizeof(playout.session.purse))
    playout.session.pot = playout.session.hands_played = 0


def play(
    numbers, tuple players, tuple chips_at_first, bint sessions, uint64_t seed, uint64_t start, uint64_t stop,
    Halt halt not None, list log=None,
):
    """Hand i has fresh purses, and the seats with chips deal in turn."""
    cdef Playout playout
    cdef Session* now = &playout.session
    cdef int32_t[MAX_SEATS] purses = (chips_at_first + (0,) * MAX_SEATS)[:MAX_SEATS]
    cdef uint64_t game
    _room = prepare(&playout, numbers, players, halt, log)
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
    numbers, Player one, Player others, int32_t purse, uint64_t seed, uint64_t start, uint64_t stop,
    Halt halt not None,
):
    """The chips that one player wins in each deal, from each seat in turn. The last seat deals."""
    cdef Playout playout
    cdef int32_t[MAX_SEATS] purses
    _room = prepare(&playout, numbers, (one,) + (others,) * MAX_SEATS, halt, None)
    cdef int seat, own, seats = playout.limits.players
    cdef uint64_t game
    totals = np.zeros(stop - start, np.int64)
    cdef int64_t[::1] won = totals
    with nogil:
        for seat in range(MAX_SEATS):
            purses[seat] = purse
        for own in range(seats):
            for seat in range(seats):
                playout.seated[seat] = <void*>one if seat == own else <void*>others
            for game in range(start, stop):
                open_game(&playout, purses, seed, game, own)
                begin_hand(&playout.session, &playout.limits, seats - 1)
                finish_hand(&playout)
                won[game - start] += playout.session.purse[own] - purse
    return totals
