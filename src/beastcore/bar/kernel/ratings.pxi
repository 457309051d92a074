# A small network's ratings of all candidates. It gives the same as `rate_slots`.
#
# Which rows to add is worked out a page at a time, over lanes. They are then added a game at a time, over the
# sums, because a game's moves share most of them. Leads count among the shared rows unless the door
# may open.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t
from libc.string cimport memset

from beastcore.bar.kernel.positions cimport NEEDS_TIE_BREAK, NEEDS_WORTH, Positions, leaders_in, length_in
from beastcore.bar.kernel.trials cimport NEEDS_OUTCOME, NEEDS_QUEUE, ROWS_APART, Scenes, Trials, pages_of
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
    uint16_t* places, Py_ssize_t stride, const Trials* trials, const Positions* now, int lead_scale,
    Py_ssize_t count,
) noexcept nogil:
    """Write places[k * stride + lane], and return how many k there are."""
    cdef Setup setup = trials.setup[0]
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


cdef int list_shared(uint16_t* places, const Trials* trials) noexcept nogil:
    """The same, LANES apart, for the rows of `shared_rows`."""
    cdef const Scenes* seen = &trials.seen
    cdef Py_ssize_t lane, count = trials.count
    cdef int half, away, listed = 2
    cdef uint16_t held, cards, hand_size = place_of_row(HAND_SIZE + trials.setup.hand_size - 1)
    for lane in range(count):
        places[lane] = hand_size
        places[LANES + lane] = place_of_row(CARDS_LEFT + seen.cards_left[lane] - 1)
    for half in range(2):
        for lane in range(count):
            places[listed * LANES + lane] = place_of_row(half_set_row(HELD_SETS, half, seen.hand[lane]))
        listed += 1
        for away in range(trials.setup.players):
            held = ALL_SPECIES if away == 0 else 0
            for lane in range(count):
                cards = seen.positions.unplayed[away][lane] & ~((seen.hand[lane] | seen.aside[lane]) & held)
                places[listed * LANES + lane] = place_of_row(half_set_row(unplayed_sets(away), half, cards))
            listed += 1
    return listed


cdef void list_moved(Trials* trials, const Network* network) noexcept nogil:
    """The rows of a page that has been tried."""
    cdef const Positions* after = &trials.after.positions
    cdef Py_ssize_t lane, place, first = trials.first_candidate, count = trials.width
    cdef uint16_t* places = &trials.moved_rows[0][first]
    cdef uint8_t[LANES] length
    for lane in range(count):
        places[lane], length[lane] = place_of_row(PLAYED + after.played[lane] - 1), length_in(after, lane)
    for place in range(MAX_WAITING):
        places = &trials.moved_rows[1 + place][first]
        for lane in range(count):
            places[lane] = place_of_row(queue_feature(length[lane], place, after.queue[place][lane]))
    if trials.may_open:
        places = &trials.moved_rows[1 + MAX_WAITING][first]
        list_leads(places, ROWS_APART, trials, after, network.lead_scale, count)


cdef void note_endings(Trials* trials) noexcept nogil:
    """A move that ends the game is rated by its result, and not by the network."""
    cdef const Scenes* after = &trials.after
    cdef Py_ssize_t lane, seat, count = trials.width
    cdef Setup setup = trials.setup[0]
    cdef uint8_t* winners = &trials.winners[trials.first_candidate]
    cdef uint8_t fewest = MAX_TURNS
    for lane in range(count):
        fewest = min(fewest, after.cards_left[lane])
    if not has_ended(&setup, fewest, 0):
        memset(winners, 0, count)
        return
    for seat in range(setup.players, MAX_PLAYERS):
        memset(trials.after.positions.worth[seat], 0, count * sizeof(int16_t))
    for lane in range(count):
        winners[lane] = only_if(
            has_ended(&setup, after.cards_left[lane], length_in(&after.positions, lane)),
            leaders_in(&after.positions, setup.players, lane),
        )


cdef inline void weigh_candidate(
    Trials* trials, const Network* network, Py_ssize_t lane, Py_ssize_t candidate, int leads, int cards_left
) noexcept nogil:
    cdef int16_t[BAND_PRODUCTS] values
    cdef Rows rows = Rows(&trials.moved_rows[0][candidate], ROWS_APART, 1 + MAX_WAITING + leads)
    forward(trials.terms[candidate], values, network, small_shape(), trials.sums[lane], rows, cards_left)


cdef inline void weigh_games(
    Trials* trials, Network network, const uint16_t* lanes, Py_ssize_t count, const uint16_t* places,
    int shared, int leads,
) noexcept nogil:
    """The first moves of some games. `shared` rows are added once a game, and `leads` rows for each move."""
    cdef Py_ssize_t index, lane, page, pages = trials.held
    cdef int cards_left
    for index in range(count):
        lane = lanes[index]
        cards_left = trials.seen.cards_left[lane] - 1
        sum_rows(trials.sums[lane], &network, small_shape(), Rows(places + lane, LANES, shared))
        for page in range(pages):
            weigh_candidate(trials, &network, lane, page * LANES + lane, leads, cards_left)


cdef inline void weigh_further(
    Trials* trials, Network network, const uint16_t* candidates, Py_ssize_t count, int leads
) noexcept nogil:
    cdef Py_ssize_t index, lane
    for index in range(count):
        lane = trials.lane[candidates[index]]
        weigh_candidate(trials, &network, lane, candidates[index], leads, trials.seen.cards_left[lane] - 1)


cdef inline Py_ssize_t sort_by_door(
    uint16_t* order, const Trials* trials, Py_ssize_t first, Py_ssize_t count
) noexcept nogil:
    """List first the candidates that cannot open the door, and count those. It spares a branch."""
    cdef const uint8_t* last_place = &trials.seen.positions.queue[first_opening(&trials.setup.door) - 1][0]
    cdef Py_ssize_t index, shut = 0
    for index in range(count):
        order[shut] = order[count - 1 - index + shut] = first + index
        shut += last_place[trials.lane[first + index]] == 0
    return shut


cdef void run_network(Trials* trials, const Network* network) noexcept nogil:
    """Fill in `terms` and `winners`."""
    cdef uint16_t places[MAX_SHARED + MAX_LEADS][LANES]
    cdef uint16_t* order = trials.order
    cdef int page, cards = list_shared(places[0], trials)
    cdef int leads = list_leads(
        places[cards], LANES, trials, &trials.seen.positions, network.lead_scale, trials.count
    )
    for page in range(pages_of(trials)):
        turn_to_page(trials, page, NEEDS_QUEUE | NEEDS_WORTH)
        try_page(trials, NEEDS_OUTCOME | NEEDS_WORTH | NEEDS_TIE_BREAK)
        list_moved(trials, network)
        note_endings(trials)

    cdef Py_ssize_t count = trials.count, shut = sort_by_door(order, trials, 0, count)
    weigh_games(trials, network[0], order, shut, places[0], cards + leads, 0)
    weigh_games(trials, network[0], order + shut, count - shut, places[0], cards, leads)
    count = trials.candidates - trials.held * LANES
    shut = sort_by_door(order, trials, trials.held * LANES, count)
    weigh_further(trials, network[0], order, shut, 0)
    weigh_further(trials, network[0], order + shut, count - shut, leads)


cdef void read_ratings(float* out, const Trials* trials) noexcept nogil:
    """Of the page that is being tried."""
    cdef const int32_t* terms = &trials.terms[trials.first_candidate][0]
    cdef const uint8_t* winners = &trials.winners[trials.first_candidate]
    cdef Py_ssize_t lane, count = trials.width
    cdef uint8_t any_winners = 0
    for lane in range(count):
        out[lane] = log_odds(terms + TERMS * lane)
        any_winners |= winners[lane]
    for lane in range(count if any_winners else 0):
        out[lane] = finished_odds(twelfths(winners[lane], 0)) if winners[lane] else out[lane]
