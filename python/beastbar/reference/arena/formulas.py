"""What the names of Beast Arena's formulas mean. Compare the table in docs/arena.md."""

import functools
from collections.abc import Mapping

from beastbar.model.arena.moves import Move, outwardly
from beastbar.model.arena.rules import DIE
from beastbar.reference.arena.table import ArenaTable
from beastbar.reference.formulas import Moment, lines


def weighed_moves(table: ArenaTable) -> list[Move]:
    """Of the raises, these are only the smallest, the largest, and two and three times the stake."""
    raises = [move.amount for move in table.legal_moves() if move.kind == "raise"]
    amounts = (None, *raises[:1], *raises[-1:], 2 * table.stake, 3 * table.stake)
    return [move for move in table.legal_moves() if move.amount in amounts]


def names_for(table: ArenaTable, move: Move) -> dict[str, float]:
    """The value of each name, for a move of the seat to move."""
    seat, chart = table.to_move, table.chart
    deal = max(number for number, event in enumerate(table.history) if event.kind == "deal")
    hand = table.history[deal:]
    card = [event.animal for event in hand if event.kind == "card" and event.seat == seat][-1] or ""
    moves = [(event.seat, outwardly(event.move).kind) for event in hand if event.move]
    others = [kind for mover, kind in moves if mover != seat]
    rolls = {one: sum(chart.cells[row]) - chart.cells[row][row] for row, one in enumerate(chart.animals)}
    stacked = {mover for mover, kind in moves if kind == "stack"}
    seats_in = [event.seat for event in hand if event.kind == "ante" and event.seat not in stacked]
    costs = {
        "stick": table.stake,
        "raise": move.amount or 0,
        "fight": min(2 * table.stake, table.purses[seat]),
    }
    return {
        "odds": rolls[card] / (DIE * (len(rolls) - 1)),
        "card": 1 + sum(others_rolls > rolls[card] for others_rolls in rolls.values()),
        "place": 1 + seats_in.index(seat),
        "pot": table.pot,
        "stake": table.stake,
        "purse": table.purses[seat],
        "ante": table.rules.ante,
        "players": table.players,
        "round": len(moves) - len(others),  # its own first move was to keep or swap
        "seats_in": len(seats_in),
        "others_raised": others.count("raise"),
        "others_swapped": others.count("swap"),
        "cost": costs.get(move.kind, 0),
        **{f"{kind}s": move.kind == kind for kind in ("keep", "swap", "stack", "stick", "raise", "fight")},
    }


def values(text: str, table: ArenaTable, move: Move, **given: Mapping[Move, float]) -> tuple[float, ...]:
    """Each line's value for a move. `given` has `random`, `noise` and `odds_as_caller` for each move."""

    @functools.cache
    def moment(move: Move) -> Moment:
        names = names_for(table, move) | {name: by_move[move] for name, by_move in given.items()}
        return Moment(names, {}, rivals)

    @functools.cache
    def rivals() -> list[Moment]:
        return [moment(each) for each in weighed_moves(table)]

    return tuple(line.value(moment(move)) for line in lines(text))
