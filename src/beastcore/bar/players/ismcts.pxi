# Information-set Monte Carlo tree search: one tree of moves, and fresh hidden cards for each descent.

cdef enum:
    ITERATIONS_BETWEEN_CHECKS = 1 << 8

cdef double EXPLORATION = 0.5

# Node 0 is the root, so as a link 0 means none. Each iteration adds one node at most.
cdef struct Node:
    uint32_t first_child
    uint32_t sibling
    uint32_t visits
    uint32_t offered  # how often the move was legal when its parent was visited
    uint32_t won      # twelfths, for the seat that made the move
    uint8_t slot
    uint8_t seat


cdef int most_promising(Node* nodes, int parent, Slots* untried) noexcept nogil:
    """The most promising of the children in `untried`, which it strikes from that set."""
    cdef int best = 0, child = nodes[parent].first_child
    cdef double bound, highest = -1
    cdef Node* node
    while child:
        node = &nodes[child]
        if (untried[0] >> node.slot) & 1:
            untried[0] ^= just(node.slot)
            node.offered += 1
            bound = node.won / (<double>WHOLE_WIN * node.visits)
            bound += EXPLORATION * sqrt(logarithm(node.offered) / node.visits)
            if bound > highest:
                best, highest = child, bound
        child = node.sibling
    return best


cdef class TreeSearch(Learned):
    cdef int iterations

    def __init__(self, weights, int iterations):
        self.iterations = iterations

    cdef int descend(self, Node* nodes, int size, const View* view, Position* world) noexcept nogil:
        """One iteration. Returns the new size of the tree."""
        cdef const Setup* setup = &view.setup
        cdef int[MAX_TURNS] path
        cdef float[SLOTS] ratings
        cdef Slots untried = 0
        cdef int step, slot, node = 0, child, length = 0
        while not (untried or is_over(world, setup)):
            untried = legal_slots(world, setup) if node else offered_slots(view)
            child = most_promising(nodes, node, &untried)
            if untried:
                self.rate(ratings, setup, world)
                child = size
                size += 1
                slot = best_of(ratings, untried)
                nodes[child] = Node(0, nodes[node].first_child, 0, 1, 0, slot, world.mover)
                nodes[node].first_child = child
            play(world, setup, nodes[child].slot)
            node = path[length] = child
            length += 1
        while not is_over(world, setup):
            self.play_best(setup, world)
        cdef int winners = leaders(setup, world.worth)
        for step in range(length):
            nodes[path[step]].visits += 1
            nodes[path[step]].won += twelfths(winners, nodes[path[step]].seat)
        return size

    cdef int choose(self, const View* view, Rng* rng, Halt halt) except -1 nogil:
        cdef Node* nodes = <Node*>allocate((self.iterations + 1) * sizeof(Node))
        cdef Position world
        cdef int iteration, child, best, size = 1
        nodes[0].first_child = 0
        try:
            for iteration in range(1, self.iterations + 1):
                if iteration % ITERATIONS_BETWEEN_CHECKS == 0:
                    halt.check()
                imagine(&world, view, rng)
                size = self.descend(nodes, size, view, &world)
            # Older children come last and were rated higher, so they win ties.
            best = child = nodes[0].first_child
            while child:
                if nodes[child].visits >= nodes[best].visits:
                    best = child
                child = nodes[child].sibling
            return nodes[best].slot
        finally:
            free(nodes)
