from libc.stdint cimport uint8_t

from beastcore.bar.kernel.block cimport Block
from beastcore.bar.kernel.trials cimport Rater, Trials
from beastcore.bar.network.features cimport Network
from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.setup cimport Setup


# The code that is compiled once for each instruction set.
cdef class Kernel:
    # Shuffle the decks of the block's games.
    cdef void deal(self, Block* block) noexcept nogil
    # Start the games on those decks, from the outset.
    cdef void begin(self, Block* block) noexcept nogil
    # Fill in this turn's slots, uniformly over the legal moves.
    cdef void choose_at_random(self, Block* block) noexcept nogil
    # The same over the moves of the first species of an order that is held, if there is one.
    cdef void choose_preferred(self, Block* block, const uint8_t* order, int length) noexcept nogil
    # Play this turn's slots.
    cdef void play(self, Block* block) noexcept nogil
    cdef void find_winners(self, Block* block) noexcept nogil
    # Fill in ratings[slot] for a set of slots: the log-odds of the mover's share of the win.
    cdef void rate(
        self, float* ratings, const Network* network, const Setup* setup, const Position* before, int slots
    ) noexcept nogil
    # Fill in fresh trials with what the mover may know of each lane.
    cdef void look(self, Trials* trials, const Block* block, int needs) noexcept nogil
    # Try every legal move, fill in its rank on each line, and choose the best of each game.
    cdef void weigh(self, Trials* trials, const Rater* rater) noexcept nogil
    # Work out a question's lines for this turn's slots, which are filled in already.
    cdef void review(self, Trials* trials, const Block* block, const Rater* rater) noexcept nogil
