# Many games that are each at their own point, unlike those of a block. A `Batch` is made of these.

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from beastcore.bar.kernel.blocks.positions cimport Positions, queue_in
from beastcore.bar.rules.cards cimport card_at
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_TURNS, MAX_WAITING
from beastcore.bar.rules.position cimport Position
from beastcore.support.arrays cimport CACHE_LINE, LANES

cdef struct Crowd:
    Positions now
    uint64_t pile[MAX_PLAYERS][LANES]  # these five as in Position
    uint16_t hand[MAX_PLAYERS][LANES]
    uint16_t aside[MAX_PLAYERS][LANES]
    uint8_t mover[LANES]
    uint8_t cards_left[LANES]
    uint16_t held[LANES]    # the mover's hand
    uint16_t queue[LANES]   # its number
    uint8_t slot[LANES]     # of the move that has been looked up
    uint8_t history[LANES][MAX_TURNS]  # slots
    uint64_t number[LANES]  # of the game
    int count  # lanes in use
    uint8_t padding[CACHE_LINE - 4]  # so that the next crowd's arrays begin at a cache line too

# One of them, taken out.
cdef struct Member:
    Position position
    uint16_t in_bar[MAX_PLAYERS]
    uint8_t history[MAX_TURNS]
    uint64_t number


cdef inline void take_member(Member* member, const Crowd* crowd, int lane, int players) noexcept nogil:
    """The member must have been zeroed once, since the entries of absent seats are not written."""
    cdef Position* position = &member.position
    cdef int seat
    position.queue, position.mover = queue_in(&crowd.now, lane), crowd.mover[lane]
    position.cards_left, member.number = crowd.cards_left[lane], crowd.number[lane]
    for seat in range(players):
        position.pile[seat], position.hand[seat] = crowd.pile[seat][lane], crowd.hand[seat][lane]
        position.unplayed[seat] = crowd.now.unplayed[seat][lane]
        position.aside[seat] = crowd.aside[seat][lane]
        position.worth[seat], member.in_bar[seat] = crowd.now.worth[seat][lane], crowd.now.in_bar[seat][lane]
    memcpy(member.history, crowd.history[lane], MAX_TURNS)


cdef inline void put_member(Crowd* crowd, int lane, const Member* member, int players) noexcept nogil:
    """`held` and `queue` are out of date until the kernel has listed the moves again."""
    cdef const Position* position = &member.position
    cdef int seat, place
    for place in range(MAX_WAITING):
        crowd.now.queue[place][lane] = card_at(position.queue, place)
    crowd.mover[lane], crowd.cards_left[lane] = position.mover, position.cards_left
    crowd.number[lane] = member.number
    for seat in range(players):
        crowd.pile[seat][lane], crowd.hand[seat][lane] = position.pile[seat], position.hand[seat]
        crowd.now.unplayed[seat][lane] = position.unplayed[seat]
        crowd.aside[seat][lane] = position.aside[seat]
        crowd.now.worth[seat][lane], crowd.now.in_bar[seat][lane] = position.worth[seat], member.in_bar[seat]
    memcpy(crowd.history[lane], member.history, MAX_TURNS)
