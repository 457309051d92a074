from libc.stdint cimport int64_t, uint8_t, uint64_t

from beastcore.bar.kernel.blocks.block cimport Block
from beastcore.bar.kernel.crowds.crowd cimport Crowd
from beastcore.bar.kernel.weighing.state cimport Rater, Weighing
from beastcore.bar.network.shapes cimport Gradient, Example, Network
from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.setup cimport Setup
from beastcore.bar.rules.transitions cimport Slots


# The code that is compiled once for each instruction set.
cdef class Kernel:
    # Shuffle the decks of the block's games.
    cdef void deal(self, Block* block) noexcept nogil
    # Start the games on those decks, from the outset.
    cdef void begin(self, Block* block) noexcept nogil
    # Fill in this turn's slots, uniformly over the legal moves.
    cdef void choose_at_random(self, Block* block) noexcept nogil
    # Choose evenly among the moves of the first species of an order that is held, if there is one.
    cdef void choose_preferred(self, Block* block, const uint8_t* order, int length) noexcept nogil
    # Play this turn's slots.
    cdef void play(self, Block* block) noexcept nogil
    cdef void find_winners(self, Block* block) noexcept nogil
    # Fill in ratings[slot] for a set of slots: the log-odds of the mover's share of the win.
    cdef void rate(
        self, float* ratings, const Network* network, const Setup* setup, const Position* before, Slots slots
    ) noexcept nogil
    # Add to the gradient, from one seat's moves in one game.
    cdef void learn(
        self, const Gradient* gradient, const Network* network, const Setup* setup, const Example* examples,
        int count,
    ) noexcept nogil
    # Fill in a fresh weighing with what the mover may know of each lane.
    cdef void look(self, Weighing* work, const Block* block, int needs) noexcept nogil
    # Try every legal move, fill in its rank on each line, and choose the best of each game.
    cdef void weigh(self, Weighing* work, const Rater* rater) noexcept nogil
    # Weigh every legal move, and fill in those that are tied for best.
    cdef void tie(self, Weighing* work, const Rater* rater) noexcept nogil
    # Work out a question's lines for this turn's slots, which are filled in already.
    cdef void review(self, Weighing* work, const Block* block, const Rater* rater) noexcept nogil
    # A seat's `shuffle_of_twelve` for each key. There must be room for LANES of them.
    cdef void shuffle(self, uint64_t* shuffles, const uint64_t* keys, int seat, int count) noexcept nogil
    # Bring a crowd's legal moves up to date.
    cdef void list_moves(self, Crowd* crowd, const Setup* setup) noexcept nogil
    # Get ready to play actions[lane] where where[lane]. Returns the first lane with an illegal one, or -1.
    cdef int look_up(
        self, Crowd* crowd, const Setup* setup, const int64_t* actions, const uint8_t* where
    ) noexcept nogil
    # Play the moves that have been looked up, and write ended[lane].
    cdef void step(
        self, Crowd* crowd, const Setup* setup, const uint8_t* where, uint8_t* ended
    ) noexcept nogil
    # Write out[lane][feature], from a seat's side, or from each mover's if it is -1.
    cdef void observe(self, uint8_t* out, const Crowd* crowd, const Setup* setup, int seat) noexcept nogil
