# Guessing the hidden cards, and how the opponents play.

cdef enum:
    SETS = 1 << SPECIES  # a hand's index is its set of species, shifted down by one
    MAX_GUESSES = STYLES * MAX_HANDS


cdef struct Guess:
    float up_to  # its chance, added to those of the guesses before it
    uint16_t hand
    uint8_t style


# How each other seat may be playing, and what it may hold. It is too large for a small thread's stack.
cdef struct Beliefs:
    int count[MAX_PLAYERS]  # A seat of which nothing is known has no guesses.
    Guess guesses[MAX_PLAYERS][MAX_GUESSES]
    float weights[2][SETS]  # room for `infer` to work in


# A game as it might be.
cdef struct World:
    Position position
    uint8_t style[MAX_PLAYERS]


cdef void follow_move(
    Beliefs* beliefs, Styles styles, int style, const Setup* setup, const Position* before, int slot
) noexcept nogil:
    """Turn the weights of the mover's hands before a move into those after its draw."""
    cdef float* weight = beliefs.weights[0]
    cdef float* after = beliefs.weights[1]
    cdef Position guess = before[0]
    cdef uint32_t hand, pile, played = 1 << species_in_slot(setup, slot)
    cdef float share
    cdef int index
    memset(after, 0, SETS * sizeof(float))
    for index in range(SETS):
        hand = index << 1
        if not (weight[index] > 0 and hand & played):
            continue
        guess.hand[guess.mover] = hand
        share = weight[index] * styles.likelihood(style, setup, &guess, slot)
        pile = guess.unplayed[guess.mover] & ~hand
        if count_bits(pile) <= setup.set_aside:  # otherwise any of these is as likely to be drawn
            pile = 0
            after[(hand ^ played) >> 1] += share
        while pile:
            after[(hand ^ played | 1 << lowest_bit(pile)) >> 1] += share
            pile &= pile - 1
    memcpy(weight, after, SETS * sizeof(float))


cdef const float* weigh_hands(
    Beliefs* beliefs, const View* view, int seat, Styles styles, int style
) noexcept nogil:
    """Each hand's chance together with the seat's moves, up to a factor that all styles share."""
    cdef float* weight = beliefs.weights[0]
    cdef const Setup* setup = &view.setup
    cdef Position past
    cdef int index, turn
    for index in range(SETS):
        weight[index] = count_bits(index) == setup.hand_size and not (index << 1) & ~setup.species
    start(&past, setup, first_seat(view))
    for turn in range(view.turns):
        if past.mover == seat:
            follow_move(beliefs, styles, style, setup, &past, view.history[turn])
        play(&past, setup, view.history[turn])
    return weight


cdef Beliefs* infer(const View* view, Styles styles, const float* priors) except NULL nogil:
    """Weigh each style and hand by how well they explain the seat's moves so far. The caller frees the
    result.
    """
    cdef Beliefs* beliefs = <Beliefs*>allocate(sizeof(Beliefs))
    cdef const float* weight
    cdef int seat, style, index
    cdef float total
    for seat in range(view.setup.players):
        beliefs.count[seat], total = 0, 0
        if seat == view.position.mover or view.turns == 0:
            continue
        for style in range(STYLES):
            if priors[style] == 0:
                continue
            weight = weigh_hands(beliefs, view, seat, styles, style)
            for index in range(SETS):
                if weight[index] > 0:
                    total += priors[style] * weight[index]
                    beliefs.guesses[seat][beliefs.count[seat]] = Guess(total, index << 1, style)
                    beliefs.count[seat] += 1
    return beliefs


cdef inline const Guess* likely_guess(const Guess* guesses, int count, Rng* rng) noexcept nogil:
    cdef int middle, low = 0, high = count - 1
    cdef float point = uniform(rng) * guesses[high].up_to
    while low < high:
        middle = (low + high) // 2
        if guesses[middle].up_to > point:
            high = middle
        else:
            low = middle + 1
    return &guesses[low]


cdef inline uint64_t shuffled(uint32_t species, Rng* rng) noexcept nogil:
    cdef uint64_t pile = 0, above
    cdef int size = 0
    while species:
        size += 1
        above = (1ULL << (SPECIES_BITS * below(rng, size))) - 1
        pile = (pile & above) | (above + 1) * lowest_bit(species) | (pile & ~above) << SPECIES_BITS
        species &= species - 1
    return pile


cdef void deal_the_rest(Position* world, const Setup* setup, Rng* rng) noexcept nogil:
    cdef int seat
    for seat in range(setup.players):
        world.pile[seat] = shuffled(world.unplayed[seat] & ~(world.hand[seat] | world.aside[seat]), rng)
        for _ in range(setup.set_aside - count_bits(world.aside[seat])):
            world.aside[seat] |= 1 << (world.pile[seat] & SPECIES_MASK)
            world.pile[seat] >>= SPECIES_BITS
        for _ in range(setup.hand_size - count_bits(world.hand[seat])):
            draw(world, seat)


cdef void suppose(World* world, const View* view, const Beliefs* beliefs, Rng* rng) noexcept nogil:
    """Draw a style and a hand for each other seat by those weights, and deal the piles."""
    cdef const Guess* guess
    cdef int seat
    world.position = view.position
    for seat in range(view.setup.players):
        world.style[seat] = SOUND
        if beliefs.count[seat]:
            guess = likely_guess(beliefs.guesses[seat], beliefs.count[seat], rng)
            world.position.hand[seat], world.style[seat] = guess.hand, guess.style
    deal_the_rest(&world.position, &view.setup, rng)


cdef void imagine(Position* world, const View* view, Rng* rng) noexcept nogil:
    """Deal the hidden cards, all deals being equally likely."""
    world[0] = view.position
    deal_the_rest(world, &view.setup, rng)
