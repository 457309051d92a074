# Runs the learned evaluation; features.pxd describes it. Integers only, so that all builds agree.

from libc.stdint cimport int16_t, int32_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

from beastcore.bar.network.features cimport (
    CARDS_LEFT, HAND_SIZE, HELD_SETS, HIDDEN, MAX_SHARED, PLACE_UNIT, PLAYED, PRODUCTS, Network, from_side_of,
    half_set_row, lead_features, queue_features, unplayed_sets,
)
from beastcore.bar.network.sums cimport TERMS, Sums, add_row, load_sums, log_odds, weigh_sums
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


cdef inline uint16_t place_of_row(uint16_t row) noexcept nogil:
    """In units that an x86 address can be scaled by, which spares two instructions for each row."""
    return row * (HIDDEN // PLACE_UNIT)


cdef inline const int16_t* row_at(const int16_t* rows, Py_ssize_t place) noexcept nogil:
    return rows + PLACE_UNIT * place


cdef inline Sums add_places(
    Sums sums, const int16_t* rows, const uint16_t* places, Py_ssize_t stride, Py_ssize_t count
) noexcept nogil:
    """The places of the rows to add lie `stride` apart."""
    cdef Py_ssize_t index
    for index in range(count):
        sums = add_row(sums, row_at(rows, places[index * stride]))
    return sums


cdef inline Sums add_features(
    Sums sums, const int16_t* rows, const uint16_t* features, int count
) noexcept nogil:
    cdef Py_ssize_t index
    for index in range(count):
        sums = add_row(sums, rows + HIDDEN * <Py_ssize_t>features[index])
    return sums


cdef inline int shared_rows(uint16_t* rows, const Setup* setup, const Position* before) noexcept nogil:
    """Rows that add up to the same as those of `card_features`."""
    cdef int half, other, count = 2, seat = before.mover
    cdef uint16_t hand = before.hand[seat], cards
    rows[0], rows[1] = HAND_SIZE + setup.hand_size - 1, CARDS_LEFT + before.cards_left - 1
    for half in range(2):
        rows[count] = half_set_row(HELD_SETS, half, hand)
        count += 1
        for other in range(setup.players):
            cards = before.unplayed[other] & ~(hand | before.aside[seat] if other == seat else 0)
            rows[count] = half_set_row(unplayed_sets(seats_on(setup, seat, other)), half, cards)
            count += 1
    return count


cdef void rate_slots(
    float* ratings, const Network* network, const Setup* setup, const Position* before, uint32_t slots
) noexcept nogil:
    """The moves of one position, for the searching players."""
    cdef const Row* row = row_of(setup, before.queue)
    cdef int slot, count, species, other, seat = before.mover, cards_left = before.cards_left - 1
    cdef uint32_t turned = from_side_of(setup, before.queue, seat)
    cdef const int16_t* rows = network.rows
    cdef const int16_t* outputs = network.outputs + PRODUCTS * cards_left
    cdef uint16_t[MAX_SHARED] features
    cdef int32_t terms[SLOTS][TERMS]
    cdef int16_t[MAX_PLAYERS] worth, turned_worth
    cdef uint32_t unfinished = 0
    cdef Outcome outcome
    cdef Sums cards, door_shut, sums
    # From here on the mover is seat 0.
    memset(turned_worth, 0, sizeof(turned_worth))
    for other in range(setup.players):
        turned_worth[seats_on(setup, seat, other)] = before.worth[other]
    count = shared_rows(features, setup, before)
    cards = add_features(load_sums(rows + HIDDEN * features[0]), rows, features + 1, count - 1)
    count = lead_features(features, setup, before.worth, seat, network.lead_scale)
    door_shut = add_features(cards, rows, features, count)
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        species = species_in_slot(slot)
        outcome = outcome_of(&setup.door, row.transition[slot], turned, species)
        memcpy(worth, turned_worth, sizeof(worth))
        sums = door_shut
        if outcome.admitted:
            admit(worth, setup, outcome.admitted)
            count = lead_features(features, setup, worth, 0, network.lead_scale)
            sums = add_features(cards, rows, features, count)
        if has_ended(setup, cards_left, queue_length(outcome.queue)):
            ratings[slot] = FINISHED[twelfths(leaders(setup, worth), 0)]
        else:
            features[0] = PLAYED + species - 1
            queue_features(features + 1, outcome.queue)
            weigh_sums(terms[slot], add_features(sums, rows, features, 1 + MAX_WAITING), outputs)
            unfinished |= 1 << slot
    while unfinished:
        ratings[lowest_bit(unfinished)] = log_odds(terms[lowest_bit(unfinished)])
        unfinished &= unfinished - 1
