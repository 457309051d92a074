# The loops that list and try the candidates of state.pxd.

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

from beastcore.bar.kernel.blocks.block cimport Block, hand_end, hand_start
from beastcore.bar.kernel.blocks.positions cimport NEEDS_LAST_MOVE, NEEDS_SETS, NEEDS_WORTH, number_in
from beastcore.bar.kernel.blocks.turns cimport add_to_set, advance_lanes, fill_species, look_up_lanes
from beastcore.bar.kernel.weighing.state cimport (
    NEEDS_NETWORK, NEEDS_OUTCOME, NEEDS_QUEUE, WORDS, Views, Weighing,
)
from beastcore.bar.rules.cards cimport card_of
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_WAITING
from beastcore.bar.rules.door cimport first_opening
from beastcore.bar.rules.setup cimport all_turns, seats_on
from beastcore.bar.rules.transitions cimport FIRST_FURTHER, Row, Slots, Transitions, just, row_at
from beastcore.support.arrays cimport LANES
from beastcore.support.bits cimport lowest_bit, only_if, set_with
from beastcore.support.streams cimport skipped

cdef enum:
    USUAL_HAND = 4


cdef inline void look_lanes(Weighing* work, const Block* block, int needs) noexcept nogil:
    """Fill in what the mover may know of each of a block's games."""
    cdef Views* seen = &work.seen
    cdef Py_ssize_t lane, count = block.count
    cdef int place, other, turned, page, seat = block.mover
    cdef uint8_t card, own = card_of(0, seat), round_the_table = card_of(0, block.setup.players)
    cdef uint32_t words_before = WORDS * (block.turn + 1)  # the first WORDS are the random player's
    cdef const uint8_t* source
    cdef uint8_t* target
    work.count, work.held = count, hand_end(block) - hand_start(block)
    for place in range(MAX_WAITING):
        source, target = <uint8_t*>block.now.queue[place], seen.positions.queue[place]
        for lane in range(count):
            card = source[lane]
            target[lane] = only_if(card != 0, card - own + only_if(card < own, round_the_table))
    for other in range(MAX_PLAYERS):
        turned = seats_on(&block.setup, seat, other) if other < block.setup.players else other
        memcpy(seen.positions.worth[turned], block.now.worth[other], count * sizeof(int16_t))
        if needs & (NEEDS_SETS | NEEDS_NETWORK):
            memcpy(seen.positions.unplayed[turned], block.now.unplayed[other], count * sizeof(uint16_t))
            memcpy(seen.positions.in_bar[turned], block.now.in_bar[other], count * sizeof(uint16_t))
    memset(seen.cards_left, all_turns(&block.setup) - block.turn, count)
    if needs & NEEDS_LAST_MOVE:
        memcpy(seen.last_move, block.last_move, count)
    memcpy(work.slot, block.cards[seat][hand_start(block)], work.held * LANES)
    if needs & (NEEDS_SETS | NEEDS_NETWORK):
        memset(seen.hand, 0, count * sizeof(uint16_t))
        for page in range(work.held):
            add_to_set(seen.hand, &work.slot[page * LANES], 0, count)
        memset(seen.aside, 0, count * sizeof(uint16_t))
        for page in range(block.setup.set_aside):
            add_to_set(seen.aside, block.cards[seat][block.setup.deck_size + page], 0, count)
    for lane in range(count):
        seen.key_low[lane] = skipped(block.key_low[lane], words_before)
    memcpy(seen.key_high, block.key_high, count * sizeof(uint32_t))


cdef inline void list_candidates(Weighing* work) noexcept nogil:
    """Look up the first moves of the cards held, and list the further moves. No loop here has a branch."""
    cdef Py_ssize_t lane, page, index, waiting, kept = 0, count = work.count, end = work.held * LANES
    cdef const Transitions* table = work.setup.table
    cdef uint8_t card
    cdef const Row* row
    cdef Py_ssize_t[USUAL_HAND] first
    cdef uint8_t last_cards = 0
    cdef const uint8_t* last_place = work.seen.positions.queue[first_opening(&work.setup.door) - 1]
    cdef uint16_t[LANES] number
    cdef Slots[LANES] legal
    cdef Slots[LANES] pending  # a lane, and above it the set of its further slots that are not listed yet
    cdef Slots entry
    cdef int slot
    for lane in range(count):
        number[lane] = number_in(&work.seen.positions, lane)
        last_cards |= last_place[lane]
    work.may_open = last_cards != 0
    memset(legal, 0, count * sizeof(Slots))
    for page in range(work.held):
        for lane in range(count):
            work.lane[page * LANES + lane] = lane
    # Each row is fetched once for a usual hand. A page past the last repeats the last.
    for page in range((work.held + USUAL_HAND - 1) // USUAL_HAND):
        for index in range(USUAL_HAND):
            first[index] = LANES * min(page * USUAL_HAND + index, work.held - 1)
        for lane in range(count):
            row, entry = row_at(table, number[lane]), 0
            for index in range(USUAL_HAND):
                card = work.slot[first[index] + lane]
                work.transition[first[index] + lane] = row.transition[card]
                entry |= table.of_species[card]
            legal[lane] |= entry & row.slots
    for lane in range(count):
        entry = legal[lane] & -just(FIRST_FURTHER)
        pending[kept] = entry | lane
        kept += entry != 0
    while kept:
        waiting, kept = kept, 0
        for index in range(waiting):
            lane, entry = pending[index] & (LANES - 1), pending[index] & -<Slots>LANES
            slot = lowest_bit(entry)
            work.slot[end], work.lane[end] = slot, lane
            work.transition[end] = row_at(table, number[lane]).transition[slot]
            end += 1
            entry &= entry - 1
            pending[kept] = entry | lane
            kept += entry != 0
    work.candidates = end


cdef inline void list_played(Weighing* work, const Block* block) noexcept nogil:
    """List one page of candidates: the moves that the block is about to play."""
    cdef Py_ssize_t lane, count = work.count
    cdef const uint8_t* slot = <uint8_t*>block.slot[block.turn]
    cdef uint16_t[LANES] number
    work.held, work.candidates = 1, LANES
    work.may_open = block.turn >= first_opening(&work.setup.door)
    memcpy(work.slot, slot, count)
    for lane in range(count):
        number[lane], work.lane[lane] = number_in(&block.now, lane), lane
    look_up_lanes(work.transition, work.setup.table, number, slot, count)


cdef inline void pack_views(Weighing* work, int needs) noexcept nogil:
    """Copy the view of each candidate of a page of further moves."""
    cdef const uint16_t* lanes = &work.lane[work.first_candidate]
    cdef const Views* seen = &work.seen
    cdef Views* packed = &work.packed
    cdef Py_ssize_t index, lane, place, seat, count = work.width
    for index in range(count):
        lane = lanes[index]
        packed.cards_left[index] = seen.cards_left[lane]
        packed.key_low[index], packed.key_high[index] = seen.key_low[lane], seen.key_high[lane]
    for index in range(count if needs & NEEDS_LAST_MOVE else 0):
        packed.last_move[index] = seen.last_move[lanes[index]]
    for index in range(count if needs & NEEDS_QUEUE else 0):
        lane = lanes[index]
        for place in range(MAX_WAITING):
            packed.positions.queue[place][index] = seen.positions.queue[place][lane]
    for seat in range(work.setup.players if needs & NEEDS_WORTH else 0):
        for index in range(count):
            packed.positions.worth[seat][index] = seen.positions.worth[seat][lanes[index]]
    if needs & NEEDS_SETS:
        for index in range(count):
            packed.hand[index], packed.aside[index] = seen.hand[lanes[index]], seen.aside[lanes[index]]
        for seat in range(work.setup.players):
            for index in range(count):
                packed.positions.unplayed[seat][index] = seen.positions.unplayed[seat][lanes[index]]
                packed.positions.in_bar[seat][index] = seen.positions.in_bar[seat][lanes[index]]


cdef inline void turn_to_page(Weighing* work, int page, int needs) noexcept nogil:
    work.first_candidate = page * LANES
    if page < work.held:
        work.before, work.width = &work.seen, work.count
    else:
        work.before, work.width = &work.packed, min(work.candidates - page * LANES, <int>LANES)
        pack_views(work, needs)


cdef inline void try_page(Weighing* work, int needs) noexcept nogil:
    """Work out `after` from `before`, as far as it is needed."""
    cdef const Views* before = work.before
    cdef Views* after = &work.after
    cdef const uint8_t* slot = &work.slot[work.first_candidate]
    cdef Py_ssize_t lane, count = work.width
    cdef size_t sets_size = work.setup.players * sizeof(after.positions.worth[0])
    fill_species(after.positions.played, slot, work.setup.table, count)
    for lane in range(count):
        after.cards_left[lane] = before.cards_left[lane] - 1
    memcpy(after.positions.transition, &work.transition[work.first_candidate], count * sizeof(uint16_t))
    if not needs & NEEDS_OUTCOME:
        return
    memcpy(after.positions.queue, before.positions.queue, sizeof(after.positions.queue))
    if needs & NEEDS_WORTH:
        memcpy(after.positions.worth, before.positions.worth, sets_size)
    if needs & NEEDS_SETS:
        memcpy(after.positions.unplayed, before.positions.unplayed, sets_size)
        memcpy(after.positions.in_bar, before.positions.in_bar, sets_size)
        memcpy(after.aside, before.aside, count * sizeof(uint16_t))
        for lane in range(count):
            after.hand[lane] = before.hand[lane] & ~set_with(after.positions.played[lane])
    if not work.may_open:
        memset(after.positions.admitted, 0, sizeof(after.positions.admitted))
    advance_lanes(&after.positions, work.setup, 0, needs, work.may_open, count)
