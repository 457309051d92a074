# The twelve animals and their moves. Ours act by the code of turn.pxi, and a user's own by tables.

from libc.stdint cimport uint16_t, uint8_t

from beastcore.bar.rules.constants cimport MAX_CHOICE, MAX_LINE, MAX_MOVES, SPECIES_CODES

# An own animal's actions are [occasion][number of the queue that the others make]. Each gives, front first
# and in so many bits, one more than the place that an animal came from. Those left out are drained.
cdef enum:
    PLACE_BITS = 3
    ON_LATER_TURNS = 1 + MAX_CHOICE  # plus its place. The occasions before that are its choices when played
    OCCASIONS = ON_LATER_TURNS + MAX_LINE


cdef struct Move:
    uint8_t species
    uint8_t acts_as
    uint8_t choice  # 0 for none


cdef struct Deck:
    bint is_usual
    int move_count
    Move moves[MAX_MOVES]  # by public number; one that this deck cannot make has species 0
    uint8_t named[SPECIES_CODES]  # the animal of ours whose name it has, or 0
    uint16_t recurring  # the set of the own animals that act on every later turn
    const uint16_t* actions[SPECIES_CODES]  # NULL for ours
    const uint8_t* choices[SPECIES_CODES]   # by queue, a set of numbers
    void* transitions[MAX_LINE + 1][MAX_LINE]  # by queue size and number admitted, once they are needed
    void* owner
