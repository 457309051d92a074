"""Works out the tables of shortcuts.pxd from the transitions."""

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.stdlib cimport calloc
from libc.string cimport memset

from beastcore.bar.rules.cards cimport CARD_BITS
from beastcore.bar.rules.constants cimport MAX_LINE, MAX_WAITING, SPECIES_CODES
from beastcore.bar.rules.door cimport Door, place_after
from beastcore.bar.rules.setup cimport Setup
from beastcore.bar.rules.transitions cimport (
    COPIES_SHIFT, NEWCOMER, NOBODY, QUEUES, SLOTS, Row, distinct_slots, opens_door, origin, slots_of,
    species_in_slot,
)
from beastcore.support.arrays cimport CACHE_LINE, line_start

assert 2 * sizeof(Junction) == CACHE_LINE

# What an animal's stake counts for in the bar, and at each place of the queue.
cdef int WEIGHT_IN_BAR = 16
cdef int[MAX_WAITING] WEIGHT_AT = [6, 5, 3, 2]

cdef Shortcuts* shortcuts_by_door[MAX_LINE + 1][MAX_LINE]  # by queue size and number admitted


cdef void decode(Way* way, const Door* door, uint16_t transition) noexcept nogil:
    cdef int survivor, place, weight, source
    memset(way.waiting, CARD_BITS * NOBODY, MAX_WAITING)
    memset(way.admitted, CARD_BITS * NOBODY, MAX_WAITING)
    for survivor in range(MAX_WAITING):
        source, place = origin(transition, survivor), place_after(door, opens_door(transition), survivor)
        if source == NOBODY:
            break
        if place < 0:
            way.admitted[survivor], weight = CARD_BITS * source, WEIGHT_IN_BAR
        else:
            way.waiting[place], way.length, weight = CARD_BITS * source, place + 1, WEIGHT_AT[place]
        if source == NEWCOMER:
            way.newcomers_weight = weight
        else:
            way.weights += <uint64_t>weight << STAKE_BITS * (MAX_WAITING - 1 - source)


cdef void fill_shortcuts(Shortcuts* shortcuts, const Setup* setup) noexcept nogil:
    cdef uint8_t numbers[2][1 << COPIES_SHIFT]  # by the door and the survivors' origins; 0 until it is met
    cdef int[2] met = [0, 0]
    cdef int queue, slot, species, opens
    cdef const Row* row
    cdef Junction* junction
    cdef uint8_t* number
    memset(numbers, 0, sizeof(numbers))
    for species in range(SPECIES_CODES):
        shortcuts.slots_of[species] = slots_of(1 << species)
    for slot in range(SLOTS):
        shortcuts.species_in[slot] = species_in_slot(slot)
    for queue in range(QUEUES):
        row, junction = &setup.rows[queue], &shortcuts.junctions[queue]
        junction.slots = distinct_slots(row, row.slots)
        for slot in range(SLOTS):
            if not (row.slots >> slot) & 1:
                continue
            opens = opens_door(row.transition[slot])
            number = &numbers[opens][row.transition[slot] & ((1 << COPIES_SHIFT) - 1)]
            if not number[0]:
                met[opens] += 1  # up to four of five animals can line up in 206 ways
                number[0] = met[opens]
                decode(&shortcuts.ways[number[0] + WAYS * opens], &setup.door, row.transition[slot])
            junction.way[slot] = number[0]
            junction.opens |= opens << slot


cdef const Shortcuts* shortcuts_for(const Setup* setup) except NULL nogil:
    """It fills them with the GIL, so no other thread can meet tables that are half filled."""
    cdef Shortcuts** shortcuts = &shortcuts_by_door[setup.door.queue_size][setup.door.admit]
    cdef void* memory
    if shortcuts[0] == NULL:
        with gil:
            if shortcuts[0] == NULL:
                memory = calloc(1, sizeof(Shortcuts) + CACHE_LINE)
                if memory == NULL:
                    raise MemoryError
                fill_shortcuts(<Shortcuts*>line_start(memory), setup)
                shortcuts[0] = <Shortcuts*>line_start(memory)
    return shortcuts[0]
