# Memory for arrays.

from libc.stdint cimport uintptr_t
from libc.stdlib cimport malloc

cdef enum:
    CACHE_LINE = 64


cdef inline void* line_start(void* memory) noexcept nogil:
    """The first address from here on that begins a cache line."""
    return <void*>((<uintptr_t>memory + CACHE_LINE - 1) // CACHE_LINE * CACHE_LINE)


cdef inline void* allocate(size_t size) except NULL nogil:
    """As `malloc`, but it raises MemoryError."""
    cdef void* memory = malloc(size)
    if memory == NULL:
        with gil:
            raise MemoryError
    return memory
