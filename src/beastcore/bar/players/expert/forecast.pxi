# Looking ahead among several opponents, who each play in their style and not against one seat.

cdef enum:
    ROUNDS = 3  # The seat tries several moves after the first round, and then its best-rated one.


cdef int play_round(Styles styles, Lookahead* lookahead, World* world, int slot, Rng* luck) except -1 nogil:
    cdef Position* position = &world.position
    while True:
        spend(lookahead, 1)
        play(position, lookahead.setup, slot)
        if position.mover == lookahead.seat or is_over(position, lookahead.setup):
            return 0
        slot = styles.pick(world.style[position.mover], lookahead.setup, position, luck)


cdef float after_rounds(
    Styles styles, Lookahead* lookahead, World world, int slot, Rng luck, int rounds
) except -1 nogil:
    play_round(styles, lookahead, &world, slot, &luck)
    if is_over(&world.position, lookahead.setup):
        return final_share(&world.position, lookahead.setup, lookahead.seat)
    cdef float[SLOTS] ratings
    cdef Slots slots = styles.learned.rate(ratings, lookahead.setup, &world.position)
    slot = best_of(ratings, slots)
    if rounds == 1:
        return chance(ratings[slot])
    cdef float best = 0, too_low = ratings[slot] - (lookahead.own_margin if rounds == ROUNDS else 0)
    while True:
        best = max(best, after_rounds(styles, lookahead, world, slot, luck, rounds - 1))
        slots ^= just(slot)
        if not slots or best == 1:
            return best
        slot = best_of(ratings, slots)
        if ratings[slot] <= too_low:
            return best


cdef float forecast(
    Styles styles, Lookahead* lookahead, const World* world, int slot, Rng luck
) except -1 nogil:
    """The seat's share of the win after its move. The stream is copied, so that each move meets the same
    luck.
    """
    return after_rounds(styles, lookahead, world[0], slot, luck, ROUNDS)
