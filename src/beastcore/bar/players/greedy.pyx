"""The greedy player."""

from libc.limits cimport INT_MIN
from libc.stdint cimport uint8_t, uint16_t, uint32_t

from beastcore.bar.players.player cimport Glancing
from beastcore.bar.rules.cards cimport card_at, owner_of, species_of
from beastcore.bar.rules.constants cimport MAX_WAITING
from beastcore.bar.rules.door cimport place_after
from beastcore.bar.rules.setup cimport Setup, read_rules, row_of, worth_of
from beastcore.bar.rules.transitions cimport (
    NEWCOMER, NOBODY, Row, opens_door, origin, slots_for, species_in_slot,
)
from beastcore.support.bits cimport lowest_bit


cdef class Greedy(Glancing):
    """Looks one move ahead, at its own animals against the average opponent's."""

    cdef int[2][MAX_WAITING] weight  # of each survivor, with the door shut and open

    def __init__(self, given, int in_bar, by_place):
        cdef Setup setup = read_rules(given)
        cdef int opens, survivor, place
        for opens in range(2):
            for survivor in range(MAX_WAITING):
                place = place_after(&setup.door, opens, survivor)
                self.weight[opens][survivor] = in_bar if place < 0 else by_place[place]

    cdef uint32_t best_slots(self, const Setup* setup, int seat, int hand, uint32_t queue) noexcept nogil:
        cdef const Row* row = row_of(setup, queue)
        cdef uint32_t slots = slots_for(row, hand), chosen = 0
        cdef int[NOBODY + 1] stake  # by origin
        cdef int place, slot, value, best = INT_MIN, own = setup.players - 1
        cdef const int* weight
        cdef uint16_t transition
        cdef uint8_t card
        for place in range(MAX_WAITING):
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
            for place in range(MAX_WAITING):
                value += weight[place] * stake[origin(transition, place)]
            chosen = (chosen & -<uint32_t>(value <= best)) | <uint32_t>(value >= best) << slot
            best = max(best, value)
        return chosen
