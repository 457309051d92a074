"""The strong player: one move ahead with the network, and a search of the ending once nothing is hidden."""

from libc.stdint cimport INT64_MAX, uint64_t

from beastcore.bar.kernel.blocks.block cimport (
    Block, begin_looking, kept_notes, lane_has_ended, look, turn_key,
)
from beastcore.bar.kernel.blocks.positions cimport queue_in
from beastcore.bar.players.learned cimport Learned, best_of
from beastcore.bar.players.player cimport play_on
from beastcore.bar.rules.ending cimport WHOLE_WIN
from beastcore.bar.rules.position cimport Position, legal_slots
from beastcore.bar.rules.setup cimport distinct_on, row_of
from beastcore.bar.rules.transitions cimport SLOTS, Slots, just
from beastcore.bar.rules.view cimport View
from beastcore.bar.solvers.endings cimport MAX_ENDING, Endings, best_endings, prepare_endings
from beastcore.bar.solvers.open_cards cimport is_open
from beastcore.bar.solvers.proofs cimport (
    SMALL_MEMO_BITS, Effect, Known, Prover, Spot, final_lead, is_sure_of, lend_memo, list_effects,
    prepare_hidden, spot_after, spot_of,
)
from beastcore.support.arrays cimport prefetch
from beastcore.support.bits cimport lowest_bit
from beastcore.support.halt cimport Halt
from beastcore.support.streams cimport Rng, subkey

cdef enum:
    # Cards left. Each one more would double the time of a duel's ending, and treble that of a larger table's.
    PROVE_FROM = 9
    SEARCH_FROM = 8
    BLOCK_MEMO_BITS = 16  # the proofs of a block's games, which spare most of the work of their later turns

assert <int>SEARCH_FROM <= <int>MAX_ENDING

# The one that suits the number of players is made ready.
cdef struct Solvers:
    Prover prover
    Endings endings


cdef inline bint solves(const View* view) noexcept nogil:
    """Is the game late enough? Whether anything is still hidden is another matter."""
    return view.position.cards_left <= (PROVE_FROM if view.setup.players == 2 else SEARCH_FROM)


cdef int prepare(Solvers* solvers, const View* view, Halt halt) except -1 nogil:
    if view.setup.players > 2:
        return prepare_endings(&solvers.endings, &view.setup)
    cdef Spot spot = spot_of(&view.position)
    return prepare_hidden(&solvers.prover, &view.setup, &spot, INT64_MAX, halt)


cdef inline Slots near_best(const float* ratings, Slots slots, float margin) noexcept nogil:
    cdef float floor = ratings[best_of(ratings, slots)] - margin
    cdef Slots near = 0
    while slots:
        near |= <Slots>(ratings[lowest_bit(slots)] >= floor) << lowest_bit(slots)
        slots &= slots - 1
    return near


cdef inline int luckiest(Slots slots, uint64_t key) noexcept nogil:
    """Each slot draws a number of its own, so ruling out a move that was not chosen changes nothing."""
    cdef int best = lowest_bit(slots)
    slots &= slots - 1
    while slots:
        if subkey(key, lowest_bit(slots)) > subkey(key, best):
            best = lowest_bit(slots)
        slots &= slots - 1
    return best


cdef class Strong(Learned):
    cdef float margin  # in log-odds; it mixes evenly among the moves that are rated so near the best

    def __init__(self, weights, float margin):
        self.margin = margin

    cdef int perfect_slot(self, Prover* prover, const View* view, Slots slots) except -1 nogil:
        """Where there is no win, the network picks the move after which an opponent most often goes wrong."""
        cdef Spot spot = spot_of(&view.position)
        cdef Effect[SLOTS] effects
        cdef Spot[SLOTS] after
        cdef float[SLOTS] ratings
        cdef Slots may_draw = 0
        cdef int index, slot, lead
        for index in range(list_effects(effects, prover, &spot, slots)):
            slot = effects[index].slot
            after[slot] = spot_after(&spot, &effects[index])
            lead = final_lead(prover, &after[slot], spot.mover, 1)
            if lead > 0:
                return slot
            may_draw |= <Slots>(lead == 0) << slot
        self.kernel.rate(ratings, &self.evaluation.network, &view.setup, &view.position, slots)
        while may_draw:
            slot = best_of(ratings, may_draw)
            if is_sure_of(prover, &after[slot], spot.mover, WHOLE_WIN // 2):
                return slot
            may_draw ^= just(slot)
        return best_of(ratings, slots)

    cdef Slots choices(self, Solvers* solvers, const View* view) except 0 nogil:
        """The set of slots among which it mixes."""
        cdef const Position* seen = &view.position
        cdef Slots legal = legal_slots(seen, &view.setup)
        cdef Slots rivals = distinct_on(&view.setup, seen.queue, legal), slots = rivals
        cdef float[SLOTS] ratings
        if legal & ~view.allowed:
            slots = distinct_on(&view.setup, seen.queue, legal & view.allowed)
        if slots & (slots - 1) and solves(view) and is_open(&view.setup, seen):
            if view.setup.players == 2:
                return just(self.perfect_slot(&solvers.prover, view, slots))
            slots = rivals = best_endings(&solvers.endings, seen, slots)
        if slots & (slots - 1) == 0:
            return slots
        # A move that is ruled out still sets the standard, or a worse one could join the mix for no reason.
        self.kernel.rate(ratings, &self.evaluation.network, &view.setup, seen, slots | rivals)
        cdef Slots near = near_best(ratings, slots | rivals, self.margin) & slots
        return near or near_best(ratings, slots, self.margin)

    cdef Slots even_choices(self, const View* view, Halt halt) except -1 nogil:
        cdef Solvers solvers
        cdef Known[1 << SMALL_MEMO_BITS] memo
        if solves(view):
            prepare(&solvers, view, halt)
            lend_memo(&solvers.prover, memo, SMALL_MEMO_BITS)
        return self.choices(&solvers, view)

    cdef int choose(self, const View* view, Rng* rng, Halt halt) except -1 nogil:
        return luckiest(self.even_choices(view, halt), rng.key)

    cdef int choose_lanes(self, Block* block, Halt halt) except -1 nogil:
        cdef View view
        cdef Solvers solvers
        cdef int lane
        halt.check()
        begin_looking(&view, block, False)
        if solves(&view):
            prepare(&solvers, &view, halt)
            solvers.prover.memo = <Known*>kept_notes(block, sizeof(Known) << BLOCK_MEMO_BITS)
            solvers.prover.memo_mask = (1 << BLOCK_MEMO_BITS) - 1
        for lane in range(block.count):
            # The network pushes the rows out of the cache, so the next lane's is sent for early.
            prefetch(row_of(&view.setup, queue_in(&block.now, min(lane + 1, block.count - 1))))
            if lane_has_ended(block, lane):
                play_on(block, lane)
            else:
                look(&view, block, lane)
                block.slot[block.turn][lane] = luckiest(self.choices(&solvers, &view), turn_key(block, lane))
        return 0
