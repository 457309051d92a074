"""The rules of one turn: the moves, what each animal does, and the door."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp

from beastcore.bar.rules.cards cimport card_at, queue_length, species_of
from beastcore.bar.rules.constants cimport (
    CHAMELEON, CROCODILE, GIRAFFE, HIPPO, KANGAROO, LION, MAX_LINE, MONKEY, MOVES, PARROT, SEAL, SKUNK, SNAKE,
    SPECIES, ZEBRA,
)
from beastcore.bar.rules.door cimport Door, is_full

# ---- moves ----

cdef struct Move:
    uint8_t species
    uint8_t acts_as
    uint8_t choice  # the parrot's place or the kangaroo's jump; 0 for none

cdef Move[MOVES] MOVE


cdef void number_moves():
    cdef int species
    moves = [(species, species, 0) for species in range(1, SPECIES + 1)]
    jumps = [(KANGAROO, 1), (KANGAROO, 2)]
    shoos = [(PARROT, place) for place in range(1, MAX_LINE)]
    plain = [(species, 0) for species in range(MONKEY, LION + 1) if species != CHAMELEON]
    moves += [(action[0], *action) for action in jumps + shoos]
    moves += [(CHAMELEON, *action) for action in [(SKUNK, 0), *shoos, *jumps, *plain]]
    for index, move in enumerate(moves):
        MOVE[index].species, MOVE[index].acts_as, MOVE[index].choice = move


number_moves()


cdef int species_played(int move) noexcept nogil:
    return MOVE[move].species


cdef int species_acted(int move) noexcept nogil:
    return MOVE[move].acts_as


cdef int choice_made(int move) noexcept nogil:
    return MOVE[move].choice


cdef uint64_t legal_moves(uint32_t queue, uint32_t hand) noexcept nogil:
    """The set of moves for a set of species."""
    cdef int place, index, length = queue_length(queue)
    cdef uint32_t models = 0
    cdef uint64_t legal = 0
    cdef bint allowed
    cdef Move move
    for place in range(length):
        models |= 1 << species_of(card_at(queue, place))
    models &= ~(1 << CHAMELEON)
    for index in range(MOVES):
        move = MOVE[index]
        if not (hand >> move.species) & 1:
            continue
        if move.acts_as == PARROT or move.acts_as == KANGAROO:
            allowed = move.choice <= length if move.choice else length == 0
        else:
            allowed = move.acts_as != CHAMELEON or models == 0
        if move.acts_as != move.species:
            allowed = allowed and (models >> move.acts_as) & 1
        legal |= <uint64_t>allowed << index
    return legal


# ---- the line ----

cdef inline int species_at(const Turn* turn, int place) noexcept nogil:
    return turn.species[turn.line.animal[place]]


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


cdef inline void drain(Turn* turn, int place, int culprit) noexcept nogil:
    turn.drained[turn.drained_count] = take(turn, place)
    turn.drained_by[turn.drained_count] = culprit
    turn.drained_count += 1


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
        drain_species(turn, 1 << MONKEY, turn.newcomer)
        advance(turn, turn.line.length - 1, 0)


cdef void hippo(Turn* turn, int place) noexcept nogil:
    cdef int target = place
    while target > 0 and species_at(turn, target - 1) not in (LION, HIPPO, ZEBRA):
        target -= 1
    advance(turn, place, target)


cdef void crocodile(Turn* turn, int place) noexcept nogil:
    cdef int eater = turn.line.animal[place]
    while place > 0 and species_at(turn, place - 1) < CROCODILE and species_at(turn, place - 1) != ZEBRA:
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
    drain_species(turn, 1 << HIPPO | 1 << CROCODILE, turn.newcomer)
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


cdef void act(Turn* turn, int place, int choice) noexcept nogil:
    cdef int species = species_at(turn, place)
    if species == LION:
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


cdef void resolve(Turn* turn, const Door* door, uint32_t queue, int move) noexcept nogil:
    """Play a legal move."""
    cdef int animal, species, place, index, newcomer = queue_length(queue)
    cdef Line order

    # 1. Play. For its action a chameleon is a member of the species that it copies.
    for animal in range(MAX_LINE):
        turn.species[animal] = species_of(card_at(queue, animal))
        turn.line.animal[animal] = animal
    turn.species[newcomer] = MOVE[move].acts_as
    turn.newcomer = newcomer
    turn.line.length = newcomer + 1
    turn.drained_count = turn.step_count = 0
    note(turn, PLAY, newcomer)

    # 2. Act.
    act(turn, newcomer, MOVE[move].choice)
    turn.species[newcomer] = MOVE[move].species
    note(turn, ACTION, newcomer)

    # 3. Recurring actions, in the order in which the animals stand now.
    order = turn.line
    for index in range(order.length):
        animal = order.animal[index]
        species = turn.species[animal]
        if species == HIPPO or species == CROCODILE or (species == GIRAFFE and animal != newcomer):
            # An animal only ever eats those ahead of it, so none has left before its own turn.
            place = place_of(turn, animal)
            act(turn, place, 0)
            note(turn, RECURRING, animal)

    # 4. The door.
    turn.admitted_count = door.admit if is_full(door, turn.line.length) else 0
    if turn.admitted_count:
        drain(turn, turn.line.length - 1, BY_THE_DOOR)
        for index in range(door.admit):
            turn.admitted[index] = take(turn, 0)
        note(turn, DOOR, newcomer)


# ---- for Python ----

def legal(uint32_t queue, uint32_t hand):
    """The set of legal moves, as a mask."""
    return legal_moves(queue, hand)


def trace(int queue_size, int admit, uint32_t queue, int move):
    """Each step of a turn as (kind, actor, line after it, admitted, drained), by animal."""
    cdef Turn turn
    cdef Door door = Door(queue_size, admit)
    cdef const Step* step
    cdef int index, gone = 0, leaving, length = queue_length(queue) + 1
    if not (0 <= move < MOVES and (legal_moves(queue, 1 << MOVE[move].species) >> move) & 1):
        raise ValueError(f"move {move} is illegal")
    resolve(&turn, &door, queue, move)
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
