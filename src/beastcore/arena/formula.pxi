# The player of a user's strategy. The evaluator's lanes are the moves of one decision.

cdef enum:
    MAX_MOVES = 8  # stack, stick, fight and four raises; a whole number of vectors

# The names of moves have the numbers of their kinds.
cdef enum:
    COST = ROLL + 1
    RANDOM
    NOISE
    BEST
    FIRST_FACT

FACTS = (
    "odds", "pot", "stake", "purse", "ante", "players", "round", "seats_in", "others_raised", "others_swapped"
)
NUMBERS = {
    "keeps": KEEP, "swaps": SWAP, "stacks": STACK, "sticks": STICK, "fights": FIGHT, "raises": RAISE,
    "cost": COST, "random": RANDOM, "noise": NOISE, "best": BEST, "": 0, "before": 0, "all": 0,
} | {name: FIRST_FACT + number for number, name in enumerate(FACTS)}

cdef struct Choice:
    Decision moves[MAX_MOVES]
    int count
    float facts[10]  # in the order of FACTS
    const Seen* seen
    Rng* rng


cdef inline void offer(Choice* choice, int kind, int32_t amount, bint is_offered) noexcept nogil:
    choice.moves[choice.count] = Decision(kind, amount)
    choice.count += is_offered


cdef inline void list_moves(Choice* choice, const Seen* seen) noexcept nogil:
    """List the legal moves. The raises are the smallest, two and three times the stake, and the largest."""
    cdef int kind, times
    cdef int32_t smallest = seen.stake + 1
    for kind in range(MAX_MOVES):
        choice.moves[kind] = Decision(STACK, 0)
    choice.count = 0
    for kind in range(RAISE):
        offer(choice, kind, 0, (seen.kinds >> kind) & 1)
    if seen.kinds & (1 << RAISE):
        offer(choice, RAISE, smallest, True)
        for times in range(2, 4):
            offer(choice, RAISE, times * seen.stake, smallest < times * seen.stake < seen.highest_raise)
        offer(choice, RAISE, seen.highest_raise, smallest < seen.highest_raise)


cdef inline int32_t cost_of(Decision move, const Seen* seen) noexcept nogil:
    if move.kind == FIGHT:
        return min(2 * seen.stake, seen.purse)
    return seen.stake if move.kind == STICK else move.amount


cdef inline void read_name(
    void* game, const Reading* reading, float* out, const float* argument
) noexcept nogil:
    cdef Choice* choice = <Choice*>game
    cdef int lane, name = reading.name
    cdef int32_t highest = INT32_MIN
    cdef float value
    if name < COST:
        for lane in range(MAX_MOVES):
            out[lane] = choice.moves[lane].kind == name
    elif name == COST:
        for lane in range(MAX_MOVES):
            out[lane] = cost_of(choice.moves[lane], choice.seen)
    elif name == BEST:
        for lane in range(choice.count):
            highest = max(highest, rank_of(argument[lane]))
        for lane in range(MAX_MOVES):
            out[lane] = value_of(highest)
    elif name == NOISE:
        for lane in range(MAX_MOVES):
            out[lane] = fraction(<uint32_t>next_bits(choice.rng))
    else:
        value = fraction(
            <uint32_t>next_bits(choice.rng)
        ) if name == RANDOM else choice.facts[name - FIRST_FACT]
        for lane in range(MAX_MOVES):
            out[lane] = value


cdef class Formula(Player):
    """Plays the move that is highest on a program's first line. Later lines settle ties, and then luck."""

    cdef Compiled compiled
    cdef float odds[MAX_ANIMALS]

    def __init__(self, program, odds):
        self.compiled = Compiled(program, NUMBERS)
        self.room = program.registers * LANES * sizeof(float)
        for card, chance in enumerate(odds):
            self.odds[card] = chance

    cdef uint32_t weigh(self, Choice* choice, const Seen* seen, Rng* rng, float* registers) noexcept nogil:
        """Returns the set of the best moves, and leaves each line's values in its register."""
        cdef uint32_t rest, level, tied
        cdef int32_t rank, best
        cdef int line
        list_moves(choice, seen)
        choice.seen, choice.rng = seen, rng
        choice.facts[:] = [
            self.odds[seen.card], seen.pot, seen.stake, seen.purse, seen.ante, seen.players,
            0 if seen.kinds & (1 << SWAP) else seen.round, seen.opponents + 1, seen.others_raised,
            seen.others_swapped,
        ]
        run_stage(&self.compiled.code.per_decision, registers, MAX_MOVES, read_name, choice)
        run_stage(&self.compiled.code.per_move, registers, MAX_MOVES, read_name, choice)
        tied = (1 << choice.count) - 1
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

    cdef Decision decide(self, const Seen* seen, Rng* rng, void* room) noexcept nogil:
        cdef Choice choice
        if seen.kinds & (1 << ROLL):
            return Decision(ROLL, 0)
        cdef uint32_t tied = self.weigh(&choice, seen, rng, <float*>room)
        return choice.moves[any_bit(rng, tied)]

    def explain(self, numbers, uint64_t seed):
        """Outside a verdict, by (kind, amount): whether the move is among the best, and its values."""
        cdef Seen seen = numbers._asdict()
        cdef Rng rng = stream(mix(seed))
        cdef Choice choice
        cdef bytearray room = bytearray(self.room)
        cdef float* registers = <float*><char*>room
        cdef uint32_t tied = self.weigh(&choice, &seen, &rng, registers)
        lines = [self.compiled.code.lines[line] for line in range(self.compiled.code.line_count)]
        return {
            (choice.moves[lane].kind, choice.moves[lane].amount): (
                bool((tied >> lane) & 1), [registers[LANES * <int>line + <int>lane] for line in lines]
            )
            for lane in range(choice.count)
        }

    def chances(self, numbers):
        """Each move's chance, for a program that draws no random number."""
        best = [move for move, (is_best, _) in self.explain(numbers, 0).items() if is_best]
        return dict.fromkeys(best, 1.0 / len(best))
