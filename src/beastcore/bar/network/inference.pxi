# Runs the learned evaluation; features.pxd describes it. Integers only, so that all builds agree.

from libc.stdint cimport int16_t, int32_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

from beastcore.bar.network.features cimport (
    HIDDEN, IN_HAND, MAX_PRESENT, ONE, PRODUCTS, Network, card_features, from_side_of, lead_features,
    queue_features,
)
from beastcore.bar.rules.cards cimport queue_length
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_WAITING
from beastcore.bar.rules.ending cimport WHOLE_WIN, has_ended, leaders, twelfths
from beastcore.bar.rules.position cimport Position, admit
from beastcore.bar.rules.setup cimport Setup, row_of, seats_on
from beastcore.bar.rules.transitions cimport SLOTS, Outcome, Row, outcome_of, species_in_slot
from beastcore.support.bits cimport lowest_bit

cdef enum:
    CERTAIN = 20  # the log-odds of a game that is won

# The log-odds of a finished game, by twelfths won.
cdef float[WHOLE_WIN + 1] FINISHED = [
    -CERTAIN, 0, 0, -1.0986123, -0.6931472, 0, 0, 0, 0, 0, 0, 0, CERTAIN  # a quarter and a third in between
]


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
    cdef const Row* row = row_of(setup, before.queue)
    cdef int slot, count, species, other, seat = before.mover, cards_left = before.cards_left - 1
    cdef uint32_t turned = from_side_of(setup, before.queue, seat)
    cdef int[MAX_PRESENT] features
    cdef int16_t[HIDDEN] cards, door_shut
    cdef int16_t door_open[SLOTS][HIDDEN]
    cdef const int16_t* start[SLOTS]
    cdef int queued[SLOTS][MAX_WAITING]
    cdef int16_t[MAX_PLAYERS] worth, turned_worth
    cdef Outcome outcome
    cdef uint16_t transition
    cdef uint32_t unfinished = 0
    # From here on the mover is seat 0.
    memset(turned_worth, 0, sizeof(turned_worth))
    for other in range(setup.players):
        turned_worth[seats_on(setup, seat, other)] = before.worth[other]
    count = card_features(features, setup, before)
    add_rows(cards, network.rows + HIDDEN * features[0], network, features + 1, count - 1)
    count = lead_features(features, setup, before.worth, seat, network.lead_scale)
    add_rows(door_shut, cards, network, features, count)
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        species = species_in_slot(slot)
        transition = row.transition[slot]
        outcome = outcome_of(&setup.door, transition, turned, species)
        memcpy(worth, turned_worth, sizeof(worth))
        start[slot] = door_shut
        if outcome.admitted:
            admit(worth, setup, outcome.admitted)
            count = lead_features(features, setup, worth, 0, network.lead_scale)
            add_rows(door_open[slot], cards, network, features, count)
            start[slot] = door_open[slot]
        if has_ended(setup, cards_left, queue_length(outcome.queue)):
            ratings[slot] = FINISHED[twelfths(leaders(setup, worth), 0)]
        else:
            queue_features(queued[slot], outcome.queue)
            unfinished |= 1 << slot
    # A pass of its own, without branches, lets the processor overlap one move's sums with the next.
    while unfinished:
        slot = lowest_bit(unfinished)
        unfinished &= unfinished - 1
        ratings[slot] = log_odds(network, start[slot], species_in_slot(slot), queued[slot], cards_left)
