# When a player starts to solve the ending.
#
# A player that started at a fixed card would favour the seat that reaches that card first, by several points.
# So the start is spread over one round: among P players a seat solves with chance 1/P at the deepest card,
# 2/P at the next, and so on.

from libc.stdint cimport uint64_t

from beastcore.bar.rules.setup cimport Setup
from beastcore.bar.rules.transitions cimport SLOTS
from beastcore.support.streams cimport fraction, subkey


cdef inline int deepest_open(const Setup* setup) noexcept nogil:
    """The most cards left at which the mover can work out every card. Only its own pile may have one."""
    return 0 if setup.set_aside else setup.players * setup.hand_size + 1


cdef inline double solving_chance(const Setup* setup, int deepest, int cards_left) noexcept nogil:
    """How often a seat solves with so many cards left."""
    return max(0, min(deepest + 1 - cards_left, setup.players)) / <double>setup.players


cdef inline bint draws_solving(double chance, uint64_t key) noexcept nogil:
    """The coin of one decision. Its subkey comes after those that the slots draw their lots from."""
    return fraction(subkey(key, SLOTS)) < chance
