# Learns by Monte Carlo counterfactual regret minimisation, from self-play or against one player.
#
# A pass draws one move for each other seat, and narrows its range by that. It tries several of the learner's
# own moves, for every rank of card at once. Later passes count for more, in proportion to their number.

cdef enum:
    COUNTER_BITS = 22

# The numbers that tune the learning; `arguments.Method` says what each is for.
cdef struct Method:
    int most_rows
    uint32_t visits_for_a_row
    float slip
    float curiosity
    float odd_raises
    float least_try
    float first_breadth
    float later_breadth
    float deepest_regret

cdef struct Pass:
    int seat
    int32_t purse  # the learner's, before the ante
    float progress  # from 0 to 1
    float rarity  # one over the chance that the learner's moves so far were tried
    Rng rng


cdef inline void match_regrets(ByRank* chances, const ByRank* regrets, int legal, float slip) noexcept nogil:
    """Each action's chance is in proportion to its regret, or even if none has any, and then `slip` more."""
    cdef ByRank total
    cdef int rank, action, rest = legal
    cdef float least = 1e-20, zero = 0, rest_share = 1 - slip * count_bits(legal)
    memset(total, 0, sizeof(total))
    while rest:
        action, rest = lowest_bit(rest), rest & (rest - 1)
        for rank in range(RANKS):
            chances[action][rank] = (regrets[action][rank] if regrets[action][rank] > zero else zero) + least
            total[rank] += chances[action][rank]
    for rank in range(RANKS):
        total[rank] = rest_share / total[rank]
    while legal:
        action, legal = lowest_bit(legal), legal & (legal - 1)
        for rank in range(RANKS):
            chances[action][rank] = chances[action][rank] * total[rank] + slip


cdef inline void narrow(float* out, const float* range_, const float* chances, float share) noexcept nogil:
    """The range after an action that is taken with these chances, and by this share of the range."""
    cdef int rank
    cdef float scale = 1 / share
    for rank in range(RANKS):
        out[rank] = range_[rank] * chances[rank] * scale


@cython.final
cdef class Learner:
    """With an opponent it learns a response to that one, and without it learns in all seats.

    Row 0 stays empty, and stands in for a situation that has no other.
    """

    cdef Limits limits
    cdef RankedChart chart
    cdef Method method
    cdef object given
    cdef Player opponent
    cdef bytearray scratch
    cdef void* opponents_scratch
    cdef const uint8_t[::1] ranks
    cdef const int32_t[:, ::1] tables  # each has the ante and the purses of one table to play at
    cdef Index index
    cdef uint32_t[::1] visits  # by the low bits of a key that has no row yet
    cdef float[:, :, :, ::1] rows  # [row, 0 for the regrets and 1 for the summed chances, action, rank]
    cdef uint64_t[::1] keys
    cdef int count, grain, actions

    def __init__(self, limits, Player opponent, ranks, tables, method):
        read_limits(&self.limits, limits)
        read_ranks(&self.chart, &self.limits, ranks)
        self.given, self.opponent, self.ranks, self.tables = limits, opponent, ranks, tables
        self.method, self.limits.discussion, self.count = method._asdict(), False, 1
        self.grain = COARSE if opponent is None else FINE
        self.actions = actions_with(self.grain)
        self.scratch = bytearray(opponent.scratch + 1 if opponent else 1)
        self.opponents_scratch = <char*>self.scratch
        self.index, self.keys = Index(method.most_rows), np.zeros(method.most_rows, np.uint64)
        self.rows = np.zeros((method.most_rows, 2, self.actions, RANKS), np.float32)
        self.visits = np.zeros(1 << COUNTER_BITS, np.uint32)

    cdef inline ByRank* regrets(self, int row) noexcept nogil:
        return <ByRank*>&self.rows[row, 0, 0, 0]

    cdef inline ByRank* sums(self, int row) noexcept nogil:
        return self.regrets(row) + self.actions

    cdef bint earns_a_row(self, uint64_t key, int level, float progress) noexcept nogil:
        """Rows are handed out gradually, or the wild play of the first passes would use them all up."""
        cdef uint32_t* visits = &self.visits[key & ((1 << COUNTER_BITS) - 1)]
        visits[0] += 1
        if level == 0:
            return self.count < self.method.most_rows
        cdef double rows_so_far = self.method.most_rows * min(0.1 + 1.2 * progress, 0.98)
        return visits[0] >= self.method.visits_for_a_row and self.count < rows_so_far

    cdef int row_for(self, const Pass* task, const Seen* seen, int legal) noexcept nogil:
        """The finest row of a situation. At the learner's own turn it may get a finer one."""
        cdef uint64_t[LEVELS] keys
        cdef ByRank[MOST_ACTIONS] chances
        cdef int level, action, rank, row = 0
        cdef float head_start = task.progress * seen.pot / self.limits.ante
        fill_keys(keys, seen, self.grain)
        for level in range(LEVELS):
            if self.index.row_of(keys[level]) < 0:
                break
            row = self.index.row_of(keys[level])
        else:
            return row
        if seen.seat != task.seat or not self.earns_a_row(keys[level], level, task.progress):
            return row
        match_regrets(chances, self.regrets(row), legal, 0)  # the new row begins as the coarser one plays
        row, self.keys[self.count] = self.count, keys[level]
        self.index.add(keys[level], row)
        self.count += 1
        for action in range(self.actions):
            for rank in range(RANKS if level and legal >> action & 1 else 0):
                self.regrets(row)[action][rank] = chances[action][rank] * head_start
        return row

    cdef Decision any_amount(self, Pass* task, const Menu* menu, const Seen* seen, int action) noexcept nogil:
        """Self-play mostly raises by the least of a size, which is the cheapest bluff, but meets them all."""
        cdef Decision move = move_for(menu, seen, action, self.grain)
        if move.kind == RAISE and uniform(&task.rng) < self.method.odd_raises:
            move.amount += below(&task.rng, menu.highest[action] - menu.lowest[action] + 1)
        return move

    cdef void deal_to(self, Pass* task, RangedHand* line, int seat) noexcept nogil:
        """Self-play gives a seat the whole deck as its range. An opponent needs one card to decide with."""
        cdef Session* now = &line.hand.session
        memcpy(line.ranges[seat], self.chart.prior, sizeof(ByRank))
        if self.opponent is not None and seat != task.seat:
            now.card[seat] = draw_card(now, &self.limits, &task.rng)
            memset(line.ranges[seat], 0, sizeof(ByRank))
            line.ranges[seat][self.ranks[now.card[seat]]] = 1

    cdef void advance(self, Pass* task, RangedHand* line, Decision move) noexcept nogil:
        cdef Session* now = &line.hand.session
        cdef int seat = now.mover
        cdef uint64_t[4] dealt
        if move.kind == SWAP:
            if seat != task.seat:
                leave_free(line.unseen, &self.chart, line.ranges[seat])
            self.deal_to(task, line, seat)
        dealt = now.dealt
        make_move(&line.hand, &self.limits, move, now.card[seat])
        now.dealt = dealt  # a seat with a range takes no one card out of the deck

    cdef float others_move(self, Pass* task, RangedHand* line, const Seen* seen, float weight) noexcept nogil:
        """Make a move. Rare ones are drawn more often than they are played; the result corrects that."""
        if self.opponent is not None:
            self.advance(task, line, self.opponent.decide(seen, &task.rng, self.opponents_scratch))
            return 1
        cdef Menu menu
        cdef ByRank[COARSE_ACTIONS] chances
        cdef float[COARSE_ACTIONS] shares
        cdef float* held = line.ranges[seen.seat]
        fill_menu(&menu, seen, self.grain)
        cdef int action, rank, chosen = 0, row = self.row_for(task, seen, menu.legal)
        cdef float curiosity = self.method.curiosity, total = 1 + curiosity * count_bits(menu.legal)
        cdef float point = uniform(&task.rng) * total
        cdef ByRank* sums = self.sums(row)
        weight *= task.progress * task.progress * task.rarity
        match_regrets(chances, self.regrets(row), menu.legal, self.method.slip)
        for action in range(self.actions):
            if menu.legal >> action & 1:
                for rank in range(RANKS):
                    sums[action][rank] += weight * held[rank] * chances[action][rank]
                if point >= 0:
                    chosen, shares[action] = action, sum_over(held, chances[action])
                    point -= shares[action] + curiosity
        narrow(held, held, chances[chosen], shares[chosen])
        self.advance(task, line, self.any_amount(task, &menu, seen, chosen))
        return shares[chosen] * total / (shares[chosen] + curiosity)

    cdef void play_on(self, float* values, Pass* task, RangedHand* line, float weight) noexcept nogil:
        """Fill in what each rank wins from here. `weight` is how much this line of play counts."""
        cdef Session* now = &line.hand.session
        cdef Seen seen
        cdef int rank
        cdef float share = 1
        while SWAPPING <= now.phase <= BETTING and now.seats_in >> task.seat & 1:
            seen = seen_in(&line.hand, &self.limits)
            if now.mover == task.seat:
                self.choose(values, task, line, &seen, weight * share)
                break
            share *= self.others_move(task, line, &seen, weight * share)
        else:
            final_values(values, &self.chart, line, task.seat, task.purse)
        for rank in range(RANKS):
            values[rank] *= share

    cdef void average_new_cards(self, float* values, const RangedHand* line, int own) noexcept nogil:
        """Turn the values of the cards that a swap may bring into those of the cards that it gives up."""
        cdef const RankedChart* chart = &self.chart
        cdef ByRank free
        cdef int rank, seat
        memcpy(free, line.unseen, sizeof(free))
        for seat in range(MAX_SEATS):
            if seat != own and line.hand.dealt_in >> seat & 1:
                leave_free(free, chart, line.ranges[seat])
        cdef float mean = sum_over(values, chart.prior), all_free = sum_over(free, chart.prior), itself
        for rank in range(RANKS):
            itself = chart.prior[rank] * chart.clash[rank]
            values[rank] = free[rank] * (mean - itself * values[rank]) / (all_free - itself * free[rank])

    cdef void choose(
        self, float* values, Pass* task, const RangedHand* line, const Seen* seen, float weight
    ) noexcept nogil:
        """A move that the hand may go on after is tried only now and then, unless it is often played."""
        cdef Menu menu
        cdef ByRank[MOST_ACTIONS] chances, by_action
        cdef RangedHand after
        cdef Decision move
        cdef const float* held = line.ranges[task.seat]
        cdef float share, tries, rarity = task.rarity
        cdef bint has_moved = seen.has_moved >> seen.seat & 1
        cdef float breadth = self.method.later_breadth if has_moved else self.method.first_breadth
        fill_menu(&menu, seen, self.grain)
        cdef int action, rank, tried = 0, row = self.row_for(task, seen, menu.legal)
        match_regrets(chances, self.regrets(row), menu.legal, 1e-6)
        memset(values, 0, sizeof(ByRank))
        for action in range(self.actions):
            if not menu.legal >> action & 1:
                continue
            move, share = self.any_amount(task, &menu, seen, action), sum_over(held, chances[action])
            tries = min(1, self.method.least_try + breadth * share) if move.kind in (STICK, RAISE) else 1
            if uniform(&task.rng) >= tries:
                continue
            after = line[0]
            narrow(after.ranges[task.seat], held, chances[action], share)
            self.advance(task, &after, move)
            task.rarity, tried = rarity / tries, tried | 1 << action
            self.play_on(by_action[action], task, &after, weight)
            if move.kind == SWAP:
                self.average_new_cards(by_action[action], line, task.seat)
            tries = 1 / tries
            for rank in range(RANKS):  # a move that is not tried counts as the first, which always is
                values[rank] += chances[action][rank] * tries * (by_action[action][rank] - by_action[0][rank])
        for rank in range(RANKS):
            values[rank] += by_action[0][rank]
        if row:
            weight *= task.progress / self.limits.ante
            self.add_regrets(row, tried, by_action, values, weight, task.progress)
        if self.opponent is not None:
            for action in range(self.actions):
                for rank in range(RANKS if menu.legal >> action & 1 else 0):
                    self.sums(row)[action][rank] += task.progress * task.progress * chances[action][rank]

    cdef inline void add_regrets(
        self, int row, int tried, const ByRank* by_action, const float* values, float weight, float progress
    ) noexcept nogil:
        """A regret cannot sink far below 0, so a move that has become good is soon played."""
        cdef ByRank* regrets = self.regrets(row)
        cdef int action, rank
        cdef float regret, lowest = -self.method.deepest_regret * progress
        while tried:
            action, tried = lowest_bit(tried), tried & (tried - 1)
            for rank in range(RANKS):
                regret = regrets[action][rank] + weight * (by_action[action][rank] - values[rank])
                regrets[action][rank] = regret if regret > lowest else lowest

    cdef void deal(self, Pass* task, RangedHand* line) noexcept nogil:
        cdef Session* now = &line.hand.session
        cdef int seat, table = below(&task.rng, self.tables.shape[0])
        memcpy(now.purse, &self.tables[table, 1], sizeof(now.purse))
        self.limits.ante = self.tables[table, 0]
        cdef int seats = seats_with_chips(now, &self.limits)
        task.seat, task.rarity, now.pot = any_bit(&task.rng, seats), 1, 0
        task.purse = now.purse[task.seat]
        begin_hand(now, &self.limits, any_bit(&task.rng, seats))
        while now.phase == DEAL:
            give_card(now, &self.limits, 0)
        memset(now.dealt, 0, sizeof(now.dealt))
        for seat in range(MAX_SEATS):
            if seats >> seat & 1:
                self.deal_to(task, line, seat)
        begin_notes(&line.hand)
        for seat in range(RANKS):
            line.unseen[seat] = self.chart.prior[seat] > 0

    def learn(self, uint64_t seed, uint64_t start, uint64_t stop, double all_passes, Halt halt not None):
        """Make the passes from `start` to `stop`."""
        cdef Pass task
        cdef RangedHand line
        cdef ByRank values
        cdef uint64_t number
        memset(&line, 0, sizeof(line))
        with nogil:
            for number in range(start, stop):
                if number % 256 == 0:
                    halt.check()
                task.rng = stream(game_key(seed, DEAL_STREAM, number))
                task.progress = (number + 1) / all_passes
                self.deal(&task, &line)
                self.play_on(values, &task, &line, 1)

    def learned(self):
        """The rows' keys, and their summed chances as [row, action, rank]."""
        return np.asarray(self.keys)[1:self.count], np.asarray(self.rows)[1:self.count, 1]
