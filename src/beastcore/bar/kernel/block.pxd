# Many games in step. Each field is an array over lanes, and a lane is one game.
# Every game runs for all its turns, since playing on after its end cannot change the bar.

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t, uint64_t

from beastcore.bar.rules.cards cimport at_place, queue_length
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_TURNS, MAX_WAITING, SPECIES
from beastcore.bar.rules.ending cimport has_ended
from beastcore.bar.rules.position cimport Position, is_over, play, start
from beastcore.bar.rules.setup cimport Setup, all_turns, row_of, seat_after
from beastcore.bar.rules.sight cimport Sight
from beastcore.bar.rules.transitions cimport move_in_slot
from beastcore.support.streams cimport subkey

cdef enum:
    LANES = 512

cdef struct Block:
    uint32_t key_low[LANES]  # of the stream of choices
    uint32_t key_high[LANES]
    uint8_t dealt[MAX_PLAYERS][SPECIES][LANES]  # in draw order
    # The hand is a window on these: after n turns of its own, a seat holds cards n to n + hand size - 1.
    uint8_t cards[MAX_PLAYERS][SPECIES][LANES]
    uint8_t queue[MAX_WAITING][LANES]
    uint8_t more_copies[LANES]  # the chameleon's further moves on this queue
    uint8_t slot[MAX_TURNS][LANES]  # the move of each turn
    int16_t worth[MAX_PLAYERS][LANES]
    uint8_t winners[LANES]  # a set of seats, once all turns are played
    # Only with `keeps_log`: the number of the queue before each turn, and the cards that the turn admitted.
    uint16_t number[MAX_TURNS][LANES]
    uint8_t admitted[MAX_TURNS][MAX_WAITING][LANES]
    bint keeps_log
    Setup setup
    int count  # lanes in use
    int first  # the same in all lanes, so the mover is too
    int turn
    int own_turn  # turn // players, kept because a division for each lane would show
    uint64_t first_game  # lane k holds game first_game + k * stride
    int stride


cdef inline int mover(const Block* block) noexcept nogil:
    return (block.first + block.turn) % block.setup.players


cdef inline int hand_start(const Block* block) noexcept nogil:
    return block.own_turn


cdef inline int hand_end(const Block* block) noexcept nogil:
    return min(hand_start(block) + block.setup.hand_size, block.setup.deck_size)


cdef inline uint32_t set_of(const Block* block, int seat, int begin, int end, int lane) noexcept nogil:
    cdef uint32_t species = 0
    cdef int index
    for index in range(begin, end):
        species |= 1 << block.cards[seat][index][lane]
    return species


cdef inline uint32_t queue_in(const Block* block, int lane) noexcept nogil:
    cdef uint32_t queue = 0
    cdef int place
    for place in range(MAX_WAITING):
        queue |= at_place(block.queue[place][lane], place)
    return queue


cdef inline bint lane_has_ended(const Block* block, int lane) noexcept nogil:
    return has_ended(&block.setup, all_turns(&block.setup) - block.turn, queue_length(queue_in(block, lane)))


cdef inline uint64_t turn_key(const Block* block, int lane) noexcept nogil:
    """The key of the stream for this turn's choice."""
    return subkey(<uint64_t>block.key_high[lane] << 32 | block.key_low[lane], block.turn)


cdef inline void begin_looking(Sight* sight, const Block* block, bint with_history) noexcept nogil:
    """Fill in what all lanes share."""
    sight.setup = block.setup
    start(&sight.position, &block.setup, mover(block))
    sight.position.cards_left -= block.turn
    sight.turns = block.turn if with_history else 0


cdef inline void look(Sight* sight, const Block* block, int lane) noexcept nogil:
    """Bring a sight from `begin_looking` to what the mover may know of one lane."""
    cdef Position* seen = &sight.position
    cdef int seat, turn, played = hand_start(block)
    cdef int moved = block.turn - played * block.setup.players  # seats that have played in this round
    seen.queue = queue_in(block, lane)
    seen.hand[seen.mover] = set_of(block, seen.mover, played, hand_end(block), lane)
    seat = block.first
    for turn in range(block.setup.players):
        seen.unplayed[seat] = set_of(block, seat, played + (turn < moved), block.setup.deck_size, lane)
        seen.worth[seat] = block.worth[seat][lane]
        seat = seat_after(&block.setup, seat)
    for turn in range(sight.turns):
        sight.history[turn] = block.slot[turn][lane]


cdef inline int list_moves(uint8_t* moves, const Block* block, int lane) noexcept nogil:
    """Write the public numbers of a lane's moves, up to the end of its game. Returns how many there are."""
    cdef Position position
    cdef int turn = 0
    start(&position, &block.setup, block.first)
    while turn < block.turn and not is_over(&position, &block.setup):
        moves[turn] = move_in_slot(row_of(&block.setup, position.queue), block.slot[turn][lane])
        play(&position, &block.setup, block.slot[turn][lane])
        turn += 1
    return turn
