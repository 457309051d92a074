# The public side of many games. Each field is an array over lanes, and a lane is one game.

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t

from beastcore.bar.rules.cards cimport at_place, species_of
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_WAITING, PAIRS, SPECIES, SPECIES_CODES
from beastcore.bar.rules.ending cimport leaders_among
from beastcore.support.arrays cimport LANES
from beastcore.support.bits cimport only_if

# What has to be worked out, as flags. Work that nobody reads is left undone.
cdef enum:
    NEEDS_WORTH = 1
    NEEDS_TIE_BREAK = 2  # without it, worth is right only as far as the score goes
    NEEDS_SETS = 4  # `unplayed` and `in_bar`
    NEEDS_LAST_MOVE = 8

cdef struct Positions:
    uint8_t queue[MAX_WAITING][LANES]
    int16_t worth[MAX_PLAYERS][LANES]
    uint16_t unplayed[MAX_PLAYERS][LANES]  # sets of species
    uint16_t in_bar[MAX_PLAYERS][LANES]
    # The last turn. Whoever plays one fills in the first two.
    uint8_t played[LANES]  # a species
    uint16_t transition[LANES]
    uint8_t admitted[MAX_WAITING][LANES]


cdef inline uint32_t queue_in(const Positions* positions, Py_ssize_t lane) noexcept nogil:
    cdef uint32_t queue = 0
    cdef int place
    for place in range(MAX_WAITING):
        queue |= at_place(positions.queue[place][lane], place)
    return queue


cdef inline uint16_t number_in(const Positions* positions, Py_ssize_t lane) noexcept nogil:
    """A lane's `queue_number`, worked out in bytes as far as they go."""
    cdef uint8_t front = (
        species_of(positions.queue[0][lane]) + SPECIES_CODES * species_of(positions.queue[1][lane])
    )
    cdef uint8_t back = (
        species_of(positions.queue[2][lane]) + SPECIES_CODES * species_of(positions.queue[3][lane])
    )
    return front + PAIRS * back


cdef inline uint8_t length_in(const Positions* positions, Py_ssize_t lane) noexcept nogil:
    cdef uint8_t length = 0
    cdef int place
    for place in range(MAX_WAITING):
        length += positions.queue[place][lane] != 0
    return length


cdef inline uint8_t species_if_owned(uint8_t card, uint8_t owner) noexcept nogil:
    """0 if the card is another seat's. `owner` is `card_of(0, seat)`."""
    cdef uint8_t species = card - owner
    return only_if(species <= SPECIES, species)


cdef inline uint8_t leaders_in(const Positions* now, int players, Py_ssize_t lane) noexcept nogil:
    return leaders_among(
        players, now.worth[0][lane], now.worth[1][lane], now.worth[2][lane], now.worth[3][lane]
    )
