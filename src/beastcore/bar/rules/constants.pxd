# The fixed numbers of Beasty Bar, and the limits that the core's arrays rely on.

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
    SPECIES_CODES = SPECIES + 1  # the species, and 0 for no animal
    ALL_SPECIES = (1 << SPECIES_CODES) - (1 << SKUNK)

cdef enum:
    MAX_PLAYERS = 4
    MAX_TURNS = MAX_PLAYERS * SPECIES
    MIN_LINE = 3                # the fewest animals that may open the door
    MAX_LINE = 5                # the most, and so the most in the queue during a turn
    MAX_WAITING = MAX_LINE - 1  # and between turns
    MAX_CHOICE = MAX_WAITING    # an animal's choices are numbered from 1 to this
    # Moves are numbered as in docs/rules.md. There is room for a chameleon among eleven animals that choose.
    USUAL_MOVES = 33
    MAX_MOVES = USUAL_MOVES + 2 * (SPECIES - 1) * (1 + MAX_CHOICE)
    # Any four species or gaps, so queues that play cannot reach are there too.
    PAIRS = SPECIES_CODES * SPECIES_CODES
    QUEUES = PAIRS * PAIRS
    MAX_POINTS = 100            # of one animal, so that two of them fit a byte
    MAX_SCORE = SPECIES * MAX_POINTS
