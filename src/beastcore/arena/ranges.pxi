# A hand in which each seat holds a range, which is a chance for every rank of card, in place of one card.
#
# Ranges are taken to be independent, except that nobody else holds the card of the seat that is learning.

ctypedef float ByRank[RANKS]

# The chart, for ranks in place of animals.
cdef struct RankedChart:
    ByRank prior
    ByRank clash  # the chance that two cards of a rank are the same one
    ByRank on_the_left[RANKS]  # [top][left]: the chance that the left one wins, and is another card
    ByRank on_top[RANKS]       # [left][top]: the same for the top one
    float none_clashes

cdef struct RangedHand:
    Hand hand
    ByRank unseen  # how likely the others' discards leave the learner each rank, relative to the usual
    ByRank ranges[MAX_SEATS]


cdef int read_ranks(RankedChart* chart, const Limits* limits, const uint8_t[::1] ranks) except -1:
    cdef int left, top, animals = limits.animals
    cdef float wins, pairs
    memset(chart, 0, sizeof(RankedChart))
    sizes = np.bincount(ranks, minlength=RANKS).tolist()
    chart.none_clashes = 1 - 1.0 / animals
    for left in range(animals):
        chart.prior[ranks[left]] = sizes[ranks[left]] / <double>animals
        chart.clash[ranks[left]] = 1.0 / sizes[ranks[left]]
        for top in range(animals):
            if top != left:
                wins = limits.chart[left * animals + top] / <float>DIE
                pairs = sizes[ranks[left]] * sizes[ranks[top]]
                chart.on_the_left[ranks[top]][ranks[left]] += wins / pairs
                chart.on_top[ranks[left]][ranks[top]] += (1 - wins) / pairs
    return 0


cdef inline float sum_over(const float* first, const float* second) noexcept nogil:
    """The sum of the products. Four running sums vectorise, and keep the order of adding fixed."""
    cdef float[4] sums = [0, 0, 0, 0]
    cdef int rank, part
    for rank in range(0, RANKS, 4):
        for part in range(4):
            sums[part] += first[rank + part] * second[rank + part]
    return (sums[0] + sums[1]) + (sums[2] + sums[3])


cdef inline void mean_row(float* out, const ByRank* rows, const float* weights) noexcept nogil:
    cdef ByRank sums
    cdef int row, rank
    memset(sums, 0, sizeof(sums))
    for row in range(RANKS):
        for rank in range(RANKS if weights[row] else 0):
            sums[rank] += weights[row] * rows[row][rank]
    memcpy(out, sums, sizeof(sums))


cdef inline void leave_free(float* free, const RankedChart* chart, const float* held) noexcept nogil:
    """Scale each rank by the chance that a card from a range is another than the learner's."""
    cdef int rank
    cdef float usual = 1 / chart.none_clashes, one = 1
    for rank in range(RANKS):
        free[rank] *= (one - held[rank] * chart.clash[rank]) * usual


cdef void fight_wins(float* wins, const RankedChart* chart, const RangedHand* line, int own) noexcept nogil:
    """Fill in each rank's chance of winning the fight, times that of the other fighters leaving it free."""
    cdef const Session* now = &line.hand.session
    cdef ByRank left, stays, takes_over
    cdef int rank, seat = now.caller
    cdef float usual = 1 / chart.none_clashes
    for rank in range(RANKS):
        wins[rank] = 1
    if seat != own:
        memcpy(left, line.ranges[seat], sizeof(left))
        seat = next_of(now.seats_in, seat)
        while seat != own:
            mean_row(stays, chart.on_the_left, line.ranges[seat])
            mean_row(takes_over, chart.on_top, left)
            for rank in range(RANKS):  # two cards of one rank may be the same, and then that rank stays
                left[rank] = left[rank] * (stays[rank] + line.ranges[seat][rank] * chart.clash[rank]) + (
                    line.ranges[seat][rank] * takes_over[rank]
                )
            seat = next_of(now.seats_in, seat)
        mean_row(wins, chart.on_top, left)
        for rank in range(RANKS):
            wins[rank] /= max(1 - left[rank] * chart.clash[rank], <float>1e-6)
        seat = now.caller
        while seat != own:
            leave_free(wins, chart, line.ranges[seat])
            seat = next_of(now.seats_in, seat)
    seat = next_of(now.seats_in, own)
    while seat != now.caller:
        mean_row(stays, chart.on_the_left, line.ranges[seat])
        for rank in range(RANKS):
            wins[rank] *= stays[rank] * usual
        seat = next_of(now.seats_in, seat)


cdef void final_values(
    float* values, const RankedChart* chart, const RangedHand* line, int own, int32_t purse
) noexcept nogil:
    """Fill in each rank's gain once the learner has no more moves, times its chance of being free."""
    cdef const Session* now = &line.hand.session
    cdef ByRank wins, free
    cdef int rank, seat
    cdef float gain = now.purse[own] - purse, pot = now.pot
    cdef int fighters = now.seats_in if now.phase == FIGHT_ROLL and now.seats_in >> own & 1 else 0
    memcpy(values, line.unseen, sizeof(ByRank))
    memset(wins, 0, sizeof(wins))
    for rank in range(RANKS):
        free[rank] = 1
    for seat in range(MAX_SEATS):
        if seat != own and line.hand.dealt_in >> seat & 1:
            leave_free(&free[0] if fighters >> seat & 1 else values, chart, line.ranges[seat])
    if fighters:
        fight_wins(wins, chart, line, own)
    for rank in range(RANKS):
        values[rank] *= gain * free[rank] + pot * wins[rank]
