"""The public betting tree of a two-player hand, found by playing it on a table."""

from dataclasses import dataclass, field, replace

from beastbar.arena.game.table import Table
from beastbar.model.arena.fights.chart import Chart
from beastbar.model.arena.moves import Move
from beastbar.model.arena.rules import Rules

MAX_NODES = 3000
MAX_SIZE = 6_000_000  # nodes times the square of the number of animals


@dataclass(frozen=True)
class Ending:
    """Player 0 acts first. The actor has stacked, or called the fight."""

    actor: int
    is_fight: bool
    paid: tuple[int, int]


@dataclass
class Node:
    path: tuple[Move, ...]
    actor: int
    stake: int
    moves: tuple[Move, ...] = ()
    # Each move leads to a later node's number, or to an ending.
    outcomes: list["int | Ending"] = field(default_factory=list)


def dealt_table(chart: Chart, rules: Rules) -> Table:
    """Seat 0 is about to keep or swap."""
    table = Table(chart=chart, rules=replace(rules, max_hands=1), dealer=1, manual=True)
    for animal in chart.animals[:2]:
        table.feed(animal)
    return table


def betting_tree(chart: Chart, rules: Rules) -> list[Node]:
    """Parents come before their children."""
    table = dealt_table(chart, rules)
    table.play("keep")
    table.play("keep")
    limit = min(MAX_NODES, MAX_SIZE // len(chart.animals) ** 2)
    nodes, tables = [Node((), 0, table.stake)], [table]
    for node, table in zip(nodes, tables, strict=True):  # both grow on the way
        if len(nodes) + len(table.view(node.actor).amounts("raise")) > limit:
            raise ValueError(
                f"this game is too large to solve: with {len(chart.animals)} animals the limit is {limit:,} "
                f"betting positions; lower max_stake ({rules.max_stake}) or max_rounds ({rules.max_rounds})"
            )
        node.moves = table.legal_moves()
        for move in node.moves:
            after = table.copy()
            after.play(move)
            if move.kind in ("stack", "fight"):
                first, second = (table if move.kind == "stack" else after).purses
                node.outcomes.append(
                    Ending(node.actor, move.kind == "fight", (rules.purse - first, rules.purse - second))
                )
            else:
                node.outcomes.append(len(nodes))
                nodes.append(Node((*node.path, move), after.to_move, after.stake))
                tables.append(after)
    return nodes
