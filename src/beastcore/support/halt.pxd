cdef class Halt:
    cdef bint requested
    cdef double next_look  # the time, in seconds, from which `check` asks Python again

    # Raises if the work should end. It reads the clock, so call it only every few microseconds or more.
    cdef int check(self) except -1 nogil
