# The greedy player's value of each candidate. It gives the same as `Greedy.best_slots`.
#
# A turn moves the bytes of the queue about without reading them. So each card is replaced by its code
# beforehand, which spares looking up the points of every candidate's survivors.

from libc.stdint cimport int16_t, int32_t, uint8_t
from libc.string cimport memcpy

from beastcore.bar.kernel.blocks.positions cimport Positions
from beastcore.bar.kernel.blocks.turns cimport move_survivors, points_for
from beastcore.bar.kernel.weighing.state cimport PlaceWeights, Weighing
from beastcore.bar.rules.constants cimport MAX_WAITING, SPECIES, SPECIES_CODES
from beastcore.bar.rules.transitions cimport opens_door
from beastcore.support.arrays cimport CACHE_LINE, LANES
from beastcore.support.bits cimport only_if

# A card's code is 0 for no card, or else its points plus one, with this bit if it is another seat's.
cdef enum:
    RIVAL = 128


cdef inline Py_ssize_t in_whole_vectors(Py_ssize_t count) noexcept nogil:
    """Lanes past the last are worked on in vain, which is cheaper than ending each loop one at a time."""
    return (count + CACHE_LINE - 1) & -CACHE_LINE


cdef inline void replace_by_codes(uint8_t* cards, const Weighing* work, Py_ssize_t count) noexcept nogil:
    cdef uint8_t[SPECIES_CODES] codes
    cdef Py_ssize_t lane, species
    for species in range(SPECIES_CODES):
        codes[species] = work.setup.points[species] + 1
    for lane in range(in_whole_vectors(count)):
        cards[lane] = points_for(cards[lane], codes) | only_if(cards[lane] > SPECIES, RIVAL)


cdef inline void rank_greedily(
    int32_t* ranks, Weighing* work, const PlaceWeights* by_place, bint is_new
) noexcept nogil:
    """Rank the page that has been tried as `greedy` would. This spoils `after`."""
    cdef Positions* after = &work.after.positions
    cdef Py_ssize_t lane, survivor, count = in_whole_vectors(work.width)
    cdef int16_t gains[MAX_WAITING][LANES]
    cdef int16_t worth, bonus = work.setup.bonus - 1, others = work.setup.players - 1
    cdef PlaceWeights weights = by_place[0]
    cdef int32_t value, opens
    cdef uint8_t code
    if is_new:
        memcpy(work.coded_queue, work.before.positions.queue, sizeof(work.coded_queue))
        for survivor in range(MAX_WAITING):
            replace_by_codes(work.coded_queue[survivor], work, count)
    replace_by_codes(after.played, work, count)
    memcpy(after.queue, work.coded_queue, sizeof(after.queue))
    move_survivors(after, 0, count)
    for survivor in range(MAX_WAITING):
        for lane in range(count):
            code = after.queue[survivor][lane]
            worth = (bonus & -<int16_t>(code != 0)) + (code & ~RIVAL)
            gains[survivor][lane] = worth * (<int16_t>-1 if code >= RIVAL else others)
    for lane in range(count):
        value, opens = 0, -<int32_t>opens_door(after.transition[lane])
        for survivor in range(MAX_WAITING):
            value += gains[survivor][lane] * (
                weights.weight[1][survivor] & opens | weights.weight[0][survivor] & ~opens
            )
        ranks[lane] = value
