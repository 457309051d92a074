# The rules of Beast Arena, as a machine that waits for a card, a roll or a move.
# All of it is inline, so that playouts pay for no calls.

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memset

from beastcore.support.bits cimport count_bits, lowest_bit
from beastcore.support.streams cimport Rng, below

cdef enum:
    MAX_SEATS = 8
    MAX_ANIMALS = 256
    DIE = 30
    NOBODY = -1

# What the session waits for. Chance comes first, then the players.
cdef enum:
    DEALER_ROLL = 0
    DEAL = 1
    REDRAW = 2
    FIGHT_ROLL = 3
    SWAPPING = 4
    BETTING = 5
    VERDICTS = 6
    PAID = 7  # The hand is over, and waits for `next_hand`.

# Kinds of move.
cdef enum:
    KEEP = 0
    SWAP = 1
    STACK = 2
    STICK = 3
    FIGHT = 4
    RAISE = 5
    VERDICT = 6
    ROLL = 7

cdef struct Limits:
    int players
    int32_t ante
    int32_t max_stake   # "none" is a number too large to reach
    int32_t max_rounds  # the same
    int32_t max_hands
    bint first_round_fight
    bint discussion
    int animals
    const uint8_t* chart  # [left][top]: the highest roll with which the left one wins

# Purses are limited so that all chips together, and twice any stake, fit 32 bits.
cdef struct Session:
    int32_t purse[MAX_SEATS]
    int32_t pot
    int32_t stake
    int32_t round  # of betting, from 1
    int32_t hands_played
    int phase
    int dealer
    int mover      # who moves, rolls or is dealt to
    int seats_in   # a set: who is still in the hand, or in the roll for dealer
    int rival      # in a fight: whom the mover meets
    int caller
    int verdict    # the seat that all have named so far, or NOBODY
    int winner     # of the hand, once it is PAID
    int best_roll  # in the roll for dealer
    int best_seats
    uint8_t card[MAX_SEATS]
    uint64_t dealt[4]  # a set of animals. The deck is too thick for a discard to come round again


cdef inline int next_of(int seats, int seat) noexcept nogil:
    """The next of a set of seats, clockwise."""
    cdef int later = seats & ~((2 << seat) - 1)
    return lowest_bit(later if later else seats)


cdef inline int seats_with_chips(const Session* session, const Limits* limits) noexcept nogil:
    cdef int seat, seats = 0
    for seat in range(limits.players):
        seats |= (session.purse[seat] > 0) << seat
    return seats


cdef inline bint pass_turn(Session* session) noexcept nogil:
    """Give the turn to the next seat that is still in. Returns whether that begins a new round."""
    session.mover = next_of(session.seats_in, session.mover)
    return session.mover == next_of(session.seats_in, session.dealer)


cdef inline void pay(Session* session, int32_t chips) noexcept nogil:
    """Make the mover pay so many chips, or all that it has."""
    chips = min(chips, session.purse[session.mover])
    session.purse[session.mover] -= chips
    session.pot += chips


cdef inline void begin_hand(Session* session, const Limits* limits, int dealer) noexcept nogil:
    session.dealer, session.phase, session.stake, session.round = dealer, DEAL, limits.ante, 1
    session.seats_in = seats_with_chips(session, limits)
    session.mover = next_of(session.seats_in, dealer)
    memset(session.dealt, 0, sizeof(session.dealt))


cdef inline void begin_session(Session* session, const Limits* limits) noexcept nogil:
    """The purses are filled already."""
    session.phase, session.dealer = DEALER_ROLL, NOBODY
    session.pot = session.stake = session.round = session.hands_played = 0
    session.best_roll = session.best_seats = 0
    session.seats_in = seats_with_chips(session, limits)
    session.mover = lowest_bit(session.seats_in)


cdef inline bint is_over(const Session* session, const Limits* limits) noexcept nogil:
    return session.phase == PAID and (
        session.hands_played == limits.max_hands or count_bits(seats_with_chips(session, limits)) == 1
    )


cdef inline void next_hand(Session* session, const Limits* limits) noexcept nogil:
    begin_hand(session, limits, next_of(seats_with_chips(session, limits), session.dealer))


cdef inline int richest(const Session* session, const Limits* limits) noexcept nogil:
    cdef int seat, most = 0, seats = 0
    for seat in range(limits.players):
        most = max(most, session.purse[seat])
    for seat in range(limits.players):
        seats |= (session.purse[seat] == most) << seat
    return seats


cdef inline void take_pot(Session* session, int seat) noexcept nogil:
    session.purse[seat] += session.pot
    session.pot, session.winner, session.phase = 0, seat, PAID
    session.hands_played += 1


# ---- chance ----

cdef inline bint was_dealt(const Session* session, int animal) noexcept nogil:
    return (session.dealt[animal >> 6] >> (animal & 63)) & 1


cdef inline void flip_dealt(Session* session, int animal) noexcept nogil:
    """Take an animal out of the deck, or put it back."""
    session.dealt[animal >> 6] ^= 1ULL << (animal & 63)


cdef inline void end_swap(Session* session) noexcept nogil:
    session.phase = BETTING if pass_turn(session) else SWAPPING


cdef inline void give_card(Session* session, const Limits* limits, int animal) noexcept nogil:
    session.card[session.mover] = animal
    session.dealt[animal >> 6] |= 1ULL << (animal & 63)
    if session.phase == REDRAW:
        end_swap(session)
        return
    pay(session, limits.ante)
    session.phase = SWAPPING if pass_turn(session) else DEAL


cdef inline void roll_for_dealer(Session* session, const Limits* limits, int roll) noexcept nogil:
    if roll > session.best_roll:
        session.best_roll, session.best_seats = roll, 0
    session.best_seats |= (roll == session.best_roll) << session.mover
    if session.seats_in >> (session.mover + 1):
        session.mover = next_of(session.seats_in, session.mover)
    elif count_bits(session.best_seats) == 1:
        begin_hand(session, limits, lowest_bit(session.best_seats))
    else:
        session.seats_in, session.mover = session.best_seats, lowest_bit(session.best_seats)
        session.best_roll = 0


cdef inline void roll_in_fight(Session* session, const Limits* limits, int roll) noexcept nogil:
    cdef int needs = limits.chart[session.card[session.mover] * limits.animals + session.card[session.rival]]
    session.mover += (session.rival - session.mover) * (roll > needs)
    session.rival = next_of(session.seats_in, session.rival)
    if session.rival == session.caller:
        take_pot(session, session.mover)


cdef inline void feed(Session* session, const Limits* limits, int value) noexcept nogil:
    """An animal that is still in the deck, or a roll from 1 to 30."""
    if session.phase == DEALER_ROLL:
        roll_for_dealer(session, limits, value)
    elif session.phase == FIGHT_ROLL:
        roll_in_fight(session, limits, value)
    else:
        give_card(session, limits, value)


cdef inline int any_card(const Session* session, const Limits* limits, Rng* rng) noexcept nogil:
    cdef int animal
    while True:
        animal = below(rng, limits.animals)
        if not was_dealt(session, animal):
            return animal


cdef inline int draw_card(Session* session, const Limits* limits, Rng* rng) noexcept nogil:
    """Take a card out of the deck, and give it to nobody."""
    cdef int animal = any_card(session, limits, rng)
    flip_dealt(session, animal)
    return animal


cdef inline int random_outcome(const Session* session, const Limits* limits, Rng* rng) noexcept nogil:
    if session.phase == DEALER_ROLL or session.phase == FIGHT_ROLL:
        return 1 + below(rng, DIE)
    return any_card(session, limits, rng)


cdef inline double expected_purse(const Session* session, const Limits* limits, int own) noexcept nogil:
    """A seat's chips once the hand is paid, or a fight has been called and is yet to be rolled."""
    cdef double[MAX_SEATS] chances  # Each fighter has this chance of being on the left so far.
    cdef int left, rest, cell, fought = 0, seat = session.caller
    if session.phase == PAID or not session.seats_in >> own & 1:
        return session.purse[own]
    while not fought >> seat & 1:
        chances[seat], rest = 1, fought
        while rest:
            left, rest = lowest_bit(rest), rest & (rest - 1)
            cell = session.card[left] * limits.animals + session.card[seat]
            chances[left] *= limits.chart[cell] / <double>DIE
            chances[seat] -= chances[left]
        fought, seat = fought | 1 << seat, next_of(session.seats_in, seat)
    return session.purse[own] + session.pot * chances[own]


# ---- moves ----

cdef inline int32_t highest_raise(const Session* session, const Limits* limits) noexcept nogil:
    return min(session.purse[session.mover], limits.max_stake)


cdef inline int legal_kinds(const Session* session, const Limits* limits) noexcept nogil:
    """A set of kinds of move, while the session waits for a player."""
    if session.phase == SWAPPING:
        return 1 << KEEP | 1 << SWAP
    if session.phase == VERDICTS:
        return 1 << VERDICT | 1 << ROLL
    cdef bint can_pay = session.purse[session.mover] >= session.stake
    cdef bint may_bet = session.round <= limits.max_rounds
    return (
        1 << STACK
        | (may_bet & can_pay) << STICK
        | (may_bet & (highest_raise(session, limits) > session.stake)) << RAISE
        | (limits.first_round_fight | (session.round > 1) | (not can_pay)) << FIGHT
    )


cdef inline void begin_fight(Session* session) noexcept nogil:
    session.phase, session.mover = FIGHT_ROLL, session.caller
    session.rival = next_of(session.seats_in, session.caller)


cdef inline void speak(Session* session, int named) noexcept nogil:
    if session.mover == next_of(session.seats_in, session.dealer):
        session.verdict = named
    elif named != session.verdict:
        session.verdict = NOBODY
    if not pass_turn(session):
        return
    if session.verdict == NOBODY:
        begin_fight(session)
    else:
        take_pot(session, session.verdict)


cdef inline void bet(Session* session, const Limits* limits, int kind, int32_t amount) noexcept nogil:
    cdef int seat = session.mover
    if kind == FIGHT:
        pay(session, 2 * session.stake)
        session.caller = seat
        if limits.discussion:
            session.phase, session.mover = VERDICTS, next_of(session.seats_in, session.dealer)
        else:
            begin_fight(session)
    elif kind == STACK:
        session.round += pass_turn(session)
        session.seats_in ^= 1 << seat
        if session.seats_in & (session.seats_in - 1) == 0:
            take_pot(session, session.mover)
    else:
        session.stake = amount if kind == RAISE else session.stake
        pay(session, session.stake)
        session.round += pass_turn(session)


cdef inline void decide(Session* session, const Limits* limits, int kind, int32_t amount) noexcept nogil:
    """A legal move. The amount is a raise's chips or a verdict's seat."""
    if session.phase == BETTING:
        bet(session, limits, kind, amount)
    elif kind == KEEP:
        end_swap(session)
    elif kind == SWAP:
        session.phase = REDRAW
    else:
        speak(session, amount if kind == VERDICT else NOBODY)


cdef inline int read_limits(Limits* limits, object numbers) except -1:
    """Read an `arguments.Limits`, which the caller keeps alive for its chart."""
    cdef bytes chart
    (
        limits.players, limits.ante, limits.max_stake, limits.max_rounds, limits.max_hands,
        limits.first_round_fight, limits.discussion, limits.animals, chart,
    ) = numbers
    if not (2 <= limits.players <= MAX_SEATS and 2 * limits.players <= limits.animals <= MAX_ANIMALS):
        raise ValueError(f"{limits.players} players cannot play with {limits.animals} animals")
    if len(chart) != limits.animals * limits.animals:
        raise ValueError("the chart is not square")
    limits.chart = chart
    return 0
