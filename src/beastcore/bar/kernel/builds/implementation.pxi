# One build of the kernel.

from libc.stdint cimport int64_t, uint8_t, uint64_t

from beastcore.bar.kernel.blocks.block cimport Block
from beastcore.bar.kernel.blocks.choosing cimport choose_lanes, prefer_lanes
from beastcore.bar.kernel.blocks.dealing cimport begin_lanes, deal_lanes
from beastcore.bar.kernel.blocks.playing cimport judge_lanes, play_lanes
from beastcore.bar.kernel.crowds.crowd cimport Crowd
from beastcore.bar.kernel.crowds.observations cimport observe_crowd
from beastcore.bar.kernel.crowds.steps cimport list_crowd, look_up_crowd, pack_shuffles, step_crowd
from beastcore.bar.kernel.interface cimport Kernel
from beastcore.bar.kernel.weighing.candidates cimport look_lanes
from beastcore.bar.kernel.weighing.choices cimport (
    choose_candidates, rate_candidates, rate_played, tie_candidates,
)
from beastcore.bar.kernel.weighing.state cimport Rater, Weighing, lines_of
from beastcore.bar.network.gradients cimport add_examples
from beastcore.bar.network.inference cimport rate_slots
from beastcore.bar.network.shapes cimport Gradient, Example, Network
from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.setup cimport Setup
from beastcore.bar.rules.transitions cimport Slots


cdef class Build(Kernel):
    cdef void deal(self, Block* block) noexcept nogil:
        deal_lanes(block)

    cdef void begin(self, Block* block) noexcept nogil:
        begin_lanes(block)

    cdef void choose_at_random(self, Block* block) noexcept nogil:
        choose_lanes(block)

    cdef void choose_preferred(self, Block* block, const uint8_t* order, int length) noexcept nogil:
        prefer_lanes(block, order, length)

    cdef void play(self, Block* block) noexcept nogil:
        play_lanes(block)

    cdef void find_winners(self, Block* block) noexcept nogil:
        judge_lanes(block)

    cdef void rate(
        self, float* ratings, const Network* network, const Setup* setup, const Position* before, Slots slots
    ) noexcept nogil:
        rate_slots(ratings, network, setup, before, slots)

    cdef void learn(
        self, const Gradient* gradient, const Network* network, const Setup* setup, const Example* examples,
        int count,
    ) noexcept nogil:
        add_examples(gradient, network, setup, examples, count)

    cdef void look(self, Weighing* work, const Block* block, int needs) noexcept nogil:
        look_lanes(work, block, needs)

    cdef void weigh(self, Weighing* work, const Rater* rater) noexcept nogil:
        rate_candidates(work, rater)
        choose_candidates(work, lines_of(rater))

    cdef void tie(self, Weighing* work, const Rater* rater) noexcept nogil:
        rate_candidates(work, rater)
        tie_candidates(work, lines_of(rater))

    cdef void review(self, Weighing* work, const Block* block, const Rater* rater) noexcept nogil:
        rate_played(work, block, rater)

    cdef void shuffle(self, uint64_t* shuffles, const uint64_t* keys, int seat, int count) noexcept nogil:
        pack_shuffles(shuffles, keys, seat, count)

    cdef void list_moves(self, Crowd* crowd, const Setup* setup) noexcept nogil:
        list_crowd(crowd, setup)

    cdef int look_up(
        self, Crowd* crowd, const Setup* setup, const int64_t* actions, const uint8_t* where
    ) noexcept nogil:
        return look_up_crowd(crowd, setup, actions, where)

    cdef void step(
        self, Crowd* crowd, const Setup* setup, const uint8_t* where, uint8_t* ended
    ) noexcept nogil:
        step_crowd(crowd, setup, where, ended)

    cdef void observe(self, uint8_t* out, const Crowd* crowd, const Setup* setup, int seat) noexcept nogil:
        observe_crowd(out, crowd, setup, seat)
