"""A player for tests of what players are shown."""

from libc.stdint cimport uint64_t

from beastcore.bar.players.player cimport Player
from beastcore.bar.rules.constants cimport MAX_PLAYERS
from beastcore.bar.rules.position cimport Position, legal_slots
from beastcore.bar.rules.view cimport View
from beastcore.support.halt cimport Halt
from beastcore.support.streams cimport Rng, any_bit, stream, subkey


cdef class Probe(Player):
    """Its move depends on all that a view has room for, so any hidden card in one changes how it plays."""

    def __init__(self):
        self.reads_history = True

    cdef int choose(self, const View* view, Rng* rng, Halt halt) except -1 nogil:
        cdef const Position* seen = &view.position
        cdef uint64_t key = subkey(subkey(subkey(0, seen.queue), seen.mover), seen.cards_left)
        cdef int seat, turn
        for seat in range(MAX_PLAYERS):
            key = subkey(subkey(key, seen.pile[seat]), seen.hand[seat])
            key = subkey(subkey(key, seen.unplayed[seat]), seen.worth[seat])
            key = subkey(subkey(key, view.in_bar[seat]), seen.aside[seat])
        for turn in range(view.turns):
            key = subkey(key, view.history[turn])
        cdef Rng own = stream(key)
        return any_bit(&own, legal_slots(seen, &view.setup))
