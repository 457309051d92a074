# Random moves for a block. For speed it restates the count of legal moves; tests hold that to rules/.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from beastcore.bar.kernel.blocks.block cimport Block, hand_end, hand_start
from beastcore.bar.kernel.blocks.positions cimport length_in, number_in
from beastcore.bar.rules.constants cimport CHAMELEON, KANGAROO, PARROT, SPECIES
from beastcore.bar.rules.transitions cimport FURTHER_BITS, Transitions, further_copies_after, row_at
from beastcore.support.arrays cimport LANES
from beastcore.support.bits cimport EVERY_BIT, either, only_if
from beastcore.support.streams cimport scale, word


cdef inline void choose_among_ours(
    uint8_t* out, const Block* block, const uint8_t* cards, int8_t held
) noexcept nogil:
    """The usual deck's moves can be counted without a look at the row, which is quicker."""
    cdef Py_ssize_t lane, index, count = block.count
    cdef uint32_t turn = block.turn
    cdef int8_t[LANES] shoos, jumps, copies, pick
    cdef uint8_t[LANES] slot
    cdef const uint8_t* card
    cdef int8_t nth, second, rest, chosen
    cdef uint8_t species
    cdef const uint8_t* first = &block.setup.table.first_further[0]
    cdef int8_t more_parrot = first[0], more_kangaroo = first[1], more_chameleon = first[2]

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
        chosen = rest + more_parrot
        rest -= shoos[lane]
        chosen = more_kangaroo if rest >= 0 else chosen
        rest -= jumps[lane]
        slot[lane] = <int8_t>(rest + more_chameleon) if rest >= 0 else chosen
    for nth in range(held):
        card = cards + nth * LANES
        for lane in range(count):
            slot[lane] = either(pick[lane] == nth, card[lane], slot[lane])
    memcpy(out, slot, count)


cdef inline void choose_among_any(
    uint8_t* out, const Block* block, const uint8_t* cards, int8_t held
) noexcept nogil:
    cdef const Transitions* table = block.setup.table
    cdef Py_ssize_t lane, chooser, index, count = block.count
    cdef uint32_t turn = block.turn
    cdef uint16_t[LANES] number
    cdef uint64_t[LANES] in_row
    cdef int8_t further[SPECIES][LANES]
    cdef int8_t[LANES] pick, rest
    cdef uint8_t[LANES] is_held, slot
    cdef uint8_t species, first
    for lane in range(count):
        number[lane], pick[lane] = number_in(&block.now, lane), held
    for lane in range(count):
        in_row[lane] = row_at(table, number[lane]).further
    for chooser in range(table.chooser_count):
        species = table.choosers[chooser]
        memset(is_held, 0, count)
        for index in range(held):
            for lane in range(count):
                is_held[lane] |= only_if(cards[index * LANES + lane] == species, (1 << FURTHER_BITS) - 1)
        for lane in range(count):
            further[chooser][lane] = <uint8_t>(in_row[lane] >> FURTHER_BITS * chooser) & is_held[lane]
            pick[lane] += further[chooser][lane]

    for lane in range(count):
        pick[lane] = scale(word(block.key_low[lane], block.key_high[lane], turn), <uint8_t>pick[lane])
        rest[lane], slot[lane] = pick[lane] - held, 0

    for chooser in range(table.chooser_count):
        first = table.first_further[chooser]
        for lane in range(count):
            slot[lane] = either(rest[lane] >= 0, first + rest[lane], slot[lane])
            rest[lane] -= further[chooser][lane]
    for index in range(held):
        for lane in range(count):
            slot[lane] = either(pick[lane] == <int8_t>index, cards[index * LANES + lane], slot[lane])
    memcpy(out, slot, count)


cdef inline void choose_among(
    uint8_t* out, const Block* block, const uint8_t* cards, int8_t held
) noexcept nogil:
    """Uniformly among the moves of cards[held][LANES]: one for each card, and then the further ones."""
    if block.setup.deck.is_usual:
        choose_among_ours(out, block, cards, held)
    else:
        choose_among_any(out, block, cards, held)


cdef inline void choose_lanes(Block* block) noexcept nogil:
    cdef int begin = hand_start(block)
    choose_among(block.slot[block.turn], block, block.cards[block.mover][begin], hand_end(block) - begin)


cdef inline void prefer_lanes(Block* block, const uint8_t* order, int length) noexcept nogil:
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
