"""Many games, each at its own point, stepped and observed in one call."""

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from beastcore.bar.players.player cimport CHECK_EVERY_MOVES, Player
from beastcore.bar.rules.cards cimport CARD_CODES, card_at, card_of
from beastcore.bar.rules.constants cimport ALL_SPECIES, MAX_TURNS, MAX_WAITING, MOVES, SPECIES
from beastcore.bar.rules.deal cimport dealt_deck
from beastcore.bar.rules.ending cimport leaders, win_share
from beastcore.bar.rules.position cimport Position, fill_hand, is_over, play, read_setup, start
from beastcore.bar.rules.setup cimport Setup, row_of, seat_after, seats_on
from beastcore.bar.rules.sight cimport Sight
from beastcore.bar.rules.transitions cimport (
    QUEUES, Row, move_in_slot, queue_number, queue_with_number, slot_of_move,
)
from beastcore.bar.rules.turn cimport legal_moves, species_played
from beastcore.support.bits cimport EVERY_BIT
from beastcore.support.halt cimport Halt
from beastcore.support.streams cimport CHOICE_STREAM, DEAL_STREAM, Rng, game_key, stream, subkey

# Where a card is, as observations say it. 0 is unplayed and out of sight.
cdef enum:
    IN_HAND = 1
    IN_QUEUE = 2  # plus its place, from 0
    IN_BAR = 6
    DRAINED = 7

cdef struct Lane:
    Position position
    uint8_t place[CARD_CODES]  # by card, for those that have been played
    uint8_t slots[MAX_TURNS]
    uint64_t number
    int first
    int turns

cdef uint64_t[QUEUES] MOVES_ON_QUEUE
cdef uint64_t[1 << SPECIES] MOVES_OF_HAND
cdef uint8_t BITS_AS_BYTES[256][8]


cdef void fill_look_ups() noexcept nogil:
    cdef int index, bit
    for index in range(QUEUES):
        MOVES_ON_QUEUE[index] = legal_moves(queue_with_number(index), ALL_SPECIES)
    for index in range(1 << SPECIES):
        for bit in range(MOVES):
            MOVES_OF_HAND[index] |= <uint64_t>((index << 1 >> species_played(bit)) & 1) << bit
    for index in range(256):
        for bit in range(8):
            BITS_AS_BYTES[index][bit] = (index >> bit) & 1


fill_look_ups()


cdef inline uint64_t legal_in(const Position* position) noexcept nogil:
    return MOVES_ON_QUEUE[queue_number(position.queue)] & MOVES_OF_HAND[position.hand[position.mover] >> 1]


cdef void deal(Lane* lane, const Setup* setup, uint64_t seed, uint64_t number, int first) noexcept nogil:
    cdef uint64_t key = game_key(seed, DEAL_STREAM, number)
    cdef int seat
    lane.number, lane.first, lane.turns = number, first if first >= 0 else <int>(number % setup.players), 0
    memset(lane.place, 0, sizeof(lane.place))
    start(&lane.position, setup, lane.first)
    for seat in range(setup.players):
        fill_hand(&lane.position, setup, seat, dealt_deck(setup, key, seat))


cdef inline void advance(Lane* lane, const Setup* setup, int move) noexcept nogil:
    cdef Position* position = &lane.position
    cdef int place, slot = slot_of_move(row_of(setup, position.queue), move)
    cdef uint8_t card = card_of(species_played(move), position.mover)
    cdef uint32_t before = position.queue, admitted = play(position, setup, slot)
    # All are drained, except those that turn out to be elsewhere. Gaps write to the unused card 0.
    lane.place[card] = DRAINED
    for place in range(MAX_WAITING):
        lane.place[card_at(before, place)] = DRAINED
    for place in range(MAX_WAITING):
        lane.place[card_at(admitted, place)] = IN_BAR
    for place in range(MAX_WAITING):
        lane.place[card_at(position.queue, place)] = IN_QUEUE + place
    lane.slots[lane.turns] = slot
    lane.turns += 1


cdef inline void describe(uint8_t* out, const Lane* lane, const Setup* setup, int seat) noexcept nogil:
    cdef uint8_t[16] held
    cdef int index, other = seat, hand = lane.position.hand[seat] >> 1
    memcpy(held, BITS_AS_BYTES[hand & EVERY_BIT], 8)
    memcpy(held + 8, BITS_AS_BYTES[hand >> 8], 8)
    for index in range(SPECIES):
        held[index] = held[index] * IN_HAND | lane.place[card_of(1, seat) + index]
    memcpy(out, held, SPECIES)
    for index in range(1, setup.players):
        other = seat_after(setup, other)
        memcpy(out + SPECIES * index, &lane.place[card_of(1, other)], SPECIES)
    out[SPECIES * setup.players] = seats_on(setup, seat, lane.position.mover)


cdef class Batch:
    """Lane k plays games k, k + size, k + 2 * size and so on.

    The caller keeps threads apart, and gives arrays of the right shapes.
    """

    cdef Setup setup
    cdef Lane* lanes
    cdef Lane* finished  # each lane's last finished game
    cdef Py_ssize_t size
    cdef uint64_t seed
    cdef int first

    def __cinit__(self, numbers, Py_ssize_t size, uint64_t seed, first):
        self.setup, self.size, self.seed = read_setup(numbers), size, seed
        self.first = -1 if first is None else first
        self.lanes = <Lane*>calloc(2 * size, sizeof(Lane))
        if self.lanes == NULL:
            raise MemoryError
        self.finished = self.lanes + size
        cdef Py_ssize_t index
        with nogil:
            for index in range(size):
                deal(&self.lanes[index], &self.setup, seed, index, self.first)

    def __dealloc__(self):
        free(self.lanes)

    def put(self, Py_ssize_t index, uint64_t number, bytes history, bint finished=False):
        """Set a lane to a game of the seed, after some legal moves."""
        cdef Lane* lane = &(self.finished if finished else self.lanes)[index]
        deal(lane, &self.setup, self.seed, number, self.first)
        for move in history:
            advance(lane, &self.setup, move)

    def get(self, Py_ssize_t index, bint finished=False):
        """A lane's game number, first seat and moves."""
        cdef const Lane* lane = &(self.finished if finished else self.lanes)[index]
        cdef const Row* row
        cdef Position past
        cdef int turn
        start(&past, &self.setup, lane.first)
        moves = bytearray()
        for turn in range(lane.turns):
            row = row_of(&self.setup, past.queue)
            moves.append(move_in_slot(row, lane.slots[turn]))
            play(&past, &self.setup, lane.slots[turn])
        return lane.number, lane.first, bytes(moves)

    def observe(self, uint8_t[:, ::1] out, int seat=-1, bint finished=False):
        """Write out[lane, feature], from one seat's side or else from each mover's."""
        cdef Py_ssize_t index
        cdef const Lane* lane = self.finished if finished else self.lanes
        with nogil:
            for index in range(self.size):
                describe(&out[index, 0], lane, &self.setup, lane.position.mover if seat < 0 else seat)
                lane += 1

    def legal_mask(self, uint8_t[:, ::1] mask):
        """Write mask[lane, move]."""
        cdef uint8_t* out = &mask[0, 0]
        cdef Py_ssize_t index, part
        cdef uint64_t legal
        with nogil:
            for index in range(self.size):
                legal = legal_in(&self.lanes[index].position)
                for part in range(4):
                    memcpy(out + 8 * part, BITS_AS_BYTES[(legal >> (8 * part)) & EVERY_BIT], 8)
                out[32] = legal >> 32
                out += MOVES

    def movers(self, int64_t[::1] out):
        """Write out[lane]."""
        cdef Py_ssize_t index
        for index in range(self.size):
            out[index] = self.lanes[index].position.mover

    def step(
        self, const int64_t[::1] actions, const uint8_t[::1] where, float[:, ::1] rewards, uint8_t[::1] done
    ):
        """Play actions[lane] for the lanes in `where`, and write rewards[lane, seat] and done[lane].

        Returns the first lane with an illegal action, and steps none; or else -1.
        """
        cdef Py_ssize_t fault
        with nogil:
            fault = self.first_illegal(&actions[0], &where[0])
            if fault < 0:
                self.play_all(&actions[0], &where[0], &rewards[0, 0], &done[0])
        return fault

    cdef Py_ssize_t first_illegal(self, const int64_t* actions, const uint8_t* where) noexcept nogil:
        cdef Py_ssize_t index
        cdef uint64_t action, legal
        for index in range(self.size):
            action = actions[index]
            legal = legal_in(&self.lanes[index].position)
            if where[index] and not (action < MOVES and (legal >> action) & 1):
                return index
        return -1

    cdef void play_all(
        self, const int64_t* actions, const uint8_t* where, float* rewards, uint8_t* done
    ) noexcept nogil:
        cdef Py_ssize_t index
        cdef int seat, winners, players = self.setup.players
        cdef Lane* lane
        memset(rewards, 0, self.size * players * sizeof(float))
        memset(done, 0, self.size)
        for index in range(self.size):
            if not where[index]:
                continue
            lane = &self.lanes[index]
            advance(lane, &self.setup, actions[index])
            if is_over(&lane.position, &self.setup):
                done[index], winners = True, leaders(&self.setup, lane.position.worth)
                for seat in range(players):
                    rewards[index * players + seat] = win_share(winners, seat)
                self.finished[index] = lane[0]
                deal(lane, &self.setup, self.seed, lane.number + self.size, self.first)

    def choose(self, Player player not None, const uint8_t[::1] where, int64_t[::1] actions):
        """Write actions[lane] for the lanes in `where`."""
        cdef Halt halt = Halt()
        cdef Sight sight
        cdef Rng rng
        cdef Py_ssize_t index
        cdef const Lane* lane
        cdef int slot
        sight.setup = self.setup
        with nogil:
            for index in range(self.size):
                if not where[index]:
                    continue
                if index % CHECK_EVERY_MOVES == 0:
                    halt.check()
                lane = &self.lanes[index]
                sight.position, sight.turns = lane.position, lane.turns
                memcpy(sight.history, lane.slots, MAX_TURNS)
                memset(sight.position.pile, 0, sizeof(sight.position.pile))
                memset(sight.position.hand, 0, sizeof(sight.position.hand))
                sight.position.hand[lane.position.mover] = lane.position.hand[lane.position.mover]
                rng = stream(subkey(game_key(self.seed, CHOICE_STREAM, lane.number), lane.turns))
                slot = player.choose(&sight, &rng, halt)
                actions[index] = move_in_slot(row_of(&self.setup, lane.position.queue), slot)
