# The public moves that can follow a public state. A node is worked out only when play first reaches it.

from libc.stdint cimport uint8_t

from beastcore.bar.solvers.hands cimport Hands
from beastcore.bar.solvers.proofs cimport PublicState

# The kinds of node.
cdef enum:
    UNSEEN
    DECIDED      # the mover gets `share`, whatever the hands
    LAST_SECRET  # after this move nothing is hidden. The mover gets `best` with `key_card`, and else `share`
    CHOICE


cdef struct Node:
    Node* children  # after them come the regrets and then the sums of a choice, each as [child][kept]
    PublicState state
    uint8_t slot  # The move in this slot led here.
    uint8_t card  # That move's card has this rank.
    uint8_t kind
    uint8_t count  # The node has this many children.
    uint8_t share  # in twelfths
    uint8_t best
    uint8_t key_card  # a rank


cdef inline const Hands* hands_at(const Hands* tables, const PublicState* state, int seat) noexcept nogil:
    return &tables[(state.cards_left + (seat == state.mover)) // 2]


cdef inline double* regrets_of(const Node* node) noexcept nogil:
    return <double*>(node.children + node.count)


cdef inline double* sums_of(const Node* node, const Hands* hands) noexcept nogil:
    return regrets_of(node) + node.count * hands.kept
