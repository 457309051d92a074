# Where the games of a run start: at the deal, or all from one position with the hidden cards dealt afresh.

from libc.stdint cimport uint16_t, uint64_t, uint8_t

from beastcore.bar.rules.cards cimport SPECIES_BITS
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_TURNS, SPECIES
from beastcore.bar.rules.deal cimport cards_among
from beastcore.bar.rules.position cimport Position, fill_hand
from beastcore.bar.rules.setup cimport Setup
from beastcore.bar.rules.view cimport View
from beastcore.support.bits cimport count_bits

cdef struct Outset:
    View seen      # without any hand. At the deal its mover means nothing, since games differ in that
    int turn          # the cards played
    bint has_history  # `seen.history` has all of their moves
    int known_count[MAX_PLAYERS]
    uint8_t known[MAX_PLAYERS][SPECIES]    # the first cards of each deck. The others are shuffled
    uint8_t ordered[MAX_PLAYERS][SPECIES]  # the same, with those that have been played first
    uint16_t shuffled[MAX_PLAYERS]         # the set of the others
    uint16_t aside[MAX_PLAYERS]            # those that are known to be set aside, which are not shuffled


cdef inline int first_at(const Outset* outset) noexcept nogil:
    """The seat that played the first card, if the outset is a position."""
    return (outset.seen.position.mover + MAX_TURNS - outset.turn) % outset.seen.setup.players


cdef inline uint64_t unknown_cards(const Outset* outset, uint64_t shuffle, int seat) noexcept nogil:
    """What follows the known cards in a seat's deck."""
    cdef int size = outset.seen.setup.deck_size - outset.known_count[seat]
    return cards_among(shuffle, outset.shuffled[seat], size)


cdef inline void deal_position(
    Position* position, const Outset* outset, const uint64_t* shuffles, int first
) noexcept nogil:
    """Set the position to the outset, with the unknown cards in the order of shuffles[seat]."""
    cdef const Setup* setup = &outset.seen.setup
    cdef uint64_t deck
    cdef int seat, index, played
    position[0] = outset.seen.position
    position.mover = (first + outset.turn) % setup.players
    for seat in range(setup.players):
        deck = unknown_cards(outset, shuffles[seat], seat)
        played = count_bits(setup.species & ~position.unplayed[seat])
        for index in range(outset.known_count[seat] - 1, played - 1, -1):
            deck = deck << SPECIES_BITS | outset.ordered[seat][index]
        fill_hand(position, setup, seat, deck)
