# The steps of a block, as short loops over lanes that a C compiler can vectorise.
# They work on bytes where they can, so one AVX2 instruction serves 32 games. To keep them vectorised:
# no branches but `either`, or `a if c else b` on computed values, and every intermediate in a byte variable.
# For speed they restate the deal, the count of legal moves and an animal's worth; tests hold them to rules/.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memmove, memset

from beastcore.bar.kernel.block cimport Block, hand_end, hand_start, set_turn
from beastcore.bar.kernel.positions cimport (
    NEEDS_LAST_MOVE, NEEDS_SETS, Positions, leaders_in, length_in, number_in,
)
from beastcore.bar.rules.cards cimport card_at
from beastcore.bar.rules.constants cimport CHAMELEON, KANGAROO, MAX_PLAYERS, MAX_WAITING, PARROT, SPECIES
from beastcore.bar.rules.deal cimport drawn_rank
from beastcore.bar.rules.door cimport first_opening
from beastcore.bar.rules.ending cimport has_ended
from beastcore.bar.rules.outset cimport Outset
from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.setup cimport Setup, all_turns, row_of
from beastcore.bar.rules.transitions cimport (
    COPIES_SHIFT, MORE_CHAMELEON, MORE_KANGAROO, MORE_PARROT, Row, further_copies_after, further_copies_on,
    move_in_slot, species_in_slot,
)
from beastcore.support.arrays cimport LANES
from beastcore.support.bits cimport EVERY_BIT, either, only_if
from beastcore.support.streams cimport DEAL_STREAM, game_key, scale, word


cdef void fill_keys(Block* block, uint64_t stream) noexcept nogil:
    cdef uint64_t key, seed = block.seed, first_game = block.first_game, stride = block.stride
    cdef Py_ssize_t lane
    for lane in range(block.count):
        key = game_key(seed, stream, first_game + lane * stride)
        block.key_low[lane] = <uint32_t>key
        block.key_high[lane] = <uint32_t>(key >> 32)


cdef void leave_out(Block* block, int seat, uint8_t species) noexcept nogil:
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


cdef void put_known_first(Block* block, int seat) noexcept nogil:
    cdef int draw, known = block.outset.known_count[seat]
    if known:
        memmove(&block.dealt[seat][0][0] + known * LANES, block.dealt[seat], (SPECIES - known) * LANES)
    for draw in range(known):
        memset(block.dealt[seat][draw], block.outset.known[seat][draw], block.count)


cdef void put_aside_last(Block* block, int seat) noexcept nogil:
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


cdef void deal_lanes(Block* block) noexcept nogil:
    """The same decks as the outset's known cards and `unknown_cards`."""
    cdef int seat, species
    fill_keys(block, DEAL_STREAM)
    for seat in range(block.setup.players):
        shuffle_lanes(block.dealt[seat][0], block.key_low, block.key_high, seat, block.count)
        for species in range(1, SPECIES + 1):
            if not (block.outset.shuffled[seat] >> species) & 1:
                leave_out(block, seat, species)
        put_known_first(block, seat)
        put_aside_last(block, seat)


cdef void begin_lanes(Block* block) noexcept nogil:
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
    # Of the last transition, only the chameleon's further moves are read.
    fill_lanes(now.transition, further_copies_on(row_of(&block.setup, position.queue)) << COPIES_SHIFT, count)
    memset(block.length, outset.turn, count)
    memset(block.last_move, outset.seen.last_move, count)
    set_turn(block, outset.turn)


cdef void choose_among(uint8_t* out, const Block* block, const uint8_t* cards, int8_t held) noexcept nogil:
    """Uniformly among the moves of cards[held][LANES].

    The moves are numbered: one for each card, then the further ones of parrot, kangaroo and chameleon.
    """
    cdef Py_ssize_t lane, index, count = block.count
    cdef uint32_t turn = block.turn
    cdef int8_t[LANES] shoos, jumps, copies, pick
    cdef uint8_t[LANES] slot
    cdef const uint8_t* card
    cdef int8_t nth, second, rest, chosen
    cdef uint8_t species

    memset(shoos, 0, count)
    memset(jumps, 0, count)
    memset(copies, 0, count)
    for index in range(held):
        card = cards + index * LANES
        for lane in range(count):
            species = card[lane]
            shoos[lane] |= only_if(species == PARROT, EVERY_BIT)
            jumps[lane] |= only_if(species == KANGAROO, EVERY_BIT)
            copies[lane] |= only_if(species == CHAMELEON, EVERY_BIT)
    for lane in range(count):
        second = block.now.queue[1][lane] != 0
        shoos[lane] &= only_if(second, length_in(&block.now, lane) - 1)
        jumps[lane] &= second
        copies[lane] &= further_copies_after(block.now.transition[lane])
        pick[lane] = held + shoos[lane] + jumps[lane] + copies[lane]

    for lane in range(count):
        pick[lane] = scale(word(block.key_low[lane], block.key_high[lane], turn), <uint8_t>pick[lane])

    for lane in range(count):
        rest = pick[lane] - held
        chosen = rest + MORE_PARROT
        rest -= shoos[lane]
        chosen = <int8_t>MORE_KANGAROO if rest >= 0 else chosen
        rest -= jumps[lane]
        slot[lane] = <int8_t>(rest + MORE_CHAMELEON) if rest >= 0 else chosen
    for nth in range(held):
        card = cards + nth * LANES
        for lane in range(count):
            slot[lane] = either(pick[lane] == nth, card[lane], slot[lane])
    memcpy(out, slot, count)


cdef void choose_lanes(Block* block) noexcept nogil:
    cdef int begin = hand_start(block)
    choose_among(block.slot[block.turn], block, block.cards[block.mover][begin], hand_end(block) - begin)


cdef void prefer_lanes(Block* block, const uint8_t* order, int length) noexcept nogil:
    cdef Py_ssize_t lane, count = block.count
    cdef uint8_t[LANES] favourite, its_slot
    cdef uint8_t* slot = block.slot[block.turn]
    cdef const uint8_t* card
    cdef uint8_t species
    cdef int rank, index
    memset(favourite, 0, count)
    for rank in range(length - 1, -1, -1):
        species = order[rank]
        for index in range(hand_start(block), hand_end(block)):
            card = block.cards[block.mover][index]
            for lane in range(count):
                favourite[lane] = either(card[lane] == species, species, favourite[lane])
    choose_lanes(block)
    choose_among(its_slot, block, favourite, 1)
    for lane in range(count):
        slot[lane] = either(favourite[lane] != 0, its_slot[lane], slot[lane])


cdef void log_turn(Block* block, const uint16_t* number) noexcept nogil:
    """Before it is played."""
    cdef Py_ssize_t lane, count = block.count
    cdef Setup setup = block.setup
    cdef int cards_left = all_turns(&setup) - block.turn
    memcpy(block.number[block.turn], number, count * sizeof(uint16_t))
    memcpy(block.queue[block.turn], block.now.queue, sizeof(block.now.queue))
    for lane in range(count):
        block.length[lane] += not has_ended(&setup, cards_left, length_in(&block.now, lane))


cdef void play_lanes(Block* block) noexcept nogil:
    cdef Py_ssize_t lane, count = block.count
    cdef int index, seat = block.mover, begin = hand_start(block)
    cdef Positions* now = &block.now
    cdef const Row* rows = block.setup.rows
    cdef const uint8_t* slot = block.slot[block.turn]
    cdef const uint8_t* leaving = block.cards[seat][begin]
    cdef uint8_t* card
    cdef uint16_t[LANES] number
    cdef bint may_open = block.turn >= first_opening(&block.setup.door)

    # 1. The card leaves the hand: the one that the window is about to pass takes its place.
    for lane in range(count):
        now.played[lane] = species_in_slot(slot[lane])
    for index in range(begin + 1, hand_end(block)):
        card = block.cards[seat][index]
        for lane in range(count):
            card[lane] = either(card[lane] == now.played[lane], leaving[lane], card[lane])

    # 2. Look the turn up. The second loop alone is scalar.
    for lane in range(count):
        number[lane] = number_in(now, lane)
    for lane in range(count):
        now.transition[lane] = rows[number[lane]].transition[slot[lane]]
    for lane in range(count if block.needs & NEEDS_LAST_MOVE else 0):
        block.last_move[lane] = move_in_slot(&rows[number[lane]], slot[lane])

    # 3. Play it.
    if block.keeps_log:
        log_turn(block, number)
    advance_lanes(now, &block.setup, seat, block.needs, may_open, count)
    if block.keeps_log:
        memcpy(block.admitted[block.turn], now.admitted, block.setup.door.admit * LANES)
    set_turn(block, block.turn + 1)


cdef void judge_lanes(Block* block) noexcept nogil:
    cdef Py_ssize_t lane
    cdef int players = block.setup.players
    for lane in range(block.count):
        block.winners[lane] = leaders_in(&block.now, players, lane)
