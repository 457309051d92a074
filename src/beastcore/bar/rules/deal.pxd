# What a seed deals. Released seeds depend on this: it may never change.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from beastcore.bar.rules.constants cimport SPECIES
from beastcore.support.streams cimport scale, word


cdef inline uint8_t drawn_rank(uint32_t key_low, uint32_t key_high, int seat, int draw) noexcept nogil:
    """Which of the cards still left is drawn next, from 0 for the weakest."""
    return scale(word(key_low, key_high, SPECIES * seat + draw), SPECIES - draw)


cdef inline uint64_t dealt_deck(uint64_t key, int seat) noexcept nogil:
    """Four bits a card, the first to be drawn lowest."""
    cdef uint64_t left = 0xCBA987654321ULL, deck = 0, weaker
    cdef int draw, shift
    for draw in range(SPECIES):
        shift = 4 * drawn_rank(<uint32_t>key, <uint32_t>(key >> 32), seat, draw)
        deck |= ((left >> shift) & 15) << (4 * draw)
        weaker = (1ULL << shift) - 1
        left = (left & weaker) | ((left >> 4) & ~weaker)
    return deck
