"""The file of a session of Beast Arena."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from beastbar.arena.game.table import Table
from beastbar.common import checks
from beastbar.common.plain import plain
from beastbar.model.arena.fights.chart import Chart
from beastbar.model.arena.moves import Move
from beastbar.model.arena.rules import MAX_SEATS, Rules
from beastbar.storage.files import Format

SAVED_SESSION = Format("beastbar-arena-session", version=1, size_limit=20_000_000)


class Session(NamedTuple):
    """All that it takes to play one again. A seat is "person" or the name of a policy."""

    chart: Chart
    rules: Rules
    seed: int
    seats: Sequence[str]
    moves: Sequence[Move] = ()

    def table(self) -> Table:
        table = Table(len(self.seats), chart=self.chart, rules=self.rules, seed=self.seed)
        for move in self.moves:
            table.play(move)
        return table

    def fields(self) -> dict[str, Any]:
        """The fields of its file."""
        chart = None if self.chart == Chart.sample() else self.chart
        fields: dict[str, Any] = plain(
            {"rules": self.rules, "seed": self.seed, "seats": self.seats, "chart": chart}
        )
        return fields | {"moves": list(map(str, self.moves))}

    @staticmethod
    def of(fields: Mapping[str, Any]) -> "Session":
        """Read the fields of a file. Whether its moves are legal is left to the caller."""
        seats = checks.items("the seats", fields["seats"], 2, MAX_SEATS)
        return Session(
            Chart.sample() if fields["chart"] is None else Chart(**fields["chart"]),
            Rules(**fields["rules"]),
            checks.seed(checks.instance("the seed", fields["seed"], int)),
            [checks.instance("a seat", seat, str) for seat in seats],
            list(map(Move.parse, checks.instance("moves", fields["moves"], list))),
        )
