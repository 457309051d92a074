# Searches every move to the end of the game.

cdef enum:
    SEAT_BITS = 16

# A seat's last cards have at most so many moves, if one of them is a chameleon.
assert (MAX_WAITING + MAX_ENDING // 2) * MAX_CHOICE * FULL_SHARE < 1 << SEAT_BITS
assert FULL_SHARE % WHOLE_WIN == 0


cdef inline int part_of(BySeat values, int seat) noexcept nogil:
    return <uint16_t>(values >> SEAT_BITS * seat)


cdef int prepare_endings(Endings* endings, const Setup* setup) except -1 nogil:
    cdef int species, seat, winners, animals, highest = 0
    memset(endings, 0, sizeof(Endings))
    endings.setup, endings.shortcuts = setup, shortcuts_for(setup)
    for seat in range(setup.players):
        for species in range(1, SPECIES + 1):
            highest = max(highest, worth_of(setup, species))
            endings.worth[card_of(species, seat)] = <BySeat>worth_of(setup, species) << SEAT_BITS * seat
        for winners in range(1, 1 << setup.players):
            endings.shares[winners] |= <BySeat>(
                twelfths(winners, seat) * FULL_SHARE // WHOLE_WIN
            ) << SEAT_BITS * seat
    for animals in range(MAX_ENDING + MAX_WAITING + 1):
        endings.reach[animals] = most_openings(&setup.door, animals) * setup.door.admit * highest
    return 0


cdef inline int leaders_of(BySeat worth, int players) noexcept nogil:
    return leaders_among(players, part_of(worth, 0), part_of(worth, 1), part_of(worth, 2), part_of(worth, 3))


cdef inline int margin_of(BySeat worth) noexcept nogil:
    """How far the second-highest worth is behind the highest."""
    cdef int a = part_of(worth, 0), b = part_of(worth, 1), c = part_of(worth, 2), d = part_of(worth, 3)
    return max(a, b, c, d) - max(min(max(a, b), max(c, d)), min(a, b), min(c, d))


cdef inline BySeat after_move(
    Endings* endings, const Options* options, uint32_t queue, BySeat worth, int mover, int cards_left,
    int slot,
) noexcept nogil:
    cdef int place, species = endings.shortcuts.species_in[slot]
    cdef const Reorder* reorder = reorder_of(endings.shortcuts, options, slot)
    cdef uint64_t cards = with_newcomer(queue, card_of(species, mover))
    for place in range(MAX_WAITING):
        worth += endings.worth[<uint8_t>(cards >> reorder.admitted[place])]
    cdef int reach = endings.reach[cards_left - 1 + reorder.length]
    if reach == 0 or margin_of(worth) > reach:
        return endings.shares[leaders_of(worth, endings.setup.players)]
    endings.unplayed[mover] ^= endings.shortcuts.slots_of[species]
    cdef BySeat shares = shares_at(
        endings, line_from(reorder.waiting, cards), worth, seat_after(endings.setup, mover), cards_left - 1
    )
    endings.unplayed[mover] ^= endings.shortcuts.slots_of[species]
    return shares


cdef inline void prefetch_replies(
    const Shortcuts* shortcuts, const Options* options, uint32_t queue, Slots slots
) noexcept nogil:
    """Start to load the options that some moves lead to, so that their waits for memory overlap."""
    cdef const Reorder* reorder
    cdef uint64_t cards
    while slots:
        cards = with_newcomer(queue, shortcuts.species_in[lowest_bit(slots)])
        reorder = reorder_of(shortcuts, options, lowest_bit(slots))
        prefetch(options_on(shortcuts, line_from(reorder.waiting, cards)))
        slots &= slots - 1


cdef BySeat shares_at(
    Endings* endings, uint32_t queue, BySeat worth, int mover, int cards_left
) noexcept nogil:
    cdef const Options* options = options_on(endings.shortcuts, queue)
    cdef Slots slots = options.slots & endings.unplayed[mover]
    cdef BySeat shares = 0, total = 0, mean = 0
    cdef int own, seat, count = 0, best = -1
    prefetch_replies(endings.shortcuts, options, queue, slots & (slots - 1))
    while slots:
        shares = after_move(endings, options, queue, worth, mover, cards_left, lowest_bit(slots))
        slots &= slots - 1
        own = part_of(shares, mover)
        if own == FULL_SHARE:
            return shares
        total = (total & -<BySeat>(own <= best)) + (shares & -<BySeat>(own >= best))
        count = (count & -<int>(own <= best)) + (own >= best)
        best = max(best, own)
    if total == shares * count:
        return shares
    for seat in range(MAX_PLAYERS):
        mean |= <BySeat>(<uint32_t>part_of(total, seat) // <uint32_t>count) << SEAT_BITS * seat
    return mean


cdef BySeat begin_at(Endings* endings, const Position* position) noexcept nogil:
    """Take in the position's unplayed cards, and return the seats' worth."""
    cdef BySeat worth = 0
    cdef int seat
    for seat in range(endings.setup.players):
        worth |= <BySeat>position.worth[seat] << SEAT_BITS * seat
        endings.unplayed[seat] = slots_of(endings.setup.table, position.unplayed[seat])
    return worth


cdef void ending_shares(float* shares, Endings* endings, const Position* position) noexcept nogil:
    cdef BySeat worth = begin_at(endings, position)
    cdef BySeat found = shares_at(endings, position.queue, worth, position.mover, position.cards_left)
    cdef int seat
    for seat in range(endings.setup.players):
        shares[seat] = part_of(found, seat) / <float>FULL_SHARE


cdef int share_after(Endings* endings, const Position* position, int slot) noexcept nogil:
    cdef const Options* options = options_on(endings.shortcuts, position.queue)
    cdef BySeat worth = begin_at(endings, position)
    cdef int mover = position.mover
    return part_of(
        after_move(endings, options, position.queue, worth, mover, position.cards_left, slot), mover
    )
