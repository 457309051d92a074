# The player that looks its chances up in rows that were learned.

cdef class Learned(Player):
    """Plays by `weights[row, rank, action]`. `keys` has each row's key, and `ranks` each animal's rank."""

    cdef Index index
    cdef const uint8_t[:, :, ::1] weights
    cdef const uint8_t[::1] ranks
    cdef int grain

    def __init__(self, const uint64_t[::1] keys, weights, ranks):
        self.index, self.weights, self.ranks = Index(len(keys)), weights, ranks
        self.grain = COARSE if self.weights.shape[2] == COARSE_ACTIONS else FINE
        assert weights.shape == (len(keys), RANKS, actions_with(self.grain)) and max(ranks) < RANKS
        for row in range(len(keys)):
            self.index.add(keys[row], row)

    @cython.final
    cdef int weigh(self, int* weights, const Seen* seen, int allowed) noexcept nogil:
        """Fill in some actions' weights, and return their sum. If all are 0, the cheapest gets 1."""
        cdef uint64_t[LEVELS] keys
        cdef int level, row, action, total = 0, actions = actions_with(self.grain)
        cdef const uint8_t* stored
        fill_keys(keys, seen, self.grain)
        for level in range(LEVELS - 1, -1, -1):
            row = self.index.row_of(keys[level])
            if row >= 0:
                stored = &self.weights[row, self.ranks[seen.card], 0]
                for action in range(actions):
                    weights[action] = stored[action] & -(allowed >> action & 1)
                    total += weights[action]
                if total:
                    return total
        memset(weights, 0, actions * sizeof(int))
        if allowed >> CALL & 1 and not seen.purses[seen.seat]:
            allowed = 1 << CALL  # the fight is free
        weights[lowest_bit(allowed)] = 1
        return 1

    @cython.final
    cdef int draw(self, const Seen* seen, int allowed, Rng* rng) noexcept nogil:
        cdef int[MOST_ACTIONS] weights
        cdef int action = 0, point = below(rng, self.weigh(weights, seen, allowed))
        while point >= weights[action]:
            point, action = point - weights[action], action + 1
        return action

    cdef Decision decide(self, const Seen* seen, Rng* rng, void* scratch) noexcept nogil:
        cdef Menu menu
        if seen.kinds & (1 << ROLL):
            return Decision(ROLL, 0)
        fill_menu(&menu, seen, self.grain)
        return move_for(&menu, seen, self.draw(seen, menu.legal, rng), self.grain)

    cdef dict chances_among(self, const Seen* seen, int allowed):
        cdef Menu menu
        cdef int[MOST_ACTIONS] weights
        fill_menu(&menu, seen, self.grain)
        cdef double total = self.weigh(weights, seen, menu.legal & allowed)
        return {
            as_pair(move_for(&menu, seen, action, self.grain)): weights[action] / total
            for action in range(actions_with(self.grain)) if menu.legal >> action & 1
        }

    cdef dict chances_in(self, const Seen* seen):
        return self.chances_among(seen, -1)

    cdef void chances_by_action(
        self, double* chances, const Seen* seen, Rng* rng, void* scratch
    ) noexcept nogil:
        cdef Menu menu
        cdef int[MOST_ACTIONS] weights
        cdef int action
        fill_menu(&menu, seen, self.grain)
        cdef double total = self.weigh(weights, seen, menu.legal)
        for action in range(COARSE_ACTIONS):
            chances[action] = weights[action] / total
