# The steps of a block, as short loops over lanes that a C compiler can vectorise.
# They work on bytes where they can, so one AVX2 instruction serves 32 games. To keep them vectorised:
# no branches but `either`, or `a if c else b` on computed values, and every intermediate in a byte variable.
# For speed they restate the count of legal moves and an animal's worth; tests hold them to rules/.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

from beastcore.bar.kernel.blocks.block cimport Block, hand_end, hand_start, set_turn
from beastcore.bar.kernel.blocks.positions cimport (
    NEEDS_LAST_MOVE, Positions, leaders_in, length_in, number_in,
)
from beastcore.bar.kernel.blocks.turns cimport advance_lanes
from beastcore.bar.rules.constants cimport CHAMELEON, KANGAROO, PARROT
from beastcore.bar.rules.door cimport first_opening
from beastcore.bar.rules.ending cimport has_ended
from beastcore.bar.rules.setup cimport Setup, all_turns
from beastcore.bar.rules.transitions cimport (
    MORE_CHAMELEON, MORE_KANGAROO, MORE_PARROT, Row, further_copies_after, move_in_slot, species_in_slot,
)
from beastcore.support.arrays cimport LANES
from beastcore.support.bits cimport EVERY_BIT, either, only_if
from beastcore.support.streams cimport scale, word


cdef inline void choose_among(
    uint8_t* out, const Block* block, const uint8_t* cards, int8_t held
) noexcept nogil:
    """Uniformly among the moves of cards[held][LANES].

    The moves are numbered: one for each card, then the further ones of parrot, kangaroo and chameleon.
    """
    cdef Py_ssize_t lane, index, count = block.count
    cdef uint32_t turn = block.turn
    cdef int8_t[LANES] shoos, jumps, copies, pick
    cdef uint8_t[LANES] slot
    cdef const uint8_t* card
    cdef int8_t nth, second, rest, chosen
    cdef uint8_t species

    memset(shoos, 0, count)
    memset(jumps, 0, count)
    memset(copies, 0, count)
    for index in range(held):
        card = cards + index * LANES
        for lane in range(count):
            species = card[lane]
            shoos[lane] |= only_if(species == PARROT, EVERY_BIT)
            jumps[lane] |= only_if(species == KANGAROO, EVERY_BIT)
            copies[lane] |= only_if(species == CHAMELEON, EVERY_BIT)
    for lane in range(count):
        second = block.now.queue[1][lane] != 0
        shoos[lane] &= only_if(second, length_in(&block.now, lane) - 1)
        jumps[lane] &= second
        copies[lane] &= further_copies_after(block.now.transition[lane])
        pick[lane] = held + shoos[lane] + jumps[lane] + copies[lane]

    for lane in range(count):
        pick[lane] = scale(word(block.key_low[lane], block.key_high[lane], turn), <uint8_t>pick[lane])

    for lane in range(count):
        rest = pick[lane] - held
        chosen = rest + MORE_PARROT
        rest -= shoos[lane]
        chosen = <int8_t>MORE_KANGAROO if rest >= 0 else chosen
        rest -= jumps[lane]
        slot[lane] = <int8_t>(rest + MORE_CHAMELEON) if rest >= 0 else chosen
    for nth in range(held):
        card = cards + nth * LANES
        for lane in range(count):
            slot[lane] = either(pick[lane] == nth, card[lane], slot[lane])
    memcpy(out, slot, count)


cdef inline void choose_lanes(Block* block) noexcept nogil:
    cdef int begin = hand_start(block)
    choose_among(block.slot[block.turn], block, block.cards[block.mover][begin], hand_end(block) - begin)


cdef inline void prefer_lanes(Block* block, const uint8_t* order, int length) noexcept nogil:
    cdef Py_ssize_t lane, count = block.count
    cdef uint8_t[LANES] favourite, its_slot
    cdef uint8_t* slot = block.slot[block.turn]
    cdef const uint8_t* card
    cdef uint8_t species
    cdef int rank, index
    memset(favourite, 0, count)
    for rank in range(length - 1, -1, -1):
        species = order[rank]
        for index in range(hand_start(block), hand_end(block)):
            card = block.cards[block.mover][index]
            for lane in range(count):
                favourite[lane] = either(card[lane] == species, species, favourite[lane])
    choose_lanes(block)
    choose_among(its_slot, block, favourite, 1)
    for lane in range(count):
        slot[lane] = either(favourite[lane] != 0, its_slot[lane], slot[lane])


cdef inline void log_turn(Block* block, const uint16_t* number) noexcept nogil:
    """Before it is played."""
    cdef Py_ssize_t lane, count = block.count
    cdef Setup setup = block.setup
    cdef int cards_left = all_turns(&setup) - block.turn
    memcpy(block.number[block.turn], number, count * sizeof(uint16_t))
    memcpy(block.queue[block.turn], block.now.queue, sizeof(block.now.queue))
    for lane in range(count):
        block.length[lane] += not has_ended(&setup, cards_left, length_in(&block.now, lane))


cdef inline void play_lanes(Block* block) noexcept nogil:
    cdef Py_ssize_t lane, count = block.count
    cdef int index, seat = block.mover, begin = hand_start(block)
    cdef Positions* now = &block.now
    cdef const Row* rows = block.setup.rows
    cdef const uint8_t* slot = block.slot[block.turn]
    cdef const uint8_t* leaving = block.cards[seat][begin]
    cdef uint8_t* card
    cdef uint16_t[LANES] number
    cdef bint may_open = block.turn >= first_opening(&block.setup.door)

    # 1. The card leaves the hand: the one that the window is about to pass takes its place.
    for lane in range(count):
        now.played[lane] = species_in_slot(slot[lane])
    for index in range(begin + 1, hand_end(block)):
        card = block.cards[seat][index]
        for lane in range(count):
            card[lane] = either(card[lane] == now.played[lane], leaving[lane], card[lane])

    # 2. Look the turn up. The second loop alone is scalar.
    for lane in range(count):
        number[lane] = number_in(now, lane)
    for lane in range(count):
        now.transition[lane] = rows[number[lane]].transition[slot[lane]]
    for lane in range(count if block.needs & NEEDS_LAST_MOVE else 0):
        block.last_move[lane] = move_in_slot(&rows[number[lane]], slot[lane])

    # 3. Play it.
    if block.keeps_log:
        log_turn(block, number)
    advance_lanes(now, &block.setup, seat, block.needs, may_open, count)
    if block.keeps_log:
        memcpy(block.admitted[block.turn], now.admitted, block.setup.door.admit * LANES)
    set_turn(block, block.turn + 1)


cdef inline void judge_lanes(Block* block) noexcept nogil:
    cdef Py_ssize_t lane
    cdef int players = block.setup.players
    for lane in range(block.count):
        block.winners[lane] = leaders_in(&block.now, players, lane)
