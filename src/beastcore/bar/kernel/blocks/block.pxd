# Many games in step. Each field is an array over lanes, and a lane is one game.
# Every game runs for all its turns, since playing on after its end cannot change the bar.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from beastcore.bar.kernel.blocks.positions cimport Positions, length_in, queue_in
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_TURNS, MAX_WAITING, SPECIES
from beastcore.bar.rules.ending cimport has_ended
from beastcore.bar.rules.outset cimport Outset
from beastcore.bar.rules.position cimport Position, start
from beastcore.bar.rules.setup cimport Setup, all_turns
from beastcore.bar.rules.transitions cimport ANY_SLOT, Slots
from beastcore.bar.rules.view cimport View
from beastcore.support.arrays cimport LANES, Scratch, reserve
from beastcore.support.streams cimport subkey

cdef struct Block:
    uint32_t key_low[LANES]  # of the stream of choices
    uint32_t key_high[LANES]
    uint8_t dealt[MAX_PLAYERS][SPECIES][LANES]  # in draw order, and then those set aside
    # The hand is a window on these: after n turns of its own, a seat holds cards n to n + hand size - 1.
    uint8_t cards[MAX_PLAYERS][SPECIES][LANES]
    Positions now
    uint8_t slot[MAX_TURNS][LANES]  # the move of each turn
    uint8_t last_move[LANES]  # as in View
    uint8_t winners[LANES]  # a set of seats, once all turns are played
    # Only with `keeps_log`, and from the outset on: the queue before each turn, its number, and the cards
    # that the turn admitted; and the cards that had been played when the game ended.
    uint8_t queue[MAX_TURNS][MAX_WAITING][LANES]
    uint16_t number[MAX_TURNS][LANES]
    uint8_t admitted[MAX_TURNS][MAX_WAITING][LANES]
    uint8_t length[LANES]
    bint keeps_log
    int needs  # see Positions
    Scratch scratch  # for the player that is choosing
    Scratch notes    # see `kept_notes`
    bint has_notes
    const Slots* allowed  # by lane, as in View; or NULL
    Setup setup
    Outset outset
    uint64_t seed
    uint64_t stream  # of the choices
    int count  # lanes in use
    int first  # the same in all lanes, so the mover is too
    int turn
    # These two follow from the turn, but a division for each lane would show.
    int own_turn
    int mover
    uint64_t first_game  # lane k holds game first_game + k * stride
    int stride


cdef inline void set_turn(Block* block, int turn) noexcept nogil:
    block.turn, block.own_turn = turn, turn // block.setup.players
    block.mover = (block.first + turn) % block.setup.players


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


cdef inline uint32_t hand_in(const Block* block, int lane) noexcept nogil:
    """The mover's."""
    return set_of(block, block.mover, hand_start(block), hand_end(block), lane)


cdef inline uint32_t aside_in(const Block* block, int seat, int lane) noexcept nogil:
    return set_of(block, seat, block.setup.deck_size, block.setup.deck_size + block.setup.set_aside, lane)


cdef inline uint64_t game_in(const Block* block, int lane) noexcept nogil:
    return block.first_game + lane * block.stride


cdef inline bint lane_has_ended(const Block* block, int lane) noexcept nogil:
    return has_ended(&block.setup, all_turns(&block.setup) - block.turn, length_in(&block.now, lane))


cdef inline uint64_t turn_key(const Block* block, int lane) noexcept nogil:
    """The key of the stream for this turn's choice."""
    return subkey(<uint64_t>block.key_high[lane] << 32 | block.key_low[lane], block.turn)


cdef inline void* kept_notes(Block* block, size_t size) except NULL nogil:
    """Memory that starts zeroed and lasts through the games. All seats share it, so it holds no secret."""
    cdef void* notes = reserve(&block.notes, size)
    if not block.has_notes:
        memset(notes, 0, size)
    block.has_notes = True
    return notes


cdef inline void begin_looking(View* view, const Block* block, bint with_history) noexcept nogil:
    """Fill in what all lanes share."""
    view.setup = block.setup
    start(&view.position, &block.setup, block.mover)
    memset(view.in_bar, 0, sizeof(view.in_bar))
    view.position.cards_left -= block.turn
    view.turns = block.turn if with_history and block.outset.has_history else 0


cdef inline void look(View* view, const Block* block, int lane) noexcept nogil:
    """Bring a view from `begin_looking` to what the mover may know of one lane. It needs the sets."""
    cdef Position* seen = &view.position
    cdef int seat, turn
    seen.queue, view.allowed = queue_in(&block.now, lane), block.allowed[lane] if block.allowed else ANY_SLOT
    view.last_move = block.last_move[lane]
    seen.hand[seen.mover], seen.aside[seen.mover] = hand_in(block, lane), aside_in(block, block.mover, lane)
    for seat in range(block.setup.players):
        seen.unplayed[seat] = block.now.unplayed[seat][lane]
        seen.worth[seat] = block.now.worth[seat][lane]
        view.in_bar[seat] = block.now.in_bar[seat][lane]
    for turn in range(view.turns):
        view.history[turn] = block.slot[turn][lane]
