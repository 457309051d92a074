# Trying every legal move of many games at once. All is from the mover's side: it is seat 0 here.
#
# A candidate is one move of one game. Candidates are tried a page of LANES at a time. Page h has, in each
# lane, the first move of that game's card h. The further moves of the animals that choose are packed
# into the pages after those.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from beastcore.bar.kernel.blocks.positions cimport Positions
from beastcore.bar.network.features cimport MAX_MOVED, from_side_of
from beastcore.bar.network.shapes cimport BAND_SUMS, TERMS, Network
from beastcore.bar.rules.cards cimport card_at
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_TURNS, MAX_WAITING
from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.setup cimport Setup, seats_on
from beastcore.bar.rules.transitions cimport FIRST_FURTHER, SLOTS, Slots
from beastcore.bar.rules.view cimport View
from beastcore.formulas.program cimport Code
from beastcore.support.arrays cimport CACHE_LINE, LANES, Scratch, line_start, reserve
from beastcore.support.bits cimport lowest_bit

# More flags beside those of Positions.
cdef enum:
    NEEDS_QUEUE = 16    # before the move
    NEEDS_OUTCOME = 32  # the position after it
    NEEDS_NETWORK = 64
    NEEDS_FATE = 128    # which cards end in the bar
    NEEDS_ENDING = 256  # the position at the end

cdef enum:
    MAX_PAGES = SLOTS - 1
    MAX_CANDIDATES = MAX_PAGES * LANES
    ROWS_APART = MAX_CANDIDATES + CACHE_LINE  # lists a power of two apart would share cache sets
    # The random words of one decision: one for `random`, and two for each slot.
    DECISION_WORD = 0
    TIE_WORDS = 0
    NOISE_WORDS = 32
    WORDS = 2 * NOISE_WORDS

# What the mover may know. It has no room for a hidden card.
cdef struct Views:
    Positions positions
    uint8_t cards_left[LANES]
    uint8_t last_move[LANES]
    uint16_t hand[LANES]  # like the other sets, only if it is needed
    uint16_t aside[LANES]
    uint32_t key_low[LANES]  # This key gives the decision's random words.
    uint32_t key_high[LANES]

# What a question knows beyond the view. A strategy has none of it.
cdef struct Finished:
    int seat
    const uint8_t* winners   # by lane, as seats at the table
    const uint16_t* in_bar   # the mover's at the end; only with NEEDS_FATE
    const Views* ending     # only with NEEDS_ENDING

cdef struct Weighing:
    Views seen
    Views packed  # for a page of further moves, the view of each
    Views after
    # These arrays have an entry for each candidate.
    uint8_t slot[MAX_CANDIDATES]  # 0 where a game has fewer cards than another
    uint16_t lane[MAX_CANDIDATES]
    uint16_t transition[MAX_CANDIDATES]
    int32_t luck[MAX_CANDIDATES]  # settles the last ties; see `slot_in`
    int32_t standing[MAX_CANDIDATES]
    uint8_t chosen[LANES]
    Slots tied[LANES]  # a set of slots
    uint8_t coded_queue[MAX_WAITING][LANES]  # the queue as greedy.pxd codes it
    # These arrays are filled only with NEEDS_NETWORK; see ratings.pxd.
    int16_t sums[LANES][BAND_SUMS]
    uint16_t moved_rows[MAX_MOVED][ROWS_APART]  # the card played, the queue, and then the leads
    uint16_t order[MAX_CANDIDATES]
    int32_t terms[MAX_CANDIDATES][TERMS]
    uint8_t winners[MAX_CANDIDATES]  # 0 unless the move ends the game
    # These pointers lead to the memory just after the struct.
    float* registers  # [register][LANES]
    int32_t* ranks    # [line][candidate], as `rank_of` gives them
    int32_t* bests    # [which `best`][LANES], as ranks
    int32_t* rising   # the same while they are being found, and else NULL
    const Setup* setup
    Finished finished
    int count       # games
    int held        # pages of first moves
    int candidates  # where the last page ends
    bint may_open   # the door, in any of the games
    # The page that is being tried.
    const Views* before
    int first_candidate
    int width

# What greedy gives for each survivor of a turn, with the door shut and open.
cdef struct PlaceWeights:
    int32_t weight[2][MAX_WAITING]

# How a player rates moves: by a program, by place weights, or by the network alone. With both of the first
# two, the weights stand in for the program's last line.
cdef struct Rater:
    const Code* code
    const PlaceWeights* by_place
    const Network* network  # only with NEEDS_NETWORK, and a small one
    int needs
    bint draws_lots  # among tied moves; otherwise the lowest slot is played


cdef inline int lines_of(const Rater* rater) noexcept nogil:
    return rater.code.line_count if rater.code else 1


cdef inline Weighing* reserve_weighing(
    Scratch* scratch, const Setup* setup, const Rater* rater
) except NULL nogil:
    cdef size_t pages = setup.hand_size + setup.table.slot_count - FIRST_FURTHER
    cdef size_t registers = rater.code.registers if rater.code else 0
    cdef size_t bests = rater.code.bests if rater.code else 0
    cdef size_t arrays = registers + 2 * bests + lines_of(rater) * pages
    cdef size_t size = sizeof(Weighing) + CACHE_LINE + arrays * LANES * sizeof(float)
    cdef Weighing* work = <Weighing*>reserve(scratch, size)
    work.registers = <float*>line_start(work + 1)
    work.bests, work.rising = <int32_t*>(work.registers + LANES * registers), NULL
    work.ranks = work.bests + 2 * bests * LANES
    work.setup, work.count, work.held = setup, 0, setup.hand_size
    return work


cdef inline int pages_of(const Weighing* work) noexcept nogil:
    return (work.candidates + LANES - 1) // LANES


cdef inline int32_t* ranks_on(const Weighing* work, int line) noexcept nogil:
    """The candidates' ranks on one line."""
    return work.ranks + <size_t>line * LANES * pages_of(work)


cdef inline uint32_t word_for(uint8_t slot) noexcept nogil:
    """Few decks have slots past the first NOISE_WORDS, so theirs lie beyond those of all decisions."""
    return slot + (slot & NOISE_WORDS) * WORDS * MAX_TURNS


cdef inline uint8_t slot_in(int32_t luck) noexcept nogil:
    """The low bits of a candidate's luck hold its slot, inverted so that a lower one ranks higher."""
    return ~luck & (SLOTS - 1)


cdef inline void put_public_view(Views* views, int lane, const View* view) noexcept nogil:
    """All but the key."""
    cdef const Position* seen = &view.position
    cdef uint32_t queue = from_side_of(&view.setup, seen.queue, seen.mover)
    cdef int place, seat, turned
    for place in range(MAX_WAITING):
        views.positions.queue[place][lane] = card_at(queue, place)
    for seat in range(MAX_PLAYERS):
        turned = seats_on(&view.setup, seen.mover, seat) if seat < view.setup.players else seat
        views.positions.worth[turned][lane] = seen.worth[seat]
        views.positions.unplayed[turned][lane] = seen.unplayed[seat]
        views.positions.in_bar[turned][lane] = view.in_bar[seat]
    views.cards_left[lane], views.hand[lane] = seen.cards_left, seen.hand[seen.mover]
    views.aside[lane], views.last_move[lane] = seen.aside[seen.mover], view.last_move


cdef inline void put_view(Weighing* work, const View* view, uint64_t key) noexcept nogil:
    """Add one game to a fresh weighing."""
    cdef uint32_t hand = view.position.hand[view.position.mover]
    cdef int page, lane = work.count
    put_public_view(&work.seen, lane, view)
    work.seen.key_low[lane], work.seen.key_high[lane] = <uint32_t>key, <uint32_t>(key >> 32)
    for page in range(work.held):
        work.slot[page * LANES + lane] = lowest_bit(hand) if hand else 0
        hand &= hand - 1
    work.count += 1
