"""A search with one question at a time: can the mover's lead grow by so much?"""

from libc.limits cimport INT_MIN
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc
from libc.string cimport memset

from beastcore.bar.rules.cards cimport CARD_BITS, SPECIES_BITS, SPECIES_MASK, card_at, card_of, queue_length
from beastcore.bar.rules.constants cimport ALL_SPECIES, CHAMELEON, MAX_WAITING, SPECIES
from beastcore.bar.rules.door cimport most_openings, place_after
from beastcore.bar.rules.ending cimport WHOLE_WIN
from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.setup cimport Setup, row_of, worth_of
from beastcore.bar.rules.transitions cimport (
    MORE_CHAMELEON, SLOTS, SLOT_CODES, Row, opens_door, slots_for, species_in_slot, survivors,
)
from beastcore.support.arrays cimport prefetch
from beastcore.support.bits cimport lowest_bit
from beastcore.support.halt cimport Halt
from beastcore.support.streams cimport mix

cdef enum:
    FAR = 16000            # beyond any gain
    NO_BOUND = 2 * FAR     # stands for an exception
    REMEMBER_FROM = 5      # cards left; smaller positions are quicker to solve again
    CHECK_EVERY = 1 << 16  # positions

# For move ordering: what an animal's worth counts for in the bar, and at each place of the queue.
cdef int PROMISE_IN_BAR = 16
cdef int[MAX_WAITING] PROMISE_AT = [6, 5, 3, 2]


class OverBudgetError(Exception):
    """The position needs more work or memory than was allowed."""


cdef void prepare(Prover* prover, const Setup* setup, int64_t budget, Halt halt) noexcept nogil:
    cdef int species, seat, opens, survivor, place, animals, highest = 0
    memset(prover, 0, sizeof(Prover))
    prover.setup, prover.budget, prover.halt = setup, budget, <void*>halt
    for species in range(1, SPECIES + 1):
        highest = max(highest, worth_of(setup, species))
        for seat in range(2):
            prover.stake[seat][card_of(species, seat)] = worth_of(setup, species)
            prover.stake[seat][card_of(species, 1 - seat)] = -worth_of(setup, species)
    for opens in range(2):
        for survivor in range(MAX_WAITING):
            place = place_after(&setup.door, opens, survivor)
            prover.promise[opens][survivor] = PROMISE_IN_BAR if place < 0 else PROMISE_AT[place]
    for animals in range(DUEL_TURNS + 1):
        prover.reach[animals] = most_openings(&setup.door, animals) * setup.door.admit * highest


cdef void prepare_open(
    Prover* prover, const Setup* setup, const Position* position, int64_t budget, Halt halt
) noexcept nogil:
    cdef Position later = position[0]
    cdef int cards_left, seat = position.mover
    prepare(prover, setup, budget, halt)
    for cards_left in range(position.cards_left, 0, -1):
        prover.drawn[cards_left] = later.hand[seat]
        later.hand[seat] |= 1 << (later.pile[seat] & SPECIES_MASK)
        later.pile[seat] >>= SPECIES_BITS
        seat = 1 - seat


cdef void prepare_hidden(
    Prover* prover, const Setup* setup, const Spot* spot, int64_t budget, Halt halt
) noexcept nogil:
    cdef int cards_left, seat = spot.mover
    prepare(prover, setup, budget, halt)
    for cards_left in range(spot.cards_left, 0, -1):
        prover.drawn[cards_left] = ALL_SPECIES
        prover.missing[seat][cards_left] = max(0, (cards_left + 1) // 2 - setup.hand_size)
        prover.missing[1 - seat][cards_left] = max(0, cards_left // 2 - setup.hand_size)
        seat = 1 - seat


cdef int add_memo(Prover* prover, int bits) except -1 nogil:
    prover.memo_mask = (1 << bits) - 1
    prover.memo = <Known*>calloc(prover.memo_mask + 1, sizeof(Known))
    if prover.memo == NULL:
        with gil:
            raise MemoryError
    return 0


cdef inline Effect effect_of(const Prover* prover, const Spot* spot, const Row* row, int slot) noexcept nogil:
    cdef uint16_t transition = row.transition[slot]
    cdef uint32_t kept = survivors(transition, spot.queue, card_of(species_in_slot(slot), spot.mover))
    cdef int place, stake, gain = 0, promise = 0, opens = opens_door(transition)
    cdef int admitted = opens * prover.setup.door.admit
    for place in range(MAX_WAITING):
        stake = prover.stake[spot.mover][card_at(kept, place)]
        promise += prover.promise[opens][place] * stake
        gain += stake * (place < admitted)
    return Effect(promise, <uint64_t>kept >> CARD_BITS * admitted, gain, slot)


cdef inline bint is_repeated(const Row* row, int slot) noexcept nogil:
    """Does an earlier move of the same card do the same? Only a chameleon's often do."""
    cdef bint repeated = slot >= MORE_CHAMELEON and row.transition[slot] == row.transition[<int>CHAMELEON]
    cdef int earlier
    for earlier in range(<int>MORE_CHAMELEON, slot):
        repeated |= row.transition[slot] == row.transition[earlier]
    return repeated


cdef inline int take_best(int* keys, int count) noexcept nogil:
    """Each key has an effect's promise above its index.

    Returns the index of the highest, and strikes it out.
    """
    cdef int index, best = keys[0]
    for index in range(1, count):
        best = max(best, keys[index])
    keys[best & (SLOT_CODES - 1)] = INT_MIN
    return best & (SLOT_CODES - 1)


cdef int list_effects(Effect* effects, const Prover* prover, const Spot* spot, uint32_t slots) noexcept nogil:
    cdef const Row* row = row_of(prover.setup, spot.queue)
    cdef Effect[SLOTS] found
    cdef int[SLOTS] keys
    cdef int index, count = 0
    while slots:
        found[count] = effect_of(prover, spot, row, lowest_bit(slots))
        keys[count] = found[count].promise * SLOT_CODES + count
        slots &= slots - 1
        for index in range(count):
            if does_the_same(&found[index], &found[count]):
                break
        else:
            count += 1
    for index in range(count):
        effects[index] = found[take_best(keys, count)]
    return count


cdef inline int last_gain(const Prover* prover, const Spot* spot) noexcept nogil:
    """Exactly, with one card left."""
    cdef const Row* row = row_of(prover.setup, spot.queue)
    cdef uint32_t slots = slots_for(row, spot.unplayed[spot.mover])
    cdef int best = -FAR
    while slots:
        best = max(best, effect_of(prover, spot, row, lowest_bit(slots)).gain)
        slots &= slots - 1
    return best


cdef inline int last_two_gains(const Prover* prover, const Spot* spot, int needed) noexcept nogil:
    """As `gains`, with one card each."""
    cdef const Row* row = row_of(prover.setup, spot.queue)
    cdef uint32_t slots = slots_for(row, spot.unplayed[spot.mover])
    cdef int gain, best = -FAR
    cdef Effect effect
    cdef Spot after = spot[0]
    after.mover = 1 - spot.mover
    while slots and best < needed:
        effect = effect_of(prover, spot, row, lowest_bit(slots))
        slots &= slots - 1
        gain, after.queue = effect.gain, effect.queue
        if prover.reach[1 + queue_length(effect.queue)]:
            gain -= last_gain(prover, &after)
        best = max(best, gain)
    return best


cdef int search(Prover* prover, const Spot* spot, int needed) except NO_BOUND nogil:
    """The mover needs one species that succeeds, and one more for each that may be missing from its hand."""
    cdef const Row* row = row_of(prover.setup, spot.queue)
    cdef uint32_t slots = slots_for(row, spot.unplayed[spot.mover] & prover.drawn[spot.cards_left])
    cdef int spare = prover.missing[spot.mover][spot.cards_left] if spot.mover == prover.claimant else 0
    cdef int slot, gain, count = 0, least_success = FAR, best_failure = -FAR
    cdef uint32_t species, successes = 0
    cdef Effect[SLOTS] effects
    cdef int[SLOTS] keys
    cdef const Effect* effect
    cdef Spot after
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        effects[count] = effect_of(prover, spot, row, slot)
        keys[count] = effects[count].promise * SLOT_CODES + count
        prefetch(row_of(prover.setup, effects[count].queue))
        count += not is_repeated(row, slot)
    for _ in range(count):
        effect = &effects[take_best(keys, count)]
        species = 1 << species_in_slot(effect.slot)
        if successes & species:
            continue
        after = spot_after(spot, effect)
        gain = effect.gain - gains(prover, &after, effect.gain - needed + 1)
        if gain < needed:
            best_failure = max(best_failure, gain)
        elif spare:
            successes, spare, least_success = successes | species, spare - 1, min(least_success, gain)
        else:
            return min(least_success, gain)
    return best_failure


cdef inline int gains(Prover* prover, const Spot* spot, int needed) except NO_BOUND nogil:
    """A bound on the growth of the mover's lead: a lower one if it reaches `needed`, else an upper one."""
    cdef int reach = prover.reach[spot.cards_left + queue_length(spot.queue)]
    if needed > reach or needed <= -reach:
        return -reach if needed <= 0 else reach
    prover.visited += 1
    if spot.cards_left <= 2:
        return last_two_gains(prover, spot, needed) if spot.cards_left == 2 else last_gain(prover, spot)
    if spot.cards_left < REMEMBER_FROM:
        return search(prover, spot, needed)
    return recall_or_search(prover, spot, needed)


cdef int recall_or_search(Prover* prover, const Spot* spot, int needed) except NO_BOUND nogil:
    if prover.visited >= prover.next_check:
        prover.next_check = min(prover.visited + CHECK_EVERY, prover.budget)
        (<Halt>prover.halt).check()
        if prover.visited > prover.budget:
            with gil:
                raise OverBudgetError
    if prover.memo == NULL:
        return search(prover, spot, needed)

    # No species has bit 0 of a set, so it marks a seat that must allow for bad draws.
    cdef uint64_t key = <uint64_t>spot.queue << 32 | spot.unplayed[1] << 16 | spot.unplayed[0]
    key |= (prover.missing[prover.claimant][spot.cards_left] > 0) << 16 * prover.claimant
    cdef Known* known = &prover.memo[mix(key) & prover.memo_mask]
    if known.key == key and (needed <= known.least or needed > known.most):
        return known.least if needed <= known.least else known.most
    cdef int gain = search(prover, spot, needed)
    if known.key != key:
        known.key, known.least, known.most = key, -FAR, FAR
    if gain >= needed:
        known.least = gain
    else:
        known.most = gain
    return gain


cdef int is_sure_of(Prover* prover, const Spot* spot, int seat, int share) except -1 nogil:
    cdef int margin = share == WHOLE_WIN
    prover.claimant = seat
    if seat == spot.mover:
        return spot.lead + gains(prover, spot, margin - spot.lead) >= margin
    return spot.lead + gains(prover, spot, 1 - margin - spot.lead) <= -margin


cdef int sure_share(Prover* prover, const Spot* spot, int seat) except -1 nogil:
    if is_sure_of(prover, spot, seat, WHOLE_WIN):
        return WHOLE_WIN
    return WHOLE_WIN // 2 * is_sure_of(prover, spot, seat, WHOLE_WIN // 2)
