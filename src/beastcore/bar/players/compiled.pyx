"""Every compiled player."""

from libc.limits cimport INT_MIN
from libc.math cimport INFINITY, sqrt
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from beastcore.bar.formulas.names cimport compile_for_bar, needs_of
from beastcore.bar.kernel.blocks.block cimport (
    Block, aside_in, begin_looking, game_in, hand_in, kept_notes, lane_has_ended, look, turn_key,
)
from beastcore.bar.kernel.blocks.positions cimport NEEDS_LAST_MOVE, NEEDS_SETS, queue_in
from beastcore.bar.kernel.weighing.state cimport (
    NEEDS_NETWORK, NEEDS_QUEUE, PlaceWeights, Rater, Weighing, put_view, ranks_on, reserve_weighing,
)
from beastcore.bar.network.compiled cimport Evaluation
from beastcore.bar.network.shapes cimport is_small
from beastcore.bar.players.learned cimport best_of
from beastcore.bar.players.player cimport MOVES_BETWEEN_CHECKS, MAX_SAMPLES, drawn_slot, play_on
from beastcore.bar.rules.cards cimport (
    SPECIES_BITS, SPECIES_MASK, card_at, card_of, joined, owner_of, queue_number, species_of,
)
from beastcore.bar.rules.compiled cimport (
    describe, legal_moves, read_observation, read_setup, read_view, resolve, write_masks,
)
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_TURNS, MAX_WAITING, SPECIES
from beastcore.bar.rules.door cimport place_after
from beastcore.bar.rules.ending cimport WHOLE_WIN, leaders, twelfths
from beastcore.bar.rules.observation cimport observation_size
from beastcore.bar.rules.position cimport Position, draw, final_share, is_over, legal_slots, play, start
from beastcore.bar.rules.setup cimport (
    Setup, all_turns, distinct_on, move_in_slot, row_of, seat_after, slot_of_move, slots_for, species_in_slot,
    worth_of,
)
from beastcore.bar.rules.transitions cimport (
    ANY_SLOT, NEWCOMER, NOBODY, SLOTS, Row, Slots, just, opens_door, origin, slots_of,
)
from beastcore.bar.rules.turn cimport Turn, queue_after
from beastcore.bar.rules.view cimport View, first_seat, move_in_view, offered_slots
from beastcore.bar.solvers.compiled cimport (
    Equilibrium, final_lead, hand_number, is_sure_of, list_effects, perfect_play, prepare_endings,
    prepare_hidden, share_after, sure_shares, surest_slots, tree_size,
)
from beastcore.bar.solvers.depths cimport deepest_open, draws_solving, solving_chance
from beastcore.bar.solvers.endings cimport MAX_ENDING, Endings
from beastcore.bar.solvers.equilibrium cimport Visit
from beastcore.bar.solvers.hands cimport MAX_HANDS
from beastcore.bar.solvers.proofs cimport (
    SMALL_MEMO_BITS, Effect, MemoEntry, Prover, PublicState, lend_memo, public_state_of, state_after,
)
from beastcore.formulas.compiled cimport Compiled
from beastcore.formulas.program cimport value_of
from beastcore.support.arrays cimport LANES, Scratch, allocate, prefetch, prefetch_all
from beastcore.support.bits cimport count_bits, count_wide, lowest_bit
from beastcore.support.exponential cimport chance, exponential, logarithm
from beastcore.support.halt cimport Halt
from beastcore.support.streams cimport Rng, any_bit, below, mix, next_bits, stream, subkey, uniform

from collections import OrderedDict

import numpy as np

from beastcore.bar.kernel import selection
from beastcore.bar.solvers.compiled import MAX_TREE_SIZE, OverBudgetError

include "player.pxi"
include "probe.pxi"
include "prefer.pxi"
include "callback.pxi"
include "gatherer.pxi"
include "weigher.pxi"
include "greedy.pxi"
include "learned.pxi"
include "formula.pxi"
include "habit.pxi"
include "strong.pxi"
include "expert/styles.pxi"
include "expert/beliefs.pxi"
include "search.pxi"
include "ismcts.pxi"
include "expert/forecast.pxi"
include "expert/expert.pxi"
include "expert/insight.pxi"
include "master.pxi"
