# The public moves that can follow a spot. A node is worked out only when play first reaches it.

from libc.stdint cimport int64_t, uint8_t

from beastcore.bar.rules.setup cimport Setup
from beastcore.bar.rules.transitions cimport Slots
from beastcore.bar.solvers.hands cimport Hands
from beastcore.bar.solvers.proofs cimport Prover, Spot
from beastcore.support.halt cimport Halt

# The kinds of node.
cdef enum:
    UNSEEN
    DECIDED      # the mover gets `share`, whatever the hands
    LAST_SECRET  # after this move nothing is hidden. The mover gets `best` with `key_card`, and else `share`
    CHOICE

cdef struct Node:
    Node* children  # after them come the regrets and then the sums of a choice, each as [child][kept]
    Spot spot
    uint8_t slot  # of the move that led here
    uint8_t card  # and the rank of its card
    uint8_t kind
    uint8_t count  # of children
    uint8_t share  # in twelfths
    uint8_t best
    uint8_t key_card  # a rank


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

    cdef int plant(self, const Setup* setup, const Spot* spot, Halt halt) except -1
    cdef void* allot(self, size_t size) except NULL nogil
    cdef int work_out(self, Node* node) except -1 nogil
    cdef int find_key_card(self, Node* node) except -1 nogil
    cdef int add_children(self, Node* node) except -1 nogil
    cdef Node* child_for(self, const Node* node, int slot) noexcept nogil


# A rough measure of the work that a tree takes, which is known before any of it is done.
cpdef double tree_size(int cards_left, int hand_size) noexcept nogil
# Fill in shares[slot] for a set of slots: the twelfths that a seat is sure of after the move.
cdef int sure_shares(
    int* shares, const Setup* setup, const Spot* spot, Slots slots, int seat, Halt halt
) except -1 nogil
# Of some slots, those after which the mover is sure of the most.
cdef Slots surest_slots(const Setup* setup, const Spot* spot, Slots slots, Halt halt) except 0 nogil


cdef inline const Hands* hands_at(const Hands* tables, const Spot* spot, int seat) noexcept nogil:
    return &tables[(spot.cards_left + (seat == spot.mover)) // 2]


cdef inline double* regrets_of(const Node* node) noexcept nogil:
    return <double*>(node.children + node.count)


cdef inline double* sums_of(const Node* node, const Hands* hands) noexcept nogil:
    return regrets_of(node) + node.count * hands.kept
