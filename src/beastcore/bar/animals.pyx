"""The tally of what becomes of each animal."""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from beastcore.bar.block cimport Block
from beastcore.bar.pipeline cimport Turn, card_at, queue_length, resolve
from beastcore.bar.tables cimport (
    QUEUES, SLOTS, Row, move_in_slot, opens_door, queue_number, queue_with_number, rows, species_in_slot,
    survivors,
)
from beastcore.bar.tallies cimport Tally
from beastcore.bar.vocabulary cimport (
    FULL, MAX_PLAYERS, MAX_TURNS, SPECIES, WHOLE_WIN, card_of, seat_after, species_of, twelfths,
)

cdef enum:
    COUNTS = MAX_PLAYERS + 1  # 0 to 4 seats
    TOGETHER = 16

cdef const Row* ROWS = rows()
# By queue and slot, a byte for each animal drained: its species, and above that the culprit's (0: the door).
cdef uint32_t DRAINS[QUEUES][SLOTS]
cdef bint drains_are_listed = False


cdef void list_drains() noexcept nogil:
    cdef Turn turn
    cdef int number, slot, index, culprit
    for number in range(QUEUES):
        for slot in range(SLOTS):
            if (ROWS[number].slots >> slot) & 1:
                resolve(&turn, queue_with_number(number), move_in_slot(&ROWS[number], slot))
                for index in range(turn.drained_count):
                    culprit = 0 if turn.drained_by[index] == FULL else turn.species[turn.drained_by[index]]
                    DRAINS[number][slot] <<= 8
                    DRAINS[number][slot] |= culprit << 4 | turn.species[turn.drained[index]]


cdef struct Replay:
    uint32_t queue
    int turns  # before the game ended
    uint32_t drains[MAX_TURNS]
    uint8_t played[MAX_TURNS]
    uint8_t in_bar[64]  # by card


cdef class Animals(Tally):
    """Counts of games. Cards of one game are not independent, so each game is one entry.

    reached[species, own turn from 1 or 0 for any, cards played, cards of those admitted]
    drains[culprit or 0 for the door, victim] as a sum and a sum of squares
    held[species, seats that began with it in hand, their twelfths of the win]
    """

    cdef int64_t* reached
    cdef int64_t* drains
    cdef int64_t* held

    def __cinit__(self):
        global drains_are_listed
        if not drains_are_listed:
            list_drains()
            drains_are_listed = True
        shape = (SPECIES + 1, SPECIES + 1, COUNTS, COUNTS)
        self.reached = <int64_t*>self.new_array("reached", shape, "int64")
        self.drains = <int64_t*>self.new_array("drains", (16, 16, 2), "int64")
        self.held = <int64_t*>self.new_array("held", (SPECIES + 1, COUNTS, WHOLE_WIN + 1), "int64")

    cdef void add(self, const Block* block, int sitting) noexcept nogil:
        cdef int lane, group, begin
        cdef Replay[TOGETHER] replays
        for group in range((block.count + TOGETHER - 1) // TOGETHER):
            begin = group * TOGETHER
            memset(replays, 0, sizeof(replays))
            self.replay(replays, block, begin, min(<int>TOGETHER, block.count - begin))
            for lane in range(begin, min(begin + TOGETHER, block.count)):
                self.count_fates(&replays[lane - begin], block)
                self.count_hands(block, lane)

    cdef void replay(self, Replay* replays, const Block* block, int begin, int count) noexcept nogil:
        """Several games side by side, so that their look-ups overlap."""
        cdef int turn, index, slot, number, seat = block.first, turns = SPECIES * block.setup.players
        cdef uint16_t transition
        cdef uint32_t door, live
        cdef Replay* game
        for turn in range(turns):
            for index in range(count):
                game = &replays[index]
                live = turns - turn + queue_length(game.queue) >= FULL
                slot, number = block.slot[turn][begin + index], queue_number(game.queue)
                transition = ROWS[number].transition[slot]
                game.drains[turn] = DRAINS[number][slot] * live
                game.turns += live
                game.played[turn] = card_of(species_in_slot(slot), seat)
                game.queue = survivors(transition, game.queue, game.played[turn])
                door = opens_door(transition)
                game.in_bar[card_at(game.queue, 0)] = door
                game.in_bar[card_at(game.queue, 1)] = door
                game.queue >>= 16 * door
            seat = seat_after(&block.setup, seat)

    cdef void count_fates(self, const Replay* game, const Block* block) noexcept nogil:
        cdef uint8_t tally[SPECIES + 1][SPECIES + 1]  # cards played * COUNTS + cards admitted
        cdef uint8_t[256] so_far
        cdef uint8_t[MAX_TURNS * 4 + 8] pairs
        cdef int turn, species, own_turn, entry, count = 0
        cdef int per_round = 255 // block.setup.players + 1  # divides by multiplying
        memset(tally, 0, sizeof(tally))
        memset(so_far, 0, sizeof(so_far))
        for turn in range(game.turns):
            species, own_turn = species_of(game.played[turn]), 1 + (turn * per_round >> 8)
            entry = COUNTS + game.in_bar[game.played[turn]]
            tally[species][0] += entry
            tally[species][own_turn] += entry
            for entry in range(4):
                pairs[count + entry] = card_at(game.drains[turn], entry)
            count += queue_length(game.drains[turn])
        for turn in range(game.turns):
            species, own_turn = species_of(game.played[turn]), 1 + (turn * per_round >> 8)
            entry = (species * (SPECIES + 1) + own_turn) * COUNTS * COUNTS
            self.reached[entry + tally[species][own_turn]] += 1
            tally[species][own_turn] = 0  # a second card of the same round lands among those with none played
        for species in range(1, SPECIES + 1):
            self.reached[species * (SPECIES + 1) * COUNTS * COUNTS + tally[species][0]] += 1
        for entry in range(count):
            self.drains[2 * pairs[entry]] += 1
            self.drains[2 * pairs[entry] + 1] += 2 * so_far[pairs[entry]] + 1  # (n + 1)**2 - n**2
            so_far[pairs[entry]] += 1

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
