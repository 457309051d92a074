# The player of a solved strategy for two.

# The columns of a branch, which is one move at one node of the betting tree.
cdef enum:
    KIND
    AMOUNT  # A stick has an amount too.
    CHILD   # the node that follows, or -1


cdef inline bint is_legal(const Seen* seen, int kind, int32_t amount) noexcept nogil:
    return (seen.kinds >> kind) & 1 and (kind != RAISE or amount <= seen.highest_raise)


cdef Decision any_move(const Seen* seen, Rng* rng) noexcept nogil:
    cdef int others = seen.kinds & ~(1 << RAISE)
    cdef int raises = seen.highest_raise - seen.stake if seen.kinds & (1 << RAISE) else 0
    cdef int pick = below(rng, count_bits(others) + raises)
    if pick < raises:
        return Decision(RAISE, seen.stake + 1 + pick)
    return Decision(nth_bit(others, pick - raises), 0)


cdef class Mixture(Player):
    """Plays a solution's mix, less the moves that it cannot afford. If none is left, it plays any legal one.
    """

    cdef const int32_t[::1] first_branch  # by node, and one more for the end
    cdef const int32_t[:, ::1] branches
    cdef const float[:, :, :, ::1] bets  # [branch, did the other swap, card, discard]
    cdef const float[:, ::1] swaps       # [0 if first to act, else 1 + did the other swap; card]

    def __init__(self, first_branch, branches, bets, swaps):
        self.first_branch, self.branches, self.bets, self.swaps = first_branch, branches, bets, swaps

    cdef int node_after(self, int node, int32_t chips) noexcept nogil:
        """The node that follows a stick or a raise of so many chips."""
        cdef int branch
        if node >= 0:
            for branch in range(self.first_branch[node], self.first_branch[node + 1]):
                if self.branches[branch, <int>AMOUNT] == chips:
                    return self.branches[branch, <int>CHILD]
        return -1

    cdef Decision decide(self, const Seen* seen, Rng* rng, void* scratch) noexcept nogil:
        cdef float swaps
        if seen.kinds & (1 << SWAP):
            swaps = self.swaps[(seen.seat == seen.dealer) + others_swapped(seen), seen.card]
            return Decision(SWAP if uniform(rng) < swaps else KEEP, 0)
        if seen.node < 0:
            return any_move(seen, rng)
        cdef Decision move, chosen = Decision(-1, 0)
        cdef double weight, total = 0
        cdef int branch
        # Each move takes the place of the one chosen so far, by its share of the weights so far.
        for branch in range(self.first_branch[seen.node], self.first_branch[seen.node + 1]):
            move = Decision(self.branches[branch, <int>KIND], self.branches[branch, <int>AMOUNT])
            weight = self.bets[branch, others_swapped(seen), seen.card, seen.discard]
            if weight > 0 and is_legal(seen, move.kind, move.amount):
                total += weight
                chosen = move if uniform(rng) * total < weight else chosen
        return chosen if total > 0 else any_move(seen, rng)
