# The moves among which a learned player chooses. They are numbered as actions, the cheapest first.

cdef enum:
    GIVE_UP = 0  # or keep
    STAY = 1     # or swap
    CALL = 2
    FIRST_RAISE = 3  # a raise for each group of sizes follows, and then the highest raise
    MOST_ACTIONS = FIRST_RAISE + SIZES + 1
    LAST_ROUND = 5  # After this round a learned player only stacks or fights.
    DEEPEST = 256  # `strong` has never had more antes, and raises by no more.

# `strong` takes the sizes two at a time. A response to it has them all, so it can try both ends of each pair.
cdef enum:
    FINE = 1
    COARSE = 2
    COARSE_ACTIONS = FIRST_RAISE + SIZES // COARSE + 1

cdef struct Menu:
    int legal  # a set of actions
    int32_t lowest[MOST_ACTIONS]  # the chips of each raise
    int32_t highest[MOST_ACTIONS]


cdef inline int actions_with(int grain) noexcept nogil:
    return FIRST_RAISE + SIZES // grain + 1


cdef inline int32_t all_in_for(const Seen* seen, int grain) noexcept nogil:
    return seen.highest_raise if grain == FINE else min(seen.highest_raise, DEEPEST * seen.limits.ante)


cdef inline void fill_menu(Menu* menu, const Seen* seen, int grain) noexcept nogil:
    cdef int action, all_in = actions_with(grain) - 1
    cdef int32_t lowest = seen.stake + 1, highest = all_in_for(seen, grain)
    if seen.kinds & (1 << SWAP):
        menu.legal = 1 << GIVE_UP | 1 << STAY
        return
    menu.legal = 1 << GIVE_UP | (seen.kinds >> FIGHT & 1) << CALL
    if seen.round > LAST_ROUND:
        return
    menu.legal |= (seen.kinds >> STICK & 1) << STAY
    if not seen.kinds & (1 << RAISE) or highest < lowest:
        return
    for action in range(FIRST_RAISE, all_in):
        menu.lowest[action] = lowest
        menu.highest[action] = min(largest_of((action - CALL) * grain, seen.stake), highest - 1)
        menu.legal |= (lowest <= menu.highest[action]) << action
        lowest = menu.highest[action] + 1
    menu.lowest[all_in] = menu.highest[all_in] = highest
    menu.legal |= 1 << all_in


cdef inline Decision move_for(const Menu* menu, const Seen* seen, int action, int grain) noexcept nogil:
    if seen.kinds & (1 << SWAP):
        return Decision(SWAP if action == STAY else KEEP, 0)
    if action < FIRST_RAISE:
        return Decision(STACK + action, 0)
    cdef bint is_upper_end = grain == FINE and (action - CALL) % 2 == 0
    return Decision(RAISE, menu.highest[action] if is_upper_end else menu.lowest[action])


cdef inline int action_of(Decision move, const Seen* seen) noexcept nogil:
    """The coarse action that a keep, a swap or a bet belongs to."""
    if move.kind != RAISE:
        return move.kind if move.kind <= SWAP else move.kind - STACK
    if move.amount >= all_in_for(seen, COARSE):
        return COARSE_ACTIONS - 1
    return CALL + (size_of(move.amount, seen.stake) + 1) // COARSE
