# What the seat to move may know. Players are given this and nothing else.

from libc.stdint cimport uint16_t, uint8_t

from beastcore.bar.rules.constants cimport MAX_MOVES, MAX_PLAYERS, MAX_TURNS
from beastcore.bar.rules.position cimport Position, legal_slots
from beastcore.bar.rules.setup cimport Setup, move_in_slot
from beastcore.bar.rules.transitions cimport Slots

cdef enum:
    NO_MOVE = MAX_MOVES

cdef struct View:
    Setup setup
    Position position  # without piles, or other seats' hands and cards set aside
    uint16_t in_bar[MAX_PLAYERS]  # sets of species
    int turns          # the length of the history: all turns since the deal, or 0 if they are not known
    uint8_t history[MAX_TURNS]  # slots
    uint8_t last_move  # its public number, or NO_MOVE. Within a run it is known only with NEEDS_LAST_MOVE
    Slots allowed   # the set of slots that a strategy's earlier lines leave to its player, or ANY_SLOT


cdef inline Slots offered_slots(const View* view) noexcept nogil:
    """The slots among which a player is to choose."""
    return legal_slots(&view.position, &view.setup) & view.allowed


cdef inline int move_in_view(const View* view, int slot) noexcept nogil:
    """The public number of the move in a slot."""
    return move_in_slot(&view.setup, view.position.queue, slot)


cdef inline int first_seat(const View* view) noexcept nogil:
    """Who made the first move of the history."""
    return (view.position.mover + MAX_TURNS - view.turns) % view.setup.players
