# Zones, as one set of species for each seat.

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

from beastcore.bar.formulas.names cimport (
    MINE, NAME_IN, NAME_LEN, NAME_STRONGEST, NAME_TOTAL, NAME_WEAKEST, THEIRS, ZONE_ADMITTED, ZONE_BAR,
    ZONE_DRAIN, ZONE_DRAINED, ZONE_HAND, ZONE_PILE, ZONE_QUEUE, ZONE_UNPLAYED,
)
from beastcore.bar.kernel.blocks.positions cimport Positions
from beastcore.bar.kernel.blocks.turns cimport add_to_set
from beastcore.bar.kernel.weighing.state cimport Views, Weighing
from beastcore.bar.rules.constants cimport MAX_WAITING, SPECIES
from beastcore.bar.rules.setup cimport points_of
from beastcore.formulas.program cimport Reading
from beastcore.support.arrays cimport LANES
from beastcore.support.bits cimport set_with


cdef inline void add_queue(uint16_t* sets, const Views* views, int seat, Py_ssize_t count) noexcept nogil:
    cdef int place
    for place in range(MAX_WAITING):
        add_to_set(sets, views.positions.queue[place], seat, count)


cdef inline void add_admitted(uint16_t* sets, const Weighing* work, int seat) noexcept nogil:
    cdef int place
    for place in range(work.setup.door.admit):
        add_to_set(sets, work.after.positions.admitted[place], seat, work.width)


cdef inline void fill_zone(
    uint16_t* sets, const Weighing* work, const Views* views, int zone, int seat
) noexcept nogil:
    cdef const Positions* positions = &views.positions
    cdef Py_ssize_t lane, count = work.width
    cdef uint16_t[LANES] kept
    cdef uint16_t in_play = work.setup.species
    memset(sets, 0, count * sizeof(uint16_t))
    if zone == ZONE_HAND and seat == 0:
        memcpy(sets, views.hand, count * sizeof(uint16_t))
    elif zone == ZONE_PILE and seat == 0:
        for lane in range(count):
            sets[lane] = positions.unplayed[0][lane] & ~(views.hand[lane] | views.aside[lane])
    elif zone == ZONE_UNPLAYED and seat == 0:
        for lane in range(count):
            sets[lane] = positions.unplayed[0][lane] & ~views.aside[lane]
    elif zone == ZONE_UNPLAYED:
        memcpy(sets, positions.unplayed[seat], count * sizeof(uint16_t))
    elif zone == ZONE_QUEUE:
        add_queue(sets, views, seat, count)
    elif zone == ZONE_BAR:
        memcpy(sets, positions.in_bar[seat], count * sizeof(uint16_t))
    elif zone == ZONE_DRAIN:
        add_queue(sets, views, seat, count)
        for lane in range(count):
            sets[lane] |= positions.unplayed[seat][lane] | positions.in_bar[seat][lane]
            sets[lane] ^= in_play
    elif zone == ZONE_ADMITTED:
        add_admitted(sets, work, seat)
    elif zone == ZONE_DRAINED:
        add_queue(sets, work.before, seat, count)
        add_to_set(sets, work.after.positions.played, seat, count)
        memset(kept, 0, count * sizeof(uint16_t))
        add_queue(kept, &work.after, seat, count)
        add_admitted(kept, work, seat)
        for lane in range(count):
            sets[lane] &= ~kept[lane]


cdef inline void whole_up_to(
    uint8_t* out, const float* values, uint32_t highest, Py_ssize_t count
) noexcept nogil:
    """Values as species or places: 0 unless they are whole numbers from 1 to `highest`."""
    cdef Py_ssize_t lane
    cdef float value, zero = 0, limit = highest
    cdef int32_t whole
    for lane in range(count):
        value = values[lane]
        whole = <int32_t>(value if (value > zero) & (value <= limit) else zero)
        out[lane] = whole & -<int32_t>(<float>whole == value)


cdef inline void keep_extremes(uint16_t* sets, bint strongest, Py_ssize_t count) noexcept nogil:
    """Replace each set by its strongest or weakest member, or 0."""
    cdef uint16_t[LANES] members
    cdef Py_ssize_t lane
    cdef uint16_t rank, species, bit
    memcpy(members, sets, count * sizeof(uint16_t))
    for rank in range(SPECIES):
        species = 1 + rank if strongest else SPECIES - rank
        bit = 1 << species
        for lane in range(count):
            sets[lane] = species if members[lane] & bit else sets[lane]


cdef inline void read_zone(
    float* out, const Weighing* work, const Views* views, const Reading* reading, const float* wanted
) noexcept nogil:
    """Whether it holds the wanted species, its cards, their points, or its strongest or weakest."""
    cdef Py_ssize_t lane, count = work.width
    cdef uint16_t[LANES] sets, found
    cdef uint8_t[LANES] members
    cdef uint16_t bit, points
    cdef int seat, species
    memset(found, 0, count * sizeof(uint16_t))
    for seat in range(reading.part == THEIRS, 1 if reading.part == MINE else work.setup.players):
        fill_zone(sets, work, views, reading.zone, seat)
        if reading.name != NAME_LEN and reading.name != NAME_TOTAL:
            for lane in range(count):
                found[lane] |= sets[lane]
            continue
        for species in range(1, SPECIES + 1):
            bit, points = 1 << species, points_of(work.setup, species) if reading.name == NAME_TOTAL else 1
            for lane in range(count):
                found[lane] += points if sets[lane] & bit else 0
    if reading.name == NAME_IN:
        whole_up_to(members, wanted, SPECIES, count)
        for lane in range(count):
            found[lane] = (found[lane] & set_with(members[lane])) != 0
    elif reading.name in (NAME_STRONGEST, NAME_WEAKEST):
        keep_extremes(found, reading.name == NAME_STRONGEST, count)
    for lane in range(count):
        out[lane] = found[lane]
