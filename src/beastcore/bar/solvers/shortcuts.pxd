# The transitions in the form that suits a search of many endings, one move at a time.
#
# A turn can rearrange the queue in only some hundred ways. Each way is decoded once, and a queue names the
# way of each of its moves.

from libc.stdint cimport int8_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from beastcore.bar.rules.cards cimport at_place, queue_number
from beastcore.bar.rules.constants cimport MAX_WAITING, SPECIES_CODES
from beastcore.bar.rules.setup cimport Setup
from beastcore.bar.rules.transitions cimport NEWCOMER, SLOTS, Slots

cdef enum:
    WAYS = 256       # with the door shut, and as many with it open
    STAKE_BITS = 16  # see `promise_of`

# Each card is named by the shift that finds it in the queue with the newcomer above; see `with_newcomer`.
cdef struct Way:
    uint64_t weights  # of the queue's cards; see `promise_of`
    uint8_t waiting[MAX_WAITING]
    uint8_t admitted[MAX_WAITING]
    int8_t length  # of the new queue
    int8_t newcomers_weight

# It ends after the deck's last slot.
cdef struct Junction:
    Slots slots  # the legal ones, but of those that do the same only the first
    uint16_t way[SLOTS]

cdef struct Shortcuts:
    const char* junctions
    size_t junction_size
    Way ways[2 * WAYS]
    Slots slots_of[SPECIES_CODES]  # the set of a species' slots, legal or not
    uint8_t species_in[SLOTS]


# They are worked out when they are first needed, and kept with the transitions.
cdef const Shortcuts* shortcuts_for(const Setup* setup) except NULL nogil


cdef inline const Junction* junction_at(const Shortcuts* shortcuts, uint32_t queue) noexcept nogil:
    return <const Junction*>(shortcuts.junctions + queue_number(queue) * shortcuts.junction_size)


cdef inline const Way* way_of(const Shortcuts* shortcuts, const Junction* junction, int slot) noexcept nogil:
    return &shortcuts.ways[junction.way[slot]]


cdef inline uint64_t with_newcomer(uint32_t queue, uint8_t card) noexcept nogil:
    return queue | at_place(card, NEWCOMER)


cdef inline uint32_t line_from(const uint8_t* shifts, uint64_t cards) noexcept nogil:
    cdef uint32_t line = 0
    cdef int place
    for place in range(MAX_WAITING):
        line |= at_place(<uint8_t>(cards >> shifts[place]), place)
    return line


cdef inline int promise_of(const Way* way, uint64_t stakes, int newcomers_stake) noexcept nogil:
    """A rough worth of a move, by which moves are ordered: each card's stake, weighted by where it ends.

    The queue's stakes lie STAKE_BITS apart, and their weights in the reverse order. So the top of their
    product is the weighted sum.
    """
    cdef int64_t product = <int64_t>(stakes * way.weights)
    return (product >> STAKE_BITS * (MAX_WAITING - 1)) + way.newcomers_weight * newcomers_stake
