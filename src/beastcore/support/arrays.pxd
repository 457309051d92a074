# Memory for arrays.

from libc.stdint cimport uintptr_t
from libc.stdlib cimport free, malloc

cdef enum:
    CACHE_LINE = 64
    LANES = 512  # games that are worked on together

cdef extern from *:
    """
    #if defined(__GNUC__) || defined(__clang__)
    #define beast_prefetch(address) __builtin_prefetch(address)
    #elif defined(_M_X64)
    #include <xmmintrin.h>
    #define beast_prefetch(address) _mm_prefetch((const char*)(address), _MM_HINT_T0)
    #else
    #define beast_prefetch(address) ((void)(address))
    #endif
    """
    # A hint that this memory will be read soon.
    void prefetch "beast_prefetch"(const void* address) noexcept nogil

# Memory that is kept from call to call. It starts zeroed, and its owner frees `memory`.
cdef struct Scratch:
    void* memory
    size_t size


cdef inline void prefetch_all(const void* memory, int size) noexcept nogil:
    cdef int line
    for line in range(size // CACHE_LINE):
        prefetch(<const char*>memory + line * CACHE_LINE)


cdef inline void* line_start(void* memory) noexcept nogil:
    """The first address from here on that begins a cache line."""
    return <void*>((<uintptr_t>memory + CACHE_LINE - 1) // CACHE_LINE * CACHE_LINE)


cdef inline void* allocate(size_t size) except NULL nogil:
    """Allocate as `malloc` does, but raise MemoryError."""
    cdef void* memory = malloc(size)
    if memory == NULL:
        with gil:
            raise MemoryError
    return memory


cdef inline void* reserve(Scratch* scratch, size_t size) except NULL nogil:
    """Reserve so many bytes from the start of a cache line. What they held before is lost."""
    if scratch.size < size:
        free(scratch.memory)
        scratch.memory, scratch.size = NULL, 0
        scratch.memory = allocate(size + CACHE_LINE)
        scratch.size = size
    return line_start(scratch.memory)


cdef inline size_t in_whole_lines(size_t size) noexcept nogil:
    return (size + CACHE_LINE - 1) // CACHE_LINE * CACHE_LINE
