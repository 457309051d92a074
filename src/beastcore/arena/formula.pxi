# The player of a user's strategy. The evaluator's lanes are the moves of one decision.

cdef enum:
    FEW_MOVES = 8  # stack, stick, fight and four raises, as a whole number of vectors
    MAX_MOVES = 16  # the same for the actions of `strong`

# The names of moves have the numbers of their kinds.
cdef enum:
    COST = ROLL + 1
    RANDOM
    NOISE
    BEST
    FIRST_FACT

FACTS = (
    "odds", "pot", "stake", "purse", "ante", "players", "round", "seats_in", "others_raised",
    "others_swapped", "place", "card", "odds_as_caller",
)
NUMBERS = {
    "keeps": KEEP, "swaps": SWAP, "stacks": STACK, "sticks": STICK, "fights": FIGHT, "raises": RAISE,
    "cost": COST, "random": RANDOM, "noise": NOISE, "best": BEST, "": 0, "before": 0, "all": 0,
} | {name: FIRST_FACT + number for number, name in enumerate(FACTS)}

cdef struct Choice:
    Decision moves[MAX_MOVES]
    int offered  # the set of the lanes that have a move
    int lanes
    float facts[13]  # in the order of FACTS
    const Seen* seen
    Rng* rng


cdef inline void offer(Choice* choice, int kind, int32_t amount, bint is_offered) noexcept nogil:
    choice.moves[count_bits(choice.offered)] = Decision(kind, amount)
    choice.offered = choice.offered << is_offered | is_offered


cdef inline void list_moves(Choice* choice, const Seen* seen) noexcept nogil:
    """List the legal moves. The raises are the smallest, two and three times the stake, and the largest."""
    cdef int kind, times
    cdef int32_t smallest = seen.stake + 1
    choice.lanes = FEW_MOVES
    for kind in range(RAISE):
        offer(choice, kind, 0, (seen.kinds >> kind) & 1)
    if seen.kinds & (1 << RAISE):
        offer(choice, RAISE, smallest, True)
        for times in range(2, 4):
            offer(choice, RAISE, times * seen.stake, smallest < times * seen.stake < seen.highest_raise)
        offer(choice, RAISE, seen.highest_raise, smallest < seen.highest_raise)


cdef inline void list_actions(Choice* choice, const Seen* seen) noexcept nogil:
    """List the moves of `strong`, each in the lane of its action. A strategy has them in late rounds too."""
    cdef Menu menu
    cdef int action
    cdef Seen early = seen[0]
    early.round = 1
    fill_menu(&menu, &early, COARSE)
    choice.lanes, choice.offered = MAX_MOVES, menu.legal
    for action in range(COARSE_ACTIONS):
        if menu.legal >> action & 1:
            choice.moves[action] = move_for(&menu, seen, action, COARSE)


cdef inline int place_of(const Seen* seen) noexcept nogil:
    """The mover's place among the seats that are still in, from 1 at the dealer's left."""
    cdef int place = 1, seat = next_of(seen.seats_in, seen.dealer)
    while seat != seen.seat:
        place, seat = place + 1, next_of(seen.seats_in, seat)
    return place


cdef inline void read_name(
    void* game, const Reading* reading, float* out, const float* argument
) noexcept nogil:
    cdef Choice* choice = <Choice*>game
    cdef int lane, name = reading.name
    cdef int32_t highest = INT32_MIN
    cdef float value
    if name < COST:
        for lane in range(choice.lanes):
            out[lane] = choice.moves[lane].kind == name
    elif name == COST:
        for lane in range(choice.lanes):
            out[lane] = cost_of(choice.moves[lane], choice.seen)
    elif name == BEST:
        for lane in range(choice.lanes):
            highest = max(highest, rank_of(argument[lane]) if choice.offered >> lane & 1 else INT32_MIN)
        for lane in range(choice.lanes):
            out[lane] = value_of(highest)
    elif name == NOISE:
        for lane in range(choice.lanes):
            out[lane] = fraction(<uint32_t>next_bits(choice.rng))
    else:
        value = fraction(
            <uint32_t>next_bits(choice.rng)
        ) if name == RANDOM else choice.facts[name - FIRST_FACT]
        for lane in range(choice.lanes):
            out[lane] = value


cdef class Formula(Player):
    """Plays the move that is highest on a program's first line. Later lines settle ties, and then any last
    player does, or luck.
    """

    cdef Compiled compiled
    cdef Learned last
    cdef const float[:, ::1] by_card  # [0 for `odds`, 1 for `card`, or the seats in for `odds_as_caller`]

    def __init__(self, program, by_card, Learned last):
        self.compiled, self.by_card, self.last = Compiled(program, NUMBERS), by_card, last
        self.scratch = program.registers * LANES * sizeof(float)

    cdef uint32_t weigh(self, Choice* choice, const Seen* seen, Rng* rng, float* registers) noexcept nogil:
        """Returns the set of the best moves, and leaves each line's values in its register."""
        cdef uint32_t rest, level, tied
        cdef int32_t rank, best
        cdef int line
        memset(choice.moves, 0, sizeof(choice.moves))
        choice.seen, choice.rng, choice.offered = seen, rng, 0
        if self.last is None:
            list_moves(choice, seen)
        else:
            list_actions(choice, seen)
        choice.facts[:] = [
            self.by_card[0, seen.card], seen.pot, seen.stake, seen.purses[seen.seat], seen.limits.ante,
            seen.limits.players, 0 if seen.kinds & (1 << SWAP) else seen.round, count_bits(seen.seats_in),
            seen.others_raised, others_swapped(seen), place_of(seen), self.by_card[1, seen.card],
            self.by_card[count_bits(seen.seats_in), seen.card],
        ]
        run_stage(&self.compiled.code.per_decision, registers, choice.lanes, read_name, choice)
        run_stage(&self.compiled.code.per_move, registers, choice.lanes, read_name, choice)
        tied = choice.offered
        for line in range(self.compiled.code.line_count):
            if tied & (tied - 1) == 0:
                break
            rest, level, best = tied, 0, INT32_MIN
            while rest:
                rank = rank_of(registers[LANES * self.compiled.code.lines[line] + lowest_bit(rest)])
                level = level * (rank <= best) | (rank >= best) << lowest_bit(rest)
                best = max(best, rank)
                rest &= rest - 1
            tied = level
        return tied

    cdef Decision decide(self, const Seen* seen, Rng* rng, void* scratch) noexcept nogil:
        cdef Choice choice
        if seen.kinds & (1 << ROLL):
            return Decision(ROLL, 0)
        cdef uint32_t tied = self.weigh(&choice, seen, rng, <float*>scratch)
        return choice.moves[any_bit(rng, tied) if self.last is None else self.last.draw(seen, tied, rng)]

    def explain(self, given, uint64_t seed):
        """The values of each (kind, amount) that it weighs for an `arguments.HandSoFar`."""
        cdef Replay replay = Replay(given)
        cdef Seen seen = replay.finish()
        cdef Rng rng = stream(mix(seed))
        cdef Choice choice
        cdef bytearray scratch = bytearray(self.scratch)
        cdef float* registers = <float*><char*>scratch
        self.weigh(&choice, &seen, &rng, registers)
        lines = [self.compiled.code.lines[line] for line in range(self.compiled.code.line_count)]
        return {
            as_pair(choice.moves[lane]): [registers[LANES * <int>line + <int>lane] for line in lines]
            for lane in range(choice.lanes) if choice.offered >> lane & 1
        }

    cdef dict chances_in(self, const Seen* seen):
        """The program must draw no random number."""
        cdef Rng rng = stream(0)
        cdef Choice choice
        cdef bytearray scratch = bytearray(self.scratch)
        cdef uint32_t tied = self.weigh(&choice, seen, &rng, <float*><char*>scratch)
        if self.last is not None:
            return self.last.chances_among(seen, tied)
        cdef double chance = 1.0 / count_bits(tied)
        return {as_pair(choice.moves[lane]): chance for lane in range(MAX_MOVES) if tied >> lane & 1}
