# These are the parts of this extension that other folders call.

from libc.stdint cimport int16_t

from beastcore.bar.network.shapes cimport Gradient, Network

cdef class Evaluation:
    cdef Network network
    cdef bytearray memory  # The network's arrays live here.
    cdef const int16_t[:, ::1] rows, outputs
    cdef const int16_t[:, :, ::1] hidden

    # Bring the network up to date with the arrays, for games of so many players.
    cdef void lay_out(self, int players) noexcept nogil
    cdef void lay_out_rows(self, int band, int players) noexcept nogil
    cdef void lay_out_hidden(self) noexcept nogil
    cdef void lay_out_outputs(self) noexcept nogil


cdef class Learner:
    cdef Evaluation evaluation  # It reads the rounded weights.
    cdef float[:, ::1] state, gradients
    cdef int16_t[::1] rounded
    cdef int players

    # Where one part of a step adds up its gradient. Parts may be played at the same time.
    cdef Gradient gradient_of(self, int part, float sparsity) noexcept nogil
