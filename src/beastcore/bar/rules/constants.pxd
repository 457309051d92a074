# The words and fixed maxima of Beasty Bar.

from libc.stdint cimport int16_t, uint8_t

# A species is its strength. A set of species has bit `strength` set for each member.
cdef enum:
    SKUNK = 1
    PARROT = 2
    KANGAROO = 3
    MONKEY = 4
    CHAMELEON = 5
    SEAL = 6
    ZEBRA = 7
    GIRAFFE = 8
    SNAKE = 9
    CROCODILE = 10
    HIPPO = 11
    LION = 12
    SPECIES = 12
    ALL_SPECIES = 0x1FFE

cdef enum:
    MAX_PLAYERS = 4
    MAX_TURNS = 48
    WAITING = 4  # animals in the queue between turns, at most
    FULL = 5     # so many open the door
    MOVES = 33   # moves are numbered as in docs/rules.md
    WHOLE_WIN = 12  # wins are counted in twelfths, which two, three or four players can share

# The rules in force. Whoever has the highest total worth in the bar wins.
cdef struct Setup:
    int players
    int hand_size
    uint8_t points[SPECIES + 1]  # by species; under count scoring these are the tie-break
    int16_t bonus                # added for each animal: 256 under count scoring, otherwise 0


# A card is one byte, and 0 is no card.
cdef inline uint8_t card_of(int species, int owner) noexcept nogil:
    return species | owner << 4


cdef inline int species_of(uint8_t card) noexcept nogil:
    return card & 15


cdef inline int owner_of(uint8_t card) noexcept nogil:
    return card >> 4


cdef inline int worth_of(const Setup* setup, int species) noexcept nogil:
    return setup.bonus + setup.points[species]


cdef inline int score_of(const Setup* setup, int worth) noexcept nogil:
    """A total worth without its tie-break."""
    return worth >> 8 if setup.bonus else worth


cdef inline int seat_after(const Setup* setup, int seat) noexcept nogil:
    return 0 if seat + 1 == setup.players else seat + 1


cdef inline int leaders(const Setup* setup, const int16_t* worth) noexcept nogil:
    """The set of seats with the highest worth."""
    cdef int seat, best = 0, seats = 0
    for seat in range(setup.players):
        best = max(best, worth[seat])
    for seat in range(setup.players):
        seats |= (worth[seat] == best) << seat
    return seats


cdef inline int twelfths(int winners, int seat) noexcept nogil:
    """A seat's part of a win."""
    # One hexadecimal digit for each set of winners: what each of them gets.
    return ((0x3446466C466C6CC0ULL >> (4 * winners)) & 15) * ((winners >> seat) & 1)


cdef inline Setup read_setup(object numbers) except *:
    """From (players, hand size, bonus, twelve points)."""
    cdef Setup setup
    cdef int species
    setup.players, setup.hand_size, setup.bonus, points = numbers
    if not (2 <= setup.players <= MAX_PLAYERS and 1 <= setup.hand_size <= SPECIES and len(points) == SPECIES):
        raise ValueError(f"impossible setup {numbers}")
    setup.points[0] = 0
    for species in range(SPECIES):
        setup.points[species + 1] = points[species]
    return setup
