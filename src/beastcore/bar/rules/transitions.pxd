# Every turn that can happen, looked up by the species in the queue.

from libc.stdint cimport uint8_t, uint16_t, uint32_t

from beastcore.bar.rules.constants cimport CHAMELEON, KANGAROO, PARROT, SPECIES, WAITING

# Inside the core a move is a slot in its queue's row. Slot s, from 1 to 12, is the first legal move of
# species s. The further moves of the three animals with a choice follow from these slots on.
cdef enum:
    MORE_PARROT = 13     # up to 3
    MORE_KANGAROO = 16   # up to 1
    MORE_CHAMELEON = 17  # up to 7
    SLOTS = 24
    QUEUES = 28561  # 13 ** 4: any four species or gaps, so queues that play cannot reach are there too

# A transition is 16 bits. At most four animals are not drained: four wait, or two enter the bar and two wait.
#   bits 0-11   for each of them, front first, three bits for where it was: place 0 to 3, NEWCOMER or NOBODY
#   bits 12-14  how many further moves a chameleon has on the new queue
#   bit 15      the door opened
cdef enum:
    NEWCOMER = 4
    NOBODY = 5

# One cache line.
cdef struct Row:
    uint16_t transition[SLOTS]
    uint32_t slots      # the set of legal slots, for a hand with every species
    uint8_t copies[8]   # the chameleon's moves, by public number
    uint32_t length

cdef const Row* rows() noexcept nogil
cdef uint32_t queue_with_number(int number) noexcept nogil
cdef int move_in_slot(const Row* row, int slot) noexcept nogil
cdef int slot_of_move(const Row* row, int move) noexcept nogil  # 0 if it is illegal


cdef inline int queue_number(uint32_t queue) noexcept nogil:
    """The species as digits in base 13, the entrance lowest."""
    cdef uint32_t pairs = (queue & 0x000F000FU) + 13 * ((queue >> 8) & 0x000F000FU)
    return (pairs & 0xFFFF) + 169 * (pairs >> 16)


cdef inline int origin(uint16_t transition, int survivor) noexcept nogil:
    return (transition >> (3 * survivor)) & 7


cdef inline bint opens_door(uint16_t transition) noexcept nogil:
    return transition >> 15


cdef inline uint32_t survivors(uint16_t transition, uint32_t queue, uint8_t card) noexcept nogil:
    """The cards that are not drained, front first."""
    cdef unsigned long long cards = queue | (<unsigned long long>card << (8 * NEWCOMER))
    cdef uint32_t kept = 0
    cdef int survivor
    for survivor in range(WAITING):
        kept |= <uint32_t>((cards >> (8 * origin(transition, survivor))) & 255) << (8 * survivor)
    return kept


cdef inline uint32_t slots_for(const Row* row, uint32_t hand) noexcept nogil:
    """The set of legal slots."""
    return row.slots & (
        hand
        | ((hand >> PARROT) & 1) * (7 << MORE_PARROT)
        | ((hand >> KANGAROO) & 1) << MORE_KANGAROO
        | ((hand >> CHAMELEON) & 1) * (127 << MORE_CHAMELEON)
    )


cdef inline uint8_t species_in_slot(uint8_t slot) noexcept nogil:
    cdef uint8_t species = slot
    species = PARROT if slot > SPECIES else species
    species = KANGAROO if slot >= MORE_KANGAROO else species
    return CHAMELEON if slot >= MORE_CHAMELEON else species
