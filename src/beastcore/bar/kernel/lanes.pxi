# The steps of a block, as short loops over lanes that a C compiler can vectorise.
# They work on bytes where they can, so one AVX2 instruction serves 32 games. To keep them vectorised:
# no branches but `either`, or `a if c else b` on computed values, and every intermediate in a byte variable.
# For speed they restate the deal, the count of legal moves and an animal's worth; tests hold them to rules/.

from libc.stdint cimport int8_t, int16_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from beastcore.bar.kernel.block cimport LANES, Block, hand_end, hand_start, mover
from beastcore.bar.rules.cards cimport card_of, species_of
from beastcore.bar.rules.constants cimport (
    CHAMELEON, KANGAROO, MAX_WAITING, PARROT, SKUNK, SPECIES, SPECIES_CODES,
)
from beastcore.bar.rules.deal cimport drawn_rank
from beastcore.bar.rules.door cimport first_opening, place_after
from beastcore.bar.rules.ending cimport leaders_among
from beastcore.bar.rules.transitions cimport (
    MORE_CHAMELEON, MORE_KANGAROO, MORE_PARROT, NEWCOMER, PAIRS, Row, further_copies_after, opens_door,
    origin, species_in_slot,
)
from beastcore.support.bits cimport EVERY_BIT, either, only_if
from beastcore.support.streams cimport DEAL_STREAM, game_key, scale, word


cdef void fill_keys(Block* block, uint64_t seed, uint64_t stream) noexcept nogil:
    cdef uint64_t key, first_game = block.first_game, stride = block.stride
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


cdef void deal_lanes(Block* block, uint64_t seed) noexcept nogil:
    """The same decks as `deal.dealt_deck`."""
    cdef Py_ssize_t lane, count = block.count
    cdef int seat, draw, later, species
    cdef int8_t* card
    cdef int8_t* later_card
    fill_keys(block, seed, DEAL_STREAM)
    for seat in range(block.setup.players):
        # From the last draw to the first, turn each rank among the cards left into a rank among more cards.
        memset(block.dealt[seat][SPECIES - 1], 1, count)
        for draw in range(SPECIES - 2, -1, -1):
            card = <int8_t*>block.dealt[seat][draw]
            for lane in range(count):
                card[lane] = 1 + drawn_rank(block.key_low[lane], block.key_high[lane], seat, draw)
            for later in range(draw + 1, SPECIES):
                later_card = <int8_t*>block.dealt[seat][later]
                for lane in range(count):
                    later_card[lane] += later_card[lane] >= card[lane]
        for species in range(1, SPECIES + 1):
            if not (block.setup.species >> species) & 1:
                leave_out(block, seat, species)


cdef void begin_lanes(Block* block, uint64_t seed, uint64_t stream) noexcept nogil:
    fill_keys(block, seed, stream)
    memcpy(block.cards, block.dealt, block.setup.players * sizeof(block.cards[0]))
    memset(block.queue, 0, sizeof(block.queue))
    memset(block.more_copies, 0, sizeof(block.more_copies))
    memset(block.worth, 0, sizeof(block.worth))
    block.turn = block.own_turn = 0


cdef void choose_lanes(Block* block) noexcept nogil:
    """Number the moves: one for each card held, then the further ones of parrot, kangaroo and chameleon."""
    cdef Py_ssize_t lane, count = block.count
    cdef int index, seat = mover(block), begin = hand_start(block)
    cdef uint32_t turn = block.turn
    cdef int8_t held = hand_end(block) - begin
    cdef int8_t[LANES] shoos, jumps, copies, pick
    cdef uint8_t[LANES] slot
    cdef const uint8_t* card
    cdef int8_t nth, second, rest, chosen
    cdef uint8_t species

    memset(shoos, 0, count)
    memset(jumps, 0, count)
    memset(copies, 0, count)
    for index in range(begin, begin + held):
        card = block.cards[seat][index]
        for lane in range(count):
            species = card[lane]
            shoos[lane] |= only_if(species == PARROT, EVERY_BIT)
            jumps[lane] |= only_if(species == KANGAROO, EVERY_BIT)
            copies[lane] |= only_if(species == CHAMELEON, EVERY_BIT)
    for lane in range(count):
        second = block.queue[1][lane] != 0
        shoos[lane] &= second + <int8_t>(block.queue[2][lane] != 0) + <int8_t>(block.queue[3][lane] != 0)
        jumps[lane] &= second
        copies[lane] &= block.more_copies[lane]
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
        card = block.cards[seat][begin + nth]
        for lane in range(count):
            slot[lane] = either(pick[lane] == nth, card[lane], slot[lane])
    memcpy(block.slot[turn], slot, count)


cdef inline uint8_t card_from(uint8_t place, const Block* block, Py_ssize_t lane, uint8_t new) noexcept nogil:
    return (
        only_if(place == 0, block.queue[0][lane]) | only_if(place == 1, block.queue[1][lane])
        | only_if(place == 2, block.queue[2][lane]) | only_if(place == 3, block.queue[3][lane])
        | only_if(place == NEWCOMER, new)
    )


cdef inline uint8_t points_for(uint8_t card, const uint8_t* points) noexcept nogil:
    """A look-up written as comparisons, which vectorise."""
    cdef uint8_t species, found = 0, wanted = species_of(card)
    for species in range(1, SPECIES + 1):
        found |= only_if(wanted == species, points[species])
    return found


cdef inline void score_lanes(Block* block, const uint8_t* first, const uint8_t* second) noexcept nogil:
    """Add two cards to their owners' worth. No more fit a byte."""
    cdef Py_ssize_t lane, count = block.count
    cdef uint8_t[SPECIES_CODES] points
    cdef uint8_t[LANES] first_points, second_points
    cdef uint8_t weakest, gained, animals
    cdef int16_t bonus = block.setup.bonus
    cdef int16_t* worth
    cdef bint owns_first, owns_second
    cdef int seat
    memcpy(points, block.setup.points, sizeof(points))
    for lane in range(count):
        first_points[lane] = points_for(first[lane], points)
        second_points[lane] = points_for(second[lane], points)
    for seat in range(block.setup.players):
        worth = block.worth[seat]
        weakest = card_of(SKUNK, seat)
        for lane in range(count):
            owns_first = <uint8_t>(first[lane] - weakest) < SPECIES
            owns_second = <uint8_t>(second[lane] - weakest) < SPECIES
            gained = only_if(owns_first, first_points[lane]) + only_if(owns_second, second_points[lane])
            animals = only_if(owns_first, 1) + only_if(owns_second, 1)
            worth[lane] += gained + animals * bonus


cdef inline void admit_lanes(Block* block, const uint8_t* opens) noexcept nogil:
    """Where the door opens, take those who enter off the survivors in the queue, and score them."""
    cdef Py_ssize_t lane, count = block.count
    cdef uint8_t[MAX_WAITING][LANES] admitted
    cdef int survivor, place, admit = block.setup.door.admit
    cdef uint8_t* source
    cdef uint8_t* target
    for survivor in range(MAX_WAITING):
        place = place_after(&block.setup.door, True, survivor)
        source = block.queue[survivor]
        if place < 0:
            for lane in range(count):
                admitted[survivor][lane] = source[lane] & opens[lane]
                source[lane] &= ~opens[lane]
        else:
            target = block.queue[place]
            for lane in range(count):
                target[lane] |= source[lane] & opens[lane]
                source[lane] &= ~opens[lane]
    if admit % 2:
        memset(admitted[admit], 0, count)
    for survivor in range(0, admit, 2):
        score_lanes(block, admitted[survivor], admitted[survivor + 1])
    if block.keeps_log:
        memcpy(block.admitted[block.turn], admitted, admit * LANES)


cdef void play_lanes(Block* block) noexcept nogil:
    cdef Py_ssize_t lane, count = block.count
    cdef int index, seat = mover(block), begin = hand_start(block)
    cdef const Row* rows = block.setup.rows
    cdef const uint8_t* slot = block.slot[block.turn]
    cdef const uint8_t* leaving = block.cards[seat][begin]
    cdef uint8_t* card
    cdef uint16_t[LANES] number, transition
    cdef uint8_t[LANES] played, opens
    cdef uint8_t owner = card_of(0, seat), new, low, high, first, second, third, fourth

    # 1. The card leaves the hand: the one that the window is about to pass takes its place.
    for lane in range(count):
        played[lane] = species_in_slot(slot[lane])
    for index in range(begin + 1, hand_end(block)):
        card = block.cards[seat][index]
        for lane in range(count):
            card[lane] = either(card[lane] == played[lane], leaving[lane], card[lane])

    # 2. Look the turn up. This loop alone is scalar.
    for lane in range(count):
        low = species_of(block.queue[0][lane]) + SPECIES_CODES * species_of(block.queue[1][lane])
        high = species_of(block.queue[2][lane]) + SPECIES_CODES * species_of(block.queue[3][lane])
        number[lane] = low + PAIRS * high
    for lane in range(count):
        transition[lane] = rows[number[lane]].transition[slot[lane]]
    if block.keeps_log:
        memcpy(block.number[block.turn], number, sizeof(number))

    # 3. The survivors take their places.
    for lane in range(count):
        new = played[lane] | owner
        first = card_from(origin(transition[lane], 0), block, lane, new)
        second = card_from(origin(transition[lane], 1), block, lane, new)
        third = card_from(origin(transition[lane], 2), block, lane, new)
        fourth = card_from(origin(transition[lane], 3), block, lane, new)
        block.queue[0][lane], block.queue[1][lane] = first, second
        block.queue[2][lane], block.queue[3][lane] = third, fourth
        block.more_copies[lane] = further_copies_after(transition[lane])
        opens[lane] = only_if(opens_door(transition[lane]), EVERY_BIT)

    # 4. The door.
    if block.turn >= first_opening(&block.setup.door):
        admit_lanes(block, opens)
    block.turn += 1
    block.own_turn = block.turn // block.setup.players


cdef void judge_lanes(Block* block) noexcept nogil:
    cdef Py_ssize_t lane
    cdef int players = block.setup.players
    for lane in range(block.count):
        block.winners[lane] = leaders_among(
            players, block.worth[0][lane], block.worth[1][lane], block.worth[2][lane], block.worth[3][lane]
        )
