# Runs instructions, each as one loop over lanes. It is inline, so each build of a kernel has its own.
# Each operation is one IEEE operation or a choice, so all builds agree to the bit.

from libc.math cimport fabsf

from beastcore.formulas.program cimport (
    ABSOLUTE, ADD, AT_MOST, BOTH, CONSTANT, DIVIDE, EITHER, EQUAL, LESS, MAXIMUM, MAX_OPERANDS, MINIMUM,
    MULTIPLY, NEGATE, READ, SELECT, SUBTRACT, UNEQUAL, Instruction, Reader, Stage,
)
from beastcore.support.arrays cimport LANES


cdef inline void operate(
    int operation, float* out, const float* left, const float* right, const float* otherwise, Py_ssize_t count
) noexcept nogil:
    cdef Py_ssize_t lane
    cdef float first, second, zero = 0, one = 1
    if operation == ADD:
        for lane in range(count):
            out[lane] = left[lane] + right[lane]
    elif operation == SUBTRACT:
        for lane in range(count):
            out[lane] = left[lane] - right[lane]
    elif operation == MULTIPLY:
        for lane in range(count):
            out[lane] = left[lane] * right[lane]
    elif operation == DIVIDE:
        for lane in range(count):
            first = left[lane] / right[lane]
            out[lane] = first if right[lane] != zero else zero
    elif operation == NEGATE:
        for lane in range(count):
            out[lane] = -left[lane]
    elif operation == ABSOLUTE:
        for lane in range(count):
            out[lane] = fabsf(left[lane])
    elif operation == MINIMUM:
        for lane in range(count):
            first, second = left[lane], right[lane]
            out[lane] = second if second < first else first
    elif operation == MAXIMUM:
        for lane in range(count):
            first, second = left[lane], right[lane]
            out[lane] = second if second > first else first
    elif operation == LESS:
        for lane in range(count):
            out[lane] = one if left[lane] < right[lane] else zero
    elif operation == AT_MOST:
        for lane in range(count):
            out[lane] = one if left[lane] <= right[lane] else zero
    elif operation == EQUAL:
        for lane in range(count):
            out[lane] = one if left[lane] == right[lane] else zero
    elif operation == UNEQUAL:
        for lane in range(count):
            out[lane] = one if left[lane] != right[lane] else zero
    elif operation == BOTH:
        for lane in range(count):
            out[lane] = one if (left[lane] != zero) & (right[lane] != zero) else zero
    elif operation == EITHER:
        for lane in range(count):
            out[lane] = one if (left[lane] != zero) | (right[lane] != zero) else zero
    elif operation == SELECT:
        for lane in range(count):
            first, second = right[lane], otherwise[lane]
            out[lane] = first if left[lane] != zero else second


cdef inline void run_stage(
    const Stage* stage, float* registers, Py_ssize_t count, Reader read, void* game
) noexcept nogil:
    """`registers` is [register][LANES], of which the first `count` lanes are used."""
    cdef const Instruction* step
    cdef const float* operands[MAX_OPERANDS]
    cdef float* out
    cdef float constant
    cdef Py_ssize_t index, operand, lane
    for index in range(stage.length):
        step = &stage.instructions[index]
        out = registers + LANES * step.target
        for operand in range(MAX_OPERANDS):
            operands[operand] = registers + LANES * step.operands[operand]
        if step.operation == READ:
            read(game, &step.reading, out, operands[0])
        elif step.operation == CONSTANT:
            constant = step.constant
            for lane in range(count):
                out[lane] = constant
        else:
            operate(step.operation, out, operands[0], operands[1], operands[2], count)
