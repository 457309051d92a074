# Checks a program once, and lays it out for the evaluator.

OPERATIONS = {
    "constant": CONSTANT, "read": READ,
    "add": ADD, "subtract": SUBTRACT, "multiply": MULTIPLY, "divide": DIVIDE,
    "negate": NEGATE, "absolute": ABSOLUTE, "minimum": MINIMUM, "maximum": MAXIMUM,
    "less": LESS, "at_most": AT_MOST, "equal": EQUAL, "unequal": UNEQUAL,
    "both": BOTH, "either": EITHER, "select": SELECT,
}


cdef class Compiled:
    def __cinit__(self, program, dict numbers):
        """Take an `arguments.Program`, and the game's number for each name, moment, zone and part."""
        used = list(program.lines)
        for instruction in program.per_decision + program.per_move:
            used += [instruction.target, *instruction.operands]
        if not (program.lines and 0 <= min(used) and max(used) < program.registers):
            raise ValueError("the program has no line, or uses a register that it does not have")
        cdef int* lines = <int*>allocate(len(program.lines) * sizeof(int))
        self.code.lines, self.code.line_count = lines, len(program.lines)
        self.code.registers, self.code.passes = program.registers, program.passes
        for number, register in enumerate(program.lines):
            lines[number] = register
        self.code.per_decision = self.read_stage(program.per_decision, numbers)
        self.code.per_move = self.read_stage(program.per_move, numbers)

    cdef Stage read_stage(self, instructions, dict numbers) except *:
        cdef Instruction* laid_out = <Instruction*>allocate((len(instructions) + 1) * sizeof(Instruction))
        cdef Instruction* step = laid_out
        for instruction in instructions:
            step.operation, step.target = OPERATIONS[instruction.operation], instruction.target
            step.operands = (*instruction.operands, 0, 0, 0)[:MAX_OPERANDS]
            step.constant = instruction.constant
            if step.operation == READ:
                name, moment, zone, part, place = instruction.reading
                if name == "best":
                    place, self.code.bests = self.code.bests, self.code.bests + 1
                step.reading = Reading(numbers[name], numbers[moment], numbers[zone], numbers[part], place)
            step += 1
        return Stage(laid_out, len(instructions))

    def __dealloc__(self):
        free(<void*>self.code.lines)
        free(<void*>self.code.per_decision.instructions)
        free(<void*>self.code.per_move.instructions)
