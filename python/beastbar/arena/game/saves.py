"""The file of a session."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from beastbar.common import checks
from beastbar.common.plain import plain
from beastbar.model.arena.fights.chart import Chart
from beastbar.model.arena.moves import Move
from beastbar.model.arena.rules import MAX_SEATS, Rules, as_players, as_purses
from beastbar.storage.files import Format

# Version 1 had no purses and no dealer, and was never of a manual table.
SAVED_SESSION = Format("beastbar-arena-session", version=2, size_limit=20_000_000)


class Session(NamedTuple):
    """All that it takes to play one again.

    A seat is "person" or the name of a policy. A manual table has no seed, and its cards and rolls stand
    among its moves, each in a list of its own.
    """

    chart: Chart
    rules: Rules
    seed: int | None
    seats: Sequence[str]
    moves: Sequence[Move | str | int] = ()
    purses: tuple[int, ...] | None = None
    dealer: int | None = None

    def fields(self) -> dict[str, Any]:
        """The fields of its file."""
        chart = None if self.chart == Chart.sample() else self.chart
        moves = [str(each) if isinstance(each, Move) else [each] for each in self.moves]
        fields: dict[str, Any] = plain(self._asdict() | {"chart": chart, "moves": ()})
        return fields | {"moves": moves}

    @staticmethod
    def of(fields: Mapping[str, Any]) -> "Session":
        """Read the fields of a file. Whether its moves are legal is left to the caller."""
        chart = Chart.sample() if fields["chart"] is None else Chart(**fields["chart"])
        seats = [
            checks.instance("a seat", seat, str)
            for seat in checks.items("the seats", fields["seats"], 2, MAX_SEATS)
        ]
        rules, seed, dealer = Rules(**fields["rules"]), fields["seed"], fields.get("dealer")
        return Session(
            chart,
            rules,
            None if seed is None else checks.seed(checks.instance("the seed", seed, int)),
            seats,
            [
                checks.items("a card or a roll", each, 1, 1)[0]
                if isinstance(each, list)
                else Move.parse(each)
                for each in checks.instance("moves", fields["moves"], list)
            ],
            as_purses(fields.get("purses"), as_players(len(seats), len(chart.animals)), rules),
            None if dealer is None else checks.whole_number("dealer", dealer, 0, len(seats) - 1),
        )
