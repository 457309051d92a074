# The tally of what becomes of each animal.

cdef enum:
    COUNTS = MAX_PLAYERS + 1  # 0 to 4 seats
    OWN_TURNS = SPECIES + 1   # 1 to 12, and 0 for any


cdef const uint64_t* list_drains(const Setup* setup) except NULL:
    """The animals that each slot drains on each queue, each with its culprit (0: the door) as its owner."""
    cdef Transitions* table = <Transitions*>setup.table
    if table.drains:
        return <uint64_t*>table.drains
    cdef uint64_t* drains = <uint64_t*>keep_with(setup.deck, QUEUES * table.slot_count * sizeof(uint64_t))
    cdef uint64_t* line
    cdef const Row* row
    cdef Turn turn
    cdef int number, slot, index, animal, culprit
    for number in range(QUEUES):
        row = row_at(table, number)
        for slot in range(table.slot_count):
            if (row.slots >> slot) & 1:
                resolve(
                    &turn, setup.deck, &setup.door, queue_with_number(number), move_at(table, number, slot)
                )
                line = &drains[number * table.slot_count + slot]
                for index in range(turn.drained_count):
                    animal = turn.drained_by[index]
                    culprit = 0 if animal == BY_THE_DOOR else turn.species[animal]
                    line[0] = line[0] << CARD_BITS | card_of(turn.species[turn.drained[index]], culprit)
    table.drains = drains
    return drains


cdef class Fates(Tally):
    """Counts of games. Cards of one game are not independent, so each game is one entry.

    reached[species, own turn from 1 or 0 for any, cards played, cards of those admitted]
    drains[culprit or 0 for the door, victim] as a sum and a sum of squares
    held[species, seats that began with it in hand, their twelfths of the win]
    """

    cdef int64_t[::1] reached, drains, held  # flat, since the cells of a game are worked out as numbers
    cdef const uint64_t* drains_of  # see `list_drains`
    cdef uint64_t drained[MAX_TURNS][LANES]
    # These counts are for one game, and are zero between games.
    cdef uint8_t fates[SPECIES_CODES * OWN_TURNS]  # cards played * COUNTS + cards admitted
    cdef uint8_t so_far[1 << CARD_BITS]  # drains

    def __cinit__(self, given):
        """Count games under an `arguments.Setup`."""
        cdef Setup setup = read_setup(given)
        self.reads_log = True
        self.drains_of = list_drains(&setup)
        self.reached = self.new_counts("reached", (SPECIES_CODES, OWN_TURNS, COUNTS, COUNTS)).ravel()
        self.drains = self.new_counts("drains", (1 << SPECIES_BITS, 1 << SPECIES_BITS, 2)).ravel()
        self.held = self.new_counts("held", (SPECIES_CODES, COUNTS, WHOLE_WIN + 1)).ravel()

    cdef int add(self, const Block* block, int variant) except -1 nogil:
        cdef int lane
        for lane in range(block.count):
            self.count_fates(block, lane, block.length[lane])
            self.count_hands(block, lane)
        self.count_drains(block)

    cdef void count_fates(self, const Block* block, int lane, int turns) noexcept nogil:
        cdef uint64_t in_bar = 0  # a set of cards
        cdef uint8_t[MAX_TURNS] cells
        cdef int turn, place, species, entry, seat = block.first, own_turn = 1
        for place in range(block.setup.door.admit):
            for turn in range(first_opening(&block.setup.door), turns):
                in_bar |= 1ULL << block.admitted[turn][place][lane]
        for turn in range(turns):
            species = species_in_slot(&block.setup, block.slot[turn][lane])
            entry = COUNTS + ((in_bar >> card_of(species, seat)) & 1)
            cells[turn] = species * OWN_TURNS + own_turn
            self.fates[species * OWN_TURNS] += entry
            self.fates[cells[turn]] += entry
            seat = seat_after(&block.setup, seat)
            own_turn += seat == block.first
        for turn in range(turns):
            self.close_cell(cells[turn])  # a second card of the same round counts under none played
        for species in range(1, SPECIES + 1):
            self.close_cell(species * OWN_TURNS)

    cdef inline void close_cell(self, int cell) noexcept nogil:
        self.reached[cell * COUNTS * COUNTS + self.fates[cell]] += 1
        self.fates[cell] = 0

    cdef void count_drains(self, const Block* block) noexcept nogil:
        cdef int turn, lane, index, count, slots = block.setup.table.slot_count
        cdef uint8_t[MAX_TURNS + MAX_LINE] pairs
        cdef uint8_t pair
        # In a loop of their own, the look-ups overlap.
        for turn in range(all_turns(&block.setup)):
            for lane in range(block.count):
                index = block.number[turn][lane] * slots + block.slot[turn][lane]
                self.drained[turn][lane] = self.drains_of[index]
        for lane in range(block.count):
            count = 0
            for turn in range(block.length[lane]):
                for index in range(MAX_LINE):
                    pairs[count + index] = card_at(self.drained[turn][lane], index)
                count += queue_length(<uint32_t>self.drained[turn][lane]) + (pairs[count + MAX_WAITING] != 0)
            for index in range(count):
                pair = pairs[index]
                self.drains[2 * pair] += 1
                self.drains[2 * pair + 1] += 2 * self.so_far[pair] + 1  # (n + 1)**2 - n**2
                self.so_far[pair] += 1
            for index in range(count):
                self.so_far[pairs[index]] = 0

    cdef void count_hands(self, const Block* block, int lane) noexcept nogil:
        cdef uint8_t[SPECIES_CODES] tally  # holders * (WHOLE_WIN + 1) + their twelfths
        cdef int seat, draw, species, entry
        memset(tally, 0, sizeof(tally))
        for seat in range(block.setup.players):
            entry = WHOLE_WIN + 1 + twelfths(block.winners[lane], seat)
            for draw in range(block.setup.hand_size):
                tally[block.dealt[seat][draw][lane]] += entry
        for species in range(1, SPECIES + 1):
            self.held[species * COUNTS * (WHOLE_WIN + 1) + tally[species]] += 1
