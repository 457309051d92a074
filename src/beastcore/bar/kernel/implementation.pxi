# One build of the kernel.

from libc.stdint cimport int64_t, uint8_t, uint64_t

from beastcore.bar.kernel.block cimport Block
from beastcore.bar.kernel.crowd cimport Crowd
from beastcore.bar.kernel.interface cimport Kernel
from beastcore.bar.kernel.trials cimport Rater, Trials, lines_of
from beastcore.bar.network.gradients cimport add_lessons
from beastcore.bar.network.inference cimport rate_slots
from beastcore.bar.network.shapes cimport Gradient, Lesson, Network
from beastcore.bar.rules.position cimport Position
from beastcore.bar.rules.setup cimport Setup

include "../../formulas/evaluator.pxi"
include "turns.pxi"
include "lanes.pxi"
include "steps.pxi"
include "observations.pxi"
include "candidates.pxi"
include "ratings.pxi"
include "stakes.pxi"
include "../formulas/zones.pxi"
include "../formulas/readings.pxi"
include "choices.pxi"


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
        self, float* ratings, const Network* network, const Setup* setup, const Position* before, int slots
    ) noexcept nogil:
        rate_slots(ratings, network, setup, before, slots)

    cdef void learn(
        self, const Gradient* gradient, const Network* network, const Setup* setup, const Lesson* lessons,
        int count,
    ) noexcept nogil:
        add_lessons(gradient, network, setup, lessons, count)

    cdef void look(self, Trials* trials, const Block* block, int needs) noexcept nogil:
        look_lanes(trials, block, needs)

    cdef void weigh(self, Trials* trials, const Rater* rater) noexcept nogil:
        rate_candidates(trials, rater)
        choose_candidates(trials, lines_of(rater))

    cdef void tie(self, Trials* trials, const Rater* rater) noexcept nogil:
        rate_candidates(trials, rater)
        tie_candidates(trials, lines_of(rater))

    cdef void review(self, Trials* trials, const Block* block, const Rater* rater) noexcept nogil:
        rate_played(trials, block, rater)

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
