"""Plays a range of a seed's hands or sessions between compiled players."""

import numpy as np

from libc.stdint cimport int32_t, int64_t, uint64_t

from beastcore.arena.players cimport Decision, Player, Seen
from beastcore.arena.session cimport (
    BETTING, DEAL, DEALER_ROLL, FIGHT_ROLL, MAX_SEATS, REDRAW, SWAPPING, VERDICTS, Limits, Session,
    begin_hand, begin_session, bet, decide, give_card, highest_raise, is_over, legal_kinds, next_hand,
    random_outcome, read_limits, richest, roll_for_dealer, roll_in_fight,
)
from beastcore.support.bits cimport count_bits
from beastcore.support.halt cimport Halt
from beastcore.support.streams cimport CHOICE_STREAM, DEAL_STREAM, Rng, game_key, stream

cdef enum:
    CHECK_EVERY = 1 << 20  # moves
    LOW_BITS = 23  # a square is kept in two parts, so that a trillion of them cannot overflow

SQUARE_SHIFT = LOW_BITS

cdef struct Playout:
    Limits limits
    Session session
    void* seated[MAX_SEATS]
    Rng chance
    Rng choices
    uint64_t moves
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
    )
    cdef Decision decision = (<Player>playout.seated[now.mover]).decide(&seen, &playout.choices)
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
    while now.phase == SWAPPING:
        decide(now, limits, ask(playout).kind, 0)
        if now.phase == REDRAW:
            give_card(now, limits, happen(playout))
    while now.phase == BETTING:
        move = ask(playout)
        bet(now, limits, move.kind, move.amount)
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
    shapes = {"chips": (MAX_SEATS, 3), "length": 3, "winners": 1 << MAX_SEATS}
    return {name: np.zeros(shape, np.int64) for name, shape in shapes.items()}


def play(
    numbers, tuple players, int32_t purse, bint sessions, uint64_t seed, uint64_t start, uint64_t stop,
    Halt halt not None, list log=None,
):
    """Hand i has fresh purses and is dealt by seat i % players."""
    cdef Playout playout
    cdef Session* now = &playout.session
    cdef uint64_t game
    cdef int seat
    read_limits(&playout.limits, numbers)
    cdef int seats = playout.limits.players, dealer = start % seats
    for seat in range(seats):
        playout.seated[seat] = <void*><Player?>players[seat]
    playout.moves, playout.halt, playout.log = 0, <void*>halt, NULL if log is None else <void*>log
    counts = new_counts()
    cdef int64_t[:, ::1] chips = counts["chips"]
    cdef int64_t[::1] length = counts["length"], winners = counts["winners"]
    with nogil:
        for game in range(start, stop):
            playout.chance = stream(game_key(seed, DEAL_STREAM, game))
            playout.choices = stream(game_key(seed, CHOICE_STREAM, game))
            for seat in range(MAX_SEATS):
                now.purse[seat] = purse
            if sessions:
                begin_session(now, &playout.limits)
                finish_session(&playout)
                winners[richest(now, &playout.limits)] += 1
                add_value(&length[0], now.hands_played)
            else:
                now.pot = now.hands_played = 0
                begin_hand(now, &playout.limits, dealer)
                finish_hand(&playout)
                winners[1 << now.winner] += 1
                dealer = dealer + 1 if dealer + 1 < seats else 0
            for seat in range(seats):
                add_value(&chips[seat, 0], now.purse[seat] - purse)
    return counts
