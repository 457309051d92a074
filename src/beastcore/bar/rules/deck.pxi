# Reads a deck, and owns all that is worked out for it.

cdef list usual_moves():
    """The usual moves, in the order in which docs/rules.md numbers them."""
    moves = [(species, species, 0) for species in range(1, SPECIES + 1)]
    jumps = [(KANGAROO, 1), (KANGAROO, 2)]
    shoos = [(PARROT, place) for place in range(1, MAX_LINE)]
    plain = [(species, 0) for species in range(MONKEY, LION + 1) if species != CHAMELEON]
    moves += [(action[0], *action) for action in jumps + shoos]
    return moves + [(CHAMELEON, *action) for action in [(SKUNK, 0), *shoos, *jumps, *plain]]


@cython.no_gc_clear
cdef class Owner:
    cdef Deck deck
    cdef object own_animals  # The deck points into these bytes.
    cdef list memory
    cdef object __weakref__

    def __cinit__(self, moves, own_animals):
        cdef int index, species
        cdef bytes actions, choices
        assert len(moves) <= MAX_MOVES
        self.own_animals, self.memory = own_animals, []
        self.deck.is_usual, self.deck.move_count, self.deck.owner = not own_animals, len(moves), <void*>self
        for index, move in enumerate(moves):
            self.deck.moves[index] = Move(move[0], move[1], move[2])
        for species in range(SPECIES_CODES):
            self.deck.named[species] = species
        for species, named, recurs, actions, choices in own_animals:
            assert len(choices) == QUEUES and len(actions) == OCCASIONS * QUEUES * sizeof(uint16_t)
            self.deck.named[species] = named
            self.deck.recurring |= recurs << species
            self.deck.actions[species] = <const uint16_t*><const char*>actions
            self.deck.choices[species] = <const uint8_t*><const char*>choices

    def __dealloc__(self):
        for address in self.memory or ():
            free(<void*><size_t>address)


cdef Owner usual = Owner(usual_moves(), ())
# Equal decks share an owner, since what is compiled for one of them is used for all.
cdef object owners = weakref.WeakValueDictionary()


cdef const Deck* read_deck(object given) except NULL:
    if given is None:
        return &usual.deck
    if given.compiled is None:
        given.compiled = owners.setdefault(given.digest, Owner(*given.for_core()))
    return &(<Owner?>given.compiled).deck


cdef void* keep_with(const Deck* deck, size_t size) except NULL:
    cdef void* memory = calloc(1, size + CACHE_LINE)
    if memory == NULL:
        raise MemoryError
    (<Owner>deck.owner).memory.append(<size_t>memory)
    return line_start(memory)
