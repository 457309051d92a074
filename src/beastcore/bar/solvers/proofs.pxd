# Proves that one of two players is sure of a result.

from libc.stdint cimport int16_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from beastcore.bar.rules.cards cimport CARD_CODES
from beastcore.bar.rules.constants cimport SPECIES
from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.setup cimport Setup
from beastcore.bar.rules.transitions cimport Slots
from beastcore.bar.solvers.shortcuts cimport Shortcuts
from beastcore.support.halt cimport Halt

cdef enum:
    DUEL_TURNS = 2 * SPECIES
    FAR = 16000         # beyond any gain
    NO_BOUND = 2 * FAR  # stands for an exception
    SMALL_MEMO_BITS = 9  # fits a small stack

# The public side of a position of two players.
cdef struct Spot:
    uint32_t queue
    uint16_t unplayed[2]
    int16_t lead  # of the mover's worth
    uint8_t cards_left
    uint8_t mover

# What one move does.
cdef struct Effect:
    uint32_t queue
    int16_t gain  # for the mover's lead
    uint8_t slot
    uint8_t species

# Bounds on how much the mover's lead can still grow. The key is the whole spot, so none is mistaken.
cdef struct Known:
    uint64_t key
    int16_t least
    int16_t most

cdef struct Prover:
    const Setup* setup
    const Shortcuts* shortcuts
    Known* memo  # a proof needs one; its owner frees it
    uint64_t memo_mask
    int stake[2][CARD_CODES]     # by mover and card
    int reach[DUEL_TURNS + 1]    # by animals left: the most that they can change the lead
    Slots drawn[DUEL_TURNS + 1]  # by cards left: the slots of the cards that the mover has drawn by then
    # By seat and cards left: how many of its unplayed cards it must do without, not knowing its draws.
    uint8_t missing[2][DUEL_TURNS + 1]
    int plain_from  # cards left, from which all are in hand and moves are tried as they come
    int claimant  # the seat whose result is being proved
    int64_t visited
    int64_t next_check  # of the halt and the budget
    int64_t budget
    void* halt


# For a position, and those that follow it, when both seats see all hands and piles.
cdef int prepare_open(
    Prover* prover, const Setup* setup, const Position* position, int64_t budget, Halt halt
) except -1 nogil
# The same when a seat may hold the worst of its unplayed cards each turn, and the other seat the best.
cdef int prepare_hidden(
    Prover* prover, const Setup* setup, const Spot* spot, int64_t budget, Halt halt
) except -1 nogil
cdef int add_memo(Prover* prover, int bits) except -1 nogil
# The effects of a set of slots, the most promising first. Of those that do the same, only the first is kept.
cdef int list_effects(Effect* effects, const Prover* prover, const Spot* spot, Slots slots) noexcept nogil
# A bound on the lead with which a seat is sure to end: a lower one if it reaches `needed`, else an upper one.
cdef int final_lead(Prover* prover, const Spot* spot, int seat, int needed) except NO_BOUND nogil
# Is the seat sure of at least this many twelfths, which are a half or a whole win?
cdef int is_sure_of(Prover* prover, const Spot* spot, int seat, int share) except -1 nogil
# The most twelfths that it is sure of.
cdef int sure_share(Prover* prover, const Spot* spot, int seat) except -1 nogil


cdef inline Spot spot_of(const Position* position) noexcept nogil:
    cdef Spot spot
    spot.queue, spot.cards_left, spot.mover = position.queue, position.cards_left, position.mover
    spot.unplayed[0] = position.unplayed[0] & ~position.aside[0]
    spot.unplayed[1] = position.unplayed[1] & ~position.aside[1]
    spot.lead = position.worth[position.mover] - position.worth[1 - position.mover]
    return spot


cdef inline Spot spot_after(const Spot* spot, const Effect* effect) noexcept nogil:
    cdef Spot after
    cdef uint16_t played = 1 << effect.species
    after.queue, after.lead = effect.queue, -(spot.lead + effect.gain)
    after.unplayed[0] = spot.unplayed[0] ^ (0 if spot.mover else played)
    after.unplayed[1] = spot.unplayed[1] ^ (played if spot.mover else 0)
    after.cards_left, after.mover = spot.cards_left - 1, 1 - spot.mover
    return after


cdef inline void lend_memo(Prover* prover, Known* memo, int bits) noexcept nogil:
    """In place of `add_memo`, for one that is not on the heap. It is cleared."""
    prover.memo, prover.memo_mask = <Known*>memset(memo, 0, sizeof(Known) << bits), (1 << bits) - 1
