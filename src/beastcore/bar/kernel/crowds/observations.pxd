# The observations of a crowd. They are the same as those of `describe`.
#
# Each card's code is worked out over lanes, and the codes are then turned into rows, eight cards at a time.

from libc.stdint cimport uint16_t, uint8_t
from libc.string cimport memcpy, memset

from beastcore.bar.kernel.blocks.positions cimport species_if_owned
from beastcore.bar.kernel.crowds.crowd cimport Crowd
from beastcore.bar.kernel.crowds.steps cimport gather_sets
from beastcore.bar.rules.cards cimport card_of
from beastcore.bar.rules.compiled cimport mark_aside
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_WAITING, SKUNK, SPECIES
from beastcore.bar.rules.observation cimport DRAINED, IN_BAR, IN_HAND, IN_QUEUE, observation_size
from beastcore.bar.rules.setup cimport Setup
from beastcore.bar.rules.transitions cimport HALF_DECK
from beastcore.support.arrays cimport LANES
from beastcore.support.bits cimport either, only_if

cdef enum:
    PIECE = 8  # codes of a row that are copied at once


cdef inline void code_seat(
    uint8_t* out, const Crowd* crowd, const Setup* setup, const uint8_t* seats, bint shows_hand
) noexcept nogil:
    """Write out[species - SKUNK][LANES], for the cards of seats[lane]."""
    cdef Py_ssize_t lane, count = crowd.count
    cdef uint16_t[LANES] unplayed_set, bar_set, hand_set
    cdef uint8_t[LANES] played, in_bar, in_hand, codes
    cdef uint8_t waiting[MAX_WAITING][LANES]  # a species, or 0 if the card is another seat's
    cdef uint16_t in_play = setup.species
    cdef uint8_t species, bit, code, place
    cdef int half, first
    gather_sets(unplayed_set, crowd.now.unplayed[0], seats, setup.players, count)
    gather_sets(bar_set, crowd.now.in_bar[0], seats, setup.players, count)
    if shows_hand:
        gather_sets(hand_set, crowd.hand[0], seats, setup.players, count)
    else:
        memset(hand_set, 0, count * sizeof(uint16_t))
    for place in range(MAX_WAITING):
        for lane in range(count):
            waiting[place][lane] = species_if_owned(crowd.now.queue[place][lane], card_of(0, seats[lane]))
    for half in range(2):
        first = SKUNK + half * HALF_DECK
        for lane in range(count):
            played[lane] = (in_play ^ unplayed_set[lane]) >> first
            in_bar[lane], in_hand[lane] = bar_set[lane] >> first, hand_set[lane] >> first
        for species in range(first, first + HALF_DECK):
            bit = 1 << (species - first)
            for lane in range(count):
                code = <uint8_t>DRAINED if played[lane] & bit else 0
                code = <uint8_t>IN_BAR if in_bar[lane] & bit else code
                code = <uint8_t>IN_HAND if in_hand[lane] & bit else code
                for place in range(MAX_WAITING):
                    code = <uint8_t>(IN_QUEUE + place) if waiting[place][lane] == species else code
                codes[lane] = code
            memcpy(out + (species - SKUNK) * LANES, codes, count)


cdef inline void write_rows(uint8_t* out, const uint8_t* codes, int cards, Py_ssize_t count) noexcept nogil:
    """Write out[lane][card] from codes[card][LANES]. The last piece may overlap the one before."""
    cdef Py_ssize_t lane, part, first, index
    cdef uint8_t[LANES * PIECE] pieces
    for part in range((cards + PIECE - 1) // PIECE):
        first = min(PIECE * part, cards - PIECE)
        for lane in range(count):
            for index in range(PIECE):
                pieces[PIECE * lane + index] = codes[(first + index) * LANES + lane]
        for lane in range(count):
            memcpy(out + lane * (cards + 1) + first, &pieces[PIECE * lane], PIECE)


cdef inline void observe_crowd(
    uint8_t* out, const Crowd* crowd, const Setup* setup, int observer
) noexcept nogil:
    cdef Py_ssize_t lane, count = crowd.count, size = observation_size(setup)
    cdef uint8_t[LANES] seats, to_mover
    cdef uint8_t codes[MAX_PLAYERS * SPECIES][LANES]
    cdef uint8_t away, following, players = setup.players
    for lane in range(count):
        seats[lane] = either(observer < 0, crowd.mover[lane], observer)
        to_mover[lane] = crowd.mover[lane] - seats[lane] + only_if(crowd.mover[lane] < seats[lane], players)
    for away in range(players):  # One turn round the table ends at the observer.
        code_seat(codes[SPECIES * away], crowd, setup, seats, away == 0)
        for lane in range(count):
            following = seats[lane] + 1
            seats[lane] = only_if(following != players, following)
    write_rows(out, codes[0], SPECIES * players, count)
    for lane in range(count):
        out[lane * size + size - 1] = to_mover[lane]
    for lane in range(count if setup.set_aside else 0):
        mark_aside(out + lane * size, crowd.aside[seats[lane]][lane])
