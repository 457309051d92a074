# Raises are told apart by their size: how many times the stake they are, on a ladder of growing steps.

cdef enum:
    SIZES = 18

# The largest raise of each size, in quarters of the stake. Size 0 is a stick, and the last has no end.
cdef int64_t[SIZES + 1] QUARTERS = [
    4, 5, 6, 7, 8, 10, 12, 16, 20, 26, 32, 44, 56, 76, 100, 136, 180, 260, 1 << 30
]


cdef inline int64_t largest_of(int size, int32_t stake) noexcept nogil:
    return QUARTERS[size] * stake >> 2


cdef inline int size_of(int32_t amount, int32_t stake) noexcept nogil:
    cdef int size = 1
    while amount > largest_of(size, stake):
        size += 1
    return size
