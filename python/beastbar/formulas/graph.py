"""A formula as a graph of operations, in which repeated parts are one node."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from beastbar.formulas.names import Varies
from beastcore.formulas.arguments import Reading

# Far above what the limits on a formula allow, but it stops one that grows through its definitions.
_MAX_WORK = 60_000


class TooLargeError(Exception):
    """The graph would take too long to build."""


class Node(NamedTuple):
    operation: str
    operands: tuple[int, ...] = ()
    constant: float = 0.0
    reading: Reading | None = None
    varies: Varies = Varies.NEVER  # how the reading itself varies

    def reads(self, *names: str) -> bool:
        """Whether it is one of these readings."""
        return self.reading is not None and self.reading.name in names


class Graph:
    """Nodes are known by their numbers, and each comes after its operands."""

    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self._numbers: dict[Node, int] = {}
        self._shifted: dict[str, dict[int, int]] = {}
        self._work = 0

    def _count_work(self) -> None:
        self._work += 1
        if self._work > _MAX_WORK:
            raise TooLargeError

    def add(self, node: Node) -> int:
        self._count_work()
        if node not in self._numbers:
            self._numbers[node] = len(self.nodes)
            self.nodes.append(node)
        return self._numbers[node]

    def apply(self, operation: str, *operands: int) -> int:
        return self.add(Node(operation, operands))

    def behind(self, roots: Iterable[int], known: Container[int] = ()) -> list[int]:
        """The roots and all that they depend on, in order, as far as they are not known."""
        found, waiting = set(), list(roots)
        while waiting:
            number = waiting.pop()
            if number not in found and number not in known:
                found.add(number)
                waiting += self.nodes[number].operands
        return sorted(found)

    def depths_of_best(self, roots: Iterable[int]) -> dict[int, int]:
        """For the roots and all that they depend on, how deeply `best` is nested in each."""
        depths: dict[int, int] = {}
        for number in self.behind(roots):
            node = self.nodes[number]
            depths[number] = node.reads("best") + max((depths[each] for each in node.operands), default=0)
        return depths

    def at_moment(self, root: int, moment: str) -> int:
        """Move a formula to a later moment. A part that names its own moment keeps that."""
        self._count_work()  # even if nothing is new: a long list can be shifted again and again
        shifted = self._shifted.setdefault(moment, {})
        for number in self.behind([root], shifted):
            node = self.nodes[number]
            reading = node.reading
            if reading and node.varies == Varies.WITH_THE_MOMENT and reading.moment == "before":
                reading = reading._replace(moment=moment)
            operands = tuple(shifted[operand] for operand in node.operands)
            shifted[number] = self.add(node._replace(operands=operands, reading=reading))
        return shifted[root]
