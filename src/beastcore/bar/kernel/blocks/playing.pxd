# The steps of a block, as short loops over lanes that a C compiler can vectorise.
# They work on bytes where they can, so one AVX2 instruction serves 32 games. To keep them vectorised:
# no branches but `either`, or `a if c else b` on computed values, and every intermediate in a byte variable.
# For speed they restate an animal's worth; tests hold that to rules/.

from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memcpy, memset

from beastcore.bar.kernel.blocks.block cimport Block, hand_end, hand_start, set_turn
from beastcore.bar.kernel.blocks.positions cimport (
    NEEDS_LAST_MOVE, Positions, leaders_in, length_in, number_in,
)
from beastcore.bar.kernel.blocks.turns cimport advance_lanes, fill_species, look_up_lanes
from beastcore.bar.rules.door cimport first_opening
from beastcore.bar.rules.ending cimport has_ended
from beastcore.bar.rules.setup cimport Setup, all_turns
from beastcore.bar.rules.transitions cimport Transitions, move_at
from beastcore.support.arrays cimport LANES
from beastcore.support.bits cimport either


cdef inline void log_turn(Block* block, const uint16_t* number) noexcept nogil:
    """Note a turn in the block's log, before it is played."""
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
    cdef const Transitions* table = block.setup.table
    cdef const uint8_t* slot = block.slot[block.turn]
    cdef const uint8_t* leaving = block.cards[seat][begin]
    cdef uint8_t* card
    cdef uint16_t[LANES] number
    cdef bint may_open = block.turn >= first_opening(&block.setup.door)

    # 1. The card leaves the hand: the one that the window is about to pass takes its place.
    fill_species(now.played, slot, table, count)
    for index in range(begin + 1, hand_end(block)):
        card = block.cards[seat][index]
        for lane in range(count):
            card[lane] = either(card[lane] == now.played[lane], leaving[lane], card[lane])

    # 2. Look the turn up.
    for lane in range(count):
        number[lane] = number_in(now, lane)
    look_up_lanes(now.transition, table, number, slot, count)
    for lane in range(count if block.needs & NEEDS_LAST_MOVE else 0):
        block.last_move[lane] = move_at(table, number[lane], slot[lane])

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
