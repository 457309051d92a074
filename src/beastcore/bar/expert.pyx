"""The strongest player: inferred hands, a narrow deep search in many worlds, and exact endings."""

from libc.stdint cimport int64_t, uint32_t, uint64_t

from beastcore.bar.beliefs cimport Beliefs, imagine, infer
from beastcore.bar.learned cimport best_of
from beastcore.bar.position cimport Position, Sight, play, read_sight
from beastcore.bar.search cimport CHECK_EVERY, Inquiry, Search, distinct_slots, ranks_above
from beastcore.bar.solver cimport perfect_play
from beastcore.bar.tables cimport SLOTS, Row, move_in_slot, queue_number, rows
from beastcore.bar.vocabulary cimport WHOLE_WIN
from beastcore.bits cimport count_bits, lowest_bit
from beastcore.halt cimport Halt
from beastcore.rng cimport Rng, mix, stream

cdef enum:
    BUDGET = 17000    # positions a move, at effort 1
    ROUNDS = 2        # how far it looks beyond its move, in rounds of the table
    DEEPER_EVERY = 8  # so many times the effort buy one more round
    SOLVE_FROM = 12   # cards left
    SOLVE_WORLDS_FROM = 11  # cards left, from which it solves each world instead of searching it
    SOLVED_PER_RATED = 3  # positions that the solver visits in the time of one rating
    MAX_STAGES = 4

cdef float OWN_MARGIN = 1.0   # see Inquiry
cdef float REPLY_MARGIN = 0.6
cdef float TEMPERATURE = 0.2  # how surely opponents are taken to play their best-rated move, in log-odds
cdef const Row* ROWS = rows()


cdef inline bint nothing_is_hidden(const Sight* sight) noexcept nogil:
    cdef const Position* seen = &sight.position
    return (
        sight.setup.players == 2
        and count_bits(seen.unplayed[seen.mover]) <= sight.setup.hand_size + 1
        and count_bits(seen.unplayed[1 - seen.mover]) <= sight.setup.hand_size
    )


cdef inline int extreme(const double* totals, const float* ratings, uint32_t slots, bint top) noexcept nogil:
    cdef int slot, found = lowest_bit(slots)
    for slot in range(SLOTS):
        if (slots >> slot) & 1 and ranks_above(totals, ratings, slot, found) == top:
            found = slot
    return found


cdef class Expert(Search):
    cdef int64_t budget
    cdef int solve_worlds_from

    def __init__(self, weights, int players, int effort):
        self.budget = <int64_t>BUDGET * effort
        cdef int rounds = ROUNDS
        while effort >= DEEPER_EVERY:
            effort //= DEEPER_EVERY
            rounds += 1
        self.depth = rounds * players + 1
        self.solve_worlds_from = SOLVE_WORLDS_FROM + 2 * (rounds - ROUNDS) if players == 2 else 0
        self.reads_history = True

    cdef Inquiry begin(self, Beliefs* beliefs, const Sight* sight, Halt halt) noexcept nogil:
        infer(beliefs, sight, self, TEMPERATURE)
        return Inquiry(
            &sight.setup, sight.position.mover, self.depth, OWN_MARGIN, REPLY_MARGIN, 0, <void*>halt
        )

    cdef float try_slot(self, Inquiry* inquiry, const Position* world, int slot) except -1 nogil:
        if world.cards_left > self.solve_worlds_from:
            return Search.try_slot(self, inquiry, world, slot)
        cdef Position after = world[0]
        cdef int64_t visited, before = inquiry.work
        play(&after, inquiry.setup, &ROWS[queue_number(world.queue)], slot)
        cdef int reply = perfect_play(inquiry.setup, &after, &visited, <Halt>inquiry.halt)
        inquiry.work += 1 + visited // SOLVED_PER_RATED
        if inquiry.work // CHECK_EVERY > before // CHECK_EVERY:
            (<Halt>inquiry.halt).check()
        return 1 - reply / <float>WHOLE_WIN

    cdef int play_perfectly(
        self, const Sight* sight, const float* ratings, uint32_t slots, Rng* rng, Halt halt
    ) except -1 nogil:
        cdef double[SLOTS] values
        cdef Position after
        cdef int64_t visited
        cdef int slot
        for slot in range(SLOTS):
            if (slots >> slot) & 1:
                imagine(&after, sight, NULL, rng)
                play(&after, &sight.setup, &ROWS[queue_number(after.queue)], slot)
                values[slot] = -perfect_play(&sight.setup, &after, &visited, halt)
        return extreme(values, ratings, slots, True)

    cdef int choose(self, const Sight* sight, Rng* rng, Halt halt) except -1 nogil:
        cdef float[SLOTS] ratings
        cdef uint32_t rest, slots = self.rate(ratings, &sight.setup, &sight.position)
        slots = distinct_slots(&sight.position, slots)
        if count_bits(slots) == 1:
            return best_of(ratings, slots)
        if nothing_is_hidden(sight) and sight.position.cards_left <= SOLVE_FROM:
            return self.play_perfectly(sight, ratings, slots, rng, halt)

        # Successive halving: every move meets the same worlds, and each stage drops the worse moves.
        cdef Beliefs beliefs
        cdef Inquiry inquiry = self.begin(&beliefs, sight, halt)
        halt.check()
        cdef double[SLOTS] totals
        cdef Position world
        cdef int slot, stage, stages = min(count_bits(slots) - 1, <int>MAX_STAGES)
        for slot in range(SLOTS):
            totals[slot] = 0
        for stage in range(1, stages + 1):
            # The later, closer stages get more of the budget.
            while inquiry.work * stages * stages < self.budget * stage * stage:
                imagine(&world, sight, &beliefs, rng)
                rest = slots
                while rest:
                    totals[lowest_bit(rest)] += self.try_slot(&inquiry, &world, lowest_bit(rest))
                    rest &= rest - 1
            while count_bits(slots) > stages - stage + 1:
                slots ^= 1 << extreme(totals, ratings, slots, False)
        return lowest_bit(slots)

    def appraise(self, seen, uint64_t seed, int worlds):
        """For each move, by public number, the sum of its values in so many worlds and of their squares."""
        cdef Sight sight
        cdef Beliefs beliefs
        cdef Position world
        cdef float[SLOTS] ratings
        cdef double[SLOTS] totals, squares
        cdef double value
        cdef Rng rng = stream(mix(seed))
        cdef Halt halt = Halt()
        cdef int slot
        read_sight(&sight, seen)
        cdef uint32_t slots = self.rate(ratings, &sight.setup, &sight.position)
        cdef Inquiry inquiry = self.begin(&beliefs, &sight, halt)
        with nogil:
            for slot in range(SLOTS):
                totals[slot] = squares[slot] = 0
            for _ in range(worlds):
                imagine(&world, &sight, &beliefs, &rng)
                for slot in range(SLOTS):
                    if (slots >> slot) & 1:
                        value = self.try_slot(&inquiry, &world, slot)
                        totals[slot] += value
                        squares[slot] += value * value
        cdef const Row* row = &ROWS[queue_number(sight.position.queue)]
        legal = [slot for slot in range(SLOTS) if (slots >> slot) & 1]
        return {move_in_slot(row, slot): (totals[slot], squares[slot]) for slot in legal}
