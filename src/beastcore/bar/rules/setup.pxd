# The rules in force. Whoever has the highest total worth in the bar wins.

from libc.stdint cimport int16_t, uint16_t, uint32_t, uint8_t

from beastcore.bar.rules.cards cimport queue_number
from beastcore.bar.rules.constants cimport SPECIES_CODES
from beastcore.bar.rules.deck cimport Deck
from beastcore.bar.rules.door cimport Door
from beastcore.bar.rules.transitions cimport (
    Row, Slots, Transitions, distinct_slots, move_at, row_at, slot_at, slots_of,
)

cdef enum:
    TIE_BREAK_BITS = 8  # under count scoring an animal is worth 1 << TIE_BREAK_BITS, plus its tie-break

cdef struct Setup:
    int players
    int hand_size
    int deck_size     # the cards that each seat has to play
    int set_aside     # A seat has put this many cards away unseen.
    uint16_t species  # the set of those in play
    Door door
    uint8_t points[SPECIES_CODES]  # under count scoring these are the tie-break
    int16_t bonus                  # added for each animal: 0 unless the scoring is by count
    const Deck* deck
    const Transitions* table       # NULL in a game that resolves each turn itself


cdef inline int worth_of(const Setup* setup, int species) noexcept nogil:
    return setup.bonus + setup.points[species]


cdef inline int score_of(const Setup* setup, int worth) noexcept nogil:
    """A total worth without its tie-break."""
    return worth >> TIE_BREAK_BITS if setup.bonus else worth


cdef inline int points_of(const Setup* setup, int species) noexcept nogil:
    """What an animal in the bar adds to its owner's score."""
    return score_of(setup, worth_of(setup, species))


cdef inline int tie_break_of(int worth) noexcept nogil:
    return worth & ((1 << TIE_BREAK_BITS) - 1)


cdef inline int all_turns(const Setup* setup) noexcept nogil:
    return setup.players * setup.deck_size


cdef inline int seat_after(const Setup* setup, int seat) noexcept nogil:
    return 0 if seat + 1 == setup.players else seat + 1


cdef inline int seats_on(const Setup* setup, int seat, int other) noexcept nogil:
    """How many seats onwards from `seat` the other sits."""
    return other - seat + setup.players * (other < seat)


cdef inline const Row* row_of(const Setup* setup, uint32_t queue) noexcept nogil:
    return row_at(setup.table, queue_number(queue))


cdef inline Slots slots_for(const Setup* setup, uint32_t queue, uint32_t hand) noexcept nogil:
    """The set of legal slots."""
    return row_of(setup, queue).slots & slots_of(setup.table, hand)


cdef inline Slots distinct_on(const Setup* setup, uint32_t queue, Slots slots) noexcept nogil:
    return distinct_slots(setup.table, row_of(setup, queue), slots)


cdef inline uint8_t species_in_slot(const Setup* setup, int slot) noexcept nogil:
    return setup.table.species_in[slot]


cdef inline uint8_t move_in_slot(const Setup* setup, uint32_t queue, int slot) noexcept nogil:
    """The public number of the move in a slot."""
    return move_at(setup.table, queue_number(queue), slot)


cdef inline uint8_t slot_of_move(const Setup* setup, uint32_t queue, int move) noexcept nogil:
    """0 if the queue does not allow the move."""
    return slot_at(setup.table, queue_number(queue), move)
