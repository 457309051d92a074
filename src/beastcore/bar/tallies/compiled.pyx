"""What is kept of finished games."""

from libc.stdint cimport int16_t, int64_t, int8_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from beastcore.bar.formulas.names cimport compile_for_bar, needs_of
from beastcore.bar.kernel.blocks.block cimport Block, aside_in, begin_looking, game_in, look, set_of
from beastcore.bar.kernel.blocks.positions cimport NEEDS_SETS, NEEDS_TIE_BREAK, NEEDS_WORTH
from beastcore.bar.kernel.interface cimport Kernel
from beastcore.bar.kernel.weighing.state cimport (
    NEEDS_ENDING, NEEDS_FATE, NEEDS_NETWORK, Finished, Rater, Views, Weighing, put_public_view,
    reserve_weighing,
)
from beastcore.bar.network.compiled cimport Evaluation
from beastcore.bar.network.shapes cimport is_small
from beastcore.bar.rules.cards cimport (
    CARD_BITS, SPECIES_BITS, at_place, card_at, card_of, joined, owner_of, queue_length, species_of,
)
from beastcore.bar.rules.compiled cimport keep_with, queue_with_number, read_rules, read_setup, resolve
from beastcore.bar.rules.constants cimport (
    MAX_LINE, MAX_PLAYERS, MAX_SCORE, MAX_TURNS, MAX_WAITING, QUEUES, SKUNK, SPECIES, SPECIES_CODES,
)
from beastcore.bar.rules.door cimport first_opening
from beastcore.bar.rules.ending cimport WHOLE_WIN, has_ended, twelfths
from beastcore.bar.rules.setup cimport Setup, all_turns, score_of, seat_after, species_in_slot
from beastcore.bar.rules.transitions cimport Row, Transitions, move_at, row_at
from beastcore.bar.rules.turn cimport BY_THE_DOOR, Turn, queue_after
from beastcore.bar.rules.view cimport View
from beastcore.formulas.compiled cimport Compiled, Groups
from beastcore.formulas.program cimport Code
from beastcore.support.arrays cimport LANES, Scratch, reserve
from beastcore.support.bits cimport EVERY_BIT, count_bits, only_if

import numpy as np
from beastcore.bar.kernel import selection
from beastcore.formulas.compiled import MOST_VALUES

include "tally.pxi"
include "outcomes.pxi"
include "shares.pxi"
include "differences.pxi"
include "records.pxi"
include "fates.pxi"
include "answers.pxi"
