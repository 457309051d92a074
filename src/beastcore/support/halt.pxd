cdef class Halt:
    cdef bint requested

    # Raises if the work should end. It takes the GIL, so call it only every few milliseconds.
    cdef int check(self) except -1 nogil
