"""The file of a session of Beast Arena."""

from collections.abc import Sequence
from typing import NamedTuple

from beastbar.arena.game.table import Table
from beastbar.charts.chart import Chart
from beastbar.common import checks
from beastbar.common.plain import plain
from beastbar.model.arena.moves import Move
from beastbar.model.arena.rules import MAX_SEATS, Rules
from beastbar.storage.files import Format, PathLike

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

    def save(self, path: PathLike) -> None:
        chart = None if self.chart == Chart.sample() else self.chart
        fields = {"rules": self.rules, "seed": self.seed, "seats": self.seats, "chart": chart}
        SAVED_SESSION.write(path, plain(fields) | {"moves": list(map(str, self.moves))})

    @staticmethod
    def load(path: PathLike) -> "Session":
        with SAVED_SESSION.reading(path) as fields:
            seats = checks.items("the seats", fields["seats"], 2, MAX_SEATS)
            session = Session(
                Chart.sample() if fields["chart"] is None else Chart(**fields["chart"]),
                Rules(**fields["rules"]),
                checks.seed(checks.instance("the seed", fields["seed"], int)),
                [checks.instance("a seat", seat, str) for seat in seats],
                list(map(Move.parse, checks.instance("moves", fields["moves"], list))),
            )
            session.table()  # an illegal move is the file's fault too
            return session
