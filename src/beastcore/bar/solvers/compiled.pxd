# These are the parts of this extension that other folders call.

from libc.stdint cimport int64_t, uint32_t

from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.setup cimport Setup
from beastcore.bar.rules.transitions cimport Slots
from beastcore.bar.rules.view cimport View
from beastcore.bar.solvers.endings cimport Endings
from beastcore.bar.solvers.equilibrium cimport Pass, Visit
from beastcore.bar.solvers.hands cimport MAX_HANDS, Hands
from beastcore.bar.solvers.proofs cimport NO_BOUND, Effect, Prover, PublicState
from beastcore.bar.solvers.tree cimport Node
from beastcore.support.halt cimport Halt

# Prepare a proof in which a seat may hold its worst unplayed cards each turn, and the other its best.
cdef int prepare_hidden(
    Prover* prover, const Setup* setup, const PublicState* state, int64_t budget, Halt halt
) except -1 nogil
cdef int add_memo(Prover* prover, int bits) except -1 nogil
# The effects of a set of slots, the most promising first. Of those that do the same, only the first is kept.
cdef int list_effects(
    Effect* effects, const Prover* prover, const PublicState* state, Slots slots
) noexcept nogil
# A bound on the lead with which a seat is sure to end: a lower one if it reaches `needed`, else an upper one.
cdef int final_lead(Prover* prover, const PublicState* state, int seat, int needed) except NO_BOUND nogil
# Is the seat sure of at least this many twelfths, which are a half or a whole win?
cdef int is_sure_of(Prover* prover, const PublicState* state, int seat, int share) except -1 nogil
# The twelfths of a win that the mover gets from perfect play by two players with all cards open.
cdef int perfect_play(
    const Setup* setup, const Position* position, int64_t* visited, Halt halt
) except -1 nogil
cdef int prepare_endings(Endings* endings, const Setup* setup) except -1 nogil
# Fill in each seat's share of the win, in a position in which nothing is hidden. A seat that has several best
# moves is taken to make each as often.
cdef void ending_shares(float* shares, Endings* endings, const Position* position) noexcept nogil
# The mover's part of FULL_SHARE after a move in such a position.
cdef int share_after(Endings* endings, const Position* position, int slot) noexcept nogil
# The hands for each number of unplayed cards are worked out when their size is first needed, and kept.
cdef const Hands* hands_of_size(int hand_size) except NULL
cdef int hand_number(uint32_t hand, uint32_t unplayed) noexcept nogil
cdef uint32_t hand_with_number(const Hands* hands, int number, uint32_t unplayed) noexcept nogil


cdef class Tree:
    cdef Setup setup
    cdef const Hands* hands
    cdef Prover prover
    cdef Halt halt
    cdef Node root
    cdef char* page  # the newest memory for nodes; it begins with the address of the page before it
    cdef size_t used
    cdef readonly size_t size
    cdef readonly int64_t choices

    cdef int plant(self, const Setup* setup, const PublicState* state, Halt halt) except -1
    cdef void* allot(self, size_t size) except NULL nogil
    cdef int work_out(self, Node* node) except -1 nogil
    cdef int find_key_card(self, Node* node) except -1 nogil
    cdef int add_children(self, Node* node) except -1 nogil
    cdef Node* child_for(self, const Node* node, int slot) noexcept nogil

# A rough measure of the work that a tree takes, which is known before any of it is done.
cpdef double tree_size(int cards_left, int hand_size) noexcept nogil
# Fill in shares[slot] for a set of slots: the twelfths that a seat is sure of after the move.
cdef int sure_shares(
    int* shares, const Setup* setup, const PublicState* state, Slots slots, int seat, Halt halt
) except -1 nogil
# Keep the slots after which the mover is sure of the most.
cdef Slots surest_slots(const Setup* setup, const PublicState* state, Slots slots, Halt halt) except 0 nogil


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
    cdef int improve(self, double tolerance, double* scratch) except -1 nogil
    cdef double run(self, const Pass* task, double* scratch) except -1 nogil
    cdef int walk(
        self, const Pass* task, Node* node, const double* others, double* values, double* scratch
    ) except -1 nogil
    cdef int answer(
        self, const Pass* task, Node* node, const double* others, double* values, double* scratch
    ) except -1 nogil
    cdef int expect(
        self, const Pass* task, Node* node, const double* others, double* values, double* scratch
    ) except -1 nogil
    cdef void begin(self, Visit* visit) noexcept nogil
    # Go on by one move. Returns the chance of that move, over all of the mover's hands.
    cdef double advance(self, Visit* visit, int slot) except -1 nogil
    # Fill in how often the mover plays each slot with this hand, at a node that is a choice.
    cdef int chances(self, double* by_slot, const Node* node, uint32_t hand) except -1 nogil
    # At a choice that the other seat may come to: by slot, the mover's share if it plays its best from then
    # on.
    cdef int shares(
        self, double* by_slot, const Visit* visit, uint32_t hand, double draw_bonus, Halt halt
    ) except -1
