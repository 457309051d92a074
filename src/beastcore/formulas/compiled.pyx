"""The programs of formulas, and the sums of a query's groups."""

from libc.math cimport fabsf, llrint
from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from beastcore.formulas.program cimport (
    ABSOLUTE, ADD, AT_MOST, BOTH, CONSTANT, DIVIDE, EITHER, EQUAL, LESS, MAXIMUM, MAX_OPERANDS, MINIMUM,
    MULTIPLY, NEGATE, READ, SELECT, SUBTRACT, UNEQUAL, Instruction, Reading, Stage,
)
from beastcore.support.arrays cimport allocate
from beastcore.support.streams cimport mix

import numpy as np

include "program.pxi"
include "groups.pxi"
