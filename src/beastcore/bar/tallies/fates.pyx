"""The tally of what becomes of each animal."""

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from beastcore.bar.kernel.block cimport LANES, Block
from beastcore.bar.rules.turn cimport Turn, card_at, queue_length, resolve
from beastcore.bar.rules.transitions cimport QUEUES, SLOTS, Row, move_in_slot, queue_with_number, rows, species_in_slot
from beastcore.bar.tallies.tally cimport Tally
from beastcore.bar.rules.constants cimport FULL, MAX_PLAYERS, MAX_TURNS, SPECIES, WAITING, WHOLE_WIN, card_of, seat_after, twelfths

cdef enum:
    COUNTS = MAX_PLAYERS + 1  # 0 to 4 seats
    OWN_TURNS = SPECIES + 1   # 1 to 12, and 0 for any

cdef const Row* ROWS = rows()
# By queue and slot, a byte for each animal drained: its species, and above that the culprit's (0: the door).
cdef uint32_t DRAINS[QUEUES][SLOTS]
cdef uint8_t[SLOTS] SPECIES_IN
cdef bint drains_are_listed = False


cdef void list_drains() noexcept nogil:
    cdef Turn turn
    cdef int number, slot, index, culprit
    for slot in range(SLOTS):
        SPECIES_IN[slot] = species_in_slot(slot)
    for number in range(QUEUES):
        for slot in range(SLOTS):
            if (ROWS[number].slots >> slot) & 1:
                resolve(&turn, queue_with_number(number), move_in_slot(&ROWS[number], slot))
                for index in range(turn.drained_count):
                    culprit = 0 if turn.drained_by[index] == FULL else turn.species[turn.drained_by[index]]
                    DRAINS[number][slot] <<= 8
                    DRAINS[number][slot] |= culprit << 4 | turn.species[turn.drained[index]]


cdef inline int turns_played(const Block* block, int lane) noexcept nogil:
    """Before the game ended."""
    cdef int turn, last = SPECIES * block.setup.players, turns = last - WAITING
    for turn in range(last - WAITING, last):
        turns += last - turn + ROWS[block.number[turn][lane]].length >= FULL
    return turns


cdef class Animals(Tally):
    """Counts of games. Cards of one game are not independent, so each game is one entry.

    reached[species, own turn from 1 or 0 for any, cards played, cards of those admitted]
    drains[culprit or 0 for the door, victim] as a sum and a sum of squares
    held[species, seats that began with it in hand, their twelfths of the win]
    """

    cdef int64_t* reached
    cdef int64_t* drains
    cdef int64_t* held
    cdef uint32_t drained[MAX_TURNS][LANES]
    # Of one game, and zero between games.
    cdef uint8_t fates[(SPECIES + 1) * OWN_TURNS]  # cards played * COUNTS + cards admitted
    cdef uint8_t so_far[256]  # drains

    def __cinit__(self):
        global drains_are_listed
        self.reads_log = True
        if not drains_are_listed:
            list_drains()
            drains_are_listed = True
        shape = (SPECIES + 1, SPECIES + 1, COUNTS, COUNTS)
        self.reached = <int64_t*>self.new_array("reached", shape, "int64")
        self.drains = <int64_t*>self.new_array("drains", (16, 16, 2), "int64")
        self.held = <int64_t*>self.new_array("held", (SPECIES + 1, COUNTS, WHOLE_WIN + 1), "int64")

    cdef void add(self, const Block* block, int sitting) noexcept nogil:
        cdef int lane
        for lane in range(block.count):
            self.count_fates(block, lane, turns_played(block, lane))
            self.count_hands(block, lane)
        self.count_drains(block)

    cdef void count_fates(self, const Block* block, int lane, int turns) noexcept nogil:
        cdef uint64_t in_bar = 0  # a set of cards
        cdef uint8_t[MAX_TURNS] cells
        cdef int turn, species, entry, seat = block.first, per_round = 255 // block.setup.players + 1
        for turn in range(WAITING, turns):
            in_bar |= 1ULL << block.admitted[turn][0][lane] | 1ULL << block.admitted[turn][1][lane]
        for turn in range(turns):
            species = SPECIES_IN[block.slot[turn][lane]]
            entry = COUNTS + ((in_bar >> card_of(species, seat)) & 1)
            cells[turn] = species * OWN_TURNS + 1 + (turn * per_round >> 8)  # divides by multiplying
            self.fates[species * OWN_TURNS] += entry
            self.fates[cells[turn]] += entry
            seat = seat_after(&block.setup, seat)
        for turn in range(turns):
            self.close_cell(cells[turn])  # a second card of the same round counts under none played
        for species in range(1, SPECIES + 1):
            self.close_cell(species * OWN_TURNS)

    cdef inline void close_cell(self, int cell) noexcept nogil:
        self.reached[cell * COUNTS * COUNTS + self.fates[cell]] += 1
        self.fates[cell] = 0

    cdef void count_drains(self, const Block* block) noexcept nogil:
        cdef int turn, lane, index, count
        cdef uint8_t[MAX_TURNS + 4] pairs
        cdef uint8_t pair
        # In a loop of their own, the look-ups overlap.
        for turn in range(SPECIES * block.setup.players):
            for lane in range(block.count):
                self.drained[turn][lane] = DRAINS[block.number[turn][lane]][block.slot[turn][lane]]
        for lane in range(block.count):
            count = 0
            for turn in range(turns_played(block, lane)):
                for index in range(4):
                    pairs[count + index] = card_at(self.drained[turn][lane], index)
                count += queue_length(self.drained[turn][lane])
            for index in range(count):
                pair = pairs[index]
                self.drains[2 * pair] += 1
                self.drains[2 * pair + 1] += 2 * self.so_far[pair] + 1  # (n + 1)**2 - n**2
                self.so_far[pair] += 1
            for index in range(count):
                self.so_far[pairs[index]] = 0

    cdef void count_hands(self, const Block* block, int lane) noexcept nogil:
        cdef uint8_t[SPECIES + 1] tally  # holders * (WHOLE_WIN + 1) + their twelfths
        cdef int seat, draw, species, entry
        memset(tally, 0, sizeof(tally))
        for seat in range(block.setup.players):
            entry = WHOLE_WIN + 1 + twelfths(block.winners[lane], seat)
            for draw in range(block.setup.hand_size):
                tally[block.dealt[seat][draw][lane]] += entry
        for species in range(1, SPECIES + 1):
            self.held[species * COUNTS * (WHOLE_WIN + 1) + tally[species]] += 1
