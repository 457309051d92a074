"""Exact play."""

from libc.limits cimport INT_MAX, INT_MIN
from libc.math cimport INFINITY, fabs, sqrt
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from beastcore.bar.rules.cards cimport CARD_BITS, SPECIES_BITS, SPECIES_MASK, card_at, card_of, queue_length
from beastcore.bar.rules.compiled cimport keep_with, read_rules, read_view
from beastcore.bar.rules.constants cimport ALL_SPECIES, MAX_CHOICE, MAX_PLAYERS, MAX_WAITING, QUEUES, SPECIES
from beastcore.bar.rules.door cimport Door, most_openings, place_after
from beastcore.bar.rules.ending cimport WHOLE_WIN, leaders_among, twelfths
from beastcore.bar.rules.position cimport Position, fill_hand, legal_slots, play
from beastcore.bar.rules.setup cimport (
    Setup, distinct_on, seat_after, slot_of_move, slots_for, species_in_slot, worth_of,
)
from beastcore.bar.rules.transitions cimport (
    ANY_SLOT, COPIES_SHIFT, NEWCOMER, NOBODY, SLOTS, Row, Slots, Transitions, distinct_slots, just,
    opens_door, origin, row_at, slots_of,
)
from beastcore.bar.rules.view cimport View, move_in_view
from beastcore.bar.solvers.depths cimport deepest_open
from beastcore.bar.solvers.endings cimport FULL_SHARE, MAX_ENDING, BySeat, Endings
from beastcore.bar.solvers.equilibrium cimport Pass, Visit
from beastcore.bar.solvers.hands cimport (
    MAX_HANDS, MAX_KEPT, Hands, average_draws, fill, rank_among, spread_by_draw, sum_of,
)
from beastcore.bar.solvers.proofs cimport (
    DUEL_TURNS, FAR, NO_BOUND, SMALL_MEMO_BITS, Effect, MemoEntry, Prover, PublicState, lend_memo,
    public_state_of, state_after,
)
from beastcore.bar.solvers.shortcuts cimport (
    REORDERS, SWING_BITS, Options, Reorder, Shortcuts, line_from, options_on, rough_worth, reorder_of,
    with_newcomer,
)
from beastcore.bar.solvers.tree cimport (
    CHOICE, DECIDED, LAST_SECRET, UNSEEN, Node, hands_at, regrets_of, sums_of,
)
from beastcore.support.arrays cimport allocate, prefetch, prefetch_all
from beastcore.support.bits cimport count_bits, lowest_bit, nth_bit
from beastcore.support.halt cimport Halt

include "shortcuts.pxi"
include "proofs.pxi"
include "open_cards.pxi"
include "endings.pxi"
include "hands.pxi"
include "tree.pxi"
include "equilibrium.pxi"
