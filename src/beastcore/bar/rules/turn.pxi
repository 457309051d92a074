# The rules of one turn: the moves, what each animal does, and the door.

# ---- moves ----


cdef inline bint is_ours(const Deck* deck, int species) noexcept nogil:
    return deck.actions[species] == NULL


cdef int choices_of(const Deck* deck, int species, uint32_t queue) noexcept nogil:
    """The set of the numbers that an animal may choose. Where it has none, that is 0 alone."""
    cdef int choices = 0, length = queue_length(queue)
    if not is_ours(deck, species):
        choices = deck.choices[species][queue_number(queue)]
    elif species == PARROT or species == KANGAROO:
        choices = (2 << (length if species == PARROT else min(length, 2))) - 2
    return choices or 1


cdef int list_legal(uint8_t* out, const Deck* deck, uint32_t queue, uint32_t hand) noexcept nogil:
    """Write the public numbers of the legal moves of a set of species, in order, and return how many they
    are.
    """
    cdef int place, index, count = 0
    cdef uint32_t models = 0
    cdef Move move
    for place in range(queue_length(queue)):
        models |= 1 << species_of(card_at(queue, place))
    models = models & ~(1 << CHAMELEON) or 1 << CHAMELEON  # with nobody to copy, a chameleon is itself
    for index in range(deck.move_count):
        move = deck.moves[index]
        if not (hand >> move.species) & 1:
            continue
        if move.species == CHAMELEON and is_ours(deck, CHAMELEON) and not (models >> move.acts_as) & 1:
            continue
        if (choices_of(deck, move.acts_as, queue) >> move.choice) & 1:
            out[count] = index
            count += 1
    return count


cdef bytes legal_moves(const Deck* deck, uint32_t queue, uint32_t hand):
    cdef uint8_t[MAX_MOVES] legal
    return legal[:list_legal(legal, deck, queue, hand)]


# ---- the line ----

cdef inline int species_at(const Turn* turn, int place) noexcept nogil:
    return turn.species[turn.line.animal[place]]


cdef inline int name_at(const Turn* turn, int place) noexcept nogil:
    """Our animals know each other by name, whatever the strength."""
    return turn.deck.named[species_at(turn, place)]


cdef inline uint32_t species_ahead(const Turn* turn, int place) noexcept nogil:
    cdef uint32_t found = 0
    cdef int ahead
    for ahead in range(place):
        found |= 1 << species_at(turn, ahead)
    return found


cdef inline int place_of(const Turn* turn, int animal) noexcept nogil:
    """-1 if it has left."""
    cdef int place
    for place in range(turn.line.length):
        if turn.line.animal[place] == animal:
            return place
    return -1


cdef inline void advance(Turn* turn, int place, int target) noexcept nogil:
    cdef uint8_t animal = turn.line.animal[place]
    while place > target:
        turn.line.animal[place] = turn.line.animal[place - 1]
        place -= 1
    turn.line.animal[target] = animal


cdef inline uint8_t take(Turn* turn, int place) noexcept nogil:
    cdef uint8_t animal = turn.line.animal[place]
    cdef int behind
    turn.line.length -= 1
    for behind in range(place, turn.line.length):
        turn.line.animal[behind] = turn.line.animal[behind + 1]
    return animal


cdef inline void note_drained(Turn* turn, int animal, int culprit) noexcept nogil:
    turn.drained[turn.drained_count] = animal
    turn.drained_by[turn.drained_count] = culprit
    turn.drained_count += 1


cdef inline void drain(Turn* turn, int place, int culprit) noexcept nogil:
    note_drained(turn, take(turn, place), culprit)


cdef inline uint32_t species_named(const Turn* turn, uint32_t names) noexcept nogil:
    """The set of the species in the line that have one of these names."""
    cdef uint32_t found = 0
    cdef int place
    for place in range(turn.line.length):
        found |= ((names >> name_at(turn, place)) & 1) << species_at(turn, place)
    return found


cdef void drain_species(Turn* turn, uint32_t victims, int culprit) noexcept nogil:
    cdef int place = 0
    while place < turn.line.length:
        if (victims >> species_at(turn, place)) & 1:
            drain(turn, place, culprit)
        else:
            place += 1


# ---- the animals: each is given its own place ----

cdef void lion(Turn* turn, int place) noexcept nogil:
    if species_ahead(turn, place) & (1 << LION):
        drain(turn, place, turn.newcomer)
    else:
        drain_species(turn, species_named(turn, 1 << MONKEY), turn.newcomer)
        advance(turn, turn.line.length - 1, 0)


cdef void hippo(Turn* turn, int place) noexcept nogil:
    cdef int target = place
    while target > 0 and species_at(turn, target - 1) < HIPPO and name_at(turn, target - 1) != ZEBRA:
        target -= 1
    advance(turn, place, target)


cdef void crocodile(Turn* turn, int place) noexcept nogil:
    cdef int eater = turn.line.animal[place]
    while place > 0 and species_at(turn, place - 1) < CROCODILE and name_at(turn, place - 1) != ZEBRA:
        place -= 1
        drain(turn, place, eater)


cdef void snake(Turn* turn) noexcept nogil:
    cdef int place, target
    for place in range(1, turn.line.length):
        target = place
        while target > 0 and species_at(turn, target - 1) < species_at(turn, place):
            target -= 1
        advance(turn, place, target)


cdef void giraffe(Turn* turn, int place) noexcept nogil:
    if place > 0 and species_at(turn, place - 1) < GIRAFFE:
        advance(turn, place, place - 1)


cdef void seal(Turn* turn) noexcept nogil:
    cdef int place
    for place in range(1, turn.line.length):
        advance(turn, place, 0)


cdef void monkey(Turn* turn, int place) noexcept nogil:
    if not species_ahead(turn, place) & (1 << MONKEY):
        return
    drain_species(turn, species_named(turn, 1 << HIPPO | 1 << CROCODILE), turn.newcomer)
    # Each in turn goes to the very front, which reverses them and puts the new one first.
    for place in range(turn.line.length):
        if species_at(turn, place) == MONKEY:
            advance(turn, place, 0)


cdef void skunk(Turn* turn, int place) noexcept nogil:
    cdef uint32_t present = species_ahead(turn, place), victims = 0
    cdef int species, found = 0
    for species in range(LION, SKUNK, -1):
        if found < 2 and (present >> species) & 1:
            victims |= 1 << species
            found += 1
    drain_species(turn, victims, turn.newcomer)


cdef void own_animal(Turn* turn, int place, int occasion) noexcept nogil:
    cdef Line before = turn.line
    cdef uint32_t others = 0, stays = 0
    cdef int index
    for index in range(before.length - 1):
        others |= at_place(species_at(turn, index + (index >= place)), index)
    cdef int entry = occasion * QUEUES + queue_number(others)
    cdef uint16_t places = turn.deck.actions[species_at(turn, place)][entry]
    turn.line.length = 0
    while places:
        index = (places & ((1 << PLACE_BITS) - 1)) - 1
        turn.line.animal[turn.line.length] = before.animal[index]
        turn.line.length += 1
        stays, places = stays | 1 << index, places >> PLACE_BITS
    for index in range(before.length):
        if not (stays >> index) & 1:
            note_drained(turn, before.animal[index], before.animal[place])


cdef void act(Turn* turn, int place, int choice, bint is_played) noexcept nogil:
    cdef int species = species_at(turn, place)
    if not is_ours(turn.deck, species):
        own_animal(turn, place, choice if is_played else ON_LATER_TURNS + place)
    elif species == LION:
        lion(turn, place)
    elif species == HIPPO:
        hippo(turn, place)
    elif species == CROCODILE:
        crocodile(turn, place)
    elif species == SNAKE:
        snake(turn)
    elif species == GIRAFFE:
        giraffe(turn, place)
    elif species == SEAL:
        seal(turn)
    elif species == MONKEY:
        monkey(turn, place)
    elif species == KANGAROO:
        advance(turn, place, place - choice)
    elif species == PARROT and choice:
        drain(turn, choice - 1, turn.newcomer)
    elif species == SKUNK:
        skunk(turn, place)


# ---- the turn ----

cdef inline void note(Turn* turn, int kind, int actor) noexcept nogil:
    cdef const Line* before
    if turn.step_count:
        before = &turn.steps[turn.step_count - 1].line
        if before.length == turn.line.length and not memcmp(before.animal, turn.line.animal, before.length):
            return
    turn.steps[turn.step_count].kind = kind
    turn.steps[turn.step_count].actor = actor
    turn.steps[turn.step_count].line = turn.line
    turn.step_count += 1


cdef inline bint acts_again(const Turn* turn, int animal) noexcept nogil:
    cdef int species = turn.species[animal]
    cdef bint is_old = animal != turn.newcomer
    if is_ours(turn.deck, species):
        return species == HIPPO or species == CROCODILE or (species == GIRAFFE and is_old)
    return is_old and (turn.deck.recurring >> species) & 1


cdef void resolve(Turn* turn, const Deck* deck, const Door* door, uint32_t queue, int move) noexcept nogil:
    """Play a legal move."""
    cdef int animal, place, index, newcomer = queue_length(queue)
    cdef Line order

    # 1. Play. For its action a chameleon is a member of the species that it copies.
    for animal in range(MAX_LINE):
        turn.species[animal] = species_of(card_at(queue, animal))
        turn.line.animal[animal] = animal
    turn.species[newcomer] = deck.moves[move].acts_as
    turn.deck, turn.newcomer = deck, newcomer
    turn.line.length = newcomer + 1
    turn.drained_count = turn.step_count = 0
    note(turn, PLAY, newcomer)

    # 2. Act.
    act(turn, newcomer, deck.moves[move].choice, True)
    turn.species[newcomer] = deck.moves[move].species
    note(turn, ACTION, newcomer)

    # 3. Recurring actions, in the order in which the animals stand now.
    order = turn.line
    for index in range(order.length):
        animal = order.animal[index]
        place = place_of(turn, animal) if acts_again(turn, animal) else -1
        if place >= 0:
            act(turn, place, 0, False)
            note(turn, RECURRING, animal)

    # 4. The door.
    turn.admitted_count = door.admit if is_full(door, turn.line.length) else 0
    if turn.admitted_count:
        drain(turn, turn.line.length - 1, BY_THE_DOOR)
        for index in range(door.admit):
            turn.admitted[index] = take(turn, 0)
        note(turn, DOOR, newcomer)


# ---- for Python ----

def legal(deck, uint32_t queue, uint32_t hand):
    """The public numbers of the legal moves, under an `arguments.Deck` or None."""
    return legal_moves(read_deck(deck), queue, hand)


def trace(given, int queue_size, int admit, uint32_t queue, int move):
    """Each step of a turn as (kind, actor, line after it, admitted, drained), by animal."""
    cdef Turn turn
    cdef Door door = Door(queue_size, admit)
    cdef const Step* step
    cdef int index, gone = 0, leaving, length = queue_length(queue) + 1
    cdef const Deck* deck = read_deck(given)
    if move not in legal_moves(deck, queue, ALL_SPECIES):
        raise ValueError(f"move {move} is illegal")
    resolve(&turn, deck, &door, queue, move)
    steps = []
    for index in range(turn.step_count):
        step = &turn.steps[index]
        admitted = turn.admitted[:turn.admitted_count] if step.kind == DOOR else b""
        leaving = length - step.line.length - len(admitted)
        line = step.line.animal[:step.line.length]
        steps.append((step.kind, step.actor, line, admitted, turn.drained[gone:gone + leaving]))
        gone += leaving
        length = step.line.length
    return steps
