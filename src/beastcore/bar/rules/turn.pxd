from libc.stdint cimport uint8_t, uint32_t, uint64_t

from beastcore.bar.rules.constants cimport FULL

cdef enum:
    PLAY = 0
    ACTION = 1
    RECURRING = 2
    DOOR = 3
    MAX_STEPS = 8  # play, action, five recurring actions, door

# Animals are known by the place that they had when the new one joined; the new one has the last.
cdef struct Line:
    int length
    uint8_t animal[FULL]

cdef struct Step:
    uint8_t kind
    uint8_t actor
    Line line  # after the step

cdef struct Turn:
    uint8_t species[FULL]  # by animal
    int newcomer
    Line line
    bint door_opened
    uint8_t admitted[2]
    int drained_count
    uint8_t drained[FULL]  # in order of leaving
    uint8_t drained_by[FULL]  # the animal that did it, or FULL for the door
    int step_count
    Step steps[MAX_STEPS]  # only those that changed something


# A queue is four bytes, the entrance lowest: cards, or species alone. No action looks at owners.
cdef void resolve(Turn* turn, uint32_t queue, int move) noexcept nogil
cdef uint64_t legal_moves(uint32_t queue, uint32_t hand) noexcept nogil
cdef int species_played(int move) noexcept nogil


cdef inline uint8_t card_at(uint64_t queue, int place) noexcept nogil:
    return (queue >> (8 * place)) & 255


cdef inline int queue_length(uint32_t queue) noexcept nogil:
    return (queue != 0) + (queue > 0xFF) + (queue > 0xFFFF) + (queue > 0xFFFFFF)


cdef inline uint64_t joined(uint32_t queue, uint8_t card) noexcept nogil:
    """The cards by animal: the queue with one more at its back."""
    return queue | (<uint64_t>card << (8 * queue_length(queue)))


cdef inline uint32_t queue_after(const Turn* turn, uint64_t cards) noexcept nogil:
    cdef uint32_t queue = 0
    cdef int place
    for place in range(turn.line.length):
        queue |= <uint32_t>card_at(cards, turn.line.animal[place]) << (8 * place)
    return queue
