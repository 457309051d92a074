# When a game ends, who has won it, and how they share the win.

from libc.stdint cimport int16_t, uint8_t

from beastcore.bar.rules.door cimport is_full
from beastcore.bar.rules.setup cimport Setup
from beastcore.support.bits cimport count_bits, only_if

cdef enum:
    WHOLE_WIN = 12  # wins are counted in twelfths, which two, three or four players can share


cdef inline bint has_ended(const Setup* setup, int cards_left, int waiting) noexcept nogil:
    """Whether the door can never open again, with so many cards unplayed and so many in the queue."""
    return not is_full(&setup.door, cards_left + waiting)


cdef inline uint8_t leaders_among(
    int players, int16_t first, int16_t second, int16_t third, int16_t fourth
) noexcept nogil:
    """The set of seats with the highest worth. An empty seat has none. Without branches, it vectorises."""
    cdef int16_t best = max(first, second, third, fourth)
    cdef uint8_t seated = (1 << players) - 1
    return seated & (
        only_if(first == best, 1) | only_if(second == best, 2)
        | only_if(third == best, 4) | only_if(fourth == best, 8)
    )


cdef inline int leaders(const Setup* setup, const int16_t* worth) noexcept nogil:
    return leaders_among(setup.players, worth[0], worth[1], worth[2], worth[3])


cdef inline int twelfths(int winners, int seat) noexcept nogil:
    """A seat's part of a win. The set of winners is not empty."""
    return <uint8_t>WHOLE_WIN // <uint8_t>count_bits(winners) * ((winners >> seat) & 1)


cdef inline float win_share(int winners, int seat) noexcept nogil:
    return twelfths(winners, seat) / <float>WHOLE_WIN
