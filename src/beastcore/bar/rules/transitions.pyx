"""Runs the pipeline once over every queue and move, when this module is imported."""

from libc.stdint cimport uint64_t

from beastcore.support.arrays cimport line_start
from beastcore.bar.rules.turn cimport Turn, joined, legal_moves, queue_after, queue_length, resolve, species_played
from beastcore.bar.rules.constants cimport ALL_SPECIES, MOVES
from beastcore.support.bits cimport count_bits, lowest_bit

cdef Row[QUEUES + 1] storage
cdef Row* table = <Row*>line_start(storage)
# The public number of the move in each slot but the chameleon's, on an empty queue and on any other.
cdef uint8_t[2][SLOTS] plain_moves


cdef const Row* rows() noexcept nogil:
    return table


cdef int move_in_slot(const Row* row, int slot) noexcept nogil:
    if slot == CHAMELEON:
        return row.copies[0]
    if slot >= MORE_CHAMELEON:
        return row.copies[slot - MORE_CHAMELEON + 1]
    return plain_moves[row.length > 0][slot]


cdef int slot_of_move(const Row* row, int move) noexcept nogil:
    cdef uint32_t slots = slots_for(row, 1 << species_played(move))
    while slots:
        if move_in_slot(row, lowest_bit(slots)) == move:
            return lowest_bit(slots)
        slots &= slots - 1
    return 0


cdef uint32_t queue_with_number(int number) noexcept nogil:
    cdef uint32_t queue = 0
    cdef int place
    for place in range(WAITING):
        queue |= (number % 13) << (8 * place)
        number //= 13
    return queue


cdef bint has_gap(uint32_t queue) noexcept nogil:
    cdef int place
    for place in range(queue_length(queue)):
        if not (queue >> (8 * place)) & 255:
            return True
    return False


cdef int slot_for(int species, int nth) noexcept nogil:
    if nth == 0:
        return species
    if species == KANGAROO:
        return MORE_KANGAROO
    return nth - 1 + (MORE_PARROT if species == PARROT else MORE_CHAMELEON)


cdef void fill_slots(Row* row, uint32_t queue) noexcept nogil:
    cdef uint64_t legal = legal_moves(queue, ALL_SPECIES)
    cdef int move, species, slot
    cdef int[SPECIES + 1] seen = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
    row.length = queue_length(queue)
    for move in range(MOVES):
        if (legal >> move) & 1:
            species = species_played(move)
            slot = slot_for(species, seen[species])
            row.slots |= 1 << slot
            if species == CHAMELEON:
                row.copies[seen[species]] = move
            else:
                plain_moves[row.length > 0][slot] = move
            seen[species] += 1


cdef uint16_t transition_of(uint32_t queue, int move) noexcept nogil:
    cdef Turn turn
    cdef int survivor, place, animal, admitted
    resolve(&turn, queue, move)
    cdef const Row* after = &table[queue_number(queue_after(&turn, joined(queue, species_played(move))))]
    cdef uint16_t transition = turn.door_opened << 15 | count_bits(after.slots >> MORE_CHAMELEON) << 12
    admitted = 2 * turn.door_opened
    for survivor in range(WAITING):
        place = survivor - admitted
        if place >= turn.line.length:
            animal = NOBODY
        else:
            animal = turn.admitted[survivor] if place < 0 else turn.line.animal[place]
            animal = NEWCOMER if animal == turn.newcomer else animal
        transition |= animal << (3 * survivor)
    return transition


cdef void build() noexcept nogil:
    cdef int number, slot
    cdef uint32_t queue
    for number in range(QUEUES):
        queue = queue_with_number(number)
        if not has_gap(queue):
            fill_slots(&table[number], queue)
    for number in range(QUEUES):
        queue = queue_with_number(number)
        for slot in range(SLOTS):
            if (table[number].slots >> slot) & 1:
                table[number].transition[slot] = transition_of(queue, move_in_slot(&table[number], slot))


build()


def look_up(uint32_t queue, int seat):
    """Each legal move's (queue, admitted) according to the table, so that tests can check all of it."""
    cdef const Row* row = &table[queue_number(queue) % QUEUES]
    cdef uint32_t kept
    cdef int slot, admitted
    found = {}
    for slot in range(SLOTS):
        if (row.slots >> slot) & 1:
            kept = survivors(row.transition[slot], queue, species_in_slot(slot) | seat << 4)
            admitted = 16 * opens_door(row.transition[slot])
            found[move_in_slot(row, slot)] = (kept >> admitted, kept & ((1 << admitted) - 1))
    return found
