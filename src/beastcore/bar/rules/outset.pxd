# Where the games of a run start: at the deal, or all from one position with the hidden cards dealt afresh.

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from beastcore.bar.rules.cards cimport SPECIES_BITS
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_TURNS, SPECIES
from beastcore.bar.rules.deal cimport cards_among
from beastcore.bar.rules.position cimport Position, fill_hand, start
from beastcore.bar.rules.setup cimport Setup, all_turns
from beastcore.bar.rules.view cimport NO_MOVE, View, read_view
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


cdef inline int read_outset(Outset* outset, const Setup* setup, object given, object asides) except -1:
    """From an `arguments.Outset`, or None for the deal; and by seat a set of cards set aside, or 0."""
    cdef int seat, index
    memset(outset, 0, sizeof(Outset))
    if given is None:
        outset.seen.setup, outset.seen.last_move = setup[0], NO_MOVE
        start(&outset.seen.position, setup, 0)
    else:
        read_view(&outset.seen, given.seen)
    outset.turn = all_turns(setup) - outset.seen.position.cards_left
    outset.has_history = outset.seen.turns == outset.turn
    for seat in range(setup.players):
        known = b"" if given is None else given.known[seat]
        unplayed = [species for species in known if (outset.seen.position.unplayed[seat] >> species) & 1]
        ordered = [species for species in known if species not in unplayed] + unplayed
        outset.known_count[seat], outset.aside[seat] = len(known), asides[seat] if asides else 0
        outset.shuffled[seat] = setup.species & ~outset.aside[seat]
        for index in range(len(known)):
            outset.known[seat][index], outset.ordered[seat][index] = known[index], ordered[index]
            outset.shuffled[seat] &= ~(1 << known[index])
    return 0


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
