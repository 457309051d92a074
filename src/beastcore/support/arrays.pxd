# Raw access to NumPy arrays. Typed memoryviews would double the build time of every module.

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport uintptr_t

cdef enum:
    CACHE_LINE = 64


cdef inline void* line_start(void* memory) noexcept nogil:
    """The first address from here on that begins a cache line."""
    return <void*>((<uintptr_t>memory + CACHE_LINE - 1) // CACHE_LINE * CACHE_LINE)


cdef inline void* address(object array, Py_ssize_t size) except NULL:
    """The data of a contiguous array of exactly `size` bytes. The caller keeps the array alive."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS)
    cdef void* data = view.buf
    cdef Py_ssize_t found = view.len
    PyBuffer_Release(&view)
    if found != size:
        raise ValueError(f"expected an array of {size} bytes, not {found}")
    return data
