# Arrays that begin on a cache line.

from libc.stdint cimport uintptr_t

cdef enum:
    CACHE_LINE = 64


cdef inline void* line_start(void* memory) noexcept nogil:
    """The first address from here on that begins a cache line."""
    return <void*>((<uintptr_t>memory + CACHE_LINE - 1) // CACHE_LINE * CACHE_LINE)
