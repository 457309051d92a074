from libc.stdint cimport int16_t

from beastcore.bar.network.evaluation cimport Evaluation
from beastcore.bar.network.shapes cimport Gradient


cdef class Learner:
    cdef Evaluation evaluation  # with the weights rounded
    cdef float[:, ::1] state, gradients
    cdef int16_t[::1] rounded
    cdef int players

    # Where one part of a step adds up its gradient. Parts may be played at the same time.
    cdef Gradient gradient_of(self, int part, float thrift) noexcept nogil
