# Every turn that can happen at a door, looked up by the species in the queue.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from beastcore.bar.rules.cards cimport CARD_BITS, SPECIES_MASK, at_place, card_at
from beastcore.bar.rules.constants cimport (
    CHAMELEON, FIRST_COPY, FIRST_JUMP, FIRST_SHOO, KANGAROO, MAX_WAITING, PARROT, SPECIES, SPECIES_CODES,
)
from beastcore.bar.rules.door cimport Door
from beastcore.support.bits cimport count_bits, either, lowest_bit, only_if

# Inside the core a move is a slot in its queue's row. Slot s, from 1 to 12, is the first legal move of
# species s. The further moves of the three animals with a choice follow, up to so many of each.
cdef enum:
    FURTHER_SHOOS = MAX_WAITING - 1
    FURTHER_JUMPS = 1
    FURTHER_COPIES = FURTHER_SHOOS + FURTHER_JUMPS + MAX_WAITING - 1
    MORE_PARROT = SPECIES + 1
    MORE_KANGAROO = MORE_PARROT + FURTHER_SHOOS
    MORE_CHAMELEON = MORE_KANGAROO + FURTHER_JUMPS
    SLOTS = MORE_CHAMELEON + FURTHER_COPIES
    SLOT_CODES = 32  # a power of two above SLOTS, for keeping a slot in the low bits of a number
    # Any four species or gaps, so queues that play cannot reach are there too.
    PAIRS = SPECIES_CODES * SPECIES_CODES
    QUEUES = PAIRS * PAIRS

# A transition is 16 bits. The survivors of a turn are the animals that it does not drain: front first, those
# that enter the bar and then those that wait. There are at most four.
#   bits 0-11   for each survivor, where it was: place 0 to 3, NEWCOMER or NOBODY
#   bits 12-14  how many further moves a chameleon has on the new queue
#   bit 15      the door opened
cdef enum:
    ORIGIN_BITS = 3
    ORIGIN_MASK = (1 << ORIGIN_BITS) - 1
    COPIES_SHIFT = MAX_WAITING * ORIGIN_BITS
    DOOR_SHIFT = COPIES_SHIFT + ORIGIN_BITS
    NEWCOMER = MAX_WAITING
    NOBODY = NEWCOMER + 1
    STANDSTILL = 1 << ORIGIN_BITS | 2 << 2 * ORIGIN_BITS | 3 << 3 * ORIGIN_BITS  # nobody moves or joins

# One cache line.
cdef struct Row:
    uint16_t transition[SLOTS]
    uint32_t slots                      # the set of legal slots, for a hand with every species
    uint8_t copies[1 + FURTHER_COPIES]  # the chameleon's moves, by public number
    uint32_t length

# Two lines of cards.
cdef struct Outcome:
    uint32_t queue
    uint32_t admitted

# They are worked out when a door is first needed, and kept.
cdef const Row* rows_for(const Door* door) except NULL
cdef uint32_t queue_with_number(int number) noexcept nogil


cdef inline int queue_number(uint32_t queue) noexcept nogil:
    """The species as digits, the entrance lowest. Both pairs of places are worked out at once."""
    cdef uint32_t every_other = SPECIES_MASK | SPECIES_MASK << 2 * CARD_BITS
    cdef uint32_t pairs = (queue & every_other) + SPECIES_CODES * ((queue >> CARD_BITS) & every_other)
    return <uint16_t>pairs + PAIRS * (pairs >> 2 * CARD_BITS)


cdef inline uint8_t origin(uint16_t transition, int survivor) noexcept nogil:
    return <uint8_t>(transition >> (ORIGIN_BITS * survivor)) & ORIGIN_MASK


cdef inline uint8_t further_copies_after(uint16_t transition) noexcept nogil:
    return <uint8_t>(transition >> COPIES_SHIFT) & ORIGIN_MASK


cdef inline int further_copies_on(const Row* row) noexcept nogil:
    return count_bits(row.slots >> MORE_CHAMELEON)


cdef inline bint opens_door(uint16_t transition) noexcept nogil:
    return transition >> DOOR_SHIFT


cdef inline uint32_t survivors(uint16_t transition, uint32_t queue, uint8_t card) noexcept nogil:
    cdef uint64_t cards = queue | at_place(card, NEWCOMER)
    cdef uint32_t kept = 0
    cdef int survivor
    for survivor in range(MAX_WAITING):
        kept |= at_place(card_at(cards, origin(transition, survivor)), survivor)
    return kept


cdef inline Outcome outcome_of(
    const Door* door, uint16_t transition, uint32_t queue, uint8_t card
) noexcept nogil:
    cdef uint64_t kept = survivors(transition, queue, card)
    cdef Outcome outcome
    outcome.queue, outcome.admitted = kept, 0
    if opens_door(transition):
        outcome.queue, outcome.admitted = kept >> CARD_BITS * door.admit, kept & (at_place(1, door.admit) - 1)
    return outcome


cdef inline uint16_t further_slots_of(uint8_t species) noexcept nogil:
    """The set of a species' further slots, legal or not, counted from MORE_PARROT."""
    cdef uint16_t slots = (1 << FURTHER_SHOOS) - 1 if species == PARROT else 0
    slots = ((1 << FURTHER_JUMPS) - 1) << FURTHER_SHOOS if species == KANGAROO else slots
    return ((1 << FURTHER_COPIES) - 1) << (MORE_CHAMELEON - MORE_PARROT) if species == CHAMELEON else slots


cdef inline uint32_t slots_of(uint32_t hand) noexcept nogil:
    """The set of its slots, legal or not."""
    return (
        hand
        | ((hand >> PARROT) & 1) * further_slots_of(PARROT) << MORE_PARROT
        | ((hand >> KANGAROO) & 1) * further_slots_of(KANGAROO) << MORE_PARROT
        | ((hand >> CHAMELEON) & 1) * further_slots_of(CHAMELEON) << MORE_PARROT
    )


cdef inline uint32_t slots_for(const Row* row, uint32_t hand) noexcept nogil:
    """The set of legal slots."""
    return row.slots & slots_of(hand)


cdef inline uint8_t species_in_slot(uint8_t slot) noexcept nogil:
    cdef uint8_t species = slot
    species = PARROT if slot > SPECIES else species
    species = KANGAROO if slot >= MORE_KANGAROO else species
    return CHAMELEON if slot >= MORE_CHAMELEON else species


cdef inline uint32_t distinct_slots(const Row* row, uint32_t slots) noexcept nogil:
    """Of moves that lead to the same position, the first."""
    cdef uint32_t earlier, further = slots >> MORE_PARROT << MORE_PARROT
    cdef int slot
    while further:
        slot = lowest_bit(further)
        further &= further - 1
        earlier = slots & slots_of(1 << species_in_slot(slot)) & ((1 << slot) - 1)
        while earlier:
            slots &= ~(<uint32_t>(row.transition[lowest_bit(earlier)] == row.transition[slot]) << slot)
            earlier &= earlier - 1
    return slots


cdef inline uint8_t move_in_slot(const Row* row, uint8_t slot) noexcept nogil:
    """Its public number. There is no branch here, since none could be predicted."""
    cdef uint8_t move = slot - 1, is_copy = (slot == CHAMELEON) | (slot >= MORE_CHAMELEON)
    move = either((slot == PARROT) & (row.length > 0), FIRST_SHOO, move)
    move = either((slot == KANGAROO) & (row.length > 0), FIRST_JUMP, move)
    move = either(slot >= MORE_PARROT, FIRST_SHOO + 1 + slot - MORE_PARROT, move)
    move = either(slot >= MORE_KANGAROO, FIRST_JUMP + 1 + slot - MORE_KANGAROO, move)
    return either(is_copy, row.copies[only_if(slot >= MORE_CHAMELEON, 1 + slot - MORE_CHAMELEON)], move)


cdef inline uint8_t copies_below(uint64_t legal, uint8_t move) noexcept nogil:
    """How many of a chameleon's moves come before this one in a set of legal moves."""
    return count_bits(<uint32_t>((legal & ((1ULL << move) - 1)) >> FIRST_COPY))


cdef inline uint8_t slot_of_move(uint8_t move, uint8_t copies_before) noexcept nogil:
    """A chameleon's slots are in the order of its moves."""
    cdef uint8_t slot = move + 1
    slot = either(move >= FIRST_JUMP, either(move == FIRST_JUMP, KANGAROO, MORE_KANGAROO), slot)
    slot = either(
        move >= FIRST_SHOO, either(move == FIRST_SHOO, PARROT, MORE_PARROT + move - FIRST_SHOO - 1), slot
    )
    return either(
        move >= FIRST_COPY, either(copies_before == 0, CHAMELEON, MORE_CHAMELEON + copies_before - 1), slot
    )


cdef inline uint8_t slot_of_legal_move(uint64_t legal, uint8_t move) noexcept nogil:
    """From the set of legal moves that it is in."""
    return slot_of_move(move, copies_below(legal, move))
