# The compiled players of Beast Arena.

cdef enum:
    SAMPLES = 400  # decisions, from which a player's chances are estimated

# These tables give the number of kinds in a set, and each of them. Look-ups spare the branches.
cdef unsigned char[256] KIND_COUNT
cdef unsigned char NTH_KIND[256][8]
for kinds in range(1, 256):
    KIND_COUNT[kinds] = count_bits(kinds)
    for nth in range(KIND_COUNT[kinds]):
        NTH_KIND[kinds][nth] = nth_bit(kinds, nth)


cdef tuple as_pair(Decision move):
    return move.kind, move.amount


cdef class Player:
    """Picks a kind of move uniformly, then an amount uniformly."""

    cdef size_t scratch  # the bytes that `decide` needs to work in

    def move(self, given, uint64_t seed):
        """(kind, amount) for an `arguments.HandSoFar`."""
        cdef Replay replay = Replay(given)
        cdef Seen seen = replay.finish()
        cdef Rng rng = stream(mix(seed))
        cdef bytearray scratch = bytearray(self.scratch + 1)
        return as_pair(self.decide(&seen, &rng, <char*>scratch))

    def chances(self, given):
        """How often it plays each (kind, amount) for an `arguments.HandSoFar`, outside a verdict."""
        cdef Replay replay = Replay(given)
        cdef Seen seen = replay.finish()
        return self.chances_in(&seen)

    cdef dict chances_in(self, const Seen* seen):
        kinds = [kind for kind in range(VERDICT) if (seen.kinds >> kind) & 1]
        amounts = range(seen.stake + 1, seen.highest_raise + 1)
        chances = {(kind, 0): 1.0 / len(kinds) for kind in kinds if kind != RAISE}
        return chances | {
            (RAISE, amount): 1.0 / len(kinds) / len(amounts) for amount in amounts if RAISE in kinds
        }

    cdef void chances_by_action(
        self, double* chances, const Seen* seen, Rng* rng, void* scratch
    ) noexcept nogil:
        """Estimate how often it takes each coarse action, outside a verdict."""
        memset(chances, 0, COARSE_ACTIONS * sizeof(double))
        for _ in range(SAMPLES):
            chances[action_of(self.decide(seen, rng, scratch), seen)] += 1.0 / SAMPLES

    cdef Decision decide(self, const Seen* seen, Rng* rng, void* scratch) noexcept nogil:
        cdef int kind = NTH_KIND[seen.kinds][below(rng, KIND_COUNT[seen.kinds])]
        if kind == VERDICT:
            return Decision(kind, any_bit(rng, seen.seats_in))
        return Decision(kind, seen.stake + 1 + below(rng, max(seen.highest_raise - seen.stake, 0)))


cdef inline Decision doubled(const Seen* seen) noexcept nogil:
    return Decision(RAISE, min(2 * seen.stake, seen.highest_raise))


cdef inline bint may_bluff(const Seen* seen, Decision usual) noexcept nogil:
    return usual.kind == STACK and seen.kinds & (1 << RAISE)


cdef class Style(Player):
    """Plays by thresholds on how likely its card is to rank above those of all opponents."""

    cdef double on_top[MAX_SEATS][MAX_ANIMALS]  # by opponents and card
    cdef double swap_below, stack_below, raise_from, bluff
    cdef int fight_in_round

    def __init__(self, ranks, swap_below, stack_below, raise_from, bluff, fight_in_round):
        """`ranks` has, for each animal, the share of the others that are weaker."""
        for opponents in range(MAX_SEATS):
            for card, rank in enumerate(ranks[:MAX_ANIMALS]):
                self.on_top[opponents][card] = rank ** opponents
        self.swap_below, self.stack_below, self.raise_from = swap_below, stack_below, raise_from
        self.bluff, self.fight_in_round = bluff, fight_in_round

    cdef dict chances_in(self, const Seen* seen):
        cdef Decision usual = self.without_bluffing(seen)
        if may_bluff(seen, usual):
            return {as_pair(usual): 1 - self.bluff, as_pair(doubled(seen)): self.bluff}
        return {as_pair(usual): 1.0}

    cdef Decision decide(self, const Seen* seen, Rng* rng, void* scratch) noexcept nogil:
        cdef Decision usual = self.without_bluffing(seen)
        return doubled(seen) if may_bluff(seen, usual) and uniform(rng) < self.bluff else usual

    cdef inline Decision without_bluffing(self, const Seen* seen) noexcept nogil:
        if seen.kinds & (1 << SWAP):
            return Decision(SWAP if self.on_top[1][seen.card] < self.swap_below else KEEP, 0)
        if seen.kinds & (1 << ROLL):
            return Decision(ROLL, 0)
        cdef double standing = self.on_top[count_bits(others_in(seen))][seen.card]
        cdef bint can_raise = seen.kinds & (1 << RAISE), can_fight = seen.kinds & (1 << FIGHT)
        # With an empty purse the fight is free, so there is nothing to save by stacking.
        if standing < self.stack_below and seen.purses[seen.seat]:
            return Decision(STACK, 0)
        if can_fight and seen.round >= self.fight_in_round:
            return Decision(FIGHT, 0)
        if can_raise and standing >= self.raise_from:
            return doubled(seen)
        return Decision(STICK if seen.kinds & (1 << STICK) else FIGHT, 0)
