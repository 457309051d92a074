# The transitions in the form that suits a search of many endings, one move at a time.
#
# A turn can reorder the queue in only some hundred ways. Each is decoded once, and a queue's options name the
# one that each of its moves has. A card's swing is how far it moves the mover's lead if it enters the bar.

from libc.stdint cimport int64_t, int8_t, uint16_t, uint32_t, uint64_t, uint8_t

from beastcore.bar.rules.cards cimport at_place, queue_number
from beastcore.bar.rules.constants cimport MAX_WAITING, SPECIES_CODES
from beastcore.bar.rules.transitions cimport NEWCOMER, SLOTS, Slots

cdef enum:
    REORDERS = 256       # There are this many with the door shut, and as many with it open.
    SWING_BITS = 16  # see `rough_worth`


# Each card is named by the shift that finds it in the queue with the newcomer above; see `with_newcomer`.
cdef struct Reorder:
    uint64_t weights  # `rough_worth` reads these weights of the queue's cards.
    uint8_t waiting[MAX_WAITING]
    uint8_t admitted[MAX_WAITING]
    int8_t length  # The new queue has this length.
    int8_t newcomers_weight


# The moves on one queue. The struct ends after the deck's last slot.
cdef struct Options:
    Slots slots  # the legal ones, but of those that do the same only the first
    uint16_t reorder[SLOTS]


cdef struct Shortcuts:
    const char* by_queue
    size_t options_size
    Reorder reorders[2 * REORDERS]
    Slots slots_of[SPECIES_CODES]  # the set of a species' slots, legal or not
    uint8_t species_in[SLOTS]


cdef inline const Options* options_on(const Shortcuts* shortcuts, uint32_t queue) noexcept nogil:
    return <const Options*>(shortcuts.by_queue + queue_number(queue) * shortcuts.options_size)


cdef inline const Reorder* reorder_of(
    const Shortcuts* shortcuts, const Options* options, int slot
) noexcept nogil:
    return &shortcuts.reorders[options.reorder[slot]]


cdef inline uint64_t with_newcomer(uint32_t queue, uint8_t card) noexcept nogil:
    return queue | at_place(card, NEWCOMER)


cdef inline uint32_t line_from(const uint8_t* shifts, uint64_t cards) noexcept nogil:
    cdef uint32_t line = 0
    cdef int place
    for place in range(MAX_WAITING):
        line |= at_place(<uint8_t>(cards >> shifts[place]), place)
    return line


cdef inline int rough_worth(const Reorder* reorder, uint64_t swings, int newcomers_swing) noexcept nogil:
    """A rough worth of a move, by which moves are ordered: each card's swing, weighted by where it ends.

    The queue's swings lie SWING_BITS apart, and their weights in the reverse order. So the top of their
    product is the weighted sum.
    """
    cdef int64_t product = <int64_t>(swings * reorder.weights)
    return (product >> SWING_BITS * (MAX_WAITING - 1)) + reorder.newcomers_weight * newcomers_swing
