"""From a graph to a program: the order of its instructions, and their registers."""

from collections.abc import Sequence

from beastbar.formulas.graph import Graph
from beastbar.formulas.names import Varies
from beastcore.formulas.arguments import Instruction, Program


def _of_the_move(graph: Graph, numbers: Sequence[int]) -> set[int]:
    found: set[int] = set()
    for number in numbers:
        node = graph.nodes[number]
        is_later = node.reading is not None and node.reading.moment != "before"
        if is_later or node.varies == Varies.WITH_THE_MOVE or not found.isdisjoint(node.operands):
            found.add(number)
    return found


def assemble(graph: Graph, lines: Sequence[int]) -> Program:
    """A register is used again as soon as it is free, so that all of them stay in the processor's cache."""
    needed = graph.behind(lines)
    per_move = _of_the_move(graph, needed)
    order = sorted(needed, key=per_move.__contains__)
    last_user = {operand: number for number in order for operand in graph.nodes[number].operands}
    # What is worked out once a decision must outlast every move that uses it.
    kept = set(lines) | {
        number for number, user in last_user.items() if number not in per_move and user in per_move
    }

    register_of: dict[int, int] = {}
    free: list[int] = []
    instructions, registers = [], 0
    for number in order:
        node = graph.nodes[number]
        if not free:
            free, registers = [registers], registers + 1
        register_of[number] = free.pop()
        operands = tuple(register_of[operand] for operand in node.operands)
        instructions.append(
            Instruction(node.operation, register_of[number], operands, node.constant, node.reading)
        )
        free += sorted(
            {register_of[used] for used in node.operands if last_user[used] == number and used not in kept}
        )

    split = len(order) - len(per_move)
    return Program(
        registers,
        tuple(instructions[:split]),
        tuple(instructions[split:]),
        tuple(map(register_of.__getitem__, lines)),
        passes=max(graph.depths_of_best(lines).values()),
    )
