"""A formula as plain data: the instructions of a machine whose registers each hold one float a lane."""

from typing import NamedTuple


class Reading(NamedTuple):
    """Something that only the game can tell. Each game says which names, zones and moments it has."""

    name: str
    moment: str = "before"
    zone: str = ""
    part: str = "all"  # of the zone
    place: int = 0  # an argument that is known in advance; with 0 the argument, if any, is the first operand


class Instruction(NamedTuple):
    """`operation` is a key of `program.OPERATIONS`. The target is none of the operands."""

    operation: str
    target: int
    operands: tuple[int, ...] = ()
    constant: float = 0.0  # for "constant"
    reading: Reading | None = None  # for "read"


class Program(NamedTuple):
    """`per_move` may run many times after `per_decision`, so it overwrites no register that it inherits."""

    registers: int
    per_decision: tuple[Instruction, ...]  # what does not depend on the move
    per_move: tuple[Instruction, ...]
    lines: tuple[int, ...]  # the register of each line's value
    passes: int = 0  # how deeply `best` is nested

    def reads(self, *names: str) -> bool:
        """Whether it uses any of these readings."""
        return any(step.reading and step.reading.name in names for step in self.per_decision + self.per_move)
