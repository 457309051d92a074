# Exact play for two players with all cards open.

cdef enum:
    OPEN_MEMO_BITS = 21  # 32 MB


cdef int perfect_play(
    const Setup* setup, const Position* position, int64_t* visited, Halt halt
) except -1 nogil:
    cdef Prover prover
    cdef PublicState state = public_state_of(position)
    cdef MemoEntry[1 << SMALL_MEMO_BITS] memo
    prepare_open(&prover, setup, position, INT64_MAX, halt)
    lend_memo(&prover, memo, min(position.cards_left, <int>SMALL_MEMO_BITS))
    cdef int value = sure_share(&prover, &state, state.mover)
    visited[0] = prover.visited
    return value


def open_from(given):
    """The most cards left at which the mover can work out every card, under an `arguments.Setup`."""
    cdef Setup setup = read_rules(given)
    return deepest_open(&setup)


def solve_open(seen, decks, int64_t budget, bint every_move):
    """The share of the win for moves, by public number: all of them, or enough to hold a best one.

    `seen` is an `arguments.PackedView`, and each deck has the seat's hand and then its pile.
    """
    cdef View view
    cdef Position after
    cdef Prover prover
    cdef Halt halt = Halt()
    cdef Effect[SLOTS] effects
    cdef int seat, slot, index, value, is_sure
    read_view(&view, seen)
    for seat in range(2):
        deck = sum([species << (SPECIES_BITS * draw) for draw, species in enumerate(decks[seat])])
        fill_hand(&view.position, &view.setup, seat, deck)
    cdef Slots slots = legal_slots(&view.position, &view.setup)
    cdef PublicState state = public_state_of(&view.position)
    prepare_open(&prover, &view.setup, &view.position, budget, halt)
    if every_move:
        slot_list = [slot for slot in range(SLOTS) if (slots >> slot) & 1]
    else:
        slot_list = [effects[index].slot for index in range(list_effects(effects, &prover, &state, slots))]

    values = dict.fromkeys([move_in_view(&view, slot) for slot in slot_list], 0.0)
    add_memo(&prover, min(view.position.cards_left + 1, <int>OPEN_MEMO_BITS))
    try:
        for value in (WHOLE_WIN, WHOLE_WIN // 2):
            for slot in slot_list:
                if values[move_in_view(&view, slot)]:
                    continue
                after = view.position
                play(&after, &view.setup, slot)
                state = public_state_of(&after)
                with nogil:
                    is_sure = is_sure_of(&prover, &state, view.position.mover, value)
                if is_sure:
                    values[move_in_view(&view, slot)] = value / <double>WHOLE_WIN
                    if not every_move:
                        return {move_in_view(&view, slot): value / <double>WHOLE_WIN}
    finally:
        free(prover.memo)
    return values
