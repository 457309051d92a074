# One position, small enough to copy, and played by looking up transitions.

from libc.stdint cimport int16_t, uint16_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memset

from beastcore.bar.rules.cards cimport (
    CARD_BITS, SPECIES_BITS, SPECIES_MASK, card_of, owner_of, queue_length, species_of,
)
from beastcore.bar.rules.constants cimport ALL_SPECIES, MAX_PLAYERS
from beastcore.bar.rules.ending cimport has_ended, leaders, win_share
from beastcore.bar.rules.setup cimport (
    Setup, all_turns, row_of, seat_after, slots_for, species_in_slot, worth_of,
)
from beastcore.bar.rules.transitions cimport Outcome, Slots, outcome_of

cdef struct Position:
    uint64_t pile[MAX_PLAYERS]  # SPECIES_BITS a card, the top one lowest
    uint16_t hand[MAX_PLAYERS]
    uint16_t unplayed[MAX_PLAYERS]  # hand, pile and cards set aside together, which is public
    uint16_t aside[MAX_PLAYERS]     # empty where they are not known
    int16_t worth[MAX_PLAYERS]
    uint32_t queue
    uint8_t mover
    uint8_t cards_left  # unplayed, over all seats


cdef inline bint is_over(const Position* position, const Setup* setup) noexcept nogil:
    return has_ended(setup, position.cards_left, queue_length(position.queue))


cdef inline float final_share(const Position* position, const Setup* setup, int seat) noexcept nogil:
    return win_share(leaders(setup, position.worth), seat)


cdef inline Slots legal_slots(const Position* position, const Setup* setup) noexcept nogil:
    return slots_for(setup, position.queue, position.hand[position.mover])


cdef inline void start(Position* position, const Setup* setup, int first) noexcept nogil:
    """The public side of a new game."""
    cdef int seat
    memset(position, 0, sizeof(Position))
    position.mover = first
    position.cards_left = all_turns(setup)
    for seat in range(setup.players):
        position.unplayed[seat] = setup.species


cdef inline void draw(Position* position, int seat) noexcept nogil:
    position.hand[seat] |= (1 << (position.pile[seat] & SPECIES_MASK)) & ALL_SPECIES
    position.pile[seat] >>= SPECIES_BITS


cdef inline void fill_hand(Position* position, const Setup* setup, int seat, uint64_t deck) noexcept nogil:
    """Give a seat the cards that it has yet to play, in draw order. Its other unplayed ones are set aside."""
    position.hand[seat], position.pile[seat] = 0, deck
    if setup.set_aside:
        position.aside[seat] = position.unplayed[seat]
        while deck:
            position.aside[seat] &= ~(1 << (deck & SPECIES_MASK))
            deck >>= SPECIES_BITS
    for _ in range(setup.hand_size):
        draw(position, seat)


cdef inline void admit(int16_t* worth, const Setup* setup, uint32_t cards) noexcept nogil:
    """Add a line of cards to their owners' worth."""
    while cards:
        worth[owner_of(<uint8_t>cards)] += worth_of(setup, species_of(<uint8_t>cards))
        cards >>= CARD_BITS


cdef inline uint32_t play(Position* position, const Setup* setup, int slot) noexcept nogil:
    """Play a legal slot. Returns the line of cards that it admitted."""
    cdef int seat = position.mover, species = species_in_slot(setup, slot)
    cdef uint16_t transition = row_of(setup, position.queue).transition[slot]
    cdef Outcome outcome = outcome_of(&setup.door, transition, position.queue, card_of(species, seat))
    position.queue = outcome.queue
    admit(position.worth, setup, outcome.admitted)
    position.hand[seat] &= ~(1 << species)
    position.unplayed[seat] &= ~(1 << species)
    position.cards_left -= 1
    draw(position, seat)
    position.mover = seat_after(setup, seat)
    return outcome.admitted
