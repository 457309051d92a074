# Plays a range of a seed's games, block by block.

BLOCK_SIZE = LANES

cdef enum:
    MAX_VARIANTS = 2048
    MAX_TALLIES = 4


cdef inline bint deals_alike(const Outset* one, const Outset* other) noexcept nogil:
    return not (
        memcmp(
            one.shuffled, other.shuffled, sizeof(one.shuffled)
        ) or memcmp(one.aside, other.aside, sizeof(one.aside))
    )


cdef class Variant:
    """One way to play a deal: the rules, who sits where, and which stream they choose from."""

    cdef Setup setup
    cdef Outset outset
    cdef object asides
    cdef tuple players
    cdef void* seated[MAX_PLAYERS]  # the same, for use without the GIL
    cdef uint64_t stream
    cdef int needs
    cdef int forced  # the first move from the outset, by public number; or -1
    cdef int lead  # k forces the first move: the kth weakest card of the hand

    def __cinit__(self, setup, players, uint64_t stream=0, int lead=0, forced=None, asides=None):
        """`asides` has for each seat the set of cards that it sets aside, or 0 to leave that to the deal."""
        cdef int seat
        self.asides = asides
        self.setup = read_setup(setup)
        self.players = tuple(players)
        self.stream, self.lead = CHOICE_STREAM + stream, lead
        self.forced = -1 if forced is None else forced
        self.needs = NEEDS_WORTH | NEEDS_TIE_BREAK
        for seat in range(self.setup.players):
            self.seated[seat] = <void*><Player?>self.players[seat]
            self.needs |= (<Player>self.players[seat]).needs

    cdef int play(self, Block* block, Kernel kernel, int needs, bint is_dealt, Halt halt) except -1 nogil:
        cdef int lane, hand, slot
        halt.check()
        block.setup, block.needs, block.stream = self.setup, self.needs | needs, self.stream
        block.outset, block.has_notes = self.outset, False
        if not is_dealt:
            kernel.deal(block)
        kernel.begin(block)
        if self.lead:
            for lane in range(block.count):
                hand = set_of(block, block.first, 0, self.setup.hand_size, lane)
                block.slot[0][lane] = nth_bit(hand, self.lead - 1)
            kernel.play(block)
        if self.forced >= 0:
            slot = slot_of_move(&self.setup, block.outset.seen.position.queue, self.forced)
            memset(block.slot[block.turn], slot, block.count)
            kernel.play(block)
        while block.turn < all_turns(&self.setup):
            (<Player>self.seated[block.mover]).choose_lanes(block, halt)
            kernel.play(block)
        kernel.find_winners(block)
        return 0


def play_games(
    tuple variants, tuple tallies, uint64_t seed, first, uint64_t start, uint64_t stop, Halt halt, outset=None
):
    """Play games `start` to `stop` in every variant.

    They begin at an `arguments.Outset`, or else with seat `first`, or else game i with seat i % players.
    """
    cdef Kernel kernel = selection.active
    cdef Variant variant
    cdef bint is_dealt
    cdef void* variant_at[MAX_VARIANTS]
    cdef void* tally_at[MAX_TALLIES]
    cdef int index, tally, offset, needs = 0, variant_count = len(variants), tally_count = len(tallies)
    if not (0 < variant_count <= MAX_VARIANTS and tally_count <= MAX_TALLIES):
        raise ValueError(f"{variant_count} variants and {tally_count} tallies are too many or too few")
    for index in range(variant_count):
        variant = <Variant?>variants[index]
        variant_at[index] = <void*>variant
        read_outset(&variant.outset, &variant.setup, outset, variant.asides)
    for index in range(tally_count):
        tally_at[index] = <void*><Tally?>tallies[index]
        needs |= (<Tally>tallies[index]).needs
    cdef Setup setup = (<Variant>variant_at[0]).setup
    cdef int fixed_first = -1 if first is None else first
    cdef int stride = setup.players if first is None and outset is None else 1
    cdef Scratch room = Scratch(NULL, 0)
    cdef Block* block = <Block*>memset(reserve(&room, sizeof(Block)), 0, sizeof(Block))
    block.keeps_log = any([(<Tally>each).reads_log for each in tallies])
    try:
        if outset is not None:
            fixed_first = first_at(&variant.outset)
        with nogil:
            block.seed, block.stride = seed, stride
            for offset in range(stride):
                block.first_game = start + offset
                block.first = fixed_first if fixed_first >= 0 else block.first_game % stride
                while block.first_game < stop:
                    block.count = min(<uint64_t>LANES, (stop - block.first_game + stride - 1) // stride)
                    for index in range(variant_count):
                        is_dealt = index > 0 and deals_alike(
                            &block.outset, &(<Variant>variant_at[index]).outset
                        )
                        (<Variant>variant_at[index]).play(block, kernel, needs, is_dealt, halt)
                        for tally in range(tally_count):
                            (<Tally>tally_at[tally]).add(block, index)
                    block.first_game += LANES * stride
    finally:
        free(block.scratch.memory)
        free(block.notes.memory)
        free(room.memory)
