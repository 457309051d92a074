"""Guessing the hidden cards."""

from libc.math cimport expf
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from beastcore.bar.learned cimport best_of
from beastcore.bar.position cimport draw, first_seat, play, start
from beastcore.bar.tables cimport SLOTS, queue_number, rows, species_in_slot
from beastcore.bar.vocabulary cimport SPECIES, Setup
from beastcore.bits cimport count_bits, lowest_bit
from beastcore.rng cimport below, uniform

# The share of moves that the model takes for whims, so that no hand is ruled out by a strange move.
cdef float WHIMS = 0.03


cdef float likelihood(
    Learned model, const Setup* setup, const Position* position, int slot, float temperature
) noexcept nogil:
    """Better-rated moves are likelier, by a softmax."""
    cdef float[SLOTS] ratings
    cdef uint32_t slots = model.rate(ratings, setup, position), rest = slots
    cdef float total = 0, best = ratings[best_of(ratings, slots)]
    while rest:
        total += expf((ratings[lowest_bit(rest)] - best) / temperature)
        rest &= rest - 1
    return (1 - WHIMS) * expf((ratings[slot] - best) / temperature) / total + WHIMS / count_bits(slots)


cdef void follow_move(
    float* weight, Learned model, const Setup* setup, const Position* before, int slot, float temperature
) noexcept nogil:
    """From the weights of the mover's hands before a move to those after its draw."""
    cdef float[1 << SPECIES] after
    cdef Position guess = before[0]
    cdef uint32_t hand, pile, played = 1 << species_in_slot(slot)
    cdef float share
    cdef int index
    memset(after, 0, sizeof(after))
    for index in range(1 << SPECIES):
        hand = index << 1
        if not (weight[index] > 0 and hand & played):
            continue
        guess.hand[guess.mover] = hand
        share = weight[index] * likelihood(model, setup, &guess, slot, temperature)
        pile = guess.unplayed[guess.mover] & ~hand
        if not pile:
            after[(hand ^ played) >> 1] += share
        while pile:
            after[(hand ^ played | 1 << lowest_bit(pile)) >> 1] += share
            pile &= pile - 1
    for index in range(1 << SPECIES):
        weight[index] = after[index]


cdef void infer(Beliefs* beliefs, const Sight* sight, Learned model, float temperature) noexcept nogil:
    cdef const Setup* setup = &sight.setup
    cdef float[1 << SPECIES] weight  # by hand
    cdef Position past
    cdef int seat, turn, index, count
    cdef float total
    for seat in range(setup.players):
        beliefs.count[seat] = 0
        if seat == sight.position.mover or sight.turns == 0:
            continue
        if count_bits(sight.position.unplayed[seat]) <= setup.hand_size:
            continue
        for index in range(1 << SPECIES):
            weight[index] = count_bits(index) == setup.hand_size
        start(&past, setup, first_seat(sight))
        for turn in range(sight.turns):
            if past.mover == seat:
                follow_move(weight, model, setup, &past, sight.history[turn], temperature)
            play(&past, setup, &rows()[queue_number(past.queue)], sight.history[turn])
        count, total = 0, 0
        for index in range(1 << SPECIES):
            if weight[index] > 0:
                total += weight[index]
                beliefs.hand[seat][count] = index << 1
                beliefs.up_to[seat][count] = total
                count += 1
        beliefs.count[seat] = count


cdef inline uint32_t likely_hand(const Beliefs* beliefs, int seat, Rng* rng) noexcept nogil:
    cdef int middle, low = 0, high = beliefs.count[seat] - 1
    cdef float point = uniform(rng) * beliefs.up_to[seat][high]
    while low < high:
        middle = (low + high) // 2
        if beliefs.up_to[seat][middle] > point:
            high = middle
        else:
            low = middle + 1
    return beliefs.hand[seat][low]


cdef inline uint64_t shuffled(uint32_t species, Rng* rng) noexcept nogil:
    cdef uint64_t pile = 0, above
    cdef int size = 0
    while species:
        size += 1
        above = (1ULL << (4 * below(rng, size))) - 1
        pile = (pile & above) | (above + 1) * lowest_bit(species) | (pile & ~above) << 4
        species &= species - 1
    return pile


cdef void imagine(Position* world, const Sight* sight, const Beliefs* beliefs, Rng* rng) noexcept nogil:
    cdef int seat
    world[0] = sight.position
    for seat in range(sight.setup.players):
        if beliefs and beliefs.count[seat]:
            world.hand[seat] = likely_hand(beliefs, seat, rng)
        world.pile[seat] = shuffled(world.unplayed[seat] & ~world.hand[seat], rng)
        for _ in range(sight.setup.hand_size - count_bits(world.hand[seat])):
            draw(world, seat)
