"""Exact play for two players with all cards open."""

from libc.stdint cimport INT64_MAX, int16_t, int64_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free

from beastcore.bar.rules.cards cimport CARD_CODES, SPECIES_BITS, card_at, card_of, queue_length
from beastcore.bar.rules.constants cimport MAX_WAITING, SPECIES
from beastcore.bar.rules.door cimport most_openings, place_after
from beastcore.bar.rules.ending cimport WHOLE_WIN
from beastcore.bar.rules.position cimport Position, fill_hand, play
from beastcore.bar.rules.setup cimport Setup, row_of, worth_of
from beastcore.bar.rules.sight cimport Sight, read_sight
from beastcore.bar.rules.transitions cimport (
    SLOTS, SLOT_CODES, Row, move_in_slot, opens_door, slots_for, species_in_slot, survivors,
)
from beastcore.support.bits cimport lowest_bit
from beastcore.support.halt cimport Halt
from beastcore.support.streams cimport mix

cdef enum:
    FAR = 16000            # beyond any gain
    MAX_MEMO_BITS = 21     # 32 MB
    REMEMBER_FROM = 5      # cards left; smaller positions are quicker to solve again
    CHECK_EVERY = 1 << 18  # positions

# For move ordering: what an animal's worth counts for in the bar, and at each place of the queue.
cdef int PROMISE_IN_BAR = 16
cdef int[MAX_WAITING] PROMISE_AT = [10, 8, 4, 2]

# Bounds on how much the mover's lead can still grow. The key is the whole position, so none is mistaken.
cdef struct Known:
    uint64_t key
    int16_t least
    int16_t most

cdef struct Work:
    const Setup* setup
    Known* memo
    uint64_t memo_mask
    int stake[CARD_CODES]  # by card: its worth for seat 0
    int promise[2][MAX_WAITING]  # by survivor, with the door shut and open
    int reach[2 * SPECIES + 1]  # by animals left: the most that they can change the lead
    int64_t visited
    int64_t budget
    void* halt


class OverBudgetError(Exception):
    """The position needs more work than was allowed."""


cdef int ordered_slots(int* order, const Work* work, const Position* position, const Row* row) noexcept nogil:
    """The most promising first, and only one of those that do the same."""
    cdef uint32_t kept, slots = slots_for(row, position.hand[position.mover])
    cdef int slot, place, promise, entry, index, count = 0
    cdef uint16_t transition
    cdef uint32_t[SLOTS] seen
    cdef uint32_t effect
    cdef bint repeated
    if slots & (slots - 1) == 0:
        order[0] = lowest_bit(slots)
        return 1
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        transition = row.transition[slot]
        effect = transition << SPECIES_BITS | species_in_slot(slot)
        repeated = False
        for index in range(count if slot > SPECIES else 0):
            repeated |= seen[index] == effect
        if repeated:
            continue
        seen[count] = effect
        kept = survivors(transition, position.queue, card_of(species_in_slot(slot), position.mover))
        promise = 0
        for place in range(MAX_WAITING):
            promise += work.promise[opens_door(transition)][place] * work.stake[card_at(kept, place)]
        entry = (-promise if position.mover else promise) * SLOT_CODES + slot
        index = count
        while index and order[index - 1] < entry:
            order[index] = order[index - 1]
            index -= 1
        order[index] = entry
        count += 1
    for index in range(count):
        order[index] &= SLOT_CODES - 1
    return count


cdef int gains(Work* work, const Position* position, int needed) except -1 nogil:
    """Can the mover's lead grow by at least this much?"""
    cdef int seat = position.mover, reach = work.reach[position.cards_left + queue_length(position.queue)]
    if needed > reach or needed <= -reach:
        return needed <= 0

    cdef Known* known = NULL
    cdef uint64_t key = 0
    if work.memo and position.cards_left >= REMEMBER_FROM:
        key = <uint64_t>position.queue << 32 | position.unplayed[0] << 16 | position.unplayed[1]
        known = &work.memo[mix(key) & work.memo_mask]
        if known.key == key and (needed <= known.least or needed > known.most):
            return needed <= known.least

    work.visited += 1
    if work.visited % CHECK_EVERY == 0:
        (<Halt>work.halt).check()
    if work.visited > work.budget:
        with gil:
            raise OverBudgetError

    cdef const Row* row = row_of(work.setup, position.queue)
    cdef int[SLOTS] order
    cdef Position after
    cdef int index, gained, lead = position.worth[seat] - position.worth[1 - seat]
    cdef bint can = False
    for index in range(ordered_slots(order, work, position, row)):
        after = position[0]
        play(&after, work.setup, order[index])
        gained = after.worth[seat] - after.worth[1 - seat] - lead
        if not gains(work, &after, gained - needed + 1):
            can = True
            break

    if known:
        if known.key != key:
            known.key, known.least, known.most = key, -FAR, FAR
        if can:
            known.least = needed
        else:
            known.most = needed - 1
    return can


cdef void prepare(Work* work, const Setup* setup, int64_t budget, Halt halt) noexcept nogil:
    cdef int species, opens, survivor, place, animals, highest = 0
    work.setup, work.memo, work.visited, work.budget, work.halt = setup, NULL, 0, budget, <void*>halt
    work.stake[0] = 0
    for species in range(1, SPECIES + 1):
        work.stake[card_of(species, 0)] = worth_of(setup, species)
        work.stake[card_of(species, 1)] = -worth_of(setup, species)
        highest = max(highest, worth_of(setup, species))
    for opens in range(2):
        for survivor in range(MAX_WAITING):
            place = place_after(&setup.door, opens, survivor)
            work.promise[opens][survivor] = PROMISE_IN_BAR if place < 0 else PROMISE_AT[place]
    for animals in range(2 * SPECIES + 1):
        work.reach[animals] = most_openings(&setup.door, animals) * setup.door.admit * highest


cdef int outcome(Work* work, const Position* position) except -1 nogil:
    cdef int lead = position.worth[position.mover] - position.worth[1 - position.mover]
    if gains(work, position, 1 - lead):
        return WHOLE_WIN
    return WHOLE_WIN // 2 * gains(work, position, -lead)


cdef int perfect_play(
    const Setup* setup, const Position* position, int64_t* visited, Halt halt
) except -1 nogil:
    cdef Work work
    prepare(&work, setup, INT64_MAX, halt)
    cdef int value = outcome(&work, position)
    visited[0] = work.visited
    return value


def solve(seen, decks, int64_t budget, bint every_move):
    """The share of the win for moves, by public number: all of them, or enough to hold a best one.

    `seen` is an `arguments.Sight`, and each deck has the seat's hand and then its pile.
    """
    cdef Sight sight
    cdef Position after
    cdef Work work
    cdef Halt halt = Halt()
    cdef int[SLOTS] order
    cdef int seat, index, count, value, needed, is_refuted
    read_sight(&sight, seen)
    for seat in range(2):
        deck = sum([species << (SPECIES_BITS * draw) for draw, species in enumerate(decks[seat])])
        fill_hand(&sight.position, &sight.setup, seat, deck)
    cdef const Row* row = row_of(&sight.setup, sight.position.queue)
    cdef uint32_t slots = slots_for(row, sight.position.hand[sight.position.mover])
    prepare(&work, &sight.setup, budget, halt)
    count = ordered_slots(order, &work, &sight.position, row)
    if every_move:
        slot_list = [slot for slot in range(SLOTS) if (slots >> slot) & 1]
    else:
        slot_list = [order[index] for index in range(count)]

    work.memo_mask = (1 << min(sight.position.cards_left + 1, <int>MAX_MEMO_BITS)) - 1
    work.memo = <Known*>calloc(work.memo_mask + 1, sizeof(Known))
    values = dict.fromkeys([move_in_slot(row, index) for index in slot_list], 0.0)
    try:
        # First look for wins, which leave the other seat short of a tie; then for ties.
        for value in (WHOLE_WIN, WHOLE_WIN // 2):
            for index in slot_list:
                if values[move_in_slot(row, index)]:
                    continue
                after = sight.position
                play(&after, &sight.setup, index)
                needed = after.worth[1 - after.mover] - after.worth[after.mover] + (value < WHOLE_WIN)
                with nogil:
                    is_refuted = gains(&work, &after, needed)
                if not is_refuted:
                    values[move_in_slot(row, index)] = value / <double>WHOLE_WIN
                    if not every_move:
                        return {move_in_slot(row, index): value / <double>WHOLE_WIN}
    finally:
        free(work.memo)
    return values
