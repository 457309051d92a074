"""Gradients for the learned evaluation, by temporal-difference learning from games against itself."""

from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from beastcore.bar.network.features cimport (
    FEATURES, HIDDEN, MAX_PRESENT, PRODUCTS, card_features, chance, from_side_of, lead_features,
    queue_features,
)
from beastcore.bar.players.learned cimport Learned, best_of
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_TURNS
from beastcore.bar.rules.deal cimport dealt_deck
from beastcore.bar.rules.position cimport Position, fill_hand, final_share, is_over, play, read_setup, start
from beastcore.bar.rules.setup cimport Setup
from beastcore.bar.rules.transitions cimport SLOTS, species_in_slot
from beastcore.support.streams cimport CHOICE_STREAM, DEAL_STREAM, Rng, any_bit, game_key, stream, uniform

# The rows and then the outputs, as floats.
cdef enum:
    OUTPUTS_AT = FEATURES * HIDDEN
    PARAMETERS = OUTPUTS_AT + MAX_TURNS * PRODUCTS

cdef struct Lesson:
    uint16_t features[MAX_PRESENT]
    int count
    int cards_left
    int seat
    float chosen  # the chance after the move played
    float best    # and after the best move


cdef void add_gradient(
    float* gradient, const float* weights, const Lesson* lesson, float target
) noexcept nogil:
    """Of the cross-entropy between the rating and the target."""
    cdef float[HIDDEN] sums, active, slope
    cdef const float* outputs = weights + OUTPUTS_AT + PRODUCTS * lesson.cards_left
    cdef const float* row
    cdef float* changes
    cdef float total = 0, zero = 0, one = 1
    cdef Py_ssize_t unit, index
    memset(sums, 0, sizeof(sums))
    for index in range(lesson.count):
        row = weights + HIDDEN * lesson.features[index]
        for unit in range(HIDDEN):
            sums[unit] += row[unit]
    for unit in range(HIDDEN):
        active[unit] = min(max(sums[unit], zero), one)
    for unit in range(PRODUCTS):
        total += outputs[unit] * active[unit] * active[unit + PRODUCTS]

    cdef float error = chance(total) - target
    changes = gradient + OUTPUTS_AT + PRODUCTS * lesson.cards_left
    for unit in range(PRODUCTS):
        changes[unit] += error * active[unit] * active[unit + PRODUCTS]
        slope[unit] = error * outputs[unit] * active[unit + PRODUCTS]
        slope[unit + PRODUCTS] = error * outputs[unit] * active[unit]
    for unit in range(HIDDEN):
        total = slope[unit]
        slope[unit] = total if active[unit] == sums[unit] else zero
    for index in range(lesson.count):
        changes = gradient + HIDDEN * lesson.features[index]
        for unit in range(HIDDEN):
            changes[unit] += slope[unit]


cdef void take_turn(
    Lesson* lesson, Learned player, const Setup* setup, Position* position, Rng* rng, float exploration
) noexcept nogil:
    cdef float[SLOTS] ratings
    cdef uint32_t slots = player.rate(ratings, setup, position)
    cdef int best = best_of(ratings, slots), seat = position.mover
    cdef int slot = any_bit(rng, slots) if uniform(rng) < exploration else best
    cdef Position before = position[0]
    play(position, setup, slot)

    before.hand[seat] &= ~(1 << species_in_slot(slot))
    before.unplayed[seat] = position.unplayed[seat]
    lesson.count = card_features(lesson.features, setup, &before)
    lesson.count += queue_features(lesson.features + lesson.count, from_side_of(setup, position.queue, seat))
    lesson.count += lead_features(
        lesson.features + lesson.count, setup, position.worth, seat, player.evaluation.network.lead_scale
    )
    lesson.cards_left, lesson.seat = position.cards_left, seat
    lesson.chosen, lesson.best = chance(ratings[slot]), chance(ratings[best])


def learn(
    float[::1] gradient, const float[::1] weights, Learned player not None, numbers, uint64_t seed, int games,
    float exploration, float trace,
):
    """Add the gradients of some games. `player` has the same weights, rounded; `trace` is TD's lambda."""
    assert len(gradient) == len(weights) == PARAMETERS
    cdef Setup setup = read_setup(numbers)
    cdef Lesson[MAX_TURNS] lessons
    cdef const Lesson* lesson
    cdef float[MAX_PLAYERS] target
    cdef Position position
    cdef Rng rng
    cdef uint64_t deck
    cdef int game, seat, turn, turns
    with nogil:
        for game in range(games):
            rng = stream(game_key(seed, CHOICE_STREAM, game))
            start(&position, &setup, 0)
            for seat in range(setup.players):
                deck = dealt_deck(&setup, game_key(seed, DEAL_STREAM, game), seat)
                fill_hand(&position, &setup, seat, deck)
            turns = 0
            while not is_over(&position, &setup):
                take_turn(&lessons[turns], player, &setup, &position, &rng, exploration)
                turns += 1
            for seat in range(setup.players):
                target[seat] = final_share(&position, &setup, seat)
            for turn in range(turns - 1, -1, -1):
                lesson = &lessons[turn]
                if turn < turns - 1:  # the last position is scored, not rated
                    add_gradient(&gradient[0], &weights[0], lesson, target[lesson.seat])
                # Measured from the best move, so that exploring does not count against earlier positions.
                target[lesson.seat] = lesson.best + trace * (target[lesson.seat] - lesson.chosen)
