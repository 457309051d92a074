from beastcore.bar.kernel.blocks.block cimport Block, hand_start
from beastcore.bar.rules.transitions cimport SLOTS

cdef enum:
    MOVES_BETWEEN_CHECKS = 16  # a long search checks for a halt itself, but many short ones must be counted
    MAX_SAMPLES = 64


cdef inline void play_on(Block* block, int lane) noexcept nogil:
    """Any move will do once a game has ended."""
    block.slot[block.turn][lane] = block.cards[block.mover][hand_start(block)][lane]


cdef inline int drawn_slot(const double* chances, double point) noexcept nogil:
    """The slot at which the chances have added up to a point from 0 to 1."""
    cdef int slot, drawn = 0
    for slot in range(SLOTS):
        if chances[slot] > 0 and point >= 0:
            drawn, point = slot, point - chances[slot]
    return drawn
