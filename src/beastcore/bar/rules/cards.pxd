# A card is one byte, and 0 is no card. A line of cards is an integer, the one at the entrance lowest.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from beastcore.bar.rules.constants cimport MAX_PLAYERS, PAIRS, SPECIES_CODES

cdef enum:
    CARD_BITS = 8
    SPECIES_BITS = 4  # the low ones; the owner is above them
    SPECIES_MASK = (1 << SPECIES_BITS) - 1
    CARD_CODES = MAX_PLAYERS << SPECIES_BITS
    EACH_PLACE = 1 | 1 << CARD_BITS | 1 << 2 * CARD_BITS | 1 << 3 * CARD_BITS  # times a byte: four copies


cdef inline uint8_t card_of(int species, int owner) noexcept nogil:
    return species | owner << SPECIES_BITS


cdef inline uint8_t species_of(uint8_t card) noexcept nogil:
    return card & SPECIES_MASK


cdef inline uint8_t owner_of(uint8_t card) noexcept nogil:
    return card >> SPECIES_BITS


cdef inline uint8_t card_at(uint64_t line, int place) noexcept nogil:
    return <uint8_t>(line >> (CARD_BITS * place))


cdef inline uint64_t at_place(uint8_t card, int place) noexcept nogil:
    """A line with nothing but this card."""
    return <uint64_t>card << (CARD_BITS * place)


cdef inline int queue_length(uint32_t queue) noexcept nogil:
    return (
        (queue != 0) + (queue >= at_place(1, 1)) + (queue >= at_place(1, 2)) + (queue >= at_place(1, 3))
    )


cdef inline uint64_t joined(uint32_t queue, uint8_t card) noexcept nogil:
    """The queue with one more card at its back."""
    return queue | at_place(card, queue_length(queue))


cdef inline int queue_number(uint32_t queue) noexcept nogil:
    """The species as digits, the entrance lowest. Both pairs of places are worked out at once."""
    cdef uint32_t every_other = SPECIES_MASK | SPECIES_MASK << 2 * CARD_BITS
    cdef uint32_t pairs = (queue & every_other) + SPECIES_CODES * ((queue >> CARD_BITS) & every_other)
    return <uint16_t>pairs + PAIRS * (pairs >> 2 * CARD_BITS)
