"""How work that runs without the GIL learns that it should end."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.time cimport monotonic

cdef double SECONDS_BETWEEN_LOOKS = 0.02  # for a signal, which takes the GIL


class HaltedError(Exception):
    """Another thread asked this work to end."""


cdef class Halt:
    """Ends compiled loops on Ctrl-C in the main thread, and on request in any other."""

    def request(self):
        self.requested = True

    cdef int check(self) except -1 nogil:
        cdef double now = monotonic()
        if now < self.next_look and not self.requested:
            return 0
        with gil:
            self.next_look = now + SECONDS_BETWEEN_LOOKS
            PyErr_CheckSignals()
            if self.requested:
                raise HaltedError
        return 0
