# One turn in every lane. Blocks play their moves with this, and players try theirs.

from libc.stdint cimport int8_t, int16_t, uint8_t, uint16_t
from libc.string cimport memcpy, memset

from beastcore.bar.kernel.blocks.positions cimport (
    NEEDS_SETS, NEEDS_TIE_BREAK, NEEDS_WORTH, Positions, species_if_owned,
)
from beastcore.bar.rules.cards cimport card_of, species_of
from beastcore.bar.rules.constants cimport MAX_WAITING, SKUNK, SPECIES, SPECIES_CODES
from beastcore.bar.rules.door cimport Door, place_after
from beastcore.bar.rules.setup cimport Setup
from beastcore.bar.rules.transitions cimport NEWCOMER, Row, Transitions, opens_door, origin
from beastcore.support.arrays cimport CACHE_LINE, LANES
from beastcore.support.bits cimport EVERY_BIT, either, only_if, set_with


cdef inline void fill_species(
    uint8_t* species, const uint8_t* slots, const Transitions* table, Py_ssize_t count
) noexcept nogil:
    """Work out each lane's `species_in_slot` by comparisons, which vectorise."""
    cdef Py_ssize_t lane
    cdef int chooser
    cdef int8_t before_first
    cdef uint8_t own
    memcpy(species, slots, count)
    for chooser in range(table.chooser_count):
        before_first, own = table.first_further[chooser] - 1, table.choosers[chooser]
        for lane in range(count):
            species[lane] = either(<int8_t>slots[lane] > before_first, own, species[lane])


cdef inline void look_up_lanes(
    uint16_t* out, const Transitions* table, const uint16_t* numbers, const uint8_t* slots, Py_ssize_t count
) noexcept nogil:
    """Each lane's transition. This loop is scalar, and one with a fixed size of row is the quicker."""
    cdef const char* rows = table.rows
    cdef size_t size = table.row_size
    cdef Py_ssize_t lane
    if size == CACHE_LINE:
        for lane in range(count):
            out[lane] = (<const Row*>(rows + <size_t>numbers[lane] * CACHE_LINE)).transition[slots[lane]]
    else:
        for lane in range(count):
            out[lane] = (<const Row*>(rows + numbers[lane] * size)).transition[slots[lane]]


cdef inline uint8_t card_from(
    const Positions* now, Py_ssize_t lane, uint8_t place, uint8_t new
) noexcept nogil:
    return (
        only_if(place == 0, now.queue[0][lane]) | only_if(place == 1, now.queue[1][lane])
        | only_if(place == 2, now.queue[2][lane]) | only_if(place == 3, now.queue[3][lane])
        | only_if(place == NEWCOMER, new)
    )


cdef inline void move_survivors(Positions* now, int seat, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t lane
    cdef uint8_t owner = card_of(0, seat), new, first, second, third, fourth
    cdef uint16_t[LANES] transitions  # Clang vectorises only if it can tell them from the queue
    memcpy(transitions, now.transition, sizeof(transitions))
    for lane in range(count):
        new = now.played[lane] | owner
        first = card_from(now, lane, origin(transitions[lane], 0), new)
        second = card_from(now, lane, origin(transitions[lane], 1), new)
        third = card_from(now, lane, origin(transitions[lane], 2), new)
        fourth = card_from(now, lane, origin(transitions[lane], 3), new)
        now.queue[0][lane], now.queue[1][lane] = first, second
        now.queue[2][lane], now.queue[3][lane] = third, fourth


cdef inline void admit_lanes(Positions* now, const Door* door, Py_ssize_t count) noexcept nogil:
    """Where the door opens, take those who enter off the survivors in the queue."""
    cdef Py_ssize_t lane
    cdef int survivor, place
    cdef uint8_t* source
    cdef uint8_t* target
    cdef uint8_t card
    cdef uint8_t[LANES] opens
    for lane in range(count):
        opens[lane] = only_if(opens_door(now.transition[lane]), EVERY_BIT)
    for survivor in range(MAX_WAITING):
        place = place_after(door, True, survivor)
        source = now.queue[survivor]
        if place < 0:
            target = now.admitted[survivor]
            for lane in range(count):
                card = source[lane]
                target[lane], source[lane] = card & opens[lane], card & ~opens[lane]
        else:
            target = now.queue[place]
            for lane in range(count):
                card = source[lane]
                target[lane], source[lane] = target[lane] | card & opens[lane], card & ~opens[lane]
    if door.admit % 2:
        memset(now.admitted[door.admit], 0, count)  # they are scored in twos


cdef inline uint8_t points_for(uint8_t card, const uint8_t* points) noexcept nogil:
    """A look-up written as comparisons, which vectorise."""
    cdef uint8_t species, found = 0, wanted = species_of(card)
    for species in range(1, SPECIES + 1):
        found |= only_if(wanted == species, points[species])
    return found


cdef inline void score_lanes(
    Positions* now, const Setup* setup, int place, bint with_points, Py_ssize_t count
) noexcept nogil:
    """Add two of the admitted, from a place on, to their owners' worth. No more fit a byte."""
    cdef const uint8_t* first = now.admitted[place]
    cdef const uint8_t* second = now.admitted[place + 1]
    cdef Py_ssize_t lane
    cdef uint8_t[SPECIES_CODES] points
    cdef uint8_t[LANES] first_points, second_points
    cdef uint8_t weakest, gained, animals
    cdef int16_t bonus = setup.bonus
    cdef int16_t* worth
    cdef bint owns_first, owns_second
    cdef int seat
    memcpy(points, setup.points, sizeof(points))
    if with_points:
        for lane in range(count):
            first_points[lane] = points_for(first[lane], points)
            second_points[lane] = points_for(second[lane], points)
    else:
        memset(first_points, 0, count)
        memset(second_points, 0, count)
    for seat in range(setup.players):
        worth = now.worth[seat]
        weakest = card_of(SKUNK, seat)
        for lane in range(count):
            owns_first = <uint8_t>(first[lane] - weakest) < SPECIES
            owns_second = <uint8_t>(second[lane] - weakest) < SPECIES
            gained = only_if(owns_first, first_points[lane]) + only_if(owns_second, second_points[lane])
            animals = only_if(owns_first, 1) + only_if(owns_second, 1)
            worth[lane] += gained + animals * bonus


cdef inline void add_to_set(uint16_t* sets, const uint8_t* cards, int seat, Py_ssize_t count) noexcept nogil:
    """Add each lane's card to its set of species, if it is this seat's."""
    cdef Py_ssize_t lane
    cdef uint8_t owner = card_of(0, seat)
    for lane in range(count):
        sets[lane] |= set_with(species_if_owned(cards[lane], owner))


cdef inline void pass_door(Positions* now, const Setup* setup, int needs, Py_ssize_t count) noexcept nogil:
    """The rest of a turn, after `move_survivors`."""
    cdef int place, owner
    admit_lanes(now, &setup.door, count)
    if needs & NEEDS_WORTH:
        for place in range(0, setup.door.admit, 2):
            score_lanes(now, setup, place, needs & NEEDS_TIE_BREAK or not setup.bonus, count)
    if needs & NEEDS_SETS:
        for owner in range(setup.players):
            for place in range(setup.door.admit):
                add_to_set(now.in_bar[owner], now.admitted[place], owner, count)


cdef inline void advance_lanes(
    Positions* now, const Setup* setup, int seat, int needs, bint may_open, Py_ssize_t count
) noexcept nogil:
    """Play `now.played` and `now.transition` for a seat. Without `may_open`, the door stays shut."""
    cdef Py_ssize_t lane
    cdef uint16_t* unplayed = now.unplayed[seat]
    move_survivors(now, seat, count)
    if needs & NEEDS_SETS:
        for lane in range(count):
            unplayed[lane] &= ~set_with(now.played[lane])
    if may_open:
        pass_door(now, setup, needs, count)
