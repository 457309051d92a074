"""A search with one question at a time: can the mover's lead grow by so much?

Each answer is a bound on that growth: a lower one if it reaches what is `needed`, and else an upper one.
"""

from libc.limits cimport INT_MAX, INT_MIN
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc
from libc.string cimport memset

from beastcore.bar.rules.cards cimport SPECIES_BITS, SPECIES_MASK, card_at, card_of, queue_length
from beastcore.bar.rules.constants cimport ALL_SPECIES, MAX_WAITING, SPECIES
from beastcore.bar.rules.door cimport most_openings
from beastcore.bar.rules.ending cimport WHOLE_WIN
from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.setup cimport Setup, distinct_on, worth_of
from beastcore.bar.rules.transitions cimport ANY_SLOT, SLOTS, Slots, Transitions, slots_of
from beastcore.bar.solvers.shortcuts cimport (
    STAKE_BITS, Junction, Way, junction_at, line_from, promise_of, shortcuts_for, way_of, with_newcomer,
)
from beastcore.support.arrays cimport prefetch
from beastcore.support.bits cimport lowest_bit
from beastcore.support.halt cimport Halt

cdef enum:
    PLAIN_FROM = 4         # cards left; ordering and remembering such positions costs more than it saves
    CHECK_EVERY = 1 << 16  # positions

# A spot as the search passes it on, in registers. The cards are sets of slots.
cdef struct Sides:
    Slots mine
    Slots theirs


class OverBudgetError(Exception):
    """The position needs more work or memory than was allowed."""


cdef int prepare(Prover* prover, const Setup* setup, int64_t budget, Halt halt) except -1 nogil:
    cdef int species, seat, animals, highest = 0
    memset(prover, 0, sizeof(Prover))
    prover.setup, prover.shortcuts = setup, shortcuts_for(setup)
    prover.budget, prover.halt = budget, <void*>halt
    prover.plain_from = min(<int>PLAIN_FROM, 2 * setup.hand_size)
    prover.next_check = min(<int64_t>CHECK_EVERY, budget)
    for species in range(1, SPECIES + 1):
        highest = max(highest, worth_of(setup, species))
        for seat in range(2):
            prover.stake[seat][card_of(species, seat)] = worth_of(setup, species)
            prover.stake[seat][card_of(species, 1 - seat)] = -worth_of(setup, species)
    for animals in range(DUEL_TURNS + 1):
        prover.reach[animals] = most_openings(&setup.door, animals) * setup.door.admit * highest
    return 0


cdef int prepare_open(
    Prover* prover, const Setup* setup, const Position* position, int64_t budget, Halt halt
) except -1 nogil:
    cdef Position later = position[0]
    cdef int cards_left, seat = position.mover
    prepare(prover, setup, budget, halt)
    for cards_left in range(position.cards_left, 0, -1):
        prover.drawn[cards_left] = slots_of(setup.table, later.hand[seat])
        later.hand[seat] |= 1 << (later.pile[seat] & SPECIES_MASK)
        later.pile[seat] >>= SPECIES_BITS
        seat = 1 - seat
    return 0


cdef int prepare_hidden(
    Prover* prover, const Setup* setup, const Spot* spot, int64_t budget, Halt halt
) except -1 nogil:
    cdef int cards_left, seat = spot.mover
    prepare(prover, setup, budget, halt)
    for cards_left in range(spot.cards_left, 0, -1):
        prover.drawn[cards_left] = ANY_SLOT
        prover.missing[seat][cards_left] = max(0, (cards_left + 1) // 2 - setup.hand_size)
        prover.missing[1 - seat][cards_left] = max(0, cards_left // 2 - setup.hand_size)
        seat = 1 - seat
    return 0


cdef int add_memo(Prover* prover, int bits) except -1 nogil:
    prover.memo_mask = (1 << bits) - 1
    prover.memo = <Known*>calloc(prover.memo_mask + 1, sizeof(Known))
    if prover.memo == NULL:
        with gil:
            raise MemoryError
    return 0


# ---- moves ----

cdef inline Sides sides_after(const Prover* prover, Sides sides, int species) noexcept nogil:
    return Sides(sides.theirs, sides.mine ^ prover.shortcuts.slots_of[species])


cdef inline int gain_of(const Prover* prover, const Way* way, uint64_t cards, int mover) noexcept nogil:
    cdef const int* stake = &prover.stake[mover][0]
    cdef int gain = stake[<uint8_t>(cards >> way.admitted[0])] + stake[<uint8_t>(cards >> way.admitted[1])]
    if prover.setup.door.admit > 2:
        gain += stake[<uint8_t>(cards >> way.admitted[2])] + stake[<uint8_t>(cards >> way.admitted[3])]
    return gain


cdef inline int list_moves(
    Effect* effects, int* keys, const Prover* prover, uint32_t queue, int mover, Slots slots
) noexcept nogil:
    """Each key has a move's promise above the place of its effect."""
    cdef const Junction* junction = junction_at(prover.shortcuts, queue)
    cdef const int* stake = &prover.stake[mover][0]
    cdef const Way* way
    cdef uint64_t cards, stakes = 0
    cdef int place, slot, species, gain, count = 0
    for place in range(MAX_WAITING):
        stakes += <uint64_t>stake[card_at(queue, place)] << STAKE_BITS * place
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        way, species = way_of(prover.shortcuts, junction, slot), prover.shortcuts.species_in[slot]
        cards = with_newcomer(queue, card_of(species, mover))
        gain = gain_of(prover, way, cards, mover)
        effects[count] = Effect(line_from(way.waiting, cards), gain, slot, species)
        keys[count] = promise_of(way, stakes, stake[card_of(species, mover)]) * SLOTS + count
        count += 1
    return count


cdef inline int highest_below(const int* keys, int count, int limit) noexcept nogil:
    cdef int index, best = INT_MIN
    for index in range(count):
        best = max(best, keys[index] if keys[index] < limit else INT_MIN)
    return best


cdef int list_effects(Effect* effects, const Prover* prover, const Spot* spot, Slots slots) noexcept nogil:
    cdef Effect[SLOTS] unsorted
    cdef int[SLOTS] keys
    cdef int index, key = INT_MAX
    if slots & ~junction_at(prover.shortcuts, spot.queue).slots:
        slots = distinct_on(prover.setup, spot.queue, slots)
    cdef int count = list_moves(unsorted, keys, prover, spot.queue, spot.mover, slots)
    for index in range(count):
        key = highest_below(keys, count, key)
        effects[index] = unsorted[key & (SLOTS - 1)]
    return count


# ---- the last cards ----

cdef inline int last_gain(const Prover* prover, uint32_t queue, Slots mine, int mover) noexcept nogil:
    """Exactly, with one card left."""
    cdef const Junction* junction = junction_at(prover.shortcuts, queue)
    cdef uint64_t cards = with_newcomer(queue, card_of(lowest_bit(mine), mover))
    cdef Slots slots = junction.slots & mine
    cdef int best = -FAR
    while True:
        best = max(best, gain_of(prover, way_of(prover.shortcuts, junction, lowest_bit(slots)), cards, mover))
        slots &= slots - 1
        if not slots:
            return best


cdef inline int last_two_gains(
    const Prover* prover, uint32_t queue, Sides sides, int mover, int needed
) noexcept nogil:
    cdef const Junction* junction = junction_at(prover.shortcuts, queue)
    cdef uint64_t cards = with_newcomer(queue, card_of(lowest_bit(sides.mine), mover))
    cdef Slots slots = junction.slots & sides.mine
    cdef int gain, best = -FAR
    cdef const Way* way
    while True:
        way = way_of(prover.shortcuts, junction, lowest_bit(slots))
        gain = gain_of(prover, way, cards, mover)
        if prover.reach[1 + way.length]:
            gain -= last_gain(prover, line_from(way.waiting, cards), sides.theirs, 1 - mover)
        best = max(best, gain)
        slots &= slots - 1
        if not slots or best >= needed:
            return best


cdef inline int plain_gains(
    Prover* prover, uint32_t queue, Sides sides, int mover, int cards_left, int needed
) noexcept nogil:
    """With three or four cards left."""
    cdef const Junction* junction = junction_at(prover.shortcuts, queue)
    cdef Slots slots = junction.slots & sides.mine
    cdef int species, gain, reach, to_stop, best = -FAR
    cdef const Way* way
    cdef uint64_t cards
    cdef Sides after
    while True:
        prover.visited += 1
        species = prover.shortcuts.species_in[lowest_bit(slots)]
        way = way_of(prover.shortcuts, junction, lowest_bit(slots))
        cards = with_newcomer(queue, card_of(species, mover))
        gain, reach = gain_of(prover, way, cards, mover), prover.reach[cards_left - 1 + way.length]
        to_stop = gain - needed + 1
        after = sides_after(prover, sides, species)
        if to_stop > reach:
            return gain - reach
        if to_stop <= -reach:
            gain += reach
        elif cards_left == 3:
            gain -= last_two_gains(prover, line_from(way.waiting, cards), after, 1 - mover, to_stop)
        else:
            gain -= last_three_gains(prover, line_from(way.waiting, cards), after, 1 - mover, to_stop)
        best = max(best, gain)
        slots &= slots - 1
        if not slots or best >= needed:
            return best


cdef int last_three_gains(Prover* prover, uint32_t queue, Sides sides, int mover, int needed) noexcept nogil:
    return plain_gains(prover, queue, sides, mover, 3, needed)


# ---- earlier cards ----

cdef inline uint64_t key_of(
    const Prover* prover, uint32_t queue, Sides sides, int mover, int cards_left
) noexcept nogil:
    """No species has bit 0 of a set, so that bit marks a seat that must allow for bad draws."""
    cdef uint64_t key = <uint64_t>queue << 32 | (sides.theirs & ALL_SPECIES) << 16 | sides.mine & ALL_SPECIES
    return key | mover << 15 | (prover.missing[prover.claimant][cards_left] > 0) << 16 * prover.claimant


cdef inline Known* place_in_memo(const Prover* prover, uint64_t key) noexcept nogil:
    return &prover.memo[(key * 0x9E3779B97F4A7C15ULL >> 36) & prover.memo_mask]


cdef inline int search(
    Prover* prover, uint32_t queue, Sides sides, int mover, int cards_left, int needed
) except NO_BOUND nogil:
    """The mover needs one species that succeeds, and one more for each that may be missing from its hand."""
    cdef int spare = prover.missing[mover][cards_left] if mover == prover.claimant else 0
    cdef int index, gain, key = INT_MAX, least_success = FAR, best_failure = -FAR
    cdef Slots successes = 0, played
    cdef Slots slots = junction_at(prover.shortcuts, queue).slots & sides.mine & prover.drawn[cards_left]
    cdef Effect[SLOTS] effects
    cdef int[SLOTS] keys
    cdef const Effect* effect
    cdef Sides after
    cdef int count = list_moves(effects, keys, prover, queue, mover, slots)
    # Waiting for memory takes longer than all else, so it is sent for early and the moves' waits overlap.
    for index in range(count):
        effect, after = &effects[index], sides_after(prover, sides, effects[index].species)
        prefetch(junction_at(prover.shortcuts, effect.queue))
        if cards_left - 1 > prover.plain_from:
            prefetch(place_in_memo(prover, key_of(prover, effect.queue, after, 1 - mover, cards_left - 1)))
    for _ in range(count):
        key = highest_below(keys, count, key)
        effect = &effects[key & (SLOTS - 1)]
        played = prover.shortcuts.slots_of[effect.species]
        if successes & played:
            continue
        gain = effect.gain - gains(
            prover, effect.queue, queue_length(effect.queue), sides_after(prover, sides, effect.species),
            1 - mover, cards_left - 1, effect.gain - needed + 1,
        )
        if gain < needed:
            best_failure = max(best_failure, gain)
        elif spare:
            successes, spare, least_success = successes | played, spare - 1, min(least_success, gain)
        else:
            return min(least_success, gain)
    return best_failure


cdef inline int gains(
    Prover* prover, uint32_t queue, int length, Sides sides, int mover, int cards_left, int needed
) except NO_BOUND nogil:
    cdef int reach = prover.reach[cards_left + length]
    if needed > reach or needed <= -reach:
        return -reach if needed <= 0 else reach
    prover.visited += 1
    if cards_left > prover.plain_from:
        return recall_or_search(prover, queue, sides, mover, cards_left, needed)
    if cards_left == 4:
        return plain_gains(prover, queue, sides, mover, 4, needed)
    if cards_left == 3:
        return last_three_gains(prover, queue, sides, mover, needed)
    if cards_left == 2:
        return last_two_gains(prover, queue, sides, mover, needed)
    return last_gain(prover, queue, sides.mine, mover)


cdef int check_budget(Prover* prover) except -1 nogil:
    prover.next_check = min(prover.visited + CHECK_EVERY, prover.budget)
    (<Halt>prover.halt).check()
    if prover.visited > prover.budget:
        with gil:
            raise OverBudgetError
    return 0


cdef int recall_or_search(
    Prover* prover, uint32_t queue, Sides sides, int mover, int cards_left, int needed
) except NO_BOUND nogil:
    if prover.visited >= prover.next_check:
        check_budget(prover)
    cdef uint64_t key = key_of(prover, queue, sides, mover, cards_left)
    cdef Known* known = place_in_memo(prover, key)
    if known.key == key and (needed <= known.least or needed > known.most):
        return known.least if needed <= known.least else known.most
    cdef int gain = search(prover, queue, sides, mover, cards_left, needed)
    if known.key != key:
        known.key, known.least, known.most = key, -FAR, FAR
    if gain >= needed:
        known.least = gain
    else:
        known.most = gain
    return gain


# ---- results ----

cdef int final_lead(Prover* prover, const Spot* spot, int seat, int needed) except NO_BOUND nogil:
    cdef const Transitions* table = prover.setup.table
    cdef Sides sides = Sides(
        slots_of(table, spot.unplayed[spot.mover]), slots_of(table, spot.unplayed[1 - spot.mover])
    )
    cdef int movers_need = (needed if seat == spot.mover else 1 - needed) - spot.lead
    prover.claimant = seat
    cdef int lead = spot.lead + gains(
        prover, spot.queue, queue_length(spot.queue), sides, spot.mover, spot.cards_left, movers_need
    )
    return lead if seat == spot.mover else -lead


cdef int is_sure_of(Prover* prover, const Spot* spot, int seat, int share) except -1 nogil:
    cdef int margin = share == WHOLE_WIN
    return final_lead(prover, spot, seat, margin) >= margin


cdef int sure_share(Prover* prover, const Spot* spot, int seat) except -1 nogil:
    cdef int lead = final_lead(prover, spot, seat, 1)
    if lead:
        return WHOLE_WIN * (lead > 0)
    return WHOLE_WIN // 2 * is_sure_of(prover, spot, seat, WHOLE_WIN // 2)
