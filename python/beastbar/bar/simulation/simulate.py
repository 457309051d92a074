"""Many games between fixed seats."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Unpack

from beastbar.bar.game.state import Game, resumed
from beastbar.bar.policies.policy import PolicyLike
from beastbar.bar.simulation import rows
from beastbar.bar.simulation.deals import Deals, Sitting, as_first, as_lineup, describe
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.display.grids import Grid
from beastbar.model.bar.rules import Rules, as_rules, highest_score, rules_from_dict
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.results import Result
from beastbar.runs.runner import Plan, RunOptions, run, seed_for
from beastbar.stats.estimates import Estimate, mean_of, share_of
from beastbar.storage.files import PathLike
from beastbar.storage.row_files import Columns, write_rows
from beastcore.bar.tallies.tally import Outcomes
from beastcore.support.halt import Halt

PLACES = ("first", "second", "third", "fourth")


@dataclass(frozen=True, kw_only=True, repr=False)
class BarResult(Result):
    policies: tuple[str, ...]
    players: int
    rules: Rules


def provenance(settings: Settings, totals: Totals) -> dict[str, Any]:
    """The members of a BarResult."""
    return {
        "seed": settings["seed"],
        "version": totals.version,
        "partial": totals.partial,
        "policies": tuple(settings["policies"]),
        "players": settings["players"],
        "rules": rules_from_dict(settings["rules"]),
    }


@dataclass(frozen=True, kw_only=True, repr=False)
class Simulation(BarResult):
    """What `simulate` found. A win shared by k players counts 1/k."""

    games: int
    first: int | None
    win_share: tuple[Estimate, ...]
    win_share_by_turn_order: tuple[Estimate, ...]
    mean_score: tuple[Estimate, ...]
    shared_wins: Estimate
    _deals: Deals | None = field(compare=False)

    def _job(self) -> Deals:
        if self._deals is None:
            raise ValueError(
                "a checkpoint holds no policies; pass it to simulate to get a result with its games"
            )
        return self._deals

    def game(self, index: int) -> Game:
        """One game of the run, played again."""
        index = checks.whole_number("the game's number", index, 0, self.games - 1)
        job = self._job()
        start = index - index % job.grain
        record = job.records(start, min(start + job.grain, self.games), Halt())["records"][index - start]
        moves = record["moves"][: record["turns"]].tolist()
        return resumed(self.rules, self.players, self.seed, index, int(record["first"]), moves)

    def write_games(self, path: PathLike, **options: Unpack[RunOptions]) -> None:
        """Play the run again, and stream a row for each game to a .csv or .parquet file."""
        self._write(path, rows.game_rows, options)

    def write_moves(self, path: PathLike, **options: Unpack[RunOptions]) -> None:
        """The same, with a row for each move."""
        self._write(path, rows.move_rows, options)

    def _write(self, path: PathLike, columns: Callable[..., Columns], options: RunOptions) -> None:
        if options.get("checkpoint") is not None:
            raise ValueError("writing rows cannot be resumed, so it takes no checkpoint")
        batches = rows.batches(self._job(), self.games, options)
        write_rows(
            path, (columns(*batch, self.policies, self.rules.hand_size) for batch in batches), self.to_dict()
        )

    def _headline(self) -> str:
        return f"{self.games:,} games, {self.rules}"

    def _grids(self) -> dict[str, Grid]:
        seats = zip(range(self.players), self.policies, self.win_share, self.mean_score, strict=True)
        places = zip(PLACES, self.win_share_by_turn_order, strict=False)
        return {
            "seats": Grid("By seat", {"seat": "", "policy": "", "win_share": "%", "mean_score": ""}, seats),
            "turn_order": Grid("By turn order", {"place": "", "win_share": "%"}, places),
            "shared_wins": Grid("Ties", {"shared_wins": "%"}, [(self.shared_wins,)]),
        }


def summarise(settings: Settings, totals: Totals, deals: Deals | None = None) -> Simulation:
    origin, players = provenance(settings, totals), settings["players"]
    outcomes = [
        (first, winners, int(totals.counts["winners"][first, winners]))
        for first in range(players)
        for winners in range(1, 1 << players)
    ]

    def win_share(seat_if_first: list[int]) -> Estimate:
        return share_of(
            ((winners >> seat_if_first[first] & 1) / winners.bit_count(), n) for first, winners, n in outcomes
        )

    seats = list(range(players))
    return Simulation(
        **origin,
        games=totals.done,
        first=settings["first"],
        win_share=tuple(win_share([seat] * players) for seat in seats),
        win_share_by_turn_order=tuple(win_share(seats[place:] + seats[:place]) for place in seats),
        mean_score=tuple(
            mean_of(totals.done, total, squares, 0, highest_score(origin["rules"]))
            for total, squares in totals.counts["scores"][:players].tolist()
        ),
        shared_wins=share_of((winners.bit_count() > 1, n) for _, winners, n in outcomes),
        _deals=deals,
    )


def simulate(
    policies: Iterable[PolicyLike],
    *,
    games: int = 100_000,
    seed: Seed = None,
    rules: Rules | None = None,
    first: int | None = None,
    **options: Unpack[RunOptions],
) -> Simulation:
    """Play games with one policy in each seat. With `first=None`, game i starts with seat i % players.

    The options are `threads`, `executor`, `progress` and `checkpoint`. The seed alone fixes the result.
    """
    lineup, games = as_lineup(policies), checks.count("games", games)
    first = as_first(first, len(lineup))
    job = Deals((Sitting(lineup, as_rules(rules)),), seed_for(seed, options), first, (Outcomes,))
    settings = describe("simulate", job, lineup, games=games, first=first)
    return run(Plan(settings, job, games, lambda settings, totals: summarise(settings, totals, job)), options)
