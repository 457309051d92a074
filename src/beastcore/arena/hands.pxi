# A hand with the notes that players read, and what a player is shown of it.

cdef struct Hand:
    Session session
    uint8_t discard[MAX_SEATS]  # a seat's card, if it has kept that
    int32_t raises[MAX_SEATS]
    int32_t all_raises
    int dealt_in   # these three are sets of seats
    int swapped
    int has_moved  # in the swapping, or else in the betting
    uint64_t bets  # a byte for each stick or raise, the latest lowest: one more than its size
    int32_t usual_stake  # These two are as if each raise had been the least of its pair of sizes.
    int32_t usual_pot
    int node       # of a solution's betting tree, or -1 if the bets have left it

# What the mover may know. Players are given this and nothing else.
cdef struct Seen:
    const Limits* limits
    const int32_t* purses
    int seat
    int dealer
    int kinds  # the set of legal kinds of move
    int card
    int discard
    int32_t stake
    int32_t highest_raise
    int32_t pot
    int32_t round
    int32_t own_raises
    int32_t others_raised
    int seats_in
    int dealt_in
    int swapped
    int has_moved
    uint64_t bets
    int32_t usual_stake
    int32_t usual_pot
    int node

cdef struct Decision:
    int kind
    int32_t amount


cdef inline Seen seen_in(const Hand* hand, const Limits* limits) noexcept nogil:
    cdef const Session* now = &hand.session
    cdef int seat = now.mover
    return Seen(
        limits, &now.purse[0], seat, now.dealer, legal_kinds(now, limits), now.card[seat], hand.discard[seat],
        now.stake, highest_raise(now, limits), now.pot, now.round, hand.raises[seat],
        hand.all_raises - hand.raises[seat], now.seats_in, hand.dealt_in, hand.swapped, hand.has_moved,
        hand.bets, hand.usual_stake, hand.usual_pot, hand.node,
    )


cdef inline int others_in(const Seen* seen) noexcept nogil:
    return seen.seats_in & ~(1 << seen.seat)


cdef inline int others_swapped(const Seen* seen) noexcept nogil:
    return count_bits(seen.swapped & ~(1 << seen.seat))


cdef inline int32_t cost_of(Decision move, const Seen* seen) noexcept nogil:
    if move.kind == FIGHT:
        return min(2 * seen.stake, seen.purses[seen.seat])
    return seen.stake if move.kind == STICK else move.amount


cdef inline void begin_notes(Hand* hand) noexcept nogil:
    """Call this once the cards are dealt."""
    memset(hand.raises, 0, sizeof(hand.raises))
    memcpy(hand.discard, hand.session.card, sizeof(hand.discard))
    hand.all_raises = hand.swapped = hand.has_moved = hand.bets = hand.node = 0
    hand.dealt_in = hand.session.seats_in
    hand.usual_stake, hand.usual_pot = hand.session.stake, hand.session.pot


cdef inline void make_swap(Hand* hand, const Limits* limits, int kind) noexcept nogil:
    """After a swap the hand waits for the new card."""
    hand.swapped |= (kind == SWAP) << hand.session.mover
    hand.has_moved |= 1 << hand.session.mover
    hand.has_moved *= hand.has_moved != hand.dealt_in
    decide(&hand.session, limits, kind, 0)


cdef inline void make_bet(Hand* hand, const Limits* limits, Decision move) noexcept nogil:
    cdef Session* now = &hand.session
    cdef int size = 0
    hand.has_moved |= 1 << now.mover
    if move.kind == RAISE:
        hand.raises[now.mover] += 1
        hand.all_raises += 1
        size = size_of(move.amount, now.stake)
        hand.usual_stake = min(largest_of((size - 1) & ~1, hand.usual_stake) + 1, move.amount)
    if move.kind in (STICK, RAISE):
        hand.bets = hand.bets << 8 | 1 + size
        hand.usual_pot += hand.usual_stake
    bet(now, limits, move.kind, move.amount)


cdef inline void make_move(Hand* hand, const Limits* limits, Decision move, int drawn) noexcept nogil:
    """Make any legal move. A swap brings the card `drawn`."""
    if hand.session.phase == BETTING:
        make_bet(hand, limits, move)
    elif hand.session.phase == VERDICTS:
        decide(&hand.session, limits, move.kind, move.amount)
    else:
        make_swap(hand, limits, move.kind)
        if move.kind == SWAP:
            give_card(&hand.session, limits, drawn)


cdef class Replay:
    """Reads an `arguments.HandSoFar`, and plays its moves one by one."""

    cdef Limits limits
    cdef Hand hand
    cdef object given
    cdef int played

    def __cinit__(self, given):
        cdef Session* now = &self.hand.session
        read_limits(&self.limits, given.limits)
        self.given = given
        for seat in range(self.limits.players):
            now.purse[seat] = given.purses[seat]
        begin_hand(now, &self.limits, given.dealer)
        while now.phase == DEAL:
            give_card(now, &self.limits, given.first_cards[now.mover])
        begin_notes(&self.hand)

    cdef Decision next_move(self) except *:
        kind, amount = self.given.moves[self.played]
        return Decision(kind, amount)

    cdef int step(self) except -1:
        make_move(&self.hand, &self.limits, self.next_move(), self.given.cards[self.hand.session.mover])
        self.played += 1
        return 0

    cdef Seen finish(self) except *:
        """Play the moves that are left, and give what the next mover sees."""
        while self.played < len(self.given.moves):
            self.step()
        return seen_in(&self.hand, &self.limits)
