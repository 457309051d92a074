from libc.stdint cimport int64_t, uint32_t

from beastcore.bar.rules.view cimport View
from beastcore.bar.solvers.hands cimport MAX_HANDS
from beastcore.bar.solvers.tree cimport Node, Tree
from beastcore.support.halt cimport Halt

# A node, and how likely each seat is to come there with each hand.
cdef struct Visit:
    Node* node  # NULL once the moves have left the tree
    double weights[2][MAX_HANDS]

# One pass over the tree, in which one seat answers the other's strategy.
cdef struct Pass:
    int seat
    bint learns  # against the other's latest strategy; otherwise it is a best response to its average one
    double keep_gains  # of regrets above 0
    double weight      # of this pass in the average
    double draw_bonus  # what a draw is worth above half a win


cdef class Equilibrium(Tree):
    cdef double weights[2][MAX_HANDS]
    cdef int64_t walked
    cdef readonly double value
    cdef readonly double exploitability
    cdef readonly int iterations

    # Each seat's weights are by a hand's set of species, shifted down by one. They need not add up to 1.
    cdef int solve(
        self, const View* view, const float* first, const float* second, double tolerance, Halt halt
    ) except -1
    cdef int improve(self, double tolerance, double* room) except -1 nogil
    cdef double run(self, const Pass* task, double* room) except -1 nogil
    cdef int walk(
        self, const Pass* task, Node* node, const double* others, double* values, double* room
    ) except -1 nogil
    cdef int answer(
        self, const Pass* task, Node* node, const double* others, double* values, double* room
    ) except -1 nogil
    cdef int expect(
        self, const Pass* task, Node* node, const double* others, double* values, double* room
    ) except -1 nogil
    cdef void begin(self, Visit* visit) noexcept nogil
    # Go on by one move. Returns the chance of that move, over all of the mover's hands.
    cdef double advance(self, Visit* visit, int slot) except -1 nogil
    # At a choice: by slot, how often the mover plays it with this hand.
    cdef int chances(self, double* by_slot, const Node* node, uint32_t hand) except -1 nogil
    # At a choice that the other seat may come to: by slot, the mover's share if it plays its best from then
    # on.
    cdef int shares(
        self, double* by_slot, const Visit* visit, uint32_t hand, double draw_bonus, Halt halt
    ) except -1
