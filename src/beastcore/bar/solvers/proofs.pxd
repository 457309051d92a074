# Proves that one of two players is sure of a result.

from libc.stdint cimport int16_t, int64_t, uint16_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memset

from beastcore.bar.rules.cards cimport CARD_CODES
from beastcore.bar.rules.constants cimport SPECIES
from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.setup cimport Setup
from beastcore.bar.rules.transitions cimport Slots
from beastcore.bar.solvers.shortcuts cimport Shortcuts

cdef enum:
    DUEL_TURNS = 2 * SPECIES
    FAR = 16000         # beyond any gain
    NO_BOUND = 2 * FAR  # stands for an exception
    SMALL_MEMO_BITS = 9  # fits a small stack


# The public side of a position of two players.
cdef struct PublicState:
    uint32_t queue
    uint16_t unplayed[2]
    int16_t lead  # The mover's worth leads by this much.
    uint8_t cards_left
    uint8_t mover


# What one move does.
cdef struct Effect:
    uint32_t queue
    int16_t gain  # The mover's lead gains this much.
    uint8_t slot
    uint8_t species


# Bounds on how much the mover's lead can still grow. The key is the whole public state, so none is mistaken.
cdef struct MemoEntry:
    uint64_t key
    int16_t least
    int16_t most


cdef struct Prover:
    const Setup* setup
    const Shortcuts* shortcuts
    MemoEntry* memo  # a proof needs one; its owner frees it
    uint64_t memo_mask
    int swing[2][CARD_CODES]     # by mover and card
    int reach[DUEL_TURNS + 1]    # by animals left: the most that they can change the lead
    Slots drawn[DUEL_TURNS + 1]  # by cards left: the slots of the cards that the mover has drawn by then
    # A seat that does not know its draws must do without so many of its unplayed cards, by cards left.
    uint8_t missing[2][DUEL_TURNS + 1]
    int plain_from  # cards left, from which all are in hand and moves are tried as they come
    int claimant  # the seat whose result is being proved
    int64_t visited
    int64_t next_check  # The halt and the budget are checked again at this count.
    int64_t budget
    void* halt


cdef inline PublicState public_state_of(const Position* position) noexcept nogil:
    cdef PublicState state
    state.queue, state.cards_left, state.mover = position.queue, position.cards_left, position.mover
    state.unplayed[0] = position.unplayed[0] & ~position.aside[0]
    state.unplayed[1] = position.unplayed[1] & ~position.aside[1]
    state.lead = position.worth[position.mover] - position.worth[1 - position.mover]
    return state


cdef inline PublicState state_after(const PublicState* state, const Effect* effect) noexcept nogil:
    cdef PublicState after
    cdef uint16_t played = 1 << effect.species
    after.queue, after.lead = effect.queue, -(state.lead + effect.gain)
    after.unplayed[0] = state.unplayed[0] ^ (0 if state.mover else played)
    after.unplayed[1] = state.unplayed[1] ^ (played if state.mover else 0)
    after.cards_left, after.mover = state.cards_left - 1, 1 - state.mover
    return after


cdef inline void lend_memo(Prover* prover, MemoEntry* memo, int bits) noexcept nogil:
    """Give the prover a memo that is not on the heap, and clear it."""
    prover.memo, prover.memo_mask = <MemoEntry*>memset(memo, 0, sizeof(MemoEntry) << bits), (1 << bits) - 1
