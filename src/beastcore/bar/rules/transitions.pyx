"""Works out the transitions, by resolving every move on every queue once."""

from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc
from libc.string cimport memset

from beastcore.bar.rules.cards cimport (
    CARD_CODES, SPECIES_BITS, at_place, card_at, card_of, joined, queue_length,
)
from beastcore.bar.rules.constants cimport (
    ALL_SPECIES, CHAMELEON, KANGAROO, MAX_LINE, MAX_POINTS, MAX_WAITING, MOVES, PARROT, SPECIES,
    SPECIES_CODES,
)
from beastcore.bar.rules.door cimport Door, is_full, place_after
from beastcore.bar.rules.turn cimport Turn, legal_moves, queue_after, resolve, species_played
from beastcore.support.arrays cimport CACHE_LINE, LANES, line_start

assert sizeof(Row) == CACHE_LINE and DOOR_SHIFT < 8 * sizeof(uint16_t) and SLOTS <= 8 * sizeof(uint32_t)
assert NOBODY < 1 << ORIGIN_BITS and FURTHER_COPIES < 1 << ORIGIN_BITS
assert PAIRS <= 1 << 8 and QUEUES <= 1 << 16  # the kernel numbers queues in bytes, then in 16 bits
assert LANES < 1 << MORE_PARROT  # the kernel keeps a lane below a set of further slots
assert CARD_CODES <= 64 and SPECIES * SPECIES_BITS <= 64  # a set of cards, or a pile, is one integer
assert 2 * (MAX_POINTS + 1) < 1 << 8  # the kernel fits two cards' points, or a stake and its side, in a byte

cdef Row* rows_by_door[MAX_LINE + 1][MAX_LINE]  # by queue size and number admitted


cdef uint32_t queue_with_number(int number) noexcept nogil:
    cdef uint32_t queue = 0
    cdef int place
    for place in range(MAX_WAITING):
        queue |= at_place(number % SPECIES_CODES, place)
        number //= SPECIES_CODES
    return queue


cdef bint can_wait(const Door* door, uint32_t queue) noexcept nogil:
    """It has no gap, and is not full."""
    cdef int place
    for place in range(queue_length(queue)):
        if not card_at(queue, place):
            return False
    return not is_full(door, queue_length(queue))


cdef int slot_for(int species, int nth) noexcept nogil:
    if nth == 0:
        return species
    if species == KANGAROO:
        return MORE_KANGAROO
    return nth - 1 + (MORE_PARROT if species == PARROT else MORE_CHAMELEON)


cdef void fill_slots(Row* row, uint32_t queue) noexcept nogil:
    cdef uint64_t legal = legal_moves(queue, ALL_SPECIES)
    cdef int move, species, slot
    cdef int[SPECIES_CODES] seen
    memset(seen, 0, sizeof(seen))
    row.length = queue_length(queue)
    for move in range(MOVES):
        if (legal >> move) & 1:
            species = species_played(move)
            slot = slot_for(species, seen[species])
            row.slots |= 1 << slot
            if species == CHAMELEON:
                row.copies[seen[species]] = move
            seen[species] += 1


cdef uint16_t transition_of(const Row* rows, const Door* door, uint32_t queue, int move) noexcept nogil:
    cdef Turn turn
    cdef int survivor, place, animal
    resolve(&turn, door, queue, move)
    cdef bint opens = turn.admitted_count > 0
    cdef const Row* after = &rows[queue_number(queue_after(&turn, joined(queue, species_played(move))))]
    cdef uint16_t transition = opens << DOOR_SHIFT | further_copies_on(after) << COPIES_SHIFT
    for survivor in range(MAX_WAITING):
        place = place_after(door, opens, survivor)
        if place >= turn.line.length:
            animal = NOBODY
        else:
            animal = turn.admitted[survivor] if place < 0 else turn.line.animal[place]
            animal = NEWCOMER if animal == turn.newcomer else animal
        transition |= animal << (ORIGIN_BITS * survivor)
    return transition


cdef void fill_rows(Row* rows, const Door* door) noexcept nogil:
    cdef int number, slot
    cdef uint32_t queue
    cdef Row* row
    for number in range(QUEUES):
        queue = queue_with_number(number)
        if can_wait(door, queue):
            fill_slots(&rows[number], queue)
    for number in range(QUEUES):
        queue, row = queue_with_number(number), &rows[number]
        for slot in range(SLOTS):
            if (row.slots >> slot) & 1:
                row.transition[slot] = transition_of(rows, door, queue, move_in_slot(row, slot))


cdef const Row* rows_for(const Door* door) except NULL:
    """It keeps the GIL, so no other thread can meet rows that are half filled."""
    cdef Row** rows = &rows_by_door[door.queue_size][door.admit]
    cdef void* memory
    if rows[0] == NULL:
        memory = calloc(QUEUES + 1, sizeof(Row))
        if memory == NULL:
            raise MemoryError
        rows[0] = <Row*>line_start(memory)
        fill_rows(rows[0], door)
    return rows[0]


def look_up(int queue_size, int admit, uint32_t queue, int seat):
    """Each legal move's (queue, admitted) according to the transitions, so that tests can check them all."""
    cdef Door door = Door(queue_size, admit)
    cdef const Row* row = &rows_for(&door)[queue_number(queue) % QUEUES]
    cdef Outcome outcome
    cdef int slot
    found = {}
    for slot in range(SLOTS):
        if (row.slots >> slot) & 1:
            outcome = outcome_of(&door, row.transition[slot], queue, card_of(species_in_slot(slot), seat))
            found[move_in_slot(row, slot)] = (outcome.queue, outcome.admitted)
    return found
