from libc.stdint cimport uint8_t, uint16_t

from beastcore.bar.players.expert.styles cimport STYLES, Styles
from beastcore.bar.rules.constants cimport MAX_PLAYERS, SPECIES
from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.view cimport View
from beastcore.bar.solvers.hands cimport MAX_HANDS
from beastcore.support.streams cimport Rng

cdef enum:
    SETS = 1 << SPECIES  # a hand's index is its set of species, shifted down by one
    MAX_GUESSES = STYLES * MAX_HANDS

cdef struct Guess:
    float up_to  # its chance, added to those of the guesses before it
    uint16_t hand
    uint8_t style

# How each other seat may be playing, and what it may hold. It is too large for a small thread's stack.
cdef struct Beliefs:
    int count[MAX_PLAYERS]  # of guesses; 0 if nothing is known
    Guess guesses[MAX_PLAYERS][MAX_GUESSES]
    float weights[2][SETS]  # room for `infer` to work in

# A game as it might be.
cdef struct World:
    Position position
    uint8_t style[MAX_PLAYERS]

# By a hand's index, its chance together with the seat's moves, up to a factor that all styles share.
cdef const float* weigh_hands(
    Beliefs* beliefs, const View* view, int seat, Styles styles, int style
) noexcept nogil
# Weigh each style and hand by how well they explain the seat's moves so far. The caller frees the result.
cdef Beliefs* infer(const View* view, Styles styles, const float* priors) except NULL nogil
# Draw a style and a hand for each other seat by those weights, and deal the piles.
cdef void suppose(World* world, const View* view, const Beliefs* beliefs, Rng* rng) noexcept nogil
# Deal the hidden cards, all deals being equally likely.
cdef void imagine(Position* world, const View* view, Rng* rng) noexcept nogil
