# One game with its whole record, which resolves each turn itself and so needs no transitions.

# All that a move changes. The bar, the drain and the history only grow, so their lengths are enough.
cdef struct State:
    uint32_t queue
    uint16_t hand[MAX_PLAYERS]
    int16_t worth[MAX_PLAYERS]
    uint8_t drawn[MAX_PLAYERS]
    uint8_t mover
    uint8_t unplayed
    uint8_t bar_length
    uint8_t drain_length


def deal(given, uint64_t seed, uint64_t game, known=None, asides=None):
    """The decks of one game of a seed, under an `arguments.Setup`.

    By seat, `known` has the first cards, and `asides` the set of the last ones or 0.
    """
    cdef Setup setup = read_rules(given)
    cdef uint64_t cards
    cdef uint32_t others
    cdef int seat, draw, count
    decks = []
    for seat in range(setup.players):
        first_cards = known[seat] if known else b""
        last_cards = bytes(
            [species for species in range(1, SPECIES + 1) if asides and asides[seat] >> species & 1]
        )
        others = setup.species & ~sum([1 << species for species in first_cards + last_cards])
        count = count_bits(others)
        cards = cards_among(shuffle_of_twelve(game_key(seed, DEAL_STREAM, game), seat), others, count)
        shuffled = bytes([(cards >> (SPECIES_BITS * draw)) & SPECIES_MASK for draw in range(count)])
        decks.append(first_cards + shuffled + last_cards)
    return decks


def look_up(dict table, bytes codes):
    """What each code stands for. Every view is made of three such tuples, so it pays to compile this."""
    return tuple([table[code] for code in codes])


cdef class Game:
    """No method lets go of the GIL, so threads cannot catch a game half changed."""

    cdef Setup setup
    cdef uint8_t decks[MAX_PLAYERS][SPECIES]
    cdef uint16_t aside[MAX_PLAYERS]
    cdef uint8_t bar_cards[MAX_TURNS]
    cdef uint8_t drain_cards[MAX_TURNS]
    cdef uint8_t moves[MAX_TURNS]
    cdef State states[MAX_TURNS + 1]
    cdef State* now
    cdef bytes legal_now  # None until it is asked for
    cdef readonly int turns

    def __cinit__(self, setup, list decks, int first, uint32_t queue, bytes bar, bytes drain):
        """Each deck begins with the seat's cards in the queue, bar and drain."""
        cdef int seat, place
        cdef uint8_t card
        self.setup = read_rules(setup)
        self.now = self.states
        self.now.queue = queue
        self.now.mover = first
        self.now.unplayed = all_turns(&self.setup) - queue_length(queue) - len(bar) - len(drain)
        for place in range(queue_length(queue)):
            self.now.drawn[owner_of(card_at(queue, place))] += 1
        for card in bar:
            self.now.drawn[owner_of(card)] += 1
            self.admit(card)
        for card in drain:
            self.now.drawn[owner_of(card)] += 1
            self.drain_away(card)
        for seat in range(self.setup.players):
            for place in range(self.setup.deck_size):
                self.decks[seat][place] = decks[seat][place]
            self.aside[seat] = sum([1 << species for species in decks[seat][self.setup.deck_size:]])
            for _ in range(self.setup.hand_size):
                self.draw(seat)

    cdef void admit(self, uint8_t card) noexcept nogil:
        self.bar_cards[self.now.bar_length] = card
        self.now.bar_length += 1
        self.now.worth[owner_of(card)] += worth_of(&self.setup, species_of(card))

    cdef void drain_away(self, uint8_t card) noexcept nogil:
        self.drain_cards[self.now.drain_length] = card
        self.now.drain_length += 1

    cdef void draw(self, int seat) noexcept nogil:
        if self.now.drawn[seat] < self.setup.deck_size:
            self.now.hand[seat] |= 1 << self.decks[seat][self.now.drawn[seat]]
            self.now.drawn[seat] += 1

    cpdef bint is_over(self) noexcept:
        return has_ended(&self.setup, self.now.unplayed, queue_length(self.now.queue))

    cpdef bytes legal(self):
        """The public numbers of the legal moves."""
        if self.legal_now is None:
            self.legal_now = legal_moves(
                self.setup.deck, self.now.queue, 0 if self.is_over() else self.now.hand[self.now.mover]
            )
        return self.legal_now

    def play(self, int move):
        """Returns the queue and the mover from before the move, or None if it is illegal."""
        if move not in self.legal():
            return None
        cdef State* before = self.now
        cdef int index, seat = before.mover, species = self.setup.deck.moves[move].species
        cdef uint64_t cards = joined(before.queue, card_of(species, seat))
        cdef Turn turn
        resolve(&turn, self.setup.deck, &self.setup.door, before.queue, move)

        self.moves[self.turns] = move
        self.turns += 1
        self.now += 1
        self.legal_now = None
        self.now[0] = before[0]
        self.now.queue = queue_after(&turn, cards)
        for index in range(turn.admitted_count):
            self.admit(card_at(cards, turn.admitted[index]))
        for index in range(turn.drained_count):
            self.drain_away(card_at(cards, turn.drained[index]))
        self.now.hand[seat] ^= 1 << species
        self.draw(seat)
        self.now.unplayed -= 1
        self.now.mover = seat_after(&self.setup, seat)
        return before.queue, seat

    def undo(self):
        """Returns the move taken back, or None at the start."""
        if self.turns == 0:
            return None
        self.turns -= 1
        self.now -= 1
        self.legal_now = None
        return self.moves[self.turns]

    def mover(self):
        return self.now.mover

    def queue(self):
        return self.now.queue

    def bar(self):
        return self.bar_cards[:self.now.bar_length]

    def drain(self):
        return self.drain_cards[:self.now.drain_length]

    def history(self):
        return self.moves[:self.turns]

    def hand(self, unsigned int seat):
        return self.now.hand[seat % MAX_PLAYERS]

    def seen_by(self, unsigned int seat):
        """All at once, so that another thread's move cannot fall between the parts."""
        legal = self.legal() if seat == self.now.mover else b""
        return (
            self.now.mover, self.now.hand[seat % MAX_PLAYERS], self.aside[seat % MAX_PLAYERS], legal,
            self.now.queue, self.bar_cards[:self.now.bar_length], self.drain_cards[:self.now.drain_length],
            self.moves[:self.turns],
        )

    def scores(self):
        return tuple([score_of(&self.setup, self.now.worth[seat]) for seat in range(self.setup.players)])

    def winners(self):
        return leaders(&self.setup, self.now.worth) if self.is_over() else 0
