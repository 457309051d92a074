# Works out the transitions, by resolving every move on every queue once.

assert DOOR_SHIFT < 8 * sizeof(uint16_t) and NOBODY < 1 << ORIGIN_BITS
assert MAX_WAITING * MAX_CHOICE <= 1 << FURTHER_BITS  # a chameleon's moves
assert PAIRS <= 1 << 8 and QUEUES <= 1 << 16  # the kernel numbers queues in bytes, then in 16 bits
assert LANES < 1 << FIRST_FURTHER  # the kernel keeps a lane below a set of further slots
assert CARD_CODES <= 64 and SPECIES * SPECIES_BITS <= 64  # a set of cards, or a pile, is one integer
assert 2 * (MAX_POINTS + 1) < 1 << 8  # a byte of the kernel fits two cards' points, or one's and its side


cdef uint32_t queue_with_number(int number) noexcept nogil:
    cdef uint32_t queue = 0
    cdef int place
    for place in range(MAX_WAITING):
        queue |= at_place(number % SPECIES_CODES, place)
        number //= SPECIES_CODES
    return queue


cdef bint can_wait(const Door* door, uint32_t queue) noexcept nogil:
    """Whether a queue has no gap, and is not full."""
    cdef int place
    for place in range(queue_length(queue)):
        if not card_at(queue, place):
            return False
    return not is_full(door, queue_length(queue))


cdef void find_most_moves(int* most, const Deck* deck) noexcept nogil:
    """Write most[species], over all queues. It does not depend on the door, so neither do the slots."""
    cdef Door widest = Door(MAX_LINE, 1)
    cdef uint8_t[MAX_MOVES] legal
    cdef int[SPECIES_CODES] seen
    cdef int number, index, species
    memset(most, 0, sizeof(seen))
    for number in range(QUEUES):
        if can_wait(&widest, queue_with_number(number)):
            memset(seen, 0, sizeof(seen))
            for index in range(list_legal(legal, deck, queue_with_number(number), ALL_SPECIES)):
                species = deck.moves[legal[index]].species
                seen[species] += 1
                most[species] = max(most[species], seen[species])


cdef void lay_out_slots(Transitions* table, const Deck* deck) noexcept nogil:
    cdef int[SPECIES_CODES] most
    cdef int rank, species, slot
    find_most_moves(most, deck)
    table.slot_count, table.move_count = FIRST_FURTHER, deck.move_count
    for rank in range(1, SPECIES + 1):
        species = CHAMELEON if rank == SPECIES else rank + (rank >= CHAMELEON)
        table.species_in[species] = species
        if most[species] > 1:
            table.choosers[table.chooser_count] = species
            table.first_further[table.chooser_count] = table.slot_count
            table.chooser_count += 1
            memset(table.species_in + table.slot_count, species, most[species] - 1)
            table.slot_count += most[species] - 1
    for slot in range(1, table.slot_count):
        table.of_species[table.species_in[slot]] |= just(slot)


cdef void add_to_pieces(uint8_t* pieces, int move, int moves) noexcept nogil:
    cdef int piece, bit
    for piece in range(pieces_of(moves)):
        bit = move - first_in_piece(piece, moves)
        if 0 <= bit < 8:
            pieces[piece] |= 1 << bit


cdef void fill_halves(Transitions* table, const Deck* deck) noexcept nogil:
    cdef int half, cards, hand, species, move
    for half in range(2):
        for cards in range(1 << HALF_DECK):
            hand = cards << (SKUNK + half * HALF_DECK)
            for species in range(1, SPECIES + 1):
                table.of_half[half][cards] |= table.of_species[species] if (hand >> species) & 1 else 0
            for move in range(deck.move_count):
                if (hand >> deck.moves[move].species) & 1:
                    add_to_pieces(table.pieces_of_half[half][cards], move, deck.move_count)


cdef void fill_slots(Transitions* table, const Deck* deck, int number) noexcept nogil:
    cdef Row* row = <Row*>row_at(table, number)
    cdef uint8_t[MAX_MOVES] legal
    cdef int index, slot
    cdef uint64_t further
    cdef uint8_t* pieces = <uint8_t*>table.legal_pieces + number * pieces_of(table.move_count)
    for index in range(list_legal(legal, deck, queue_with_number(number), ALL_SPECIES)):
        slot = lowest_bit(table.of_species[deck.moves[legal[index]].species] & ~row.slots)
        row.slots |= just(slot)
        (<uint8_t*>table.moves)[number * table.slot_count + slot] = legal[index]
        (<uint8_t*>table.slots)[number * table.move_count + legal[index]] = slot
        add_to_pieces(pieces, legal[index], table.move_count)
    for index in range(table.chooser_count):
        further = count_wide(row.slots & table.of_species[table.choosers[index]]) - 1
        row.further |= further << FURTHER_BITS * index


cdef uint16_t transition_of(
    const Transitions* table, const Deck* deck, const Door* door, uint32_t queue, int move
) noexcept nogil:
    cdef Turn turn
    cdef int survivor, place, animal
    resolve(&turn, deck, door, queue, move)
    cdef bint opens = turn.admitted_count > 0
    cdef uint32_t after = queue_after(&turn, joined(queue, deck.moves[move].species))
    cdef uint16_t transition = opens << DOOR_SHIFT
    if deck.is_usual:
        transition |= further_copies_on(table, after) << COPIES_SHIFT
    for survivor in range(MAX_WAITING):
        place = place_after(door, opens, survivor)
        if place >= turn.line.length:
            animal = NOBODY
        else:
            animal = turn.admitted[survivor] if place < 0 else turn.line.animal[place]
            animal = NEWCOMER if animal == turn.newcomer else animal
        transition |= animal << (ORIGIN_BITS * survivor)
    return transition


cdef void fill_rows(Transitions* table, const Deck* deck, const Door* door) noexcept nogil:
    cdef int number, slot
    cdef Row* row
    for number in range(QUEUES):
        if can_wait(door, queue_with_number(number)):
            fill_slots(table, deck, number)
    for number in range(QUEUES):
        row = <Row*>row_at(table, number)
        for slot in range(table.slot_count):
            if (row.slots >> slot) & 1:
                row.transition[slot] = transition_of(
                    table, deck, door, queue_with_number(number), move_at(table, number, slot)
                )


cdef const Transitions* transitions_for(const Deck* deck, const Door* door) except NULL:
    """This keeps the GIL, so no other thread can meet rows that are half filled."""
    cdef Transitions* table = <Transitions*>deck.transitions[door.queue_size][door.admit]
    if table == NULL:
        table = <Transitions*>keep_with(deck, sizeof(Transitions))
        lay_out_slots(table, deck)
        fill_halves(table, deck)
        table.row_size = in_whole_lines(sizeof(Row) - (SLOTS - table.slot_count) * sizeof(uint16_t))
        table.rows = <char*>keep_with(deck, QUEUES * table.row_size + sizeof(Row))
        table.moves = <uint8_t*>keep_with(deck, QUEUES * table.slot_count)
        table.slots = <uint8_t*>keep_with(deck, QUEUES * table.move_count + 1)
        table.legal_pieces = <uint8_t*>keep_with(deck, QUEUES * pieces_of(table.move_count) + 8)
        fill_rows(table, deck, door)
        (<Deck*>deck).transitions[door.queue_size][door.admit] = table
    return table


def outcomes_on(int queue_size, int admit, uint32_t queue, int seat, deck=None):
    """Each legal move's (queue, admitted) according to the transitions, so that tests can check them all."""
    cdef Door door = Door(queue_size, admit)
    cdef const Transitions* table = transitions_for(read_deck(deck), &door)
    cdef int slot, number = queue_number(queue) % QUEUES
    cdef const Row* row = row_at(table, number)
    cdef Outcome outcome
    found = {}
    for slot in range(table.slot_count):
        if (row.slots >> slot) & 1:
            outcome = outcome_of(&door, row.transition[slot], queue, card_of(table.species_in[slot], seat))
            found[move_at(table, number, slot)] = (outcome.queue, outcome.admitted)
    return found
