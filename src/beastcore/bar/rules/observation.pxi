# Observations and masks of legal moves.

cdef uint64_t[1 << 8] BITS_AS_BYTES  # in memory, a byte of 0 or 1 for each bit


cdef void fill_look_ups() noexcept nogil:
    cdef int index, bit
    for index in range(1 << 8):
        for bit in range(8):
            (<uint8_t*>&BITS_AS_BYTES[index])[bit] = (index >> bit) & 1


fill_look_ups()


cdef inline void write_masks_of(
    uint8_t* out, const Transitions* table, int moves, const uint16_t* queues, const uint16_t* hands,
    int count
) noexcept nogil:
    """Eight pieces are matched with the hand at once, as one word."""
    cdef Py_ssize_t game, word, piece, pieces = pieces_of(moves)
    cdef const uint8_t* by_queue = table.legal_pieces
    cdef uint64_t legal, weaker, stronger
    cdef uint8_t bits
    for game in range(count):
        for word in range(0, pieces, 8):
            memcpy(&legal, by_queue + queues[game] * pieces + word, 8)
            memcpy(&weaker, &table.pieces_of_half[0][half_of(hands[game], 0)][word], 8)
            memcpy(&stronger, &table.pieces_of_half[1][half_of(hands[game], 1)][word], 8)
            legal &= weaker | stronger
            for piece in range(word, min(word + 8, pieces)):
                bits = (<uint8_t*>&legal)[piece - word]
                memcpy(out + first_in_piece(piece, moves), &BITS_AS_BYTES[bits], 8)
        out += moves


cdef void write_masks(
    uint8_t* out, const Setup* setup, const uint16_t* queues, const uint16_t* hands, int count
) noexcept nogil:
    """The usual number of moves is written out, so that the compiler unrolls its loop."""
    if setup.table.move_count == USUAL_MOVES:
        write_masks_of(out, setup.table, USUAL_MOVES, queues, hands, count)
    else:
        write_masks_of(out, setup.table, setup.table.move_count, queues, hands, count)


cdef inline uint64_t half_as_bytes(uint16_t species, int first) noexcept nogil:
    return BITS_AS_BYTES[(species >> (SKUNK + first)) & ((1 << HALF_DECK) - 1)]


cdef void mark_aside(uint8_t* out, uint32_t aside) noexcept nogil:
    while aside:
        out[lowest_bit(aside) - SKUNK] = SET_ASIDE
        aside &= aside - 1


cdef void describe(
    uint8_t* out, const Setup* setup, const Position* position, const uint16_t* in_bar, int seat
) noexcept nogil:
    cdef int away, half, first, place, other = seat, last = observation_size(setup) - 1
    cdef uint16_t played, hand = position.hand[seat]
    cdef uint64_t codes
    cdef uint8_t card
    # A card that has been played is drained, unless it turns out to be elsewhere.
    for away in range(setup.players):
        played = setup.species & ~position.unplayed[other]
        for half in range(2):
            first = half * HALF_DECK
            codes = IN_HAND * half_as_bytes(hand, first) + DRAINED * half_as_bytes(played, first)
            codes -= (DRAINED - IN_BAR) * half_as_bytes(in_bar[other], first)
            memcpy(out + SPECIES * away + first, &codes, HALF_DECK)
        other, hand = seat_after(setup, other), 0
    for place in range(MAX_WAITING):
        card = card_at(position.queue, place)
        first = SPECIES * seats_on(setup, seat, owner_of(card)) + species_of(card) - 1
        out[either(card != 0, first, last)] = IN_QUEUE + place  # a gap writes where the mover goes next
    out[last] = seats_on(setup, seat, position.mover)
    mark_aside(out, position.aside[seat])


cdef int refuse(Py_ssize_t number, const char* reason) except -1 with gil:
    raise ValueError(f"row {number} of the observations is impossible under these rules: {reason.decode()}")


cdef int read_observation(View* view, const uint8_t* row, Py_ssize_t number) except -1 nogil:
    cdef const Setup* setup = &view.setup
    cdef Position* seen = &view.position
    cdef int seat, species, code, played, waiting = 0
    start(seen, setup, row[observation_size(setup) - 1])
    memset(view.in_bar, 0, sizeof(view.in_bar))
    view.turns, view.last_move, view.allowed = 0, NO_MOVE, ANY_SLOT
    for seat in range(setup.players):
        for species in range(1, SPECIES + 1):
            code = row[SPECIES * seat + species - 1]
            if code > (SET_ASIDE if setup.set_aside else DRAINED) or (
                code in (IN_HAND, SET_ASIDE) and seat != 0
            ):
                refuse(number, "it has an unknown code, or shows another seat's hand")
            if code and not (setup.species >> species) & 1:
                refuse(number, "it shows a species that is not in play")
            if code == IN_HAND:
                seen.hand[0] |= 1 << species
            elif code == SET_ASIDE:
                seen.aside[0] |= 1 << species
            elif code:
                seen.unplayed[seat] &= ~(1 << species)
                seen.cards_left -= 1
            if code == IN_BAR:
                view.in_bar[seat] |= 1 << species
                admit(seen.worth, setup, card_of(species, seat))
            elif IN_QUEUE <= code < IN_BAR:
                seen.queue |= at_place(card_of(species, seat), code - IN_QUEUE)
                waiting += 1
    for code in range(MAX_WAITING):
        if (card_at(seen.queue, code) != 0) != (code < waiting) or waiting > first_opening(&setup.door):
            refuse(number, "its queue has a gap, or two animals in one place")
    played = all_turns(setup) - seen.cards_left
    if count_bits(seen.aside[0]) != setup.set_aside:
        refuse(number, "it has another number of cards set aside")
    if seen.mover >= setup.players:
        refuse(number, "the seat to move is not at the table")
    for seat in range(setup.players):
        code = (played + seats_on(setup, seen.mover, seat)) // setup.players  # the cards that it has played
        if count_bits(setup.species & ~seen.unplayed[seat]) != code:
            refuse(number, "the counts of cards played do not fit the seat to move")
        if seat == 0 and count_bits(seen.hand[0]) != min(setup.hand_size, setup.deck_size - code):
            refuse(number, "its hand has another size")
    return seen.mover == 0 and not is_over(seen, setup)
