# Rates every candidate, and chooses each game's best.

from libc.stdint cimport INT32_MIN, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from beastcore.bar.kernel.block cimport Block
from beastcore.bar.kernel.trials cimport (
    NEEDS_NETWORK, TIE_WORDS, Rater, Scenes, Trials, lines_of, pages_of, ranks_on, slot_in,
)
from beastcore.bar.rules.transitions cimport SLOT_CODES
from beastcore.formulas.program cimport rank_of
from beastcore.support.arrays cimport LANES
from beastcore.support.streams cimport word


cdef void rank_values(int32_t* ranks, const float* values, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t lane
    for lane in range(count):
        ranks[lane] = rank_of(values[lane])


cdef void draw_lots(Trials* trials, bint at_random) noexcept nogil:
    """Fill in the luck of the page that is being tried."""
    cdef const Scenes* before = trials.before
    cdef Py_ssize_t lane, count = trials.width
    cdef const uint8_t* slot = &trials.slot[trials.first_candidate]
    cdef int32_t* luck = &trials.luck[trials.first_candidate]
    cdef uint32_t bits
    if at_random:
        for lane in range(count):
            bits = word(before.key_low[lane], before.key_high[lane], TIE_WORDS + slot[lane])
            luck[lane] = ((bits >> 1) & -SLOT_CODES) | slot_in(slot[lane])
    else:
        for lane in range(count):
            luck[lane] = slot_in(slot[lane])


cdef void run_page(Trials* trials, const Rater* rater, int page) noexcept nogil:
    """It leaves each line's values in its register."""
    turn_to_page(trials, page, rater.needs)
    if page == 0 or page >= trials.held:  # the scenes are new
        run_stage(&rater.code.per_decision, trials.registers, trials.width, read_name, trials)
    try_page(trials, rater.needs)
    run_stage(&rater.code.per_move, trials.registers, trials.width, read_name, trials)


cdef void find_bests(Trials* trials, const Rater* rater) noexcept nogil:
    """Each pass over all candidates settles one more level of `best` within `best`."""
    cdef Py_ssize_t index, size = rater.code.bests * LANES
    cdef int page
    trials.rising = trials.bests + size
    memset(trials.bests, 0, size * sizeof(int32_t))
    for _ in range(rater.code.passes):
        for index in range(size):
            trials.rising[index] = INT32_MIN
        for page in range(pages_of(trials)):
            run_page(trials, rater, page)
        memcpy(trials.bests, trials.rising, size * sizeof(int32_t))
    trials.rising = NULL


cdef void open_candidates(Trials* trials, const Rater* rater) noexcept nogil:
    """All that comes before the pages are ranked."""
    list_candidates(trials)
    if rater.needs & NEEDS_NETWORK:
        run_network(trials, rater.network)
    if rater.code and rater.code.bests:
        find_bests(trials, rater)


cdef void rate_played(Trials* trials, const Block* block, const Rater* rater) noexcept nogil:
    look_lanes(trials, block, rater.needs)
    if rater.code.bests:
        open_candidates(trials, rater)
    list_played(trials, block)
    if rater.needs & NEEDS_NETWORK:
        run_network(trials, rater.network)
    run_page(trials, rater, 0)


cdef void rank_page(Trials* trials, const Rater* rater, int page) noexcept nogil:
    cdef float[LANES] ratings
    cdef int line, first = page * LANES, last = lines_of(rater) - 1
    if rater.code:
        run_page(trials, rater, page)
        for line in range(last + (rater.greed == NULL)):
            rank_values(
                ranks_on(trials, line) + first,
                trials.registers + LANES * rater.code.lines[line],
                trials.width,
            )
    elif rater.greed:
        turn_to_page(trials, page, rater.needs)
        try_page(trials, 0)
    else:
        turn_to_page(trials, page, 0)
        read_ratings(ratings, trials)
        rank_values(trials.ranks + first, ratings, trials.width)
    if rater.greed:
        rank_by_stakes(ranks_on(trials, last) + first, trials, rater.greed, page == 0 or page >= trials.held)
    draw_lots(trials, rater.draws_lots)


cdef void rate_candidates(Trials* trials, const Rater* rater) noexcept nogil:
    cdef int page
    open_candidates(trials, rater)
    for page in range(pages_of(trials)):
        rank_page(trials, rater, page)


cdef inline int32_t if_level(int32_t standing, int32_t best, int32_t rank) noexcept nogil:
    """A candidate that has fallen behind on an earlier line is out, and ranks below all."""
    cdef int32_t level = -<int32_t>(standing == best)
    return (rank & level) | (INT32_MIN & ~level)


cdef void narrow_down(Trials* trials, int32_t* best, const int32_t* ranks) noexcept nogil:
    """Bring the standings, and each game's best, forward by one line."""
    cdef int32_t[LANES] next_best
    cdef Py_ssize_t lane, page, index, count = trials.count
    cdef int32_t* standing = trials.standing
    for lane in range(count):
        next_best[lane] = INT32_MIN
    for page in range(trials.held):
        for lane in range(count):
            index = page * LANES + lane
            standing[index] = if_level(standing[index], best[lane], ranks[index])
            next_best[lane] = max(next_best[lane], standing[index])
    for index in range(trials.held * LANES, trials.candidates):
        lane = trials.lane[index]
        standing[index] = if_level(standing[index], best[lane], ranks[index])
        next_best[lane] = max(next_best[lane], standing[index])
    memcpy(best, next_best, count * sizeof(int32_t))


cdef inline int64_t final_key(int32_t rank, int32_t luck) noexcept nogil:
    return <int64_t>(<uint64_t><uint32_t>rank << 32 | <uint32_t>luck)


cdef void go_through_lines(Trials* trials, int32_t* best, int lines) noexcept nogil:
    """Line by line, drop the candidates that are behind their game's best."""
    cdef Py_ssize_t lane, page, line, count = trials.count, further = trials.held * LANES
    cdef int32_t* standing = trials.standing
    memset(best, 0, count * sizeof(int32_t))
    memset(standing + further, 0, (trials.candidates - further) * sizeof(int32_t))
    for page in range(trials.held):
        for lane in range(count):
            standing[page * LANES + lane] = trials.slot[page * LANES + lane] == 0
    for line in range(lines):
        narrow_down(trials, best, ranks_on(trials, line))


cdef void tie_candidates(Trials* trials, int lines) noexcept nogil:
    cdef int32_t[LANES] best
    cdef Py_ssize_t lane, page, index, count = trials.count
    go_through_lines(trials, best, lines)
    memset(trials.tied, 0, count * sizeof(uint32_t))
    for page in range(trials.held):
        for lane in range(count):
            index = page * LANES + lane
            trials.tied[lane] |= <uint32_t>(trials.standing[index] == best[lane]) << trials.slot[index]
    for index in range(trials.held * LANES, trials.candidates):
        lane = trials.lane[index]
        trials.tied[lane] |= <uint32_t>(trials.standing[index] == best[lane]) << trials.slot[index]


cdef void choose_candidates(Trials* trials, int lines) noexcept nogil:
    """Luck goes with the last line."""
    cdef int32_t[LANES] best
    cdef int64_t[LANES] top
    cdef Py_ssize_t lane, page, index, count = trials.count, further = trials.held * LANES
    cdef const int32_t* ranks = ranks_on(trials, lines - 1)
    cdef const int32_t* standing = trials.standing
    cdef int64_t key
    go_through_lines(trials, best, lines - 1)
    for lane in range(count):
        top[lane] = final_key(INT32_MIN, 0)
    for page in range(trials.held):
        for lane in range(count):
            index = page * LANES + lane
            key = final_key(if_level(standing[index], best[lane], ranks[index]), trials.luck[index])
            top[lane] = max(top[lane], key)
    for index in range(further, trials.candidates):
        lane = trials.lane[index]
        key = final_key(if_level(standing[index], best[lane], ranks[index]), trials.luck[index])
        top[lane] = max(top[lane], key)
    for lane in range(count):
        trials.chosen[lane] = slot_in(<int32_t>top[lane])
