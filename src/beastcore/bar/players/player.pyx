"""The players that do not search."""

from libc.limits cimport INT_MIN
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from beastcore.bar.kernel.block cimport begin_looking, hand_end, hand_start, has_ended, list_moves, look, mover, queue_in, set_of, turn_key
from beastcore.bar.rules.turn cimport card_at
from beastcore.bar.rules.position cimport Position, legal_slots, read_sight
from beastcore.bar.rules.transitions cimport NEWCOMER, NOBODY, Row, move_in_slot, opens_door, origin, queue_number, rows, slot_of_move, slots_for, species_in_slot
from beastcore.bar.rules.constants cimport MAX_TURNS, MOVES, SPECIES, WAITING, Setup, owner_of, species_of, worth_of
from beastcore.support.bits cimport lowest_bit
from beastcore.support.streams cimport any_bit, mix, stream

from beastcore.bar.kernel import selection

cdef const Row* ROWS = rows()


cdef class Player:
    """Plays uniformly at random. The others override `choose`."""

    def __cinit__(self):
        self.kernel = selection.active

    def move(self, object seen, uint64_t seed):
        """The public number of the move for a `types.Sight`."""
        cdef Sight sight
        cdef Rng rng = stream(mix(seed))
        cdef Halt halt = Halt()
        cdef int slot
        read_sight(&sight, seen)
        with nogil:
            slot = self.choose(&sight, &rng, halt)
        return move_in_slot(&ROWS[queue_number(sight.position.queue)], slot)

    cdef int choose(self, const Sight* sight, Rng* rng, Halt halt) except -1 nogil:
        return any_bit(rng, legal_slots(&sight.position, ROWS))

    cdef int choose_lanes(self, Block* block, Halt halt) except -1 nogil:
        cdef Sight sight
        cdef Rng rng
        cdef int lane
        begin_looking(&sight, block, self.reads_history)
        for lane in range(block.count):
            if has_ended(block, lane):
                play_on(block, lane)
            else:
                look(&sight, block, lane)
                rng = stream(turn_key(block, lane))
                block.slot[block.turn][lane] = self.choose(&sight, &rng, halt)
        return 0


cdef inline void play_on(Block* block, int lane) noexcept nogil:
    """Any move will do once a game has ended."""
    block.slot[block.turn][lane] = block.cards[mover(block)][hand_start(block)][lane]


cdef class Random(Player):
    cdef int choose_lanes(self, Block* block, Halt halt) except -1 nogil:
        self.kernel.choose_at_random(block)
        return 0


cdef class Glancing(Player):
    """A player that looks only at its hand and the queue, which saves building a whole sight."""

    cdef uint32_t best_slots(self, const Setup* setup, int seat, int hand, uint32_t queue) noexcept nogil:
        return slots_for(&ROWS[queue_number(queue)], hand)

    cdef int choose(self, const Sight* sight, Rng* rng, Halt halt) except -1 nogil:
        cdef const Position* seen = &sight.position
        return any_bit(rng, self.best_slots(&sight.setup, seen.mover, seen.hand[seen.mover], seen.queue))

    cdef int choose_lanes(self, Block* block, Halt halt) except -1 nogil:
        cdef int lane, seat = mover(block), begin = hand_start(block), end = hand_end(block)
        cdef uint32_t hand, slots
        cdef Rng rng
        for lane in range(block.count):
            hand = set_of(block, seat, begin, end, lane)
            slots = self.best_slots(&block.setup, seat, hand, queue_in(block, lane))
            rng = stream(turn_key(block, lane))
            block.slot[block.turn][lane] = any_bit(&rng, slots)
        return 0


cdef class Prefer(Glancing):
    """Plays the first species of an order that it holds."""

    cdef uint16_t[1 << SPECIES] favourite  # by hand: the cards to choose among

    def __init__(self, order):
        cdef int hand, species
        for hand in range(1 << SPECIES):
            self.favourite[hand] = hand << 1
        for species in reversed(order):
            for hand in range(1 << SPECIES):
                if (hand << 1 >> species) & 1:
                    self.favourite[hand] = 1 << species

    cdef uint32_t best_slots(self, const Setup* setup, int seat, int hand, uint32_t queue) noexcept nogil:
        return slots_for(&ROWS[queue_number(queue)], self.favourite[hand >> 1])


cdef class Greedy(Glancing):
    """Looks one move ahead, at its own animals against the average opponent's."""

    cdef int[2][WAITING] weight  # of each survivor, with the door shut and open

    def __init__(self, int in_bar, by_place):
        self.weight[0] = by_place
        self.weight[1] = [in_bar, in_bar, by_place[0], by_place[1]]

    cdef uint32_t best_slots(self, const Setup* setup, int seat, int hand, uint32_t queue) noexcept nogil:
        cdef const Row* row = &ROWS[queue_number(queue)]
        cdef uint32_t slots = slots_for(row, hand), chosen = 0
        cdef int[NOBODY + 1] stake  # by origin
        cdef int place, slot, value, best = INT_MIN, own = setup.players - 1
        cdef const int* weight
        cdef uint16_t transition
        cdef uint8_t card
        for place in range(WAITING):
            card = card_at(queue, place)
            stake[place] = worth_of(setup, species_of(card)) * ((owner_of(card) == seat) * (own + 1) - 1)
        stake[NOBODY] = 0
        while slots:
            slot = lowest_bit(slots)
            slots &= slots - 1
            transition = row.transition[slot]
            stake[NEWCOMER] = own * worth_of(setup, species_in_slot(slot))
            weight = self.weight[opens_door(transition)]
            value = 0
            for place in range(WAITING):
                value += weight[place] * stake[origin(transition, place)]
            chosen = (chosen & -<uint32_t>(value <= best)) | <uint32_t>(value >= best) << slot
            best = max(best, value)
        return chosen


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
            if not has_ended(block, lane):
                lanes.append(lane)
        if not lanes:
            return 0
        games = [block.first_game + lane * block.stride for lane in lanes]
        keys = [turn_key(block, lane) for lane in lanes]
        histories = [history[:list_moves(history, block, lane)] for lane in lanes]
        for lane, move in zip(lanes, self.ask(block.first, games, keys, histories), strict=True):
            row = &ROWS[queue_number(queue_in(block, lane))]
            slot = slot_of_move(row, move) if 0 <= move < MOVES else 0
            hand = set_of(block, seat, hand_start(block), hand_end(block), lane)
            if not (slots_for(row, hand) >> slot) & 1:
                raise ValueError(f"move {move} is illegal")
            block.slot[block.turn][lane] = slot
        return 0
