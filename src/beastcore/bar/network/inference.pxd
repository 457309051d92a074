# Rates the moves of one position. The kernel's ratings.pxd gives the same for a block of them.

from libc.stdint cimport int16_t, int32_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

from beastcore.bar.network.features cimport (
    MAX_LEADS, MAX_MOVED, MAX_SHARED, PLAYED, from_side_of, lead_features, queue_features, shared_rows,
)
from beastcore.bar.network.layers cimport Rows, forward, log_odds, place_of_row, sum_rows
from beastcore.bar.network.shapes cimport MAX_SUMS, MAX_VALUES, TERMS, Network, Shape, is_small, small_shape
from beastcore.bar.rules.cards cimport queue_length
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_WAITING
from beastcore.bar.rules.door cimport is_full
from beastcore.bar.rules.ending cimport WHOLE_WIN, has_ended, leaders, twelfths
from beastcore.bar.rules.position cimport Position, admit
from beastcore.bar.rules.setup cimport Setup, row_of, seats_on, species_in_slot
from beastcore.bar.rules.transitions cimport SLOTS, Outcome, Row, Slots, just, outcome_of
from beastcore.support.arrays cimport CACHE_LINE, line_start
from beastcore.support.bits cimport lowest_bit

cdef enum:
    CERTAIN = 20  # the log-odds of a game that is won


cdef inline float finished_odds(int share) noexcept nogil:
    """The log-odds of a finished game, by twelfths won."""
    if share == WHOLE_WIN // 4:
        return -1.0986123
    if share == WHOLE_WIN // 3:
        return -0.6931472
    return CERTAIN * (2 * share // WHOLE_WIN - 1)


cdef inline Rows placed(uint16_t* rows, int count) noexcept nogil:
    """Turn rows into their places."""
    cdef int index
    for index in range(count):
        rows[index] = place_of_row(rows[index])
    return Rows(rows, 1, count)


cdef inline void rate_in_shape(
    float* ratings, const Network* network, Shape shape, const Setup* setup, const Position* before,
    Slots slots,
) noexcept nogil:
    cdef const Row* row = row_of(setup, before.queue)
    cdef int slot, count, species, other, seat = before.mover, cards_left = before.cards_left - 1
    cdef Slots unfinished = 0
    cdef uint32_t turned = from_side_of(setup, before.queue, seat)
    cdef bint may_open = is_full(&setup.door, queue_length(before.queue) + 1)
    cdef uint16_t[MAX_SHARED + MAX_LEADS] shared
    cdef uint16_t[MAX_MOVED] moved
    cdef int16_t[MAX_SUMS + MAX_VALUES + CACHE_LINE] room
    cdef int16_t* sums = <int16_t*>line_start(room)
    cdef int32_t terms[SLOTS][TERMS]
    cdef int16_t[MAX_PLAYERS] worth, turned_worth
    cdef Outcome outcome
    # From here on the mover is seat 0.
    memset(turned_worth, 0, sizeof(turned_worth))
    for other in range(setup.players):
        turned_worth[seats_on(setup, seat, other)] = before.worth[other]
    count = shared_rows(shared, setup, before)
    if not may_open:
        count += lead_features(shared + count, setup, turned_worth, 0, network.lead_scale)
    sum_rows(sums, network, shape, placed(shared, count))
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        species = species_in_slot(setup, slot)
        outcome = outcome_of(&setup.door, row.transition[slot], turned, species)
        memcpy(worth, turned_worth, sizeof(worth))
        admit(worth, setup, outcome.admitted)
        if has_ended(setup, cards_left, queue_length(outcome.queue)):
            ratings[slot] = finished_odds(twelfths(leaders(setup, worth), 0))
            continue
        moved[0], count = PLAYED + species - 1, 1 + MAX_WAITING
        queue_features(moved + 1, outcome.queue)
        if may_open:
            count += lead_features(moved + count, setup, worth, 0, network.lead_scale)
        forward(terms[slot], sums + MAX_SUMS, network, shape, sums, placed(moved, count), cards_left)
        unfinished |= just(slot)
    while unfinished:
        ratings[lowest_bit(unfinished)] = log_odds(terms[lowest_bit(unfinished)])
        unfinished &= unfinished - 1


cdef inline void rate_slots(
    float* ratings, const Network* network, const Setup* setup, const Position* before, Slots slots
) noexcept nogil:
    """Fill in ratings[slot]: the log-odds of the mover's share of the win."""
    if is_small(network):
        rate_in_shape(ratings, network, small_shape(), setup, before, slots)
    else:
        rate_in_shape(ratings, network, network.shape, setup, before, slots)
