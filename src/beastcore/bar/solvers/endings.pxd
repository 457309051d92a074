# The last cards among any number of seats, each of which plays for its own share.

from libc.stdint cimport uint64_t

from beastcore.bar.rules.cards cimport CARD_CODES
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_WAITING
from beastcore.bar.rules.setup cimport Setup
from beastcore.bar.rules.transitions cimport Slots
from beastcore.bar.solvers.shortcuts cimport Shortcuts

cdef enum:
    MAX_ENDING = 12  # cards
    FULL_SHARE = 12 << 7  # This is a whole win. Sixteen bits hold their sum over all of a hand's moves.


# Sixteen bits for each seat, the first lowest.
ctypedef uint64_t BySeat


cdef struct Endings:
    const Setup* setup
    const Shortcuts* shortcuts
    BySeat worth[CARD_CODES]         # A card adds this to each seat's worth.
    BySeat shares[1 << MAX_PLAYERS]  # by the set of winners
    int reach[MAX_ENDING + MAX_WAITING + 1]  # by animals left: the most that they can add to a worth
    Slots unplayed[MAX_PLAYERS]   # as sets of slots, at the point that the search has reached
