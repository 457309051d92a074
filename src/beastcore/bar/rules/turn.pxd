from libc.stdint cimport uint32_t, uint64_t, uint8_t

from beastcore.bar.rules.cards cimport at_place, card_at
from beastcore.bar.rules.constants cimport MAX_LINE, MAX_WAITING
from beastcore.bar.rules.deck cimport Deck

cdef enum:
    PLAY = 0
    ACTION = 1
    RECURRING = 2
    DOOR = 3
    MAX_STEPS = MAX_LINE + 3  # a recurring action for each animal, and the three other steps
    BY_THE_DOOR = MAX_LINE  # The door stands in place of an animal.


# Animals are known by the place that they had when the new one joined; the new one has the last.
cdef struct Line:
    int length
    uint8_t animal[MAX_LINE]


cdef struct Step:
    uint8_t kind
    uint8_t actor
    Line line  # after the step


cdef struct Turn:
    const Deck* deck
    uint8_t species[MAX_LINE]  # by animal
    int newcomer
    Line line
    int admitted_count  # 0 unless the door opened
    uint8_t admitted[MAX_WAITING]
    int drained_count
    uint8_t drained[MAX_LINE]  # in order of leaving
    uint8_t drained_by[MAX_LINE]  # the animal that did it, or BY_THE_DOOR
    int step_count
    Step steps[MAX_STEPS]  # Only steps that changed something are kept.


cdef inline uint32_t queue_after(const Turn* turn, uint64_t cards) noexcept nogil:
    cdef uint32_t queue = 0
    cdef int place
    for place in range(turn.line.length):
        queue |= at_place(card_at(cards, turn.line.animal[place]), place)
    return queue
