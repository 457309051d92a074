"""The rules of Beasty Bar that are not inlined from this folder's headers."""

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcmp, memcpy, memset

from beastcore.bar.rules.cards cimport (
    CARD_CODES, SPECIES_BITS, SPECIES_MASK, at_place, card_at, card_of, joined, owner_of, queue_length,
    queue_number, species_of,
)
from beastcore.bar.rules.constants cimport (
    ALL_SPECIES, CHAMELEON, CROCODILE, GIRAFFE, HIPPO, KANGAROO, LION, MAX_CHOICE, MAX_LINE, MAX_MOVES,
    MAX_PLAYERS, MAX_POINTS, MAX_TURNS, MAX_WAITING, MIN_LINE, MONKEY, PAIRS, PARROT, QUEUES, SEAL, SKUNK,
    SNAKE, SPECIES, SPECIES_CODES, USUAL_MOVES, ZEBRA,
)
from beastcore.bar.rules.deal cimport cards_among, shuffle_of_twelve
from beastcore.bar.rules.deck cimport OCCASIONS, ON_LATER_TURNS, PLACE_BITS, Deck, Move
from beastcore.bar.rules.door cimport Door, first_opening, is_full, place_after
from beastcore.bar.rules.ending cimport WHOLE_WIN, has_ended, leaders, twelfths
from beastcore.bar.rules.observation cimport DRAINED, IN_BAR, IN_HAND, IN_QUEUE, SET_ASIDE, observation_size
from beastcore.bar.rules.outset cimport Outset
from beastcore.bar.rules.position cimport Position, admit, is_over, play, start
from beastcore.bar.rules.setup cimport (
    TIE_BREAK_BITS, Setup, all_turns, score_of, seat_after, seats_on, slot_of_move, worth_of,
)
from beastcore.bar.rules.transitions cimport (
    ANY_SLOT, COPIES_SHIFT, DOOR_SHIFT, FIRST_FURTHER, FURTHER_BITS, HALF_DECK, NEWCOMER, NOBODY, ORIGIN_BITS,
    SLOTS, Outcome, Row, Transitions, first_in_piece, further_copies_on, half_of, just, move_at, outcome_of,
    pieces_of, row_at,
)
from beastcore.bar.rules.turn cimport (
    ACTION, BY_THE_DOOR, DOOR, PLAY, RECURRING, Line, Step, Turn, queue_after,
)
from beastcore.bar.rules.view cimport NO_MOVE, View, first_seat
from beastcore.support.arrays cimport CACHE_LINE, LANES, in_whole_lines, line_start
from beastcore.support.bits cimport count_bits, count_wide, either, lowest_bit
from beastcore.support.streams cimport DEAL_STREAM, game_key

cimport cython
import weakref

include "deck.pxi"
include "turn.pxi"
include "transitions.pxi"
include "reading.pxi"
include "ending.pxi"
include "observation.pxi"
include "game.pxi"
