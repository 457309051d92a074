# What the learned evaluation sees. It rates a position just after a seat has moved and before it draws, from
# that seat's side, and uses only what that seat may know. Each feature has a row of weights; see layers.pxd.

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t, uint64_t

from beastcore.bar.rules.cards cimport (
    CARD_CODES, EACH_PLACE, SPECIES_BITS, SPECIES_MASK, card_at, queue_length,
)
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_TURNS, MAX_WAITING, SKUNK, SPECIES
from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.setup cimport Setup, score_of, seats_on, tie_break_of

cdef enum:
    MAX_LEAD = 20
    LEADS = 2 * MAX_LEAD + 1
    QUEUE_PLACES = MAX_WAITING * (MAX_WAITING + 1) // 2  # over queues of every length
    SAME_SCALE = 256  # see `Network.lead_scale`

# Where each group of features begins. Other seats are counted onwards from the seat itself.
cdef enum:
    IN_HAND = 0                                           # species
    UNPLAYED = IN_HAND + SPECIES                          # seat, species; for the seat itself, its pile
    QUEUED = UNPLAYED + MAX_PLAYERS * SPECIES             # length and place, card or gap
    LEAD = QUEUED + QUEUE_PLACES * CARD_CODES             # other seat, difference of scores
    TIE_BREAK = LEAD + (MAX_PLAYERS - 1) * LEADS          # other seat, difference of tie-breaks
    HAND_SIZE = TIE_BREAK + (MAX_PLAYERS - 1) * LEADS
    CARDS_LEFT = HAND_SIZE + SPECIES
    FEATURES = CARDS_LEFT + MAX_TURNS

# Rows that are not learned, but worked out from those. They spare inference most of its additions.
cdef enum:
    HALF = SPECIES // 2
    HALF_SETS = 1 << HALF
    PLAYED = FEATURES                                     # species: takes back its IN_HAND row
    HELD_SETS = PLAYED + SPECIES                          # half of the species, set: a sum of IN_HAND rows
    UNPLAYED_SETS = HELD_SETS + 2 * HALF_SETS             # seat, half, set: a sum of UNPLAYED rows
    ALL_ROWS = UNPLAYED_SETS + MAX_PLAYERS * 2 * HALF_SETS
    MAX_SHARED = 2 + 2 * (1 + MAX_PLAYERS)  # rows that all of a position's moves share
    MAX_LEADS = 2 * (MAX_PLAYERS - 1)
    MAX_MOVED = 1 + MAX_WAITING + MAX_LEADS  # rows that differ from move to move


cdef inline uint16_t undrawn(const Position* position, int seat) noexcept nogil:
    """The mover's pile; and all unplayed cards of another seat."""
    cdef uint16_t known = position.hand[seat] | position.aside[seat] if seat == position.mover else 0
    return position.unplayed[seat] & ~known


cdef inline uint64_t card_features(const Setup* setup, const Position* position) noexcept nogil:
    """The set of those before QUEUED."""
    cdef uint64_t features = position.hand[position.mover] >> SKUNK << IN_HAND
    cdef int seat, group
    for seat in range(setup.players):
        group = UNPLAYED + SPECIES * seats_on(setup, position.mover, seat)
        features |= <uint64_t>undrawn(position, seat) >> SKUNK << group
    return features


cdef inline int lead_index(int lead) noexcept nogil:
    return MAX_LEAD + max(-MAX_LEAD, min(lead, <int>MAX_LEAD))


cdef inline int lead_feature(
    const Setup* setup, int seats_away, int own, int other, int lead_scale
) noexcept nogil:
    """The feature for one seat's lead over another, from their worth."""
    cdef int lead = (score_of(setup, own) - score_of(setup, other)) * lead_scale
    lead += SAME_SCALE // 2 if lead > 0 else -SAME_SCALE // 2
    return LEAD + LEADS * (seats_away - 1) + lead_index(lead // SAME_SCALE)


cdef inline int tie_break_feature(int seats_away, int own, int other) noexcept nogil:
    return TIE_BREAK + LEADS * (seats_away - 1) + lead_index(tie_break_of(own) - tie_break_of(other))


cdef inline int lead_features(
    uint16_t* features, const Setup* setup, const int16_t* worth, int seat, int lead_scale
) noexcept nogil:
    cdef int other, away, count = 0
    for other in range(setup.players):
        if other == seat:
            continue
        away = seats_on(setup, seat, other)
        features[count] = lead_feature(setup, away, worth[seat], worth[other], lead_scale)
        count += 1
        if setup.bonus:
            features[count] = tie_break_feature(away, worth[seat], worth[other])
            count += 1
    return count


cdef inline uint16_t half_set_row(int sets, int half, uint16_t species) noexcept nogil:
    """The row that stands for one half of a set, in HELD_SETS or a seat's UNPLAYED_SETS."""
    return sets + half * HALF_SETS + ((species >> (SKUNK + half * HALF)) & (HALF_SETS - 1))


cdef inline int unplayed_sets(int seats_away) noexcept nogil:
    return UNPLAYED_SETS + seats_away * 2 * HALF_SETS


cdef inline int shared_rows(uint16_t* rows, const Setup* setup, const Position* before) noexcept nogil:
    """The hand's size, the cards left, and rows that add up to those of `card_features`."""
    cdef int half, seat, count = 2
    rows[0], rows[1] = HAND_SIZE + setup.hand_size - 1, CARDS_LEFT + before.cards_left - 1
    for half in range(2):
        rows[count] = half_set_row(HELD_SETS, half, before.hand[before.mover])
        count += 1
        for seat in range(setup.players):
            rows[count] = half_set_row(
                unplayed_sets(seats_on(setup, before.mover, seat)), half, undrawn(before, seat)
            )
            count += 1
    return count


cdef inline uint32_t from_side_of(const Setup* setup, uint32_t queue, int seat) noexcept nogil:
    """The queue with its owners counted onwards from a seat."""
    # All four cards at once: add players - seat to each owner, then wrap those that are too high.
    cdef uint32_t species_bits = <uint32_t>EACH_PLACE * SPECIES_MASK, next_owner = EACH_PLACE << SPECIES_BITS
    cdef uint32_t is_card = ((queue & species_bits) + species_bits) & next_owner
    cdef uint32_t turned = queue + is_card * (setup.players - seat)
    # An owner of `players` or more, counted on to 8, carries into its fourth bit.
    cdef uint32_t too_high = ((turned + next_owner * (8 - setup.players)) >> 3) & next_owner
    return turned - too_high * setup.players


cdef inline uint16_t queue_feature(uint8_t length, int place, uint8_t turned_card) noexcept nogil:
    cdef uint16_t shorter = <uint16_t>(length * (length - 1)) >> 1  # the places of all shorter queues
    return QUEUED + CARD_CODES * (shorter + place) + turned_card


cdef inline int queue_features(uint16_t* features, uint32_t turned_queue) noexcept nogil:
    cdef int place, length = queue_length(turned_queue)
    for place in range(MAX_WAITING):
        features[place] = queue_feature(length, place, card_at(turned_queue, place))
    return MAX_WAITING
