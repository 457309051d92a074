"""Beast Arena: its table, its players and many hands."""

from libc.stdint cimport INT32_MAX, INT32_MIN, int32_t, int64_t, uint32_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from beastcore.arena.session cimport (
    BETTING, DEAL, DEALER_ROLL, DIE, FIGHT, FIGHT_ROLL, KEEP, MAX_ANIMALS, MAX_SEATS, PAID, RAISE, REDRAW,
    ROLL, STACK, STICK, SWAP, SWAPPING, VERDICT, VERDICTS, Limits, Session, begin_hand, begin_session, bet,
    decide, feed, give_card, highest_raise, is_over, legal_kinds, next_hand, next_of, random_outcome,
    read_limits, richest, roll_for_dealer, roll_in_fight, seats_with_chips, was_dealt,
    draw_card, flip_dealt, expected_purse,
)
from beastcore.formulas.compiled cimport Compiled
from beastcore.formulas.evaluator cimport run_stage
from beastcore.formulas.program cimport Reading, rank_of, value_of
from beastcore.support.arrays cimport LANES
from beastcore.support.bits cimport count_bits, lowest_bit, nth_bit
from beastcore.support.halt cimport Halt
from beastcore.support.streams cimport (
    CHOICE_STREAM, DEAL_STREAM, Rng, any_bit, below, fraction, game_key, mix, next_bits, stream, subkey,
    uniform,
)

cimport cython
import numpy as np

include "table.pxi"
include "sizes.pxi"
include "hands.pxi"
include "menus.pxi"
include "players.pxi"
include "mixture.pxi"
include "situations.pxi"
include "strong.pxi"
include "formula.pxi"
include "playouts.pxi"
include "ranges.pxi"
include "learning.pxi"
include "advice.pxi"
