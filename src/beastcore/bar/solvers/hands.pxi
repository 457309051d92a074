# Works out the tables of hands.pxd.

cdef uint16_t[1 << SPECIES] NUMBER  # of a set of ranks, among those of its size in rising order
cdef Hands* hands_by_size[SPECIES + 1]


cdef void number_sets():
    cdef int ranks
    seen = [0] * (SPECIES + 1)
    for ranks in range(1 << SPECIES):
        NUMBER[ranks] = seen[count_bits(ranks)]
        seen[count_bits(ranks)] += 1


number_sets()


cdef void fill_hands(Hands* hands, int unplayed, int hand_size) noexcept nogil:
    cdef int ranks, card, below, draw, held = min(unplayed, hand_size)
    hands.draws = max(1, unplayed - hand_size)
    for ranks in range(1 << unplayed):
        if count_bits(ranks) == held:
            hands.ranks[hands.count] = ranks
            hands.count += 1
    for ranks in range((1 << unplayed) >> 1):
        if count_bits(ranks) != held - 1:
            continue
        for card in range(unplayed):
            below = (1 << card) - 1
            hands.holding[card][hands.kept] = NUMBER[ranks & below | 1 << card | (ranks & ~below) << 1]
        for draw in range(unplayed - held):
            hands.drawn[hands.kept * hands.draws + draw] = NUMBER[ranks | 1 << nth_bit(~ranks, draw)]
        hands.kept += 1


cdef const Hands* hands_of_size(int hand_size) except NULL:
    """This keeps the GIL, so no other thread can meet tables that are half filled."""
    cdef Hands* tables = hands_by_size[hand_size]
    cdef int unplayed
    if tables == NULL:
        tables = <Hands*>calloc(SPECIES + 1, sizeof(Hands))
        if tables == NULL:
            raise MemoryError
        for unplayed in range(SPECIES + 1):
            fill_hands(&tables[unplayed], unplayed, hand_size)
            tables[unplayed].next_count = tables[unplayed - 1].count if unplayed else 0
        hands_by_size[hand_size] = tables
    return tables


cdef int hand_number(uint32_t hand, uint32_t unplayed) noexcept nogil:
    cdef int ranks = 0
    while hand:
        ranks |= 1 << rank_among(unplayed, lowest_bit(hand))
        hand &= hand - 1
    return NUMBER[ranks]


cdef uint32_t hand_with_number(const Hands* hands, int number, uint32_t unplayed) noexcept nogil:
    cdef uint32_t hand = 0, ranks = hands.ranks[number]
    while ranks:
        hand |= 1 << nth_bit(unplayed, lowest_bit(ranks))
        ranks &= ranks - 1
    return hand
