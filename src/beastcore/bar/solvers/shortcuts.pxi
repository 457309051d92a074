# Works out the tables of shortcuts.pxd from the transitions.

# What an animal's swing counts for in the bar, and at each place of the queue.
cdef int WEIGHT_IN_BAR = 16
cdef int[MAX_WAITING] WEIGHT_AT = [6, 5, 3, 2]
# A long queue counts against a move, because the proof that follows it has more moves to try.
cdef int WEIGHT_OF_LENGTH = 2


cdef void decode(Reorder* reorder, const Door* door, uint16_t transition) noexcept nogil:
    cdef int survivor, place, weight, source
    memset(reorder.waiting, CARD_BITS * NOBODY, MAX_WAITING)
    memset(reorder.admitted, CARD_BITS * NOBODY, MAX_WAITING)
    for survivor in range(MAX_WAITING):
        source, place = origin(transition, survivor), place_after(door, opens_door(transition), survivor)
        if source == NOBODY:
            break
        if place < 0:
            reorder.admitted[survivor], weight = CARD_BITS * source, WEIGHT_IN_BAR
        else:
            reorder.waiting[place], reorder.length, weight = CARD_BITS * source, place + 1, WEIGHT_AT[place]
        if source == NEWCOMER:
            reorder.newcomers_weight = weight
        else:
            reorder.weights += <uint64_t>weight << SWING_BITS * (MAX_WAITING - 1 - source)
    reorder.newcomers_weight -= WEIGHT_OF_LENGTH * reorder.length


cdef void fill_shortcuts(Shortcuts* shortcuts, const Setup* setup) noexcept nogil:
    cdef uint8_t numbers[2][1 << COPIES_SHIFT]  # by the door and the survivors' origins; 0 until it is met
    cdef int[2] met = [0, 0]
    cdef int queue, slot, opens
    cdef const Row* row
    cdef Options* options
    cdef uint8_t* number
    memset(numbers, 0, sizeof(numbers))
    memcpy(shortcuts.slots_of, setup.table.of_species, sizeof(shortcuts.slots_of))
    memcpy(shortcuts.species_in, setup.table.species_in, sizeof(shortcuts.species_in))
    for queue in range(QUEUES):
        row = row_at(setup.table, queue)
        options = <Options*>(shortcuts.by_queue + queue * shortcuts.options_size)
        options.slots = distinct_slots(setup.table, row, row.slots)
        for slot in range(setup.table.slot_count):
            if not (row.slots >> slot) & 1:
                continue
            opens = opens_door(row.transition[slot])
            number = &numbers[opens][row.transition[slot] & ((1 << COPIES_SHIFT) - 1)]
            if not number[0]:
                met[opens] += 1  # up to four of five animals can line up in 206 ways
                number[0] = met[opens]
                decode(&shortcuts.reorders[number[0] + REORDERS * opens], &setup.door, row.transition[slot])
            options.reorder[slot] = number[0] + REORDERS * opens


cdef const Shortcuts* shortcuts_for(const Setup* setup) except NULL nogil:
    """The shortcuts are worked out when they are first needed, and kept with the transitions.

    It fills them with the GIL, so no other thread can meet tables that are half filled.
    """
    cdef Transitions* table = <Transitions*>setup.table
    cdef Shortcuts* shortcuts
    if table.shortcuts == NULL:
        with gil:
            if table.shortcuts == NULL:
                shortcuts = <Shortcuts*>keep_with(setup.deck, sizeof(Shortcuts))
                shortcuts.options_size = table.row_size
                shortcuts.by_queue = <char*>keep_with(setup.deck, QUEUES * table.row_size + sizeof(Options))
                fill_shortcuts(shortcuts, setup)
                table.shortcuts = shortcuts
    return <Shortcuts*>table.shortcuts
