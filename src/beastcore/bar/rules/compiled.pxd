# These are the parts of this extension that other folders call.

from libc.stdint cimport uint16_t, uint32_t, uint8_t

from beastcore.bar.rules.deck cimport Deck
from beastcore.bar.rules.door cimport Door
from beastcore.bar.rules.outset cimport Outset
from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.setup cimport Setup
from beastcore.bar.rules.transitions cimport Transitions
from beastcore.bar.rules.turn cimport Turn
from beastcore.bar.rules.view cimport View

# Read an `arguments.Deck`, or None for the usual one. The result lasts as long as that object.
cdef const Deck* read_deck(object given) except NULL
# Zeroed memory that begins at a cache line, and lasts as long as the deck.
cdef void* keep_with(const Deck* deck, size_t size) except NULL
# A queue may hold cards, or species alone. No action looks at owners.
cdef void resolve(Turn* turn, const Deck* deck, const Door* door, uint32_t queue, int move) noexcept nogil
cdef bytes legal_moves(const Deck* deck, uint32_t queue, uint32_t hand)
# The transitions are worked out when a door is first needed, and kept with the deck.
cdef const Transitions* transitions_for(const Deck* deck, const Door* door) except NULL
cdef uint32_t queue_with_number(int number) noexcept nogil
cdef Setup read_rules(object given) except *
cdef Setup read_setup(object given) except *
cdef int read_view(View* view, object seen) except -1
cdef int read_outset(Outset* outset, const Setup* setup, object given, object asides) except -1
cdef void describe(
    uint8_t* out, const Setup* setup, const Position* position, const uint16_t* in_bar, int seat
) noexcept nogil
cdef void mark_aside(uint8_t* out, uint32_t aside) noexcept nogil
# Fills in a view, whose setup is there already, with seat 0 as the observer. Returns whether that seat has a
# move to make. If no game could show the row, it raises a ValueError that names it by its number.
cdef int read_observation(View* view, const uint8_t* row, Py_ssize_t number) except -1 nogil
# Write out[game][move] for some games, from the numbers of their queues and their movers' hands.
cdef void write_masks(
    uint8_t* out, const Setup* setup, const uint16_t* queues, const uint16_t* hands, int count
) noexcept nogil
