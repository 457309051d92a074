"""Many games, each at its own point, stepped and observed in one call."""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from beastcore.bar.players.player cimport Player
from beastcore.bar.rules.cards cimport CARD_BITS, owner_of, species_of
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_TURNS, MOVES
from beastcore.bar.rules.deal cimport dealt_deck
from beastcore.bar.rules.ending cimport leaders, win_share
from beastcore.bar.rules.observation cimport describe, legal_in, write_mask
from beastcore.bar.rules.position cimport Position, fill_hand, is_over, play, read_setup, start
from beastcore.bar.rules.setup cimport Setup, row_of
from beastcore.bar.rules.sight cimport Sight
from beastcore.bar.rules.transitions cimport Row, move_in_slot, slot_of_move
from beastcore.support.arrays cimport LANES, allocate
from beastcore.support.halt cimport Halt
from beastcore.support.streams cimport CHOICE_STREAM, DEAL_STREAM, game_key, subkey

cdef struct Lane:
    Position position
    uint16_t in_bar[MAX_PLAYERS]
    uint8_t slots[MAX_TURNS]
    uint64_t number
    int first
    int turns

cdef void deal(Lane* lane, const Setup* setup, uint64_t seed, uint64_t number, int first) noexcept nogil:
    cdef uint64_t key = game_key(seed, DEAL_STREAM, number)
    cdef int seat
    lane.number, lane.first, lane.turns = number, first if first >= 0 else <int>(number % setup.players), 0
    memset(lane.in_bar, 0, sizeof(lane.in_bar))
    start(&lane.position, setup, lane.first)
    for seat in range(setup.players):
        fill_hand(&lane.position, setup, seat, dealt_deck(setup, key, seat))


cdef inline void advance(Lane* lane, const Setup* setup, int move) noexcept nogil:
    cdef int slot = slot_of_move(row_of(setup, lane.position.queue), move)
    cdef uint32_t admitted = play(&lane.position, setup, slot)
    while admitted:
        lane.in_bar[owner_of(<uint8_t>admitted)] |= 1 << species_of(<uint8_t>admitted)
        admitted >>= CARD_BITS
    lane.slots[lane.turns] = slot
    lane.turns += 1


cdef inline void look_at(Sight* sight, const Lane* lane, const Setup* setup) noexcept nogil:
    """What the mover may know."""
    sight.setup, sight.position, sight.turns = setup[0], lane.position, lane.turns
    memcpy(sight.in_bar, lane.in_bar, sizeof(sight.in_bar))
    memcpy(sight.history, lane.slots, MAX_TURNS)
    memset(sight.position.pile, 0, sizeof(sight.position.pile))
    memset(sight.position.hand, 0, sizeof(sight.position.hand))
    sight.position.hand[lane.position.mover] = lane.position.hand[lane.position.mover]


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
        cdef int observer
        cdef const Lane* lane = self.finished if finished else self.lanes
        with nogil:
            for index in range(self.size):
                observer = lane.position.mover if seat < 0 else seat
                describe(&out[index, 0], &self.setup, &lane.position, lane.in_bar, observer)
                lane += 1

    def legal_mask(self, uint8_t[:, ::1] mask):
        """Write mask[lane, move]."""
        cdef Py_ssize_t index
        with nogil:
            for index in range(self.size):
                write_mask(&mask[index, 0], legal_in(&self.lanes[index].position))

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
        cdef Sight* sights = <Sight*>allocate(LANES * sizeof(Sight))
        cdef uint64_t[LANES] keys
        cdef uint8_t[LANES] slots
        cdef Py_ssize_t[LANES] asked
        cdef Py_ssize_t index = 0
        cdef const Lane* lane
        cdef int count, nth
        try:
            with nogil:
                while index < self.size:
                    halt.check()
                    count = 0
                    while index < self.size and count < LANES:
                        if where[index]:
                            lane, asked[count] = &self.lanes[index], index
                            look_at(&sights[count], lane, &self.setup)
                            keys[count] = subkey(game_key(self.seed, CHOICE_STREAM, lane.number), lane.turns)
                            count += 1
                        index += 1
                    player.choose_each(slots, sights, keys, count, halt)
                    for nth in range(count):
                        actions[asked[nth]] = move_in_slot(
                            row_of(&self.setup, sights[nth].position.queue), slots[nth]
                        )
        finally:
            free(sights)
