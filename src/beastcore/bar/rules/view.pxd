# What the seat to move may know. Players are given this and nothing else.

from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from beastcore.bar.rules.cards cimport card_at, owner_of, queue_length, species_of
from beastcore.bar.rules.constants cimport MAX_MOVES, MAX_PLAYERS, MAX_TURNS
from beastcore.bar.rules.position cimport Position, admit, legal_slots, play, read_setup, start
from beastcore.bar.rules.setup cimport Setup, move_in_slot, slot_of_move
from beastcore.bar.rules.transitions cimport ANY_SLOT, Slots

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
    """Those among which a player is to choose."""
    return legal_slots(&view.position, &view.setup) & view.allowed


cdef inline int move_in_view(const View* view, int slot) noexcept nogil:
    """Its public number."""
    return move_in_slot(&view.setup, view.position.queue, slot)


cdef inline int first_seat(const View* view) noexcept nogil:
    """Who made the first move of the history."""
    return (view.position.mover + MAX_TURNS - view.turns) % view.setup.players


cdef inline int read_view(View* view, object seen) except -1:
    """From an `arguments.PackedView`."""
    cdef Position* position = &view.position
    cdef Position past
    cdef uint8_t card
    cdef int turn, mover
    cdef uint32_t queue
    cdef bytes bar, drain, history
    setup, mover, hand, aside, queue, bar, drain, history, last_move = seen
    view.last_move = NO_MOVE if last_move is None else last_move
    view.setup, view.allowed = read_setup(setup), ANY_SLOT
    start(position, &view.setup, mover)
    position.hand[mover], position.aside[mover] = hand, aside
    position.queue = queue
    memset(view.in_bar, 0, sizeof(view.in_bar))
    for card in bar:
        view.in_bar[owner_of(card)] |= 1 << species_of(card)
        admit(position.worth, &view.setup, card)
    for card in bar + drain + bytes([card_at(queue, turn) for turn in range(queue_length(queue))]):
        position.unplayed[owner_of(card)] &= ~(1 << species_of(card))
        position.cards_left -= 1
    view.turns = len(history)
    start(&past, &view.setup, first_seat(view))
    for turn in range(view.turns):
        view.history[turn] = slot_of_move(&view.setup, past.queue, history[turn])
        play(&past, &view.setup, view.history[turn])
    return 0
