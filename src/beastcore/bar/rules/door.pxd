# The door: when the queue is full, those in front enter the bar and the last goes down the drain.

cdef struct Door:
    int queue_size  # so many animals open it
    int admit       # so many then enter


cdef inline bint is_full(const Door* door, int animals) noexcept nogil:
    return animals >= door.queue_size


cdef inline int first_opening(const Door* door) noexcept nogil:
    """The earliest turn, from 0, on which it can open."""
    return door.queue_size - 1


cdef inline int most_openings(const Door* door, int animals) noexcept nogil:
    """How often so many animals can still open it. Each time, those admitted and one more are gone."""
    if not is_full(door, animals):
        return 0
    return 1 + (animals - door.queue_size) // (door.admit + 1)


cdef inline int place_after(const Door* door, bint opens, int survivor) noexcept nogil:
    """Where the nth of the animals that are not drained stands after the turn. Below 0 is in the bar."""
    return survivor - door.admit if opens else survivor
