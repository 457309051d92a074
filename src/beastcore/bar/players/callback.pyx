"""The seats of policies that are written in Python."""

import numpy as np

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from beastcore.bar.kernel.block cimport Block, begin_looking, game_in, hand_in, lane_has_ended, look, turn_key
from beastcore.bar.kernel.positions cimport queue_in
from beastcore.bar.players.player cimport Player, play_on
from beastcore.bar.rules.cards cimport card_at, card_of, joined
from beastcore.bar.rules.constants cimport MAX_TURNS, MOVES
from beastcore.bar.rules.observation cimport describe, legal_in, legal_on, observation_size, write_mask
from beastcore.bar.rules.setup cimport row_of, seat_after
from beastcore.bar.rules.sight cimport Sight
from beastcore.bar.rules.transitions cimport move_in_slot, slot_of_legal_move
from beastcore.bar.rules.turn cimport Turn, queue_after, resolve, species_played
from beastcore.support.arrays cimport LANES
from beastcore.support.halt cimport Halt


cdef int put_move(Block* block, int lane, int64_t move) except -1:
    cdef uint64_t legal = legal_on(queue_in(&block.now, lane), hand_in(block, lane))
    if not (0 <= move < MOVES and (legal >> move) & 1):
        raise ValueError(f"move {move} is illegal")
    block.slot[block.turn][lane] = slot_of_legal_move(legal, move)
    return 0


cdef tuple record_of(const Block* block, int lane):
    """A lane's bar, drain and moves since the outset, in order."""
    cdef uint8_t[MAX_TURNS] bar, drain, moves
    cdef int number, index, admitted = 0, drained = 0, begin = block.outset.turn
    cdef int seat = (block.first + begin) % block.setup.players
    cdef uint32_t queue = block.outset.seen.position.queue
    cdef uint64_t cards
    cdef Turn turn
    # Transitions do not tell the order of the drain, so each turn is resolved again.
    for number in range(begin, block.turn):
        moves[number] = move_in_slot(row_of(&block.setup, queue), block.slot[number][lane])
        cards = joined(queue, card_of(species_played(moves[number]), seat))
        resolve(&turn, &block.setup.door, queue, moves[number])
        for index in range(turn.admitted_count):
            bar[admitted + index] = card_at(cards, turn.admitted[index])
        for index in range(turn.drained_count):
            drain[drained + index] = card_at(cards, turn.drained[index])
        admitted, drained = admitted + turn.admitted_count, drained + turn.drained_count
        queue, seat = queue_after(&turn, cards), seat_after(&block.setup, seat)
    return bar[:admitted], drain[:drained], moves[begin:block.turn]


cdef class Callback(Player):
    """Asks Python for each move.

    `ask(game, first, key, seen)` gets a game's number, its first seat, a random key, and what `Game.seen_by`
    would give for the mover, leaving out the bar, drain and moves from before the outset.
    It returns a legal move.
    """

    cdef object ask

    def __init__(self, ask):
        self.ask, self.needs = ask, 0

    cdef int choose_lanes(self, Block* block, Halt halt) except -1 nogil:
        with gil:
            return self.ask_python(block, halt)

    cdef int ask_python(self, Block* block, Halt halt) except -1:
        cdef int lane
        cdef uint32_t hand, queue
        for lane in range(block.count):
            if lane_has_ended(block, lane):
                play_on(block, lane)
                continue
            halt.check()
            hand, queue = hand_in(block, lane), queue_in(&block.now, lane)
            seen = (block.mover, hand, legal_on(queue, hand), queue, *record_of(block, lane))
            put_move(block, lane, self.ask(game_in(block, lane), block.first, turn_key(block, lane), seen))
        return 0


cdef class BatchCallback(Player):
    """Asks Python for the moves of all of a block's games that are not over.

    `ask(games, turn, key, observations, masks)` gets their numbers, how many cards have been played, a random
    key and fresh arrays as from a batch. It returns an int64 array with a legal move for each.
    """

    cdef object ask

    def __init__(self, ask):
        self.ask = ask

    cdef int choose_lanes(self, Block* block, Halt halt) except -1 nogil:
        halt.check()
        with gil:
            return self.ask_python(block)

    cdef int ask_python(self, Block* block) except -1:
        cdef int[LANES] lanes
        cdef int lane, index, count = 0
        cdef Sight sight
        for lane in range(block.count):
            play_on(block, lane)
            lanes[count] = lane
            count += not lane_has_ended(block, lane)
        if not count:
            return 0
        games = np.empty(count, np.int64)
        observations = np.empty((count, observation_size(&block.setup)), np.uint8)
        masks = np.empty((count, MOVES), bool)
        cdef int64_t[::1] numbers = games
        cdef uint8_t[:, ::1] rows = observations, legal = masks
        begin_looking(&sight, block, False)
        for index in range(count):
            look(&sight, block, lanes[index])
            numbers[index] = game_in(block, lanes[index])
            describe(&rows[index, 0], &block.setup, &sight.position, sight.in_bar, sight.position.mover)
            write_mask(&legal[index, 0], legal_in(&sight.position))
        cdef const int64_t[::1] moves = self.ask(
            games, block.turn, turn_key(block, lanes[0]), observations, masks
        )
        assert len(moves) == count
        for index in range(count):
            put_move(block, lanes[index], moves[index])
        return 0
