"""The seat of a policy that is written in Python."""

from libc.stdint cimport uint8_t, uint32_t

from beastcore.bar.kernel.block cimport (
    Block, hand_end, hand_start, lane_has_ended, list_moves, mover, queue_in, set_of, turn_key,
)
from beastcore.bar.players.player cimport Player, play_on
from beastcore.bar.rules.constants cimport MAX_TURNS, MOVES
from beastcore.bar.rules.setup cimport row_of
from beastcore.bar.rules.transitions cimport Row, slot_of_move, slots_for
from beastcore.support.halt cimport Halt


cdef class Callback(Player):
    """Asks Python for the moves of a whole block.

    `ask(first, games, keys, histories)` gets the number, the random key and the moves so far of each game
    that is not over. It returns a legal move for each.
    """

    cdef object ask

    def __init__(self, ask):
        self.ask = ask

    cdef int choose_lanes(self, Block* block, Halt halt) except -1 nogil:
        with gil:
            return self.ask_python(block)

    cdef int ask_python(self, Block* block) except -1:
        cdef int lane, move, slot, seat = mover(block)
        cdef const Row* row
        cdef uint8_t[MAX_TURNS] history
        cdef uint32_t hand
        lanes = []
        for lane in range(block.count):
            play_on(block, lane)
            if not lane_has_ended(block, lane):
                lanes.append(lane)
        if not lanes:
            return 0
        games = [block.first_game + lane * block.stride for lane in lanes]
        keys = [turn_key(block, lane) for lane in lanes]
        histories = [history[:list_moves(history, block, lane)] for lane in lanes]
        for lane, move in zip(lanes, self.ask(block.first, games, keys, histories), strict=True):
            row = row_of(&block.setup, queue_in(block, lane))
            slot = slot_of_move(row, move) if 0 <= move < MOVES else 0
            hand = set_of(block, seat, hand_start(block), hand_end(block), lane)
            if not (slots_for(row, hand) >> slot) & 1:
                raise ValueError(f"move {move} is illegal")
            block.slot[block.turn][lane] = slot
        return 0
