# The greedy player's value of each candidate. It gives the same as `Greedy.best_slots`.

from libc.stdint cimport int16_t, int32_t, uint8_t
from libc.string cimport memcpy

from beastcore.bar.kernel.positions cimport Positions
from beastcore.bar.kernel.trials cimport Greed, Trials
from beastcore.bar.rules.constants cimport MAX_WAITING, SPECIES, SPECIES_CODES
from beastcore.bar.rules.transitions cimport opens_door
from beastcore.support.arrays cimport LANES


cdef void rank_by_stakes(int32_t* ranks, Trials* trials, const Greed* greed) noexcept nogil:
    """Of the page that is being tried."""
    cdef Positions* after = &trials.after.positions
    cdef Py_ssize_t lane, survivor, count = trials.width
    cdef uint8_t[SPECIES_CODES] points
    cdef uint8_t[LANES] its_points
    cdef int16_t stakes[MAX_WAITING][LANES]
    cdef const uint8_t* card
    cdef int16_t worth, bonus = trials.setup.bonus, others = trials.setup.players - 1
    cdef Greed weights = greed[0]
    cdef int32_t value, opens
    memcpy(points, trials.setup.points, sizeof(points))
    try_page(trials, 0)
    memcpy(after.queue, trials.before.positions.queue, sizeof(after.queue))
    move_survivors(after, 0, count)
    for survivor in range(MAX_WAITING):
        card = after.queue[survivor]
        for lane in range(count):
            its_points[lane] = points_for(card[lane], points)
        for lane in range(count):
            worth = (bonus & -<int16_t>(card[lane] != 0)) + its_points[lane]
            stakes[survivor][lane] = worth * (<int16_t>-1 if card[lane] > SPECIES else others)
    for lane in range(count):
        value, opens = 0, -<int32_t>opens_door(after.transition[lane])
        for survivor in range(MAX_WAITING):
            value += stakes[survivor][lane] * (
                weights.weight[1][survivor] & opens | weights.weight[0][survivor] & ~opens
            )
        ranks[lane] = value
