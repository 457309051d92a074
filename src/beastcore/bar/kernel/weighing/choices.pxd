# Rates every candidate, and chooses each game's best.

from libc.stdint cimport INT32_MIN, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from beastcore.bar.kernel.blocks.block cimport Block
from beastcore.bar.kernel.weighing.candidates cimport (
    list_candidates, list_played, look_lanes, try_page, turn_to_page,
)
from beastcore.bar.kernel.weighing.ratings cimport read_ratings, run_network
from beastcore.bar.kernel.weighing.readings cimport read_name
from beastcore.bar.kernel.weighing.greedy cimport rank_greedily
from beastcore.bar.kernel.weighing.state cimport (
    NEEDS_NETWORK, TIE_WORDS, Rater, Views, Weighing, lines_of, pages_of, ranks_on, slot_in, word_for,
)
from beastcore.bar.rules.transitions cimport SLOTS, Slots
from beastcore.formulas.evaluator cimport run_stage
from beastcore.formulas.program cimport rank_of
from beastcore.support.arrays cimport LANES
from beastcore.support.streams cimport word


cdef inline void rank_values(int32_t* ranks, const float* values, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t lane
    for lane in range(count):
        ranks[lane] = rank_of(values[lane])


cdef inline void draw_lots(Weighing* work, bint at_random) noexcept nogil:
    """Fill in the luck of the page that is being tried."""
    cdef const Views* before = work.before
    cdef Py_ssize_t lane, count = work.width
    cdef const uint8_t* slot = &work.slot[work.first_candidate]
    cdef int32_t* luck = &work.luck[work.first_candidate]
    cdef uint32_t bits
    if at_random:
        for lane in range(count):
            bits = word(before.key_low[lane], before.key_high[lane], TIE_WORDS + word_for(slot[lane]))
            luck[lane] = ((bits >> 1) & -SLOTS) | slot_in(slot[lane])
    else:
        for lane in range(count):
            luck[lane] = slot_in(slot[lane])


cdef inline void run_page(Weighing* work, const Rater* rater, int page) noexcept nogil:
    """Run the program on a page, which leaves each line's values in its register."""
    turn_to_page(work, page, rater.needs)
    if page == 0 or page >= work.held:  # the views are new
        run_stage(&rater.code.per_decision, work.registers, work.width, read_name, work)
    try_page(work, rater.needs)
    run_stage(&rater.code.per_move, work.registers, work.width, read_name, work)


cdef inline void find_bests(Weighing* work, const Rater* rater) noexcept nogil:
    """Each pass over all candidates settles one more level of `best` within `best`."""
    cdef Py_ssize_t index, size = rater.code.bests * LANES
    cdef int page
    work.rising = work.bests + size
    memset(work.bests, 0, size * sizeof(int32_t))
    for _ in range(rater.code.passes):
        for index in range(size):
            work.rising[index] = INT32_MIN
        for page in range(pages_of(work)):
            run_page(work, rater, page)
        memcpy(work.bests, work.rising, size * sizeof(int32_t))
    work.rising = NULL


cdef inline void open_candidates(Weighing* work, const Rater* rater) noexcept nogil:
    """All that comes before the pages are ranked."""
    list_candidates(work)
    if rater.needs & NEEDS_NETWORK:
        run_network(work, rater.network)
    if rater.code and rater.code.bests:
        find_bests(work, rater)


cdef inline void rate_played(Weighing* work, const Block* block, const Rater* rater) noexcept nogil:
    look_lanes(work, block, rater.needs)
    if rater.code.bests:
        open_candidates(work, rater)
    list_played(work, block)
    if rater.needs & NEEDS_NETWORK:
        run_network(work, rater.network)
    run_page(work, rater, 0)


cdef inline void rank_page(Weighing* work, const Rater* rater, int page) noexcept nogil:
    cdef float[LANES] ratings
    cdef int line, first = page * LANES, last = lines_of(rater) - 1
    if rater.code:
        run_page(work, rater, page)
        for line in range(last + (rater.by_place == NULL)):
            rank_values(
                ranks_on(work, line) + first,
                work.registers + LANES * rater.code.lines[line],
                work.width,
            )
    elif rater.by_place:
        turn_to_page(work, page, rater.needs)
        try_page(work, 0)
    else:
        turn_to_page(work, page, 0)
        read_ratings(ratings, work)
        rank_values(work.ranks + first, ratings, work.width)
    if rater.by_place:
        rank_greedily(ranks_on(work, last) + first, work, rater.by_place, page == 0 or page >= work.held)
    draw_lots(work, rater.draws_lots)


cdef inline void rate_candidates(Weighing* work, const Rater* rater) noexcept nogil:
    cdef int page
    open_candidates(work, rater)
    for page in range(pages_of(work)):
        rank_page(work, rater, page)


cdef inline int32_t if_level(int32_t standing, int32_t best, int32_t rank) noexcept nogil:
    """A candidate that has fallen behind on an earlier line is out, and ranks below all."""
    cdef int32_t level = -<int32_t>(standing == best)
    return (rank & level) | (INT32_MIN & ~level)


cdef inline void narrow_down(Weighing* work, int32_t* best, const int32_t* ranks) noexcept nogil:
    """Bring the standings, and each game's best, forward by one line."""
    cdef int32_t[LANES] next_best
    cdef Py_ssize_t lane, page, index, count = work.count
    cdef int32_t* standing = work.standing
    for lane in range(count):
        next_best[lane] = INT32_MIN
    for page in range(work.held):
        for lane in range(count):
            index = page * LANES + lane
            standing[index] = if_level(standing[index], best[lane], ranks[index])
            next_best[lane] = max(next_best[lane], standing[index])
    for index in range(work.held * LANES, work.candidates):
        lane = work.lane[index]
        standing[index] = if_level(standing[index], best[lane], ranks[index])
        next_best[lane] = max(next_best[lane], standing[index])
    memcpy(best, next_best, count * sizeof(int32_t))


cdef inline int64_t final_key(int32_t rank, int32_t luck) noexcept nogil:
    return <int64_t>(<uint64_t><uint32_t>rank << 32 | <uint32_t>luck)


cdef inline void go_through_lines(Weighing* work, int32_t* best, int lines) noexcept nogil:
    """Line by line, drop the candidates that are behind their game's best."""
    cdef Py_ssize_t lane, page, line, count = work.count, further = work.held * LANES
    cdef int32_t* standing = work.standing
    memset(best, 0, count * sizeof(int32_t))
    memset(standing + further, 0, (work.candidates - further) * sizeof(int32_t))
    for page in range(work.held):
        for lane in range(count):
            standing[page * LANES + lane] = work.slot[page * LANES + lane] == 0
    for line in range(lines):
        narrow_down(work, best, ranks_on(work, line))


cdef inline void tie_candidates(Weighing* work, int lines) noexcept nogil:
    cdef int32_t[LANES] best
    cdef Py_ssize_t lane, page, index, count = work.count
    go_through_lines(work, best, lines)
    memset(work.tied, 0, count * sizeof(Slots))
    for page in range(work.held):
        for lane in range(count):
            index = page * LANES + lane
            work.tied[lane] |= <Slots>(work.standing[index] == best[lane]) << work.slot[index]
    for index in range(work.held * LANES, work.candidates):
        lane = work.lane[index]
        work.tied[lane] |= <Slots>(work.standing[index] == best[lane]) << work.slot[index]


cdef inline void choose_candidates(Weighing* work, int lines) noexcept nogil:
    """Luck goes with the last line."""
    cdef int32_t[LANES] best
    cdef int64_t[LANES] top
    cdef Py_ssize_t lane, page, index, count = work.count, further = work.held * LANES
    cdef const int32_t* ranks = ranks_on(work, lines - 1)
    cdef const int32_t* standing = work.standing
    cdef int64_t key
    go_through_lines(work, best, lines - 1)
    for lane in range(count):
        top[lane] = final_key(INT32_MIN, 0)
    for page in range(work.held):
        for lane in range(count):
            index = page * LANES + lane
            key = final_key(if_level(standing[index], best[lane], ranks[index]), work.luck[index])
            top[lane] = max(top[lane], key)
    for index in range(further, work.candidates):
        lane = work.lane[index]
        key = final_key(if_level(standing[index], best[lane], ranks[index]), work.luck[index])
        top[lane] = max(top[lane], key)
    for lane in range(count):
        work.chosen[lane] = slot_in(<int32_t>top[lane])
