# Runs the learned evaluation; features.pxd describes it. Integers only, so that all builds agree.

from libc.stdint cimport int16_t, int32_t, uint32_t
from libc.string cimport memcpy

from beastcore.bar.network.features cimport HIDDEN, IN_HAND, MAX_PRESENT, ONE, PRODUCTS, Network, card_features, from_side_of, lead_features, queue_features
from beastcore.bar.rules.turn cimport queue_length
from beastcore.bar.rules.position cimport Position, let_in
from beastcore.bar.rules.transitions cimport SLOTS, Row, opens_door, queue_number, rows, species_in_slot, survivors
from beastcore.bar.rules.constants cimport FULL, WAITING, Setup, card_of, leaders, twelfths
from beastcore.support.bits cimport lowest_bit

cdef const Row* ROWS = rows()
# The log-odds of a finished game, by twelfths won: nothing, a quarter, a third, a half or all.
cdef float[13] FINISHED = [-20, 0, 0, -1.0986123, -0.6931472, 0, 0, 0, 0, 0, 0, 0, 20]


cdef inline void add_rows(
    int16_t* sums, const int16_t* start, const Network* network, const int* features, int count
) noexcept nogil:
    cdef int16_t[HIDDEN] total
    cdef const int16_t* row
    cdef Py_ssize_t unit, index
    for unit in range(HIDDEN):
        total[unit] = start[unit]
    for index in range(count):
        row = network.rows + HIDDEN * features[index]
        for unit in range(HIDDEN):
            total[unit] += row[unit]
    for unit in range(HIDDEN):
        sums[unit] = total[unit]


cdef inline int16_t activate(int16_t value) noexcept nogil:
    cdef int16_t zero = 0, one = ONE
    value = max(value, zero)
    return min(value, one) * 16


cdef inline float log_odds(
    const Network* network, const int16_t* start, int played, const int* queued, int cards_left
) noexcept nogil:
    cdef const int16_t* gone = network.rows + HIDDEN * (IN_HAND + played - 1)
    cdef const int16_t* first = network.rows + HIDDEN * queued[0]
    cdef const int16_t* second = network.rows + HIDDEN * queued[1]
    cdef const int16_t* third = network.rows + HIDDEN * queued[2]
    cdef const int16_t* fourth = network.rows + HIDDEN * queued[3]
    cdef const int16_t* outputs = network.outputs + PRODUCTS * cards_left
    cdef int16_t left, right
    cdef int16_t[PRODUCTS] products
    cdef int32_t total = 0
    cdef Py_ssize_t unit, twin
    # Both factors in one loop, since storing them first slows the AVX-512 build.
    for unit in range(PRODUCTS):
        twin = unit + PRODUCTS
        left = activate(start[unit] - gone[unit] + first[unit] + second[unit] + third[unit] + fourth[unit])
        right = activate(start[twin] - gone[twin] + first[twin] + second[twin] + third[twin] + fourth[twin])
        products[unit] = (<int32_t>left * right) >> 16  # 1 is now 4 * ONE
    for unit in range(PRODUCTS):
        total += <int32_t>products[unit] * outputs[unit]
    return total * (<float>1 / (4 * ONE * ONE))


cdef void rate_slots(
    float* ratings, const Network* network, const Setup* setup, const Position* before, uint32_t slots
) noexcept nogil:
    cdef const Row* row = &ROWS[queue_number(before.queue)]
    cdef int slot, count, species, seat = before.mover, cards_left = before.cards_left - 1
    cdef uint32_t queue, turned = from_side_of(setup, before.queue, seat)
    cdef int[MAX_PRESENT] features
    cdef int16_t[HIDDEN] cards, door_shut
    cdef int16_t door_open[SLOTS][HIDDEN]
    cdef const int16_t* start[SLOTS]
    cdef int queued[SLOTS][WAITING]
    cdef Position after = before[0]  # only its worth changes
    cdef uint32_t unfinished = 0
    count = card_features(features, setup, before)
    add_rows(cards, network.rows + HIDDEN * features[0], network, features + 1, count - 1)
    count = lead_features(features, setup, before.worth, seat, network.lead_scale)
    add_rows(door_shut, cards, network, features, count)
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        species = species_in_slot(slot)
        queue = survivors(row.transition[slot], turned, species)
        memcpy(after.worth, before.worth, sizeof(after.worth))
        start[slot] = door_shut
        if opens_door(row.transition[slot]):
            let_in(&after, setup, survivors(row.transition[slot], before.queue, card_of(species, seat)))
            queue >>= 16
            count = lead_features(features, setup, after.worth, seat, network.lead_scale)
            add_rows(door_open[slot], cards, network, features, count)
            start[slot] = door_open[slot]
        if cards_left + queue_length(queue) < FULL:
            ratings[slot] = FINISHED[twelfths(leaders(setup, after.worth), seat)]
        else:
            queue_features(queued[slot], queue)
            unfinished |= 1 << slot
    # A pass of its own, without branches, lets the processor overlap one move's sums with the next.
    while unfinished:
        slot = lowest_bit(unfinished)
        unfinished &= unfinished - 1
        ratings[slot] = log_odds(network, start[slot], species_in_slot(slot), queued[slot], cards_left)
