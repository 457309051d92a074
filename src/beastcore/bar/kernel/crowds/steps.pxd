# The loops that deal to a crowd and step it.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from beastcore.bar.kernel.blocks.dealing cimport shuffle_lanes
from beastcore.bar.kernel.blocks.positions cimport (
    NEEDS_SETS, NEEDS_TIE_BREAK, NEEDS_WORTH, length_in, number_in,
)
from beastcore.bar.kernel.blocks.turns cimport fill_species, look_up_lanes, move_survivors, pass_door
from beastcore.bar.kernel.crowds.crowd cimport Crowd
from beastcore.bar.rules.cards cimport SPECIES_BITS, SPECIES_MASK, card_of
from beastcore.bar.rules.constants cimport QUEUES, SPECIES
from beastcore.bar.rules.ending cimport has_ended
from beastcore.bar.rules.setup cimport Setup, all_turns
from beastcore.bar.rules.transitions cimport STANDSTILL, Transitions
from beastcore.support.arrays cimport LANES
from beastcore.support.bits cimport only_if, set_with

cdef enum:
    # Counts are padded to a multiple of this, since a shorter tail runs as scalar code. It divides LANES.
    SHORTEST_VECTOR = 32


cdef inline void pack_shuffles(
    uint64_t* shuffles, const uint64_t* keys, int seat, Py_ssize_t count
) noexcept nogil:
    """Shuffle for each key, and pack the cards as a pile."""
    cdef Py_ssize_t index, draw, padded = (count + SHORTEST_VECTOR - 1) // SHORTEST_VECTOR * SHORTEST_VECTOR
    cdef uint32_t[LANES] key_low, key_high
    cdef uint8_t cards[SPECIES][LANES]
    cdef uint64_t key
    for index in range(padded):
        key = keys[min(index, count - 1)]
        key_low[index], key_high[index] = <uint32_t>key, <uint32_t>(key >> 32)
    shuffle_lanes(cards[0], key_low, key_high, seat, padded)
    for index in range(padded):
        shuffles[index] = 0
        for draw in range(SPECIES):
            shuffles[index] |= <uint64_t>cards[draw][index] << (SPECIES_BITS * draw)


cdef inline void gather_sets(
    uint16_t* out, const uint16_t* sets, const uint8_t* seats, int players, Py_ssize_t count
) noexcept nogil:
    """Write out[lane] = sets[seats[lane]][lane]."""
    cdef Py_ssize_t lane
    cdef uint8_t seat
    memset(out, 0, count * sizeof(uint16_t))
    for seat in range(players):
        for lane in range(count):
            out[lane] |= sets[seat * LANES + lane] & -<uint16_t>(seats[lane] == seat)


cdef inline void list_crowd(Crowd* crowd, const Setup* setup) noexcept nogil:
    cdef Py_ssize_t lane, count = crowd.count
    gather_sets(crowd.held, crowd.hand[0], crowd.mover, setup.players, count)
    for lane in range(count):
        crowd.queue[lane] = number_in(&crowd.now, lane)


cdef inline int look_up_crowd(
    Crowd* crowd, const Setup* setup, const int64_t* actions, const uint8_t* where
) noexcept nogil:
    cdef Py_ssize_t lane, count = crowd.count
    cdef const Transitions* table = setup.table
    cdef const uint8_t* slots = table.slots
    cdef uint32_t action, moves = table.move_count, nowhere = QUEUES * moves  # the last entry is 0
    cdef uint32_t[LANES] place
    cdef uint8_t[LANES] slot, species, is_illegal
    cdef uint8_t any_illegal = 0
    for lane in range(count):
        action = <uint32_t>actions[lane] | -<uint32_t>(<uint32_t>(actions[lane] >> 32) != 0)
        place[lane] = crowd.queue[lane] * moves + action if action < moves else nowhere
    for lane in range(count):
        slot[lane] = slots[place[lane]]
    fill_species(species, slot, table, count)
    for lane in range(count):
        is_illegal[lane] = (where[lane] != 0) & ((crowd.held[lane] & set_with(species[lane])) == 0)
        any_illegal |= is_illegal[lane]
    for lane in range(count if any_illegal else 0):
        if is_illegal[lane]:
            return lane
    look_up_lanes(crowd.now.transition, table, crowd.queue, slot, count)
    memcpy(crowd.slot, slot, count)
    return -1


cdef inline void play_and_draw(Crowd* crowd, const uint8_t* where, uint8_t seat) noexcept nogil:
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


cdef inline void step_crowd(
    Crowd* crowd, const Setup* given, const uint8_t* where, uint8_t* ended
) noexcept nogil:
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
    fill_species(crowd.now.played, crowd.slot, setup.table, count)
    for seat in range(players):
        play_and_draw(crowd, where, seat)
    for lane in range(count):
        moves = where[lane] != 0
        crowd.now.played[lane] = card_of(crowd.now.played[lane], crowd.mover[lane])
        following = crowd.mover[lane] + moves
        crowd.mover[lane] = only_if(following != players, following)
        crowd.cards_left[lane] -= moves
    move_survivors(&crowd.now, 0, count)  # The played card has its owner already.
    pass_door(&crowd.now, &setup, NEEDS_WORTH | NEEDS_TIE_BREAK | NEEDS_SETS, count)
    for lane in range(count):
        ended[lane] = has_ended(&setup, crowd.cards_left[lane], length_in(&crowd.now, lane))
