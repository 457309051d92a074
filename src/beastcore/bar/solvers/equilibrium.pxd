from beastcore.bar.solvers.hands cimport MAX_HANDS
from beastcore.bar.solvers.tree cimport Node

# A node, and how likely each seat is to come there with each hand.
cdef struct Visit:
    Node* node  # NULL once the moves have left the tree
    double weights[2][MAX_HANDS]


# One pass over the tree, in which one seat answers the other's strategy.
cdef struct Pass:
    int seat
    bint learns  # against the other's latest strategy; otherwise it is a best response to its average one
    double keep_gains  # A pass keeps this share of the regrets above 0.
    double weight      # The pass has this weight in the average.
    double draw_bonus  # what a draw is worth above half a win
