# A small network's ratings of all candidates. It gives the same as `rate_slots`.
#
# Which rows to add is worked out a page at a time, over lanes. They are then added a game at a time, over the
# sums, because a game's moves share most of them. Leads count among the shared rows unless the door
# may open.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t
from libc.string cimport memset

from beastcore.bar.kernel.blocks.positions cimport (
    NEEDS_TIE_BREAK, NEEDS_WORTH, Positions, leaders_in, length_in,
)
from beastcore.bar.kernel.weighing.candidates cimport try_page, turn_to_page
from beastcore.bar.kernel.weighing.state cimport (
    NEEDS_OUTCOME, NEEDS_QUEUE, ROWS_APART, Views, Weighing, pages_of,
)
from beastcore.bar.network.features cimport (
    CARDS_LEFT, HAND_SIZE, HELD_SETS, MAX_LEADS, MAX_SHARED, PLAYED, half_set_row, lead_feature,
    queue_feature, tie_break_feature, unplayed_sets,
)
from beastcore.bar.network.inference cimport finished_odds
from beastcore.bar.network.layers cimport Rows, forward, log_odds, place_of_row, sum_rows
from beastcore.bar.network.shapes cimport BAND_PRODUCTS, TERMS, Network, small_shape
from beastcore.bar.rules.constants cimport ALL_SPECIES, MAX_PLAYERS, MAX_TURNS, MAX_WAITING
from beastcore.bar.rules.door cimport first_opening
from beastcore.bar.rules.ending cimport has_ended, twelfths
from beastcore.bar.rules.setup cimport Setup
from beastcore.support.arrays cimport LANES
from beastcore.support.bits cimport only_if


cdef inline int list_leads(
    uint16_t* places, Py_ssize_t stride, const Weighing* work, const Positions* now, int lead_scale,
    Py_ssize_t count,
) noexcept nogil:
    """Write places[k * stride + lane], and return how many k there are."""
    cdef Setup setup = work.setup[0]
    cdef Py_ssize_t lane
    cdef int away, listed = 0
    cdef const int16_t* own = &now.worth[0][0]
    cdef const int16_t* other
    for away in range(1, setup.players):
        other = &now.worth[away][0]
        for lane in range(count):
            places[listed * stride + lane] = place_of_row(
                lead_feature(&setup, away, own[lane], other[lane], lead_scale)
            )
        listed += 1
        if setup.bonus:
            for lane in range(count):
                places[listed * stride + lane] = place_of_row(tie_break_feature(away, own[lane], other[lane]))
            listed += 1
    return listed


cdef inline int list_shared(uint16_t* places, const Weighing* work) noexcept nogil:
    """List the places of each lane's `shared_rows`, LANES apart."""
    cdef const Views* seen = &work.seen
    cdef Py_ssize_t lane, count = work.count
    cdef int half, away, listed = 2
    cdef uint16_t held, cards, hand_size = place_of_row(HAND_SIZE + work.setup.hand_size - 1)
    for lane in range(count):
        places[lane] = hand_size
        places[LANES + lane] = place_of_row(CARDS_LEFT + seen.cards_left[lane] - 1)
    for half in range(2):
        for lane in range(count):
            places[listed * LANES + lane] = place_of_row(half_set_row(HELD_SETS, half, seen.hand[lane]))
        listed += 1
        for away in range(work.setup.players):
            held = ALL_SPECIES if away == 0 else 0
            for lane in range(count):
                cards = seen.positions.unplayed[away][lane] & ~((seen.hand[lane] | seen.aside[lane]) & held)
                places[listed * LANES + lane] = place_of_row(half_set_row(unplayed_sets(away), half, cards))
            listed += 1
    return listed


cdef inline void list_moved(Weighing* work, const Network* network) noexcept nogil:
    """The rows of a page that has been tried."""
    cdef const Positions* after = &work.after.positions
    cdef Py_ssize_t lane, place, first = work.first_candidate, count = work.width
    cdef uint16_t* places = &work.moved_rows[0][first]
    cdef uint8_t[LANES] length
    for lane in range(count):
        places[lane], length[lane] = place_of_row(PLAYED + after.played[lane] - 1), length_in(after, lane)
    for place in range(MAX_WAITING):
        places = &work.moved_rows[1 + place][first]
        for lane in range(count):
            places[lane] = place_of_row(queue_feature(length[lane], place, after.queue[place][lane]))
    if work.may_open:
        places = &work.moved_rows[1 + MAX_WAITING][first]
        list_leads(places, ROWS_APART, work, after, network.lead_scale, count)


cdef inline void note_endings(Weighing* work) noexcept nogil:
    """A move that ends the game is rated by its result, and not by the network."""
    cdef const Views* after = &work.after
    cdef Py_ssize_t lane, seat, count = work.width
    cdef Setup setup = work.setup[0]
    cdef uint8_t* winners = &work.winners[work.first_candidate]
    cdef uint8_t fewest = MAX_TURNS
    for lane in range(count):
        fewest = min(fewest, after.cards_left[lane])
    if not has_ended(&setup, fewest, 0):
        memset(winners, 0, count)
        return
    for seat in range(setup.players, MAX_PLAYERS):
        memset(work.after.positions.worth[seat], 0, count * sizeof(int16_t))
    for lane in range(count):
        winners[lane] = only_if(
            has_ended(&setup, after.cards_left[lane], length_in(&after.positions, lane)),
            leaders_in(&after.positions, setup.players, lane),
        )


cdef inline void weigh_candidate(
    Weighing* work, const Network* network, Py_ssize_t lane, Py_ssize_t candidate, int leads, int cards_left
) noexcept nogil:
    cdef int16_t[BAND_PRODUCTS] values
    cdef Rows rows = Rows(&work.moved_rows[0][candidate], ROWS_APART, 1 + MAX_WAITING + leads)
    forward(work.terms[candidate], values, network, small_shape(), work.sums[lane], rows, cards_left)


cdef inline void weigh_games(
    Weighing* work, Network network, const uint16_t* lanes, Py_ssize_t count, const uint16_t* places,
    int shared, int leads,
) noexcept nogil:
    """The first moves of some games. `shared` rows are added once a game, and `leads` rows for each move."""
    cdef Py_ssize_t index, lane, page, pages = work.held
    cdef int cards_left
    for index in range(count):
        lane = lanes[index]
        cards_left = work.seen.cards_left[lane] - 1
        sum_rows(work.sums[lane], &network, small_shape(), Rows(places + lane, LANES, shared))
        for page in range(pages):
            weigh_candidate(work, &network, lane, page * LANES + lane, leads, cards_left)


cdef inline void weigh_further(
    Weighing* work, Network network, const uint16_t* candidates, Py_ssize_t count, int leads
) noexcept nogil:
    cdef Py_ssize_t index, lane
    for index in range(count):
        lane = work.lane[candidates[index]]
        weigh_candidate(work, &network, lane, candidates[index], leads, work.seen.cards_left[lane] - 1)


cdef inline Py_ssize_t sort_by_door(
    uint16_t* order, const Weighing* work, Py_ssize_t first, Py_ssize_t count
) noexcept nogil:
    """List first the candidates that cannot open the door, and count those. It spares a branch."""
    cdef const uint8_t* last_place = &work.seen.positions.queue[first_opening(&work.setup.door) - 1][0]
    cdef Py_ssize_t index, shut = 0
    for index in range(count):
        order[shut] = order[count - 1 - index + shut] = first + index
        shut += last_place[work.lane[first + index]] == 0
    return shut


cdef inline void run_network(Weighing* work, const Network* network) noexcept nogil:
    """Fill in `terms` and `winners`."""
    cdef uint16_t places[MAX_SHARED + MAX_LEADS][LANES]
    cdef uint16_t* order = work.order
    cdef int page, cards = list_shared(places[0], work)
    cdef int leads = list_leads(
        places[cards], LANES, work, &work.seen.positions, network.lead_scale, work.count
    )
    for page in range(pages_of(work)):
        turn_to_page(work, page, NEEDS_QUEUE | NEEDS_WORTH)
        try_page(work, NEEDS_OUTCOME | NEEDS_WORTH | NEEDS_TIE_BREAK)
        list_moved(work, network)
        note_endings(work)

    cdef Py_ssize_t count = work.count, shut = sort_by_door(order, work, 0, count)
    weigh_games(work, network[0], order, shut, places[0], cards + leads, 0)
    weigh_games(work, network[0], order + shut, count - shut, places[0], cards, leads)
    count = work.candidates - work.held * LANES
    shut = sort_by_door(order, work, work.held * LANES, count)
    weigh_further(work, network[0], order, shut, 0)
    weigh_further(work, network[0], order + shut, count - shut, leads)


cdef inline void read_ratings(float* out, const Weighing* work) noexcept nogil:
    """Write the network's ratings for the page that is being tried."""
    cdef const int32_t* terms = &work.terms[work.first_candidate][0]
    cdef const uint8_t* winners = &work.winners[work.first_candidate]
    cdef Py_ssize_t lane, count = work.width
    cdef uint8_t any_winners = 0
    for lane in range(count):
        out[lane] = log_odds(terms + TERMS * lane)
        any_winners |= winners[lane]
    for lane in range(count if any_winners else 0):
        out[lane] = finished_odds(twelfths(winners[lane], 0)) if winners[lane] else out[lane]
