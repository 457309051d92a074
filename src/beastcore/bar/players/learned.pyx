"""Looks one move ahead with the learned evaluation, in one position or in a block of them."""

from beastcore.bar.kernel.weighing.state cimport NEEDS_NETWORK, Rater
from beastcore.bar.network.evaluation cimport Evaluation
from beastcore.bar.network.shapes cimport is_small
from beastcore.bar.players.player cimport Player
from beastcore.bar.players.weigher cimport Weigher
from beastcore.bar.rules.position cimport Position, legal_slots, play, read_setup
from beastcore.bar.rules.setup cimport Setup
from beastcore.bar.rules.transitions cimport SLOTS, Slots, just
from beastcore.bar.rules.view cimport View, offered_slots
from beastcore.support.bits cimport lowest_bit
from beastcore.support.halt cimport Halt
from beastcore.support.streams cimport Rng


cdef class Learned(Player):
    """One position at a time. The searching players build on it."""

    def __cinit__(self, weights, *options):
        """From an `arguments.Weights`."""
        self.evaluation = Evaluation(weights)

    cdef Slots rate(self, float* ratings, const Setup* setup, const Position* position) noexcept nogil:
        cdef Slots slots = legal_slots(position, setup)
        self.kernel.rate(ratings, &self.evaluation.network, setup, position, slots)
        return slots

    cdef void play_best(self, const Setup* setup, Position* position) noexcept nogil:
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
    """For a network of any shape."""

    cdef Slots even_choices(self, const View* view, Halt halt) except -1 nogil:
        return just(self.choose(view, NULL, halt))


cdef class LearnedInLanes(Weigher):
    """The same moves as `Learned`, for a small network."""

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
