"""What the builds of the kernel have in common. Their source is implementation.pxi."""

from libc.stdint cimport int64_t, uint8_t, uint64_t

from beastcore.bar.kernel.blocks.block cimport Block
from beastcore.bar.kernel.crowds.crowd cimport Crowd
from beastcore.bar.kernel.weighing.state cimport Rater, Weighing
from beastcore.bar.network.shapes cimport Gradient, Example, Network
from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.setup cimport Setup
from beastcore.bar.rules.transitions cimport Slots

include "processor.pxi"


cdef class Kernel:
    """Abstract: `selection.active` is the one to use."""

    cdef void deal(self, Block* block) noexcept nogil:
        pass

    cdef void begin(self, Block* block) noexcept nogil:
        pass

    cdef void choose_at_random(self, Block* block) noexcept nogil:
        pass

    cdef void choose_preferred(self, Block* block, const uint8_t* order, int length) noexcept nogil:
        pass

    cdef void play(self, Block* block) noexcept nogil:
        pass

    cdef void find_winners(self, Block* block) noexcept nogil:
        pass

    cdef void rate(
        self, float* ratings, const Network* network, const Setup* setup, const Position* before, Slots slots
    ) noexcept nogil:
        pass

    cdef void learn(
        self, const Gradient* gradient, const Network* network, const Setup* setup, const Example* examples,
        int count,
    ) noexcept nogil:
        pass

    cdef void look(self, Weighing* work, const Block* block, int needs) noexcept nogil:
        pass

    cdef void weigh(self, Weighing* work, const Rater* rater) noexcept nogil:
        pass

    cdef void tie(self, Weighing* work, const Rater* rater) noexcept nogil:
        pass

    cdef void review(self, Weighing* work, const Block* block, const Rater* rater) noexcept nogil:
        pass

    cdef void shuffle(self, uint64_t* shuffles, const uint64_t* keys, int seat, int count) noexcept nogil:
        pass

    cdef void list_moves(self, Crowd* crowd, const Setup* setup) noexcept nogil:
        pass

    cdef int look_up(
        self, Crowd* crowd, const Setup* setup, const int64_t* actions, const uint8_t* where
    ) noexcept nogil:
        return -1

    cdef void step(
        self, Crowd* crowd, const Setup* setup, const uint8_t* where, uint8_t* ended
    ) noexcept nogil:
        pass

    cdef void observe(self, uint8_t* out, const Crowd* crowd, const Setup* setup, int seat) noexcept nogil:
        pass
