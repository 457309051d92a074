"""How work that runs without the GIL learns that it should end."""

from cpython.exc cimport PyErr_CheckSignals


class HaltedError(Exception):
    """Another thread asked this work to end."""


cdef class Halt:
    """Ends compiled loops on Ctrl-C in the main thread, and on request in any other."""

    def request(self):
        self.requested = True

    cdef int check(self) except -1 nogil:
        with gil:
            PyErr_CheckSignals()
            if self.requested:
                raise HaltedError
        return 0
