# One position, small enough to copy, and played on the tables.

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from beastcore.bar.rules.turn cimport card_at, queue_length
from beastcore.bar.rules.transitions cimport Row, opens_door, queue_number, rows, slot_of_move, slots_for, species_in_slot, survivors
from beastcore.bar.rules.constants cimport ALL_SPECIES, FULL, MAX_PLAYERS, MAX_TURNS, SPECIES, WHOLE_WIN, Setup, card_of, leaders, owner_of, read_setup, seat_after, species_of, twelfths, worth_of

cdef struct Position:
    uint64_t pile[MAX_PLAYERS]  # four bits a card, the top one lowest
    uint16_t hand[MAX_PLAYERS]
    uint16_t unplayed[MAX_PLAYERS]  # hand and pile together, which is public
    int16_t worth[MAX_PLAYERS]
    uint32_t queue
    uint8_t mover
    uint8_t cards_left  # unplayed, over all seats

# What the seat to move may know. Players are given this and nothing else.
cdef struct Sight:
    Setup setup
    Position position  # without piles or other hands
    int turns          # the length of the history: all turns since the deal, or 0 if they are not known
    uint8_t history[MAX_TURNS]  # slots


cdef inline bint is_over(const Position* position) noexcept nogil:
    return position.cards_left + queue_length(position.queue) < FULL


cdef inline float final_share(const Position* position, const Setup* setup, int seat) noexcept nogil:
    return twelfths(leaders(setup, position.worth), seat) / <float>WHOLE_WIN


cdef inline uint32_t legal_slots(const Position* position, const Row* table) noexcept nogil:
    return slots_for(&table[queue_number(position.queue)], position.hand[position.mover])


cdef inline void start(Position* position, const Setup* setup, int first) noexcept nogil:
    """The public side of a new game."""
    cdef int seat
    memset(position, 0, sizeof(Position))
    position.mover = first
    position.cards_left = SPECIES * setup.players
    for seat in range(setup.players):
        position.unplayed[seat] = ALL_SPECIES


cdef inline void draw(Position* position, int seat) noexcept nogil:
    position.hand[seat] |= (1 << (position.pile[seat] & 15)) & ALL_SPECIES
    position.pile[seat] >>= 4


cdef inline void admit(Position* position, const Setup* setup, uint8_t card) noexcept nogil:
    position.worth[owner_of(card)] += worth_of(setup, species_of(card))


cdef inline void let_in(Position* position, const Setup* setup, uint32_t line) noexcept nogil:
    admit(position, setup, card_at(line, 0))
    admit(position, setup, card_at(line, 1))


cdef inline void play(Position* position, const Setup* setup, const Row* row, int slot) noexcept nogil:
    """Play a legal slot of the row of the position's queue."""
    cdef int seat = position.mover, species = species_in_slot(slot)
    cdef uint16_t transition = row.transition[slot]
    position.queue = survivors(transition, position.queue, card_of(species, seat))
    if opens_door(transition):
        let_in(position, setup, position.queue)
        position.queue >>= 16
    position.hand[seat] &= ~(1 << species)
    position.unplayed[seat] &= ~(1 << species)
    position.cards_left -= 1
    draw(position, seat)
    position.mover = seat_after(setup, seat)


cdef inline int first_seat(const Sight* sight) noexcept nogil:
    """Who made the first move of the history."""
    return (sight.position.mover + MAX_TURNS - sight.turns) % sight.setup.players


cdef inline int read_sight(Sight* sight, object seen) except -1:
    """From a `types.Sight`."""
    cdef Position* position = &sight.position
    cdef Position past
    cdef const Row* row
    cdef uint8_t card
    cdef int turn, mover
    cdef uint32_t queue
    cdef bytes bar, drain, history
    setup, mover, hand, queue, bar, drain, history = seen
    sight.setup = read_setup(setup)
    start(position, &sight.setup, mover)
    position.hand[mover] = hand
    position.queue = queue
    for card in bar:
        admit(position, &sight.setup, card)
    for card in bar + drain + bytes([card_at(queue, turn) for turn in range(queue_length(queue))]):
        position.unplayed[owner_of(card)] &= ~(1 << species_of(card))
        position.cards_left -= 1
    sight.turns = len(history)
    start(&past, &sight.setup, first_seat(sight))
    for turn in range(sight.turns):
        row = &rows()[queue_number(past.queue)]
        sight.history[turn] = slot_of_move(row, history[turn])
        play(&past, &sight.setup, row, sight.history[turn])
    return 0


cdef inline void fill_hand(Position* position, const Setup* setup, int seat, uint64_t deck) noexcept nogil:
    """Give a seat its unplayed cards, in draw order."""
    position.hand[seat] = 0
    position.pile[seat] = deck
    for _ in range(setup.hand_size):
        draw(position, seat)
