# Looks one move ahead with the learned evaluation, in one position or in a block of them.

cdef class Learned(Player):
    """One position at a time. The searching players build on it."""

    cdef Evaluation evaluation

    def __cinit__(self, weights, *options):
        """Take an `arguments.Weights`."""
        self.evaluation = Evaluation(weights)

    cdef Slots rate(self, float* ratings, const Setup* setup, const Position* position) noexcept nogil:
        """Fill in ratings[slot] for the mover's legal slots, and return the set of them."""
        cdef Slots slots = legal_slots(position, setup)
        self.kernel.rate(ratings, &self.evaluation.network, setup, position, slots)
        return slots

    cdef void play_best(self, const Setup* setup, Position* position) noexcept nogil:
        """Play the best-rated move."""
        cdef float[SLOTS] ratings
        cdef Slots slots = self.rate(ratings, setup, position)
        play(position, setup, best_of(ratings, slots))

    cdef int choose(self, const View* view, Rng* rng, Halt halt) except -1 nogil:
        cdef float[SLOTS] ratings
        cdef const Position* seen = &view.position
        cdef Slots slots = offered_slots(view)
        if slots & (slots - 1) == 0:
            return lowest_bit(slots)
        self.kernel.rate(ratings, &self.evaluation.network, &view.setup, seen, slots)
        return best_of(ratings, slots)


cdef class LearnedOneByOne(Learned):
    """Plays `learned` with a network of any shape."""

    cdef Slots even_choices(self, const View* view, Halt halt) except -1 nogil:
        return just(self.choose(view, NULL, halt))


cdef class LearnedInLanes(Weigher):
    """Plays the moves of `Learned` for a whole block, with a small network."""

    cdef Learned alone

    def __init__(self, given, Learned alone not None):
        self.setup, self.alone = read_setup(given), alone
        self.rater = Rater(NULL, NULL, &self.alone.evaluation.network, NEEDS_NETWORK, False)

    cdef int choose(self, const View* view, Rng* rng, Halt halt) except -1 nogil:
        return self.alone.choose(view, rng, halt)

    cdef Slots even_choices(self, const View* view, Halt halt) except -1 nogil:
        return just(self.alone.choose(view, NULL, halt))


def learned_player(given, weights):
    """The quickest player for an `arguments.Setup` and `arguments.Weights`."""
    cdef Learned alone = LearnedOneByOne(weights)
    return LearnedInLanes(given, alone) if is_small(&alone.evaluation.network) else alone
