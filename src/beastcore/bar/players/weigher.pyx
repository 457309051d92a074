"""What the players that look one move ahead have in common."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from beastcore.bar.kernel.block cimport Block
from beastcore.bar.kernel.trials cimport Trials, put_sight, reserve_trials
from beastcore.bar.players.player cimport Player
from beastcore.bar.rules.sight cimport Sight
from beastcore.support.arrays cimport Scratch
from beastcore.support.halt cimport Halt
from beastcore.support.streams cimport Rng


cdef Trials* trials_of(
    Scratch* scratch, Weigher player, const Sight* sights, const uint64_t* keys, int count
) except NULL nogil:
    cdef Trials* trials = reserve_trials(scratch, &player.setup, &player.rater)
    cdef int index
    for index in range(count):
        put_sight(trials, &sights[index], keys[index])
    return trials


cdef class Weigher(Player):
    """Has the kernel try every move, and plays the one that its rater ranks highest."""

    cdef int choose(self, const Sight* sight, Rng* rng, Halt halt) except -1 nogil:
        cdef uint8_t slot
        self.choose_each(&slot, sight, &rng.key, 1, halt)
        return slot

    cdef int choose_each(
        self, uint8_t* slots, const Sight* sights, const uint64_t* keys, int count, Halt halt
    ) except -1 nogil:
        cdef Scratch scratch = Scratch(NULL, 0)
        cdef Trials* trials = trials_of(&scratch, self, sights, keys, count)
        self.kernel.weigh(trials, &self.rater)
        memcpy(slots, trials.chosen, count)
        free(scratch.memory)
        return 0

    cdef int find_ties(
        self, uint32_t* tied, const Sight* sights, const uint64_t* keys, int count
    ) except -1 nogil:
        cdef Scratch scratch = Scratch(NULL, 0)
        cdef Trials* trials = trials_of(&scratch, self, sights, keys, count)
        self.kernel.tie(trials, &self.rater)
        memcpy(tied, trials.tied, count * sizeof(uint32_t))
        free(scratch.memory)
        return 0

    cdef int choose_lanes(self, Block* block, Halt halt) except -1 nogil:
        cdef Trials* trials = reserve_trials(&block.scratch, &self.setup, &self.rater)
        self.kernel.look(trials, block, self.rater.needs)
        self.kernel.weigh(trials, &self.rater)
        memcpy(block.slot[block.turn], trials.chosen, block.count)
        return 0
