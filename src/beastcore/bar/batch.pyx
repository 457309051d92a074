"""Many games, each at its own point, stepped and observed in one call."""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from beastcore.bar.players.player cimport Player
from beastcore.bar.rules.cards cimport CARD_BITS, owner_of, species_of
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_TURNS, MOVES
from beastcore.bar.rules.ending cimport leaders, win_share
from beastcore.bar.rules.observation cimport describe, legal_in, write_mask
from beastcore.bar.rules.outset cimport Outset, deal_position, first_at, read_outset
from beastcore.bar.rules.position cimport Position, advance, is_over, play, read_setup
from beastcore.bar.rules.setup cimport Setup, row_of, score_of
from beastcore.bar.rules.sight cimport Sight
from beastcore.bar.rules.transitions cimport (
    Row, move_in_slot, queue_number, slot_of_legal_move, species_in_slot,
)
from beastcore.support.arrays cimport LANES, allocate
from beastcore.support.halt cimport Halt
from beastcore.support.streams cimport CHOICE_STREAM, DEAL_STREAM, game_key, subkey

cdef struct Lane:
    Position position
    uint16_t in_bar[MAX_PLAYERS]
    uint8_t slots[MAX_TURNS]
    uint64_t number
    int first
    int turns  # cards played, those before the outset too

# A lane's next turn. Look-ups have short loops of their own over these, so that their cache misses overlap.
cdef struct Prompt:
    uint64_t legal   # the set of moves
    uint16_t queue   # its number
    uint16_t transition  # these three are of the move that is about to be played
    uint8_t slot
    uint8_t species

cdef enum:
    RUN = 128  # lanes that stay in the cache from one loop to the next


cdef inline void note_options(Prompt* prompt, const Position* position) noexcept nogil:
    prompt.queue = queue_number(position.queue)
    prompt.legal = legal_in(position)


cdef inline void look_up(Prompt* prompt, const Row* rows, uint8_t move) noexcept nogil:
    cdef uint8_t slot = slot_of_legal_move(prompt.legal, move)
    prompt.slot, prompt.species = slot, species_in_slot(slot)
    prompt.transition = rows[prompt.queue].transition[slot]


cdef void deal(Lane* lane, const Outset* outset, uint64_t seed, uint64_t number, int first) noexcept nogil:
    lane.number, lane.turns = number, outset.turn
    lane.first = first if first >= 0 else <int>(number % outset.seen.setup.players)
    memcpy(lane.in_bar, outset.seen.in_bar, sizeof(lane.in_bar))
    memcpy(lane.slots, outset.seen.history, sizeof(lane.slots))
    deal_position(&lane.position, outset, game_key(seed, DEAL_STREAM, number), lane.first)


cdef inline void play_prompted(Lane* lane, const Setup* setup, const Prompt* prompt) noexcept nogil:
    cdef uint32_t admitted = advance(&lane.position, setup, prompt.species, prompt.transition)
    while admitted:
        lane.in_bar[owner_of(<uint8_t>admitted)] |= 1 << species_of(<uint8_t>admitted)
        admitted >>= CARD_BITS
    lane.slots[lane.turns] = prompt.slot
    lane.turns += 1


cdef inline void look_at(Sight* sight, const Lane* lane, const Outset* outset) noexcept nogil:
    """What the mover may know."""
    sight.setup, sight.position = outset.seen.setup, lane.position
    sight.turns = lane.turns if outset.has_history else 0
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
    cdef Outset outset
    cdef Lane* lanes
    cdef Lane* finished  # each lane's last finished game
    cdef Prompt* prompts
    cdef Py_ssize_t size
    cdef uint64_t seed
    cdef int first

    def __cinit__(self, numbers, Py_ssize_t size, uint64_t seed, first, outset):
        """Games begin at an `arguments.Outset`, or else with seat `first`, or else with each seat in turn."""
        self.setup, self.size, self.seed = read_setup(numbers), size, seed
        self.first = -1 if first is None else first
        read_outset(&self.outset, &self.setup, outset)
        if outset is not None:
            self.first = first_at(&self.outset)
        self.lanes = <Lane*>calloc(2 * size, sizeof(Lane))
        self.prompts = <Prompt*>calloc(size, sizeof(Prompt))
        if self.lanes == NULL or self.prompts == NULL:
            raise MemoryError
        self.finished = self.lanes + size
        cdef Py_ssize_t index
        with nogil:
            for index in range(size):
                deal(&self.lanes[index], &self.outset, seed, index, self.first)
                note_options(&self.prompts[index], &self.lanes[index].position)

    def __dealloc__(self):
        free(self.lanes)
        free(self.prompts)

    def put(self, Py_ssize_t index, uint64_t number, bytes history, bint finished=False):
        """Set a lane to a game of the seed, after some legal moves."""
        cdef Lane* lane = &(self.finished if finished else self.lanes)[index]
        deal(lane, &self.outset, self.seed, number, self.first)
        cdef Prompt prompt
        for move in history:
            note_options(&prompt, &lane.position)
            look_up(&prompt, self.setup.rows, move)
            play_prompted(lane, &self.setup, &prompt)
        note_options(&self.prompts[index], &self.lanes[index].position)

    def get(self, Py_ssize_t index, bint finished=False):
        """A lane's game number, first seat and moves since the outset."""
        cdef const Lane* lane = &(self.finished if finished else self.lanes)[index]
        cdef Position past = self.outset.seen.position
        cdef int turn
        past.mover = (lane.first + self.outset.turn) % self.setup.players
        moves = bytearray()
        for turn in range(self.outset.turn, lane.turns):
            moves.append(move_in_slot(row_of(&self.setup, past.queue), lane.slots[turn]))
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
                if finished and not lane.turns:  # no game has ended here yet
                    memset(&out[index, 0], 0, out.shape[1])
                else:
                    describe(&out[index, 0], &self.setup, &lane.position, lane.in_bar, observer)
                lane += 1

    def legal_mask(self, uint8_t[:, ::1] mask):
        """Write mask[lane, move]."""
        cdef Py_ssize_t index
        with nogil:
            for index in range(self.size):
                write_mask(&mask[index, 0], self.prompts[index].legal)

    def movers(self, int64_t[::1] out):
        """Write out[lane]."""
        cdef Py_ssize_t index
        for index in range(self.size):
            out[index] = self.lanes[index].position.mover

    def turns(self, int64_t[::1] out):
        """Write out[lane]: the cards played."""
        cdef Py_ssize_t index
        for index in range(self.size):
            out[index] = self.lanes[index].turns

    def numbers(self, int64_t[::1] out):
        """Write out[lane]: the number of its game."""
        cdef Py_ssize_t index
        for index in range(self.size):
            out[index] = self.lanes[index].number

    def scores(self, int64_t[:, ::1] out):
        """Write out[lane, seat]."""
        cdef Py_ssize_t index, seat
        for index in range(self.size):
            for seat in range(self.setup.players):
                out[index, seat] = score_of(&self.setup, self.lanes[index].position.worth[seat])

    def step(
        self, const int64_t[::1] actions, const uint8_t[::1] where, float[:, ::1] rewards, uint8_t[::1] done
    ):
        """Play actions[lane] for the lanes in `where`, and write rewards[lane, seat] and done[lane].

        Returns the first lane with an illegal action, and steps none; or else -1.
        """
        cdef Py_ssize_t fault, run, begin
        with nogil:
            fault = self.look_up_all(&actions[0], &where[0])
            if fault < 0:
                memset(&rewards[0, 0], 0, self.size * self.setup.players * sizeof(float))
                memset(&done[0], 0, self.size)
                for run in range((self.size + RUN - 1) // RUN):
                    begin = run * RUN
                    self.play_run(begin, min(begin + RUN, self.size), &where[0], &rewards[0, 0], &done[0])
        return fault

    cdef Py_ssize_t look_up_all(self, const int64_t* actions, const uint8_t* where) noexcept nogil:
        """Returns the first lane with an illegal action, or -1."""
        cdef Prompt* prompts = self.prompts
        cdef const Row* rows = self.setup.rows
        cdef Py_ssize_t index, size = self.size
        cdef uint64_t action
        for index in range(size):
            if where[index]:
                action = actions[index]
                if not (action < MOVES and (prompts[index].legal >> action) & 1):
                    return index
                look_up(&prompts[index], rows, action)
        return -1

    cdef void play_run(
        self, Py_ssize_t begin, Py_ssize_t end, const uint8_t* where, float* rewards, uint8_t* done
    ) noexcept nogil:
        cdef Setup setup = self.setup
        cdef Lane* lanes = self.lanes
        cdef Prompt* prompts = self.prompts
        cdef Py_ssize_t[RUN] ended
        cdef Py_ssize_t index, count = 0
        cdef int seat, winners
        for index in range(begin, end):
            if where[index]:
                play_prompted(&lanes[index], &setup, &prompts[index])
                ended[count] = index
                count += is_over(&lanes[index].position, &setup)
        for index in ended[:count]:
            done[index], winners = True, leaders(&setup, lanes[index].position.worth)
            for seat in range(setup.players):
                rewards[index * setup.players + seat] = win_share(winners, seat)
            self.finished[index] = lanes[index]
            deal(&lanes[index], &self.outset, self.seed, lanes[index].number + self.size, self.first)
        for index in range(begin, end):
            note_options(&prompts[index], &lanes[index].position)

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
                            look_at(&sights[count], lane, &self.outset)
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
