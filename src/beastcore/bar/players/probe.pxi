# A player for tests of what players are shown.

cdef class Probe(Player):
    """A player whose move depends on all that a view has room for, so any hidden card changes its play."""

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
