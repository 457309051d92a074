# The loops that step and observe a crowd.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from beastcore.bar.kernel.crowd cimport Crowd
from beastcore.bar.kernel.positions cimport NEEDS_SETS, NEEDS_TIE_BREAK, NEEDS_WORTH, length_in, number_in
from beastcore.bar.rules.cards cimport SPECIES_BITS, SPECIES_MASK, card_of
from beastcore.bar.rules.constants cimport MAX_WAITING, MOVES, SKUNK, SPECIES
from beastcore.bar.rules.ending cimport has_ended
from beastcore.bar.rules.observation cimport (
    CODE_BITS, DRAINED, IN_BAR, IN_QUEUE, Codes, look_up_legal, mark_aside, observation_size, write_codes,
)
from beastcore.bar.rules.setup cimport Setup, all_turns
from beastcore.bar.rules.transitions cimport STANDSTILL, Row, copies_below, slot_of_move, species_in_slot
from beastcore.support.arrays cimport LANES
from beastcore.support.bits cimport either, only_if, set_with


cdef void gather_hands(uint16_t* hands, const Crowd* crowd, const uint8_t* seats, int players) noexcept nogil:
    cdef Py_ssize_t lane, count = crowd.count
    cdef uint8_t seat
    memset(hands, 0, count * sizeof(uint16_t))
    for seat in range(players):
        for lane in range(count):
            hands[lane] |= crowd.hand[seat][lane] & -<uint16_t>(seats[lane] == seat)


cdef void list_crowd(Crowd* crowd, const Setup* setup) noexcept nogil:
    cdef Py_ssize_t lane, count = crowd.count
    cdef uint16_t[LANES] hands
    gather_hands(hands, crowd, crowd.mover, setup.players)
    for lane in range(count):
        crowd.queue[lane] = number_in(&crowd.now, lane)
    look_up_legal(crowd.legal, crowd.queue, hands, count)


cdef int look_up_crowd(
    Crowd* crowd, const Setup* setup, const int64_t* actions, const uint8_t* where
) noexcept nogil:
    cdef Py_ssize_t lane, count = crowd.count
    cdef const Row* rows = setup.rows
    cdef uint8_t[LANES] move, copies, slot, is_illegal
    cdef uint8_t any_illegal = 0
    cdef uint64_t action
    for lane in range(count):
        action = min(<uint64_t>actions[lane], <uint64_t>MOVES)  # MOVES itself is never legal
        move[lane], is_illegal[lane] = action, ~(crowd.legal[lane] >> action) & 1
    for lane in range(count):
        is_illegal[lane] = only_if(where[lane] != 0, is_illegal[lane])
        move[lane] = only_if(where[lane] != 0, move[lane])
        any_illegal |= is_illegal[lane]
    for lane in range(count if any_illegal else 0):
        if is_illegal[lane]:
            return lane
    for lane in range(count):
        copies[lane] = copies_below(crowd.legal[lane], move[lane])
    for lane in range(count):
        slot[lane] = slot_of_move(move[lane], copies[lane])
    for lane in range(count):
        crowd.now.transition[lane] = rows[crowd.queue[lane]].transition[slot[lane]]
    memcpy(crowd.slot, slot, count)
    return -1


cdef void play_and_draw(Crowd* crowd, const uint8_t* where, uint8_t seat) noexcept nogil:
    """Bring one seat's cards up to date, in the games where it is moving."""
    cdef Py_ssize_t lane, count = crowd.count
    cdef uint8_t[LANES] moves, drawn
    cdef uint16_t kept
    cdef uint64_t pile
    for lane in range(count):
        moves[lane] = (where[lane] != 0) & (crowd.mover[lane] == seat)
    for lane in range(count):
        pile = crowd.pile[seat][lane]
        drawn[lane] = pile & SPECIES_MASK
        crowd.pile[seat][lane] = pile >> <uint64_t>(SPECIES_BITS * moves[lane])
    for lane in range(count):
        kept = ~set_with(only_if(moves[lane], crowd.now.played[lane]))
        crowd.now.unplayed[seat][lane] &= kept
        crowd.hand[seat][lane] = crowd.hand[seat][lane] & kept | set_with(only_if(moves[lane], drawn[lane]))


cdef void step_crowd(Crowd* crowd, const Setup* given, const uint8_t* where, uint8_t* ended) noexcept nogil:
    cdef Py_ssize_t lane, count = crowd.count
    cdef Setup setup = given[0]
    cdef int seat, turns = all_turns(&setup)
    cdef uint8_t moves, following, players = setup.players
    cdef uint16_t stays
    for lane in range(count):
        crowd.history[lane][turns - crowd.cards_left[lane]] = crowd.slot[lane]
    for lane in range(count):
        stays = -<uint16_t>(where[lane] == 0)
        crowd.now.transition[lane] = crowd.now.transition[lane] & ~stays | STANDSTILL & stays
        crowd.now.played[lane] = species_in_slot(crowd.slot[lane])
    for seat in range(players):
        play_and_draw(crowd, where, seat)
    for lane in range(count):
        moves = where[lane] != 0
        crowd.now.played[lane] = card_of(crowd.now.played[lane], crowd.mover[lane])
        following = crowd.mover[lane] + moves
        crowd.mover[lane] = only_if(following != players, following)
        crowd.cards_left[lane] -= moves
    move_survivors(&crowd.now, 0, count)  # what is played has its owner already
    pass_door(&crowd.now, &setup, NEEDS_WORTH | NEEDS_TIE_BREAK | NEEDS_SETS, count)
    for lane in range(count):
        ended[lane] = has_ended(&setup, crowd.cards_left[lane], length_in(&crowd.now, lane))


cdef void code_seat(Codes* codes, const Crowd* crowd, const Setup* setup, int seat) noexcept nogil:
    """Add a seat's played cards. Each is drained, unless it turns out to be elsewhere."""
    cdef Py_ssize_t lane, count = crowd.count
    cdef uint16_t waiting[MAX_WAITING][LANES]
    cdef uint16_t[MAX_WAITING] if_waiting
    cdef uint16_t[LANES] members
    cdef uint16_t if_in_bar, in_play = setup.species
    cdef int bit, place
    memset(waiting, 0, sizeof(waiting))
    for place in range(MAX_WAITING):
        add_to_set(waiting[place], crowd.now.queue[place], seat, count)
    for bit in range(CODE_BITS):
        if_in_bar = -(((DRAINED ^ IN_BAR) >> bit) & 1)
        for place in range(MAX_WAITING):
            if_waiting[place] = -(((DRAINED ^ (IN_QUEUE + place)) >> bit) & 1)
        for lane in range(count):
            members[lane] = in_play ^ crowd.now.unplayed[seat][lane]
            members[lane] ^= crowd.now.in_bar[seat][lane] & if_in_bar
            for place in range(MAX_WAITING):
                members[lane] ^= waiting[place][lane] & if_waiting[place]
        for lane in range(count):
            codes.bits[bit][lane] |= <uint64_t>(members[lane] >> SKUNK) << (SPECIES * seat)


cdef void observe_crowd(uint8_t* out, const Crowd* crowd, const Setup* setup, int observer) noexcept nogil:
    """The same as `describe`."""
    cdef Py_ssize_t lane, count = crowd.count
    cdef uint8_t[LANES] seats
    cdef uint16_t[LANES] hands
    cdef Codes codes
    cdef uint64_t shift, bits, width = SPECIES * setup.players
    cdef uint8_t away, players = setup.players
    cdef int seat, bit
    memset(&codes, 0, sizeof(codes))
    for seat in range(players):
        code_seat(&codes, crowd, setup, seat)
    for lane in range(count):
        seats[lane] = either(observer < 0, crowd.mover[lane], observer)
        away = crowd.mover[lane] - seats[lane]
        codes.mover[lane] = away + only_if(crowd.mover[lane] < seats[lane], players)
    gather_hands(hands, crowd, seats, players)
    for bit in range(CODE_BITS):
        for lane in range(count):
            bits, shift = codes.bits[bit][lane], SPECIES * seats[lane]
            codes.bits[bit][lane] = bits >> shift | bits << (width - shift)
    for lane in range(count):
        codes.bits[0][lane] |= hands[lane] >> SKUNK
    write_codes(out, &codes, players, count)
    for lane in range(count if setup.set_aside else 0):
        mark_aside(out + lane * observation_size(setup), crowd.aside[seats[lane]][lane])
