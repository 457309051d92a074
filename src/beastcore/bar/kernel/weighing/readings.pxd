# The value of each name, for the page of candidates that is being tried. docs/strategies.md lists the names.

from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from beastcore.bar.formulas.names cimport (
    BEFORE, FINAL, NAME_ACTS_AS, NAME_AT, NAME_BEST, NAME_CARD, NAME_CARDS_LEFT, NAME_COUNT, NAME_DOOR,
    NAME_IN, NAME_LAST_ACTS_AS, NAME_LAST_CARD, NAME_LAST_CHOICE, NAME_LEAD, NAME_LEARNED, NAME_LEN,
    NAME_NOISE, NAME_OWN_TURN, NAME_PLACE, NAME_PLACE_OF, NAME_PLAYERS, NAME_POINTS, NAME_RANDOM,
    NAME_REACHES_BAR, NAME_SCORE, NAME_SEAT, NAME_SIDE, NAME_STRONGEST, NAME_TIE_BREAK, NAME_TOTAL, NAME_TURN,
    NAME_WEAKEST, NAME_WON,
)
from beastcore.bar.kernel.blocks.positions cimport Positions, number_in
from beastcore.bar.kernel.blocks.turns cimport points_for
from beastcore.bar.kernel.weighing.ratings cimport read_ratings
from beastcore.bar.kernel.weighing.state cimport (
    DECISION_WORD, NOISE_WORDS, Finished, Views, Weighing, word_for,
)
from beastcore.bar.kernel.weighing.zones cimport read_zone, whole_up_to
from beastcore.bar.rules.cards cimport species_of
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_WAITING, SPECIES, SPECIES_CODES
from beastcore.bar.rules.deck cimport Deck, Move
from beastcore.bar.rules.door cimport Door, place_after
from beastcore.bar.rules.ending cimport win_share
from beastcore.bar.rules.setup cimport Setup, all_turns, points_of, score_of, tie_break_of
from beastcore.bar.rules.transitions cimport NEWCOMER, move_at, opens_door, origin
from beastcore.bar.rules.view cimport NO_MOVE
from beastcore.formulas.program cimport Reading, rank_of, value_of
from beastcore.support.arrays cimport LANES
from beastcore.support.bits cimport either, only_if, set_with
from beastcore.support.streams cimport fraction, word


cdef inline void read_clock(float* out, const Weighing* work, const Views* views, int name) noexcept nogil:
    cdef Py_ssize_t lane, count = work.width
    cdef const uint8_t* left = &work.before.cards_left[0]
    cdef int32_t turns = all_turns(work.setup)
    cdef float players = work.setup.players
    if name == NAME_PLAYERS:
        for lane in range(count):
            out[lane] = players
    elif name == NAME_TURN:
        for lane in range(count):
            out[lane] = 1 + turns - left[lane]
    elif name == NAME_OWN_TURN:
        for lane in range(count):
            out[lane] = 1 + <int32_t>(<float>(turns - left[lane]) / players)  # integer division stays scalar
    else:
        for lane in range(count):
            out[lane] = views.cards_left[lane]


cdef inline void read_score(float* out, const Weighing* work, const Positions* now, int name) noexcept nogil:
    cdef Py_ssize_t lane, other, count = work.width
    cdef Setup setup = work.setup[0]
    cdef int16_t[LANES] rival
    memset(rival, 0, count * sizeof(int16_t))
    for other in range(1, 1 if name == NAME_SCORE else setup.players):
        for lane in range(count):
            rival[lane] = max(rival[lane], now.worth[other][lane])
    if name == NAME_TIE_BREAK:
        for lane in range(count):
            out[lane] = tie_break_of(now.worth[0][lane]) - tie_break_of(rival[lane]) if setup.bonus else 0
    else:
        for lane in range(count):
            out[lane] = score_of(&setup, now.worth[0][lane]) - score_of(&setup, rival[lane])


cdef inline void read_last_move(float* out, const Weighing* work, int name) noexcept nogil:
    cdef uint8_t[NO_MOVE + 1] parts
    cdef const Deck* deck = work.setup.deck
    cdef Py_ssize_t lane, move
    parts[<int>NO_MOVE] = 0
    for move in range(deck.move_count):
        if name == NAME_LAST_CHOICE:
            parts[move] = deck.moves[move].choice
        else:
            parts[move] = deck.moves[move].species if name == NAME_LAST_CARD else deck.moves[move].acts_as
    for lane in range(work.width):
        out[lane] = parts[work.before.last_move[lane]]


cdef inline void find_in_queue(
    float* out, const Positions* now, bint counts, const float* species, Py_ssize_t count
) noexcept nogil:
    """How many of a species are queued, or the place of the first."""
    cdef Py_ssize_t lane
    cdef uint8_t[LANES] wanted, found
    cdef uint8_t is_match
    cdef int place
    whole_up_to(wanted, species, SPECIES, count)
    memset(found, 0, count)
    for place in range(MAX_WAITING - 1, -1, -1):
        for lane in range(count):
            is_match = (species_of(now.queue[place][lane]) == wanted[lane]) & (wanted[lane] != 0)
            found[lane] = either(is_match, either(counts, found[lane], place) + 1, found[lane])
    for lane in range(count):
        out[lane] = found[lane]


cdef inline void read_best(float* out, const Weighing* work, int which, const float* values) noexcept nogil:
    """While `find_bests` is at work, the page's own values also go into the next pass's bests."""
    cdef const uint16_t* lanes = &work.lane[work.first_candidate]
    cdef const uint8_t* slot = &work.slot[work.first_candidate]
    cdef Py_ssize_t index, at
    for index in range(work.width):
        at = which * LANES + lanes[index]
        out[index] = value_of(work.bests[at])
        if work.rising and slot[index]:
            work.rising[at] = max(work.rising[at], rank_of(values[index]))


cdef inline void read_queue(
    float* out, const Positions* now, const Reading* reading, const float* places, Py_ssize_t count
) noexcept nogil:
    """The species or the side of the card at a place."""
    cdef Py_ssize_t lane, place
    cdef uint8_t[LANES] wanted, found
    cdef const uint8_t* cards = found
    cdef int8_t side
    if reading.place:
        cards = now.queue[reading.place - 1]
    else:
        memset(found, 0, count)
        whole_up_to(wanted, places, MAX_WAITING, count)
        for place in range(MAX_WAITING):
            for lane in range(count):
                found[lane] |= only_if(wanted[lane] == place + 1, now.queue[place][lane])
    if reading.name == NAME_AT:
        for lane in range(count):
            out[lane] = species_of(cards[lane])
    else:
        for lane in range(count):
            side = -1 if cards[lane] > SPECIES else cards[lane] != 0
            out[lane] = side


cdef inline void read_points(
    float* out, const Setup* setup, const float* species, Py_ssize_t count
) noexcept nogil:
    cdef Py_ssize_t lane, index
    cdef uint8_t[SPECIES_CODES] points
    cdef uint8_t[LANES] wanted
    for index in range(SPECIES_CODES):
        points[index] = points_of(setup, index)
    whole_up_to(wanted, species, SPECIES, count)
    for lane in range(count):
        out[lane] = points_for(wanted[lane], points)


cdef inline void read_move(float* out, const Weighing* work, int name) noexcept nogil:
    cdef const Positions* after = &work.after.positions
    cdef const uint8_t* slot = &work.slot[work.first_candidate]
    cdef Py_ssize_t lane, count = work.width
    cdef Door door = work.setup.door
    cdef Move move
    cdef int number, survivor, place
    if name == NAME_CARD:
        for lane in range(count):
            out[lane] = after.played[lane]
    elif name == NAME_DOOR:
        for lane in range(count):
            out[lane] = opens_door(after.transition[lane])
    elif name == NAME_PLACE:
        for lane in range(count):
            place = -1
            for survivor in range(MAX_WAITING):
                place = survivor if origin(after.transition[lane], survivor) == NEWCOMER else place
            out[lane] = max(0, 1 + place_after(&door, opens_door(after.transition[lane]), place))
    else:
        for lane in range(count):
            number = number_in(&work.before.positions, lane)
            move = work.setup.deck.moves[move_at(work.setup.table, number, slot[lane])]
            out[lane] = move.acts_as if name == NAME_ACTS_AS else move.choice


cdef inline void read_chance(float* out, const Weighing* work, bint for_each_move) noexcept nogil:
    cdef const Views* before = work.before
    cdef const uint8_t* slot = &work.slot[work.first_candidate]
    cdef Py_ssize_t lane, count = work.width
    cdef uint32_t counter
    for lane in range(count):
        counter = NOISE_WORDS + word_for(slot[lane]) if for_each_move else DECISION_WORD
        out[lane] = fraction(word(before.key_low[lane], before.key_high[lane], counter))


cdef inline void read_finished(float* out, const Weighing* work, int name) noexcept nogil:
    cdef Finished known = work.finished
    cdef Py_ssize_t lane, count = work.width
    cdef float[1 << MAX_PLAYERS] shares
    cdef int winners
    if name == NAME_SEAT:
        for lane in range(count):
            out[lane] = known.seat
    elif name == NAME_WON:
        shares[0] = 0  # A lane without a game has no share.
        for winners in range(1, 1 << MAX_PLAYERS):
            shares[winners] = win_share(winners, known.seat)
        for lane in range(count):
            out[lane] = shares[known.winners[lane]]
    else:
        for lane in range(count):
            out[lane] = (known.in_bar[lane] & set_with(work.after.positions.played[lane])) != 0


cdef inline void read_name(
    void* game, const Reading* reading, float* out, const float* argument
) noexcept nogil:
    """A `Reader`, whose game is the `Weighing`."""
    cdef const Weighing* work = <Weighing*>game
    cdef const Views* views = work.before if reading.moment == BEFORE else &work.after
    cdef int name = reading.name
    if reading.moment == FINAL:
        views = work.finished.ending
    if name in (NAME_PLAYERS, NAME_TURN, NAME_OWN_TURN, NAME_CARDS_LEFT):
        read_clock(out, work, views, name)
    elif name in (NAME_SCORE, NAME_LEAD, NAME_TIE_BREAK):
        read_score(out, work, &views.positions, name)
    elif name in (NAME_LAST_CARD, NAME_LAST_ACTS_AS, NAME_LAST_CHOICE):
        read_last_move(out, work, name)
    elif name in (NAME_PLACE_OF, NAME_COUNT):
        find_in_queue(out, &views.positions, name == NAME_COUNT, argument, work.width)
    elif name == NAME_BEST:
        read_best(out, work, reading.place, argument)
    elif name in (NAME_AT, NAME_SIDE):
        read_queue(out, &views.positions, reading, argument, work.width)
    elif name == NAME_POINTS:
        read_points(out, work.setup, argument, work.width)
    elif name in (NAME_IN, NAME_LEN, NAME_TOTAL, NAME_STRONGEST, NAME_WEAKEST):
        read_zone(out, work, views, reading, argument)
    elif name in (NAME_RANDOM, NAME_NOISE):
        read_chance(out, work, name == NAME_NOISE)
    elif name in (NAME_SEAT, NAME_WON, NAME_REACHES_BAR):
        read_finished(out, work, name)
    elif name == NAME_LEARNED:
        read_ratings(out, work)
    else:
        read_move(out, work, name)
