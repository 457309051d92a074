# The words of a reading; see beastcore/formulas/program.pxd.

from beastcore.formulas.compiled cimport Compiled

cdef enum:
    NAME_PLAYERS
    NAME_TURN
    NAME_OWN_TURN
    NAME_CARDS_LEFT
    NAME_SCORE
    NAME_LEAD
    NAME_TIE_BREAK
    NAME_LAST_CARD
    NAME_LAST_ACTS_AS
    NAME_LAST_CHOICE
    NAME_AT
    NAME_SIDE
    NAME_PLACE_OF
    NAME_COUNT
    NAME_POINTS
    NAME_IN
    NAME_LEN
    NAME_TOTAL
    NAME_STRONGEST
    NAME_WEAKEST
    NAME_CARD
    NAME_ACTS_AS
    NAME_CHOICE
    NAME_DOOR
    NAME_PLACE
    NAME_LEARNED
    NAME_BEST
    NAME_RANDOM
    NAME_NOISE
    NAME_SEAT
    NAME_WON
    NAME_REACHES_BAR

cdef enum:
    ZONE_HAND
    ZONE_PILE
    ZONE_UNPLAYED
    ZONE_QUEUE
    ZONE_BAR
    ZONE_DRAIN
    ZONE_ADMITTED
    ZONE_DRAINED

cdef enum:
    ALL_SEATS
    MINE
    THEIRS

cdef enum:
    BEFORE
    AFTER
    FINAL

cdef Compiled compile_for_bar(object program)
# The flags of what must be worked out for a program's readings; see positions.pxd and state.pxd.
cdef int needs_of(object program) except -1
