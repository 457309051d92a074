"""Many games between fixed seats."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, field

from beastbar.bar.game import Game, dealt, replay
from beastbar.bar.jobs import Deals, Sitting, as_first, as_lineup
from beastbar.bar.policies import PolicyLike
from beastbar.bar.positions import Start
from beastbar.bar.saves import Record
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.common.estimates import Estimate, mean_of, share_of
from beastbar.common.tables import Table
from beastbar.runs.results import Result
from beastbar.runs.runner import Progress, Totals, run
from beastbar.vocabulary.cards import Species
from beastbar.vocabulary.moves import MOVES
from beastbar.vocabulary.rules import Rules, as_rules, points_of
from beastcore.bar.tallies import Outcomes
from beastcore.halt import Halt

PLACES = ("first", "second", "third", "fourth")


@dataclass(frozen=True, kw_only=True, repr=False)
class Simulation(Result):
    """What `simulate` found. A win shared by k players counts 1/k."""

    games: int
    policies: tuple[str, ...]
    rules: Rules
    first: int | None
    win_share: tuple[Estimate, ...]
    win_share_by_turn_order: tuple[Estimate, ...]
    mean_score: tuple[Estimate, ...]
    shared_wins: Estimate
    _deals: Deals = field(compare=False)

    def game(self, index: int) -> Game:
        """One game of the run, played again."""
        index = checks.whole_number("the game's number", index, 0, self.games - 1)
        (record,) = self._deals.records(index, index + 1, Halt())["records"]
        moves = [MOVES[move] for move in record["moves"][: record["turns"]]]
        decks = dealt(self.seed, index, len(self.policies))
        return replay(Record(self.rules, decks, Start(int(record["first"])), moves))

    def _headline(self) -> str:
        return f"{self.games:,} games, {self.rules}"

    def _tables(self) -> dict[str, Table]:
        seats = zip(range(len(self.policies)), self.policies, self.win_share, self.mean_score, strict=True)
        places = zip(PLACES, self.win_share_by_turn_order, strict=False)
        return {
            "seats": Table("By seat", {"seat": "", "policy": "", "win_share": "%", "mean_score": ""}, seats),
            "turn_order": Table("By turn order", {"place": "", "win_share": "%"}, places),
            "shared_wins": Table("Ties", {"shared_wins": "%"}, [(self.shared_wins,)]),
        }


def summarise(deals: Deals, totals: Totals) -> Simulation:
    (sitting,) = deals.sittings
    players, games = len(sitting.policies), totals.done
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
    highest = sum(points_of(sitting.rules, species) for species in Species)
    return Simulation(
        seed=deals.seed,
        partial=totals.partial,
        games=games,
        policies=tuple(map(str, sitting.policies)),
        rules=sitting.rules,
        first=deals.first,
        win_share=tuple(win_share([seat] * players) for seat in seats),
        win_share_by_turn_order=tuple(win_share(seats[place:] + seats[:place]) for place in seats),
        mean_score=tuple(
            mean_of(games, total, squares, 0, highest)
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
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Play games with one policy in each seat. The seed alone fixes the result.

    With `first=None`, game i starts with seat i % players. `threads=None` uses every core.
    `progress(done, total)` is called now and then.
    """
    lineup, games = as_lineup(policies), checks.count("games", games)
    deals = Deals(
        (Sitting(lineup, as_rules(rules)),), checks.seed(seed), as_first(first, len(lineup)), (Outcomes,)
    )
    return run(deals, games, summarise, threads=threads, executor=executor, progress=progress)
