# What a seed deals. Released seeds depend on this: it may never change.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from beastcore.bar.rules.cards cimport SPECIES_BITS, SPECIES_MASK
from beastcore.bar.rules.constants cimport SPECIES
from beastcore.bar.rules.setup cimport Setup
from beastcore.support.streams cimport scale, word


cdef inline uint8_t drawn_rank(uint32_t key_low, uint32_t key_high, int seat, int draw) noexcept nogil:
    """Which of the cards still left is drawn next, from 0 for the weakest."""
    return scale(word(key_low, key_high, SPECIES * seat + draw), SPECIES - draw)


cdef inline uint64_t shuffle_of_twelve(uint64_t key, int seat) noexcept nogil:
    """SPECIES_BITS a card, the first to be drawn lowest."""
    cdef uint64_t left = 0, deck = 0, weaker
    cdef int species, draw, shift
    for species in range(SPECIES, 0, -1):
        left = left << SPECIES_BITS | species
    for draw in range(SPECIES):
        shift = SPECIES_BITS * drawn_rank(<uint32_t>key, <uint32_t>(key >> 32), seat, draw)
        deck |= ((left >> shift) & SPECIES_MASK) << (SPECIES_BITS * draw)
        weaker = (1ULL << shift) - 1
        left = (left & weaker) | ((left >> SPECIES_BITS) & ~weaker)
    return deck


cdef inline uint64_t cards_among(uint64_t shuffle, uint32_t species, int count) noexcept nogil:
    """The first cards of a shuffle that are in a set of species."""
    cdef uint64_t cards = 0
    cdef int size = 0
    if count == SPECIES:
        return shuffle
    while size < count:
        if (species >> (shuffle & SPECIES_MASK)) & 1:
            cards |= (shuffle & SPECIES_MASK) << (SPECIES_BITS * size)
            size += 1
        shuffle >>= SPECIES_BITS
    return cards


cdef inline uint64_t dealt_deck(const Setup* setup, uint64_t key, int seat) noexcept nogil:
    return cards_among(shuffle_of_twelve(key, seat), setup.species, setup.deck_size)
