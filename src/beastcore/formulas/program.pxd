# A formula as the evaluator takes it. arguments.py describes the same in Python.

from libc.math cimport NAN
from libc.stdint cimport INT32_MAX, INT32_MIN, int32_t
from libc.string cimport memcpy

cdef enum:
    CONSTANT
    READ
    ADD
    SUBTRACT
    MULTIPLY
    DIVIDE
    NEGATE
    ABSOLUTE
    MINIMUM
    MAXIMUM
    LESS
    AT_MOST
    EQUAL
    UNEQUAL
    BOTH
    EITHER
    SELECT


cdef enum:
    MAX_OPERANDS = 3


cdef struct Reading:
    int name
    int moment
    int zone
    int part
    int place  # or, for a `best`, which of the program's it is


cdef struct Instruction:
    int operation
    int target
    int operands[MAX_OPERANDS]
    float constant
    Reading reading


cdef struct Stage:
    const Instruction* instructions
    int length


cdef struct Code:
    Stage per_decision
    Stage per_move
    int registers
    const int* lines
    int line_count
    int bests
    int passes


# How a game answers a reading: it writes out[lane], and may read argument[lane].
ctypedef void (*Reader)(void* game, const Reading* reading, float* out, const float* argument) noexcept nogil


cdef inline int32_t rank_of(float value) noexcept nogil:
    """An integer that sorts as the value does. What is not a number ranks lowest, but above INT32_MIN."""
    cdef int32_t bits, magnitude
    memcpy(&bits, &value, sizeof(bits))
    magnitude = bits & INT32_MAX
    bits = -magnitude if bits < 0 else magnitude
    return bits if value == value else INT32_MIN + 1


cdef inline float value_of(int32_t rank) noexcept nogil:
    """The inverse of `rank_of`."""
    cdef int32_t magnitude = -rank if rank < 0 else rank
    cdef float value
    memcpy(&value, &magnitude, sizeof(value))
    if rank == INT32_MIN + 1:
        return NAN
    return -value if rank < 0 else value
