# The player with an order of favourite animals.

cdef class Prefer(Player):
    """Plays the first species of an order that it holds."""

    cdef uint8_t[SPECIES] order
    cdef int length

    def __init__(self, order):
        self.needs, self.length = 0, len(order)
        for rank in range(self.length):
            self.order[rank] = order[rank]

    cdef int choose(self, const View* view, Rng* rng, Halt halt) except -1 nogil:
        return any_bit(rng, self.even_choices(view, halt))

    cdef Slots even_choices(self, const View* view, Halt halt) except -1 nogil:
        cdef uint32_t cards = view.position.hand[view.position.mover]
        cdef int rank
        for rank in range(self.length):
            if (cards >> self.order[rank]) & 1:
                cards = 1 << self.order[rank]
                break
        return slots_for(&view.setup, view.position.queue, cards)

    cdef int choose_lanes(self, Block* block, Halt halt) except -1 nogil:
        self.kernel.choose_preferred(block, self.order, self.length)
        return 0
