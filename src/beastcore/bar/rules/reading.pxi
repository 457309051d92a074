# Reads the values of arguments.py into the structs that the core works on.

cdef Setup read_rules(object given) except *:
    """Read an `arguments.Setup`, but leave out the transitions, which take some milliseconds to work out."""
    cdef Setup setup
    cdef int species
    setup.players, setup.hand_size, setup.deck_size = given.players, given.hand_size, given.deck_size
    setup.species, setup.door = given.species, Door(given.queue_size, given.admit)
    setup.deck, setup.table = read_deck(given.deck), NULL
    setup.set_aside = count_bits(setup.species) - setup.deck_size
    setup.bonus = 1 << TIE_BREAK_BITS if given.by_count else 0
    if not (
        2 <= setup.players <= MAX_PLAYERS
        and 1 <= setup.hand_size <= setup.deck_size <= count_bits(setup.species & ALL_SPECIES)
        and MIN_LINE <= setup.door.queue_size <= MAX_LINE
        and setup.door.queue_size <= all_turns(&setup)
        and 1 <= setup.door.admit < setup.door.queue_size
        and len(given.points) == SPECIES
        and max(given.points) <= MAX_POINTS
        and (sum(given.points) < setup.bonus or not given.by_count)
    ):
        raise ValueError(f"impossible setup {given}")
    setup.points[0] = 0
    for species in range(SPECIES):
        setup.points[species + 1] = given.points[species]
    return setup


cdef Setup read_setup(object given) except *:
    """Read an `arguments.Setup`, with the transitions that positions are played on."""
    cdef Setup setup = read_rules(given)
    setup.table = transitions_for(setup.deck, &setup.door)
    return setup


cdef int read_view(View* view, object seen) except -1:
    """Read an `arguments.PackedView`."""
    cdef Position* position = &view.position
    cdef Position past
    cdef uint8_t card
    cdef int turn, mover
    cdef uint32_t queue
    cdef bytes bar, drain, history
    setup, mover, hand, aside, queue, bar, drain, history, last_move = seen
    view.last_move = NO_MOVE if last_move is None else last_move
    view.setup, view.allowed = read_setup(setup), ANY_SLOT
    start(position, &view.setup, mover)
    position.hand[mover], position.aside[mover] = hand, aside
    position.queue = queue
    memset(view.in_bar, 0, sizeof(view.in_bar))
    for card in bar:
        view.in_bar[owner_of(card)] |= 1 << species_of(card)
        admit(position.worth, &view.setup, card)
    for card in bar + drain + bytes([card_at(queue, turn) for turn in range(queue_length(queue))]):
        position.unplayed[owner_of(card)] &= ~(1 << species_of(card))
        position.cards_left -= 1
    view.turns = len(history)
    start(&past, &view.setup, first_seat(view))
    for turn in range(view.turns):
        view.history[turn] = slot_of_move(&view.setup, past.queue, history[turn])
        play(&past, &view.setup, view.history[turn])
    return 0


cdef int read_outset(Outset* outset, const Setup* setup, object given, object asides) except -1:
    """Read an `arguments.Outset`, or None for the deal, and each seat's set of cards set aside, or 0."""
    cdef int seat, index
    memset(outset, 0, sizeof(Outset))
    if given is None:
        outset.seen.setup, outset.seen.last_move = setup[0], NO_MOVE
        start(&outset.seen.position, setup, 0)
    else:
        read_view(&outset.seen, given.seen)
    outset.turn = all_turns(setup) - outset.seen.position.cards_left
    outset.has_history = outset.seen.turns == outset.turn
    for seat in range(setup.players):
        known = b"" if given is None else given.known[seat]
        unplayed = [species for species in known if (outset.seen.position.unplayed[seat] >> species) & 1]
        ordered = [species for species in known if species not in unplayed] + unplayed
        outset.known_count[seat], outset.aside[seat] = len(known), asides[seat] if asides else 0
        outset.shuffled[seat] = setup.species & ~outset.aside[seat]
        for index in range(len(known)):
            outset.known[seat][index], outset.ordered[seat][index] = known[index], ordered[index]
            outset.shuffled[seat] &= ~(1 << known[index])
    return 0
