# Raw access to NumPy arrays. Typed memoryviews would double the build time of every module.

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBuffer_Release, PyObject_GetBuffer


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
