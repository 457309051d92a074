# Gathers the questions of a search, for a player that answers many at once far sooner than one by one.

cdef class Gatherer(Player):
    """Puts each new question off, and says for now that the player makes no move. It is for one thread.

    A search therefore stops there. It is run again after `catch_up`, and gets one of the player's turns
    further each time. A question is known by its key, and all of them ask for the same number of samples.
    """

    def __init__(self, Player player not None):
        self.player, self.reads_history = player, player.reads_history
        self.answers, self.views, self.keys, self.waiting = {}, bytearray(), bytearray(), []

    cdef int chances(
        self, double* by_slot, const View* view, uint64_t key, int samples, Halt halt
    ) except -1 nogil:
        cdef uint64_t samples_key
        cdef int index
        for index in range(SLOTS):
            by_slot[index] = 0
        with gil:
            if key in self.answers:
                for index in self.answers[key]:
                    by_slot[index] += 1.0 / samples
                return False
            if (len(self.waiting) + 1) * samples > LANES:
                self.ask_player(halt)
            for index in range(samples):
                samples_key = subkey(key, index)
                self.views += (<const char*>view)[:sizeof(View)]
                self.keys += (<const char*>&samples_key)[:sizeof(uint64_t)]
            self.waiting.append(key)
            self.has_put_off = True
        return False

    cdef int ask_player(self, Halt halt) except -1:
        cdef uint8_t[LANES] slots
        cdef int index, count = len(self.keys) // sizeof(uint64_t), samples = count // len(self.waiting)
        self.player.choose_each(slots, <View*><char*>self.views, <uint64_t*><char*>self.keys, count, halt)
        for index, key in enumerate(self.waiting):
            self.answers[key] = slots[index * samples:(index + 1) * samples]
        self.views, self.keys, self.waiting = bytearray(), bytearray(), []
        return 0

    cdef int catch_up(self, Halt halt) except -1:
        cdef bint had_put_off = self.has_put_off
        if self.waiting:
            self.ask_player(halt)
        self.has_put_off = False
        return had_put_off
