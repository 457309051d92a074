# A search with one question at a time: can the mover's lead grow by so much?
#
# Each answer is a bound on that growth: a lower one if it reaches what is `needed`, and else an upper one.

cdef enum:
    PLAIN_FROM = 4         # cards left; ordering and remembering such positions costs more than it saves
    POSITIONS_BETWEEN_CHECKS = 1 << 16

# A public state as the search passes it on, in registers. The cards are sets of slots.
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
    prover.next_check = min(<int64_t>POSITIONS_BETWEEN_CHECKS, budget)
    for species in range(1, SPECIES + 1):
        highest = max(highest, worth_of(setup, species))
        for seat in range(2):
            prover.swing[seat][card_of(species, seat)] = worth_of(setup, species)
            prover.swing[seat][card_of(species, 1 - seat)] = -worth_of(setup, species)
    for animals in range(DUEL_TURNS + 1):
        prover.reach[animals] = most_openings(&setup.door, animals) * setup.door.admit * highest
    return 0


cdef int prepare_open(
    Prover* prover, const Setup* setup, const Position* position, int64_t budget, Halt halt
) except -1 nogil:
    """Prepare a proof for a position and those that follow it, when both seats see all hands and piles."""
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
    Prover* prover, const Setup* setup, const PublicState* state, int64_t budget, Halt halt
) except -1 nogil:
    cdef int cards_left, seat = state.mover
    prepare(prover, setup, budget, halt)
    for cards_left in range(state.cards_left, 0, -1):
        prover.drawn[cards_left] = ANY_SLOT
        prover.missing[seat][cards_left] = max(0, (cards_left + 1) // 2 - setup.hand_size)
        prover.missing[1 - seat][cards_left] = max(0, cards_left // 2 - setup.hand_size)
        seat = 1 - seat
    return 0


cdef int add_memo(Prover* prover, int bits) except -1 nogil:
    prover.memo_mask = (1 << bits) - 1
    prover.memo = <MemoEntry*>calloc(prover.memo_mask + 1, sizeof(MemoEntry))
    if prover.memo == NULL:
        with gil:
            raise MemoryError
    return 0


# ---- moves ----

cdef inline Sides sides_after(const Prover* prover, Sides sides, int species) noexcept nogil:
    return Sides(sides.theirs, sides.mine ^ prover.shortcuts.slots_of[species])


cdef inline int gain_of(
    const Prover* prover, const Reorder* reorder, uint64_t cards, int mover
) noexcept nogil:
    cdef const int* swing = &prover.swing[mover][0]
    cdef const uint8_t* shifts = &reorder.admitted[0]
    cdef int gain = swing[<uint8_t>(cards >> shifts[0])] + swing[<uint8_t>(cards >> shifts[1])]
    if prover.setup.door.admit > 2:
        gain += swing[<uint8_t>(cards >> shifts[2])] + swing[<uint8_t>(cards >> shifts[3])]
    return gain


cdef inline int list_moves(
    Effect* effects, int* keys, const Prover* prover, uint32_t queue, int mover, Slots slots
) noexcept nogil:
    """Each key has a move's promise above the place of its effect."""
    cdef const Options* options = options_on(prover.shortcuts, queue)
    cdef const int* swing = &prover.swing[mover][0]
    cdef const Reorder* reorder
    cdef uint64_t cards, swings = 0
    cdef int place, slot, species, gain, count = 0
    for place in range(MAX_WAITING):
        swings += <uint64_t>swing[card_at(queue, place)] << SWING_BITS * place
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        reorder, species = reorder_of(prover.shortcuts, options, slot), prover.shortcuts.species_in[slot]
        cards = with_newcomer(queue, card_of(species, mover))
        gain = gain_of(prover, reorder, cards, mover)
        effects[count] = Effect(line_from(reorder.waiting, cards), gain, slot, species)
        keys[count] = rough_worth(reorder, swings, swing[card_of(species, mover)]) * SLOTS + count
        count += 1
    return count


cdef inline int highest_below(const int* keys, int count, int limit) noexcept nogil:
    cdef int index, best = INT_MIN
    for index in range(count):
        best = max(best, keys[index] if keys[index] < limit else INT_MIN)
    return best


cdef int list_effects(
    Effect* effects, const Prover* prover, const PublicState* state, Slots slots
) noexcept nogil:
    cdef Effect[SLOTS] unsorted
    cdef int[SLOTS] keys
    cdef int index, key = INT_MAX
    if slots & ~options_on(prover.shortcuts, state.queue).slots:
        slots = distinct_on(prover.setup, state.queue, slots)
    cdef int count = list_moves(unsorted, keys, prover, state.queue, state.mover, slots)
    for index in range(count):
        key = highest_below(keys, count, key)
        effects[index] = unsorted[key & (SLOTS - 1)]
    return count


# ---- the last cards ----

cdef inline int last_gain(const Prover* prover, uint32_t queue, Slots mine, int mover) noexcept nogil:
    """The mover's exact gain, with one card left."""
    cdef const Options* options = options_on(prover.shortcuts, queue)
    cdef uint64_t cards = with_newcomer(queue, card_of(lowest_bit(mine), mover))
    cdef Slots slots = options.slots & mine
    cdef const Reorder* reorder
    cdef int best = -FAR
    while True:
        reorder = reorder_of(prover.shortcuts, options, lowest_bit(slots))
        best = max(best, gain_of(prover, reorder, cards, mover))
        slots &= slots - 1
        if not slots:
            return best


cdef inline int last_two_gains(
    const Prover* prover, uint32_t queue, Sides sides, int mover, int needed
) noexcept nogil:
    cdef const Options* options = options_on(prover.shortcuts, queue)
    cdef uint64_t cards = with_newcomer(queue, card_of(lowest_bit(sides.mine), mover))
    cdef Slots slots = options.slots & sides.mine
    cdef int gain, best = -FAR
    cdef const Reorder* reorder
    while True:
        reorder = reorder_of(prover.shortcuts, options, lowest_bit(slots))
        gain = gain_of(prover, reorder, cards, mover)
        if prover.reach[1 + reorder.length]:
            gain -= last_gain(prover, line_from(reorder.waiting, cards), sides.theirs, 1 - mover)
        best = max(best, gain)
        slots &= slots - 1
        if not slots or best >= needed:
            return best


cdef inline int plain_gains(
    Prover* prover, uint32_t queue, Sides sides, int mover, int cards_left, int needed
) noexcept nogil:
    """The mover's gain with three or four cards left, found without ordering moves or a memo."""
    cdef const Options* options = options_on(prover.shortcuts, queue)
    cdef Slots slots = options.slots & sides.mine
    cdef int species, gain, reach, to_stop, best = -FAR
    cdef const Reorder* reorder
    cdef uint64_t cards
    cdef Sides after
    while True:
        prover.visited += 1
        species = prover.shortcuts.species_in[lowest_bit(slots)]
        reorder = reorder_of(prover.shortcuts, options, lowest_bit(slots))
        cards = with_newcomer(queue, card_of(species, mover))
        gain, reach = gain_of(prover, reorder, cards, mover), prover.reach[cards_left - 1 + reorder.length]
        to_stop = gain - needed + 1
        after = sides_after(prover, sides, species)
        if to_stop > reach:
            return gain - reach
        if to_stop <= -reach:
            gain += reach
        elif cards_left == 3:
            gain -= last_two_gains(prover, line_from(reorder.waiting, cards), after, 1 - mover, to_stop)
        else:
            gain -= last_three_gains(prover, line_from(reorder.waiting, cards), after, 1 - mover, to_stop)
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


cdef inline MemoEntry* place_in_memo(const Prover* prover, uint64_t key) noexcept nogil:
    return &prover.memo[(key * 0x9E3779B97F4A7C15ULL >> 36) & prover.memo_mask]


cdef inline int search(
    Prover* prover, uint32_t queue, Sides sides, int mover, int cards_left, int needed
) except NO_BOUND nogil:
    """The mover needs one species that succeeds, and one more for each that may be missing from its hand."""
    cdef int spare = prover.missing[mover][cards_left] if mover == prover.claimant else 0
    cdef int index, gain, key = INT_MAX, least_success = FAR, best_failure = -FAR
    cdef Slots successes = 0, played
    cdef Slots slots = options_on(prover.shortcuts, queue).slots & sides.mine & prover.drawn[cards_left]
    cdef Effect[SLOTS] effects
    cdef int[SLOTS] keys
    cdef const Effect* effect
    cdef Sides after
    cdef int count = list_moves(effects, keys, prover, queue, mover, slots)
    # Waiting for memory takes longer than all else, so it is sent for early and the moves' waits overlap.
    for index in range(count):
        effect, after = &effects[index], sides_after(prover, sides, effects[index].species)
        prefetch(options_on(prover.shortcuts, effect.queue))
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
    prover.next_check = min(prover.visited + POSITIONS_BETWEEN_CHECKS, prover.budget)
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
    cdef MemoEntry* known = place_in_memo(prover, key)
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

cdef int final_lead(Prover* prover, const PublicState* state, int seat, int needed) except NO_BOUND nogil:
    cdef const Transitions* table = prover.setup.table
    cdef Sides sides = Sides(
        slots_of(table, state.unplayed[state.mover]), slots_of(table, state.unplayed[1 - state.mover])
    )
    cdef int movers_need = (needed if seat == state.mover else 1 - needed) - state.lead
    prover.claimant = seat
    cdef int lead = state.lead + gains(
        prover, state.queue, queue_length(state.queue), sides, state.mover, state.cards_left, movers_need
    )
    return lead if seat == state.mover else -lead


cdef int is_sure_of(Prover* prover, const PublicState* state, int seat, int share) except -1 nogil:
    cdef int margin = share == WHOLE_WIN
    return final_lead(prover, state, seat, margin) >= margin


cdef int sure_share(Prover* prover, const PublicState* state, int seat) except -1 nogil:
    """The largest share of the win, in twelfths, that a seat can force."""
    cdef int lead = final_lead(prover, state, seat, 1)
    if lead:
        return WHOLE_WIN * (lead > 0)
    return WHOLE_WIN // 2 * is_sure_of(prover, state, seat, WHOLE_WIN // 2)
