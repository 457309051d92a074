# Every turn that can happen with a deck and a door, looked up by the species in the queue.

from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t, uint8_t

from beastcore.bar.rules.cards cimport CARD_BITS, at_place, card_at, queue_number
from beastcore.bar.rules.constants cimport MAX_MOVES, MAX_WAITING, SKUNK, SPECIES, SPECIES_CODES
from beastcore.bar.rules.door cimport Door
from beastcore.support.bits cimport lowest_bit

# Inside the core a move is a slot in its queue's row. Slot s, from 1 to 12, is the first legal move of
# species s. The further moves of each animal that chooses follow, weakest first but the chameleon's last.
cdef enum:
    FIRST_FURTHER = SPECIES + 1
    SLOTS = 64      # the most that a deck can need is 61
    ANY_SLOT = -1
    HALF_DECK = SPECIES // 2  # a set of so many species fits a byte
    FURTHER_BITS = 4
    MOST_PIECES = (MAX_MOVES + 63) // 64 * 8  # in whole words


ctypedef int64_t Slots  # a set of them


# A transition is 16 bits. The survivors of a turn are the animals that it does not drain: front first, those
# that enter the bar and then those that wait. There are at most four.
#   bits 0-11   for each survivor, where it was: place 0 to 3, NEWCOMER or NOBODY
#   bits 12-14  with the usual deck, how many further moves a chameleon has on the new queue
#   bit 15      the door opened
cdef enum:
    ORIGIN_BITS = 3
    ORIGIN_MASK = (1 << ORIGIN_BITS) - 1
    COPIES_SHIFT = MAX_WAITING * ORIGIN_BITS
    DOOR_SHIFT = COPIES_SHIFT + ORIGIN_BITS
    NEWCOMER = MAX_WAITING
    NOBODY = NEWCOMER + 1
    STANDSTILL = 1 << ORIGIN_BITS | 2 << 2 * ORIGIN_BITS | 3 << 3 * ORIGIN_BITS  # nobody moves or joins


# A row ends after the deck's last slot, and so is one cache line for the usual deck.
cdef struct Row:
    Slots slots       # the legal ones, for a hand with every species
    uint64_t further  # FURTHER_BITS for each animal that chooses: how many further moves it has
    uint16_t transition[SLOTS]


cdef struct Transitions:
    const char* rows
    size_t row_size
    int slot_count
    int move_count
    const uint8_t* moves  # [queue][slot]: its public number
    const uint8_t* slots  # [queue][move]: its slot, or 0 if it is illegal
    uint8_t species_in[SLOTS]
    Slots of_species[SPECIES_CODES]  # legal or not
    Slots of_half[2][1 << HALF_DECK]  # the same for the weaker half of a hand, and for the stronger
    # Sets of public numbers, in pieces; see `first_in_piece`.
    const uint8_t* legal_pieces  # [queue][piece]
    uint8_t pieces_of_half[2][1 << HALF_DECK][MOST_PIECES]
    int chooser_count
    uint8_t choosers[SPECIES]
    uint8_t first_further[SPECIES]  # by chooser
    # What other modules work out from these, once they need it.
    void* shortcuts
    void* drains


# Two lines of cards.
cdef struct Outcome:
    uint32_t queue
    uint32_t admitted


cdef inline const Row* row_at(const Transitions* table, size_t number) noexcept nogil:
    return <const Row*>(table.rows + number * table.row_size)


cdef inline uint8_t origin(uint16_t transition, int survivor) noexcept nogil:
    return <uint8_t>(transition >> (ORIGIN_BITS * survivor)) & ORIGIN_MASK


cdef inline uint8_t further_copies_after(uint16_t transition) noexcept nogil:
    return <uint8_t>(transition >> COPIES_SHIFT) & ORIGIN_MASK


cdef inline int further_copies_on(const Transitions* table, uint32_t queue) noexcept nogil:
    """How many further moves a chameleon has on a queue. It must be the last chooser, as in the usual deck.
    """
    return row_at(table, queue_number(queue)).further >> FURTHER_BITS * (table.chooser_count - 1)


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


cdef inline int pieces_of(int moves) noexcept nogil:
    return (moves + 7) // 8


cdef inline int first_in_piece(int piece, int moves) noexcept nogil:
    """A piece is a byte with a bit for each of eight moves. The last overlaps the one before, to be full."""
    return min(8 * piece, moves - 8)


cdef inline Slots just(int slot) noexcept nogil:
    return <Slots>1 << slot


cdef inline int half_of(uint32_t hand, int half) noexcept nogil:
    return (hand >> (SKUNK + half * HALF_DECK)) & ((1 << HALF_DECK) - 1)


cdef inline Slots slots_of(const Transitions* table, uint32_t hand) noexcept nogil:
    """The set of its slots, legal or not."""
    return table.of_half[0][half_of(hand, 0)] | table.of_half[1][half_of(hand, 1)]


cdef inline Slots distinct_slots(const Transitions* table, const Row* row, Slots slots) noexcept nogil:
    """The first of each group of moves that lead to the same position."""
    cdef Slots earlier, further = slots >> FIRST_FURTHER << FIRST_FURTHER
    cdef int slot
    while further:
        slot = lowest_bit(further)
        further &= further - 1
        earlier = slots & table.of_species[table.species_in[slot]] & (just(slot) - 1)
        while earlier:
            slots &= ~(<Slots>(row.transition[lowest_bit(earlier)] == row.transition[slot]) << slot)
            earlier &= earlier - 1
    return slots


cdef inline uint8_t move_at(const Transitions* table, size_t number, int slot) noexcept nogil:
    """The public number of a slot on the queue with this number."""
    return table.moves[number * table.slot_count + slot]


cdef inline uint8_t slot_at(const Transitions* table, size_t number, int move) noexcept nogil:
    """The reverse, or 0 if that queue does not allow the move."""
    return table.slots[number * table.move_count + move]
