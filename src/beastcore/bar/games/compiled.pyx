"""What drives many games: batches, runs, self-play and best responses."""

from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcmp, memcpy, memset

from beastcore.bar.kernel.blocks.block cimport Block, set_of
from beastcore.bar.kernel.blocks.positions cimport NEEDS_LAST_MOVE, NEEDS_TIE_BREAK, NEEDS_WORTH, leaders_in
from beastcore.bar.kernel.crowds.crowd cimport Crowd, Member, put_member, take_member
from beastcore.bar.kernel.interface cimport Kernel
from beastcore.bar.network.compiled cimport Learner
from beastcore.bar.network.shapes cimport Example, Gradient
from beastcore.bar.players.compiled cimport Gatherer, Player
from beastcore.bar.players.learned cimport best_of
from beastcore.bar.players.player cimport MAX_SAMPLES, drawn_slot
from beastcore.bar.rules.cards cimport CARD_BITS, owner_of, species_of
from beastcore.bar.rules.compiled cimport describe, read_outset, read_setup, write_masks
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_TURNS, SPECIES
from beastcore.bar.rules.deal cimport dealt_deck, shuffle_of_twelve
from beastcore.bar.rules.ending cimport WHOLE_WIN, win_share
from beastcore.bar.rules.outset cimport Outset, deal_position, first_at
from beastcore.bar.rules.position cimport Position, fill_hand, final_share, is_over, legal_slots, play, start
from beastcore.bar.rules.setup cimport (
    Setup, all_turns, distinct_on, move_in_slot, score_of, slot_of_move, slots_for, species_in_slot,
)
from beastcore.bar.rules.transitions cimport ANY_SLOT, SLOTS, Slots
from beastcore.bar.rules.view cimport NO_MOVE, View
from beastcore.bar.solvers.compiled cimport (
    add_memo, ending_shares, hand_number, hand_with_number, hands_of_size, is_sure_of, perfect_play,
    prepare_endings, prepare_hidden,
)
from beastcore.bar.solvers.endings cimport Endings
from beastcore.bar.solvers.hands cimport (
    MAX_HANDS, MAX_KEPT, Hands, average_draws, fill, rank_among, spread_by_draw, sum_of,
)
from beastcore.bar.solvers.proofs cimport DUEL_TURNS, Prover, PublicState, public_state_of
from beastcore.bar.tallies.compiled cimport Tally
from beastcore.support.arrays cimport CACHE_LINE, LANES, Scratch, allocate, line_start, prefetch, reserve
from beastcore.support.bits cimport count_bits, lowest_bit, nth_bit
from beastcore.support.exponential cimport chance
from beastcore.support.halt cimport Halt
from beastcore.support.streams cimport (
    CHOICE_STREAM, DEAL_STREAM, Rng, any_bit, fraction, game_key, next_bits, stream, subkey, uniform,
)

from beastcore.bar.kernel import selection

include "batch.pxi"
include "playouts.pxi"
include "self_play.pxi"
include "exploitation.pxi"
