# Deals a block's games, and sets them to their outset. For speed it restates the deal; tests hold it to
# rules/.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memmove, memset

from beastcore.bar.kernel.blocks.block cimport Block, set_turn
from beastcore.bar.kernel.blocks.positions cimport NEEDS_SETS, Positions
from beastcore.bar.rules.cards cimport card_at
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_WAITING, SPECIES
from beastcore.bar.rules.deal cimport drawn_rank
from beastcore.bar.rules.outset cimport Outset
from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.transitions cimport COPIES_SHIFT, further_copies_on
from beastcore.support.arrays cimport LANES
from beastcore.support.bits cimport either
from beastcore.support.streams cimport DEAL_STREAM, game_key


cdef inline void fill_keys(Block* block, uint64_t stream) noexcept nogil:
    cdef uint64_t key, seed = block.seed, first_game = block.first_game, stride = block.stride
    cdef Py_ssize_t lane
    for lane in range(block.count):
        key = game_key(seed, stream, first_game + lane * stride)
        block.key_low[lane] = <uint32_t>key
        block.key_high[lane] = <uint32_t>(key >> 32)


cdef inline void leave_out(Block* block, int seat, uint8_t species) noexcept nogil:
    """The cards behind it move up."""
    cdef Py_ssize_t lane, count = block.count
    cdef uint8_t[LANES] passed
    cdef uint8_t* card
    cdef const uint8_t* behind
    cdef int draw
    memset(passed, 0, count)
    for draw in range(SPECIES - 1):
        card, behind = block.dealt[seat][draw], block.dealt[seat][draw + 1]
        for lane in range(count):
            passed[lane] |= card[lane] == species
            card[lane] = either(passed[lane], behind[lane], card[lane])


cdef inline void put_known_first(Block* block, int seat) noexcept nogil:
    cdef int draw, known = block.outset.known_count[seat]
    if known:
        memmove(&block.dealt[seat][0][0] + known * LANES, block.dealt[seat], (SPECIES - known) * LANES)
    for draw in range(known):
        memset(block.dealt[seat][draw], block.outset.known[seat][draw], block.count)


cdef inline void put_aside_last(Block* block, int seat) noexcept nogil:
    cdef int species, draw = block.setup.deck_size
    for species in range(1, SPECIES + 1):
        if (block.outset.aside[seat] >> species) & 1:
            memset(block.dealt[seat][draw], species, block.count)
            draw += 1


cdef inline void fill_lanes(uint16_t* lanes, uint16_t value, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t lane
    for lane in range(count):
        lanes[lane] = value


cdef inline void shuffle_lanes(
    uint8_t* cards, const uint32_t* key_low, const uint32_t* key_high, int seat, Py_ssize_t count
) noexcept nogil:
    """Write cards[draw][LANES], the same as `shuffle_of_twelve`."""
    cdef Py_ssize_t lane
    cdef int draw, later
    cdef int8_t* card
    cdef int8_t* later_card
    # From the last draw to the first, turn each rank among the cards left into a rank among more cards.
    memset(cards + (SPECIES - 1) * LANES, 1, count)
    for draw in range(SPECIES - 2, -1, -1):
        card = <int8_t*>cards + draw * LANES
        for lane in range(count):
            card[lane] = 1 + drawn_rank(key_low[lane], key_high[lane], seat, draw)
        for later in range(draw + 1, SPECIES):
            later_card = <int8_t*>cards + later * LANES
            for lane in range(count):
                later_card[lane] += later_card[lane] >= card[lane]


cdef inline void deal_lanes(Block* block) noexcept nogil:
    """Deal each lane the outset's known cards, and then those that `unknown_cards` would give."""
    cdef int seat, species
    fill_keys(block, DEAL_STREAM)
    for seat in range(block.setup.players):
        shuffle_lanes(block.dealt[seat][0], block.key_low, block.key_high, seat, block.count)
        for species in range(1, SPECIES + 1):
            if not (block.outset.shuffled[seat] >> species) & 1:
                leave_out(block, seat, species)
        put_known_first(block, seat)
        put_aside_last(block, seat)


cdef inline void begin_lanes(Block* block) noexcept nogil:
    """Set every lane to the outset, with the cards that it was dealt."""
    cdef const Outset* outset = &block.outset
    cdef const Position* position = &outset.seen.position
    cdef Positions* now = &block.now
    cdef Py_ssize_t index, seat, count = block.count
    fill_keys(block, block.stream)
    memcpy(block.cards, block.dealt, block.setup.players * sizeof(block.cards[0]))
    for index in range(MAX_WAITING):
        memset(now.queue[index], card_at(position.queue, index), count)
    for seat in range(MAX_PLAYERS):
        for index in range(outset.known_count[seat]):
            memset(block.cards[seat][index], outset.ordered[seat][index], count)
        fill_lanes(<uint16_t*>now.worth[seat], position.worth[seat], count)
        if block.needs & NEEDS_SETS:
            fill_lanes(now.unplayed[seat], position.unplayed[seat], count)
            fill_lanes(now.in_bar[seat], outset.seen.in_bar[seat], count)
    for index in range(outset.seen.turns):
        memset(block.slot[index], outset.seen.history[index], count)
    # Only the chameleon's further moves are read from the last transition.
    if block.setup.deck.is_usual:
        fill_lanes(
            now.transition, further_copies_on(block.setup.table, position.queue) << COPIES_SHIFT, count
        )
    memset(block.length, outset.turn, count)
    memset(block.last_move, outset.seen.last_move, count)
    set_turn(block, outset.turn)
