"""Many games between fixed seats."""

import contextlib
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray

from beastbar.bar.game import encoding
from beastbar.bar.game.outsets import (
    agreed_players,
    agreed_rules,
    as_asides,
    as_outset,
    cards_played,
    game_of,
)
from beastbar.bar.game.state import Game
from beastbar.bar.game.views import View
from beastbar.bar.policies.base import PolicyLike
from beastbar.bar.simulation import arrays, rows
from beastbar.bar.simulation.deals import Deals, Sitting, as_first, as_lineup, describe
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.display.grids import Grid
from beastbar.display.panels import Intervals, Panel
from beastbar.model.bar.cards import Species, SpeciesLike
from beastbar.model.bar.rules import Rules, highest_score, rules_from_dict
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.results import Result
from beastbar.runs.runner import Plan, Progress, RunOptions, run, seed_for
from beastbar.stats.estimates import Estimate, mean_of, share_of
from beastbar.storage.files import PathLike
from beastbar.storage.row_files import Columns, write_rows
from beastcore.bar.rules.ending import WIN_SHARES
from beastcore.bar.tallies.outcomes import Outcomes
from beastcore.support.halt import Halt

PLACES = ("first", "second", "third", "fourth")


@dataclass(frozen=True, kw_only=True, repr=False)
class BarResult(Result):
    """The result of a run of Beasty Bar. `Simulation` describes the members."""

    policies: tuple[str, ...]
    players: int
    rules: Rules
    strategies: tuple[str | None, ...] = ()
    networks: tuple[tuple[str, ...], ...] = ()
    notes: tuple[str, ...] = ()

    def _heading(self) -> str:
        return " ".join((super()._heading(), *self.notes))


def provenance(settings: Settings, totals: Totals) -> dict[str, Any]:
    """The members of a BarResult."""
    return {
        "seed": settings["seed"],
        "version": totals.version,
        "partial": totals.partial,
        "policies": tuple(settings["policies"]),
        "strategies": tuple(settings.get("strategies", [None] * len(settings["policies"]))),
        "networks": tuple(map(tuple, settings.get("networks", ()))),
        "notes": tuple(settings.get("notes", ())),
        "players": settings["players"],
        "rules": rules_from_dict(settings["rules"]),
    }


def whence(start: dict[str, Any] | None) -> str:
    """For a headline."""
    return "" if start is None else f" from a position with {cards_played(start)} of the cards played"


@dataclass(frozen=True, kw_only=True, repr=False)
class Simulation(BarResult):
    """What `simulate` found. It prints as tables. A win shared by k players counts 1/k.

    Attributes
    ----------
    games : int
        The number played.
    first : int or None
        The seat that started every game, or None if the seats took turns.
    set_aside : tuple or None
        By seat, the species that it chose to set aside, or None where the deal chose.
    start : dict or None
        The position at which the games started, if they did not start at the deal.
    win_share, mean_score : tuple of Estimate
        By seat.
    win_share_by_turn_order : tuple of Estimate
        Of the seat that moved first, second and so on.
    shared_wins : Estimate
        The share of games with more than one winner.
    policies : tuple of str
        The names of the policies.
    strategies : tuple of str or None
        For each policy that is a `Strategy`, its text.
    networks : tuple of tuple of str
        For each policy, the networks that it played with: each one's digest, size, and the games that it was
        trained for. Those that a Python function uses are not known.
    notes : tuple of str
        Warnings, such as that the rules allow few different deals.
    players : int
        The number of seats.
    rules : Rules
        The rules of the games.
    seed : int
        The seed that repeats the run.
    version : str
        The version of beastbar that made it.
    partial : bool
        Whether the run was cut short.
    """

    games: int
    first: int | None
    win_share: tuple[Estimate, ...]
    win_share_by_turn_order: tuple[Estimate, ...]
    mean_score: tuple[Estimate, ...]
    shared_wins: Estimate
    set_aside: tuple[tuple[Species, ...] | None, ...] | None
    start: dict[str, Any] | None
    _deals: Deals | None = field(compare=False)

    def _job(self) -> Deals:
        if self._deals is None:
            raise ValueError(
                "a checkpoint holds no policies; pass it to simulate to get a result with its games"
            )
        return self._deals

    def game(self, index: int) -> Game:
        """Play one game of the run again, and return it finished.

        Raises
        ------
        ValueError
            Unless `index` is from 0 to ``games - 1``, or if this result came from `load_checkpoint`.
        """
        index = checks.whole_number("the game's number", index, 0, self.games - 1)
        job = self._job()
        played = arrays.whole_blocks(job, range(index, index + 1), self.games)
        records = job.records(("first", "moves"), played.start, played.stop, Halt())
        first, moves = int(records["first"][index - played.start]), records["moves"][index - played.start]
        return game_of(
            self.rules,
            self.players,
            job.outset,
            self.seed,
            index,
            first,
            moves[moves >= 0].tolist(),
            job.sittings[0].asides,
        )

    def arrays(
        self,
        *names: str,
        games: range | None = None,
        threads: int | None = None,
        executor: Executor | None = None,
        progress: Progress | None = None,
    ) -> dict[str, NDArray[Any]]:
        """Play the run again, and return its games as compact arrays. docs/analysis.md describes each.

        Parameters
        ----------
        *names : str
            Any of first, turns, scores, win_share, decks, moves, queues, owners and in_bar; by default all.
        games : range, optional
            A part of the run, as in ``range(1000, 2000)``.
        threads, executor, progress : optional
            As in `simulate`.

        Raises
        ------
        ValueError
            If the arrays would take over 2 GiB, or this result came from `load_checkpoint`.

        Examples
        --------
        >>> import beastbar as bb
        >>> found = bb.simulate(["random"] * 2, games=1000, seed=7).arrays("scores", "moves")
        >>> found["scores"].shape, found["moves"].shape
        ((1000, 2), (1000, 24))
        """
        options = RunOptions(threads=threads, executor=executor, progress=progress)
        return arrays.gathered(self._job(), names, games, self.games, options)

    def write_games(
        self,
        path: PathLike,
        *,
        threads: int | None = None,
        executor: Executor | None = None,
        progress: Progress | None = None,
        checkpoint: PathLike | None = None,
    ) -> None:
        """Play the run again, and stream a row for each game to a file.

        Parameters
        ----------
        path : str or path
            Ends in .csv or .parquet. The file appears only when it is complete.
        threads, executor, progress : optional
            As in `simulate`.
        checkpoint : None
            Writing cannot be resumed, so any other value is refused.

        Raises
        ------
        ValueError
            If the ending is another, or this result came from `load_checkpoint`.
        """
        options = RunOptions(threads=threads, executor=executor, progress=progress, checkpoint=checkpoint)
        self._write(path, rows.game_rows, options)

    def write_moves(
        self,
        path: PathLike,
        *,
        threads: int | None = None,
        executor: Executor | None = None,
        progress: Progress | None = None,
        checkpoint: PathLike | None = None,
    ) -> None:
        """Play the run again, and stream a row for each move to a file.

        Parameters
        ----------
        path : str or path
            Ends in .csv or .parquet. The file appears only when it is complete.
        threads, executor, progress : optional
            As in `simulate`.
        checkpoint : None
            Writing cannot be resumed, so any other value is refused.

        Raises
        ------
        ValueError
            If the ending is another, or this result came from `load_checkpoint`.
        """
        options = RunOptions(threads=threads, executor=executor, progress=progress, checkpoint=checkpoint)
        self._write(path, rows.move_rows, options)

    def _write(self, path: PathLike, columns: Callable[..., Columns], options: RunOptions) -> None:
        if options.get("checkpoint") is not None:
            raise ValueError("writing rows cannot be resumed, so it takes no checkpoint")
        job = self._job()
        with contextlib.closing(arrays.parts(job, rows.RECORDS, range(self.games), options)) as parts:
            write_rows(path, (columns(*part, self.policies, job) for part in parts), self.to_dict())

    def _headline(self) -> str:
        choices = (
            f", seat {seat} without {' + '.join(map(str, aside))}"
            for seat, aside in enumerate(self.set_aside or ())
            if aside
        )
        return f"{self.games:,} games{whence(self.start)}, {self.rules}{''.join(choices)}"

    def _panels(self) -> list[Panel]:
        seats = [f"seat {seat}: {name}" for seat, name in enumerate(self.policies)]
        title = f"Win share in {self.games:,} games"
        return [Intervals(title, seats, {"": self.win_share}, "win share", even=1 / self.players)]

    def _grids(self) -> dict[str, Grid]:
        seats = zip(range(self.players), self.policies, self.win_share, self.mean_score, strict=True)
        places = zip(PLACES, self.win_share_by_turn_order, strict=False)
        return {
            "seats": Grid("By seat", {"seat": "", "policy": "", "win_share": "%", "mean_score": ""}, seats),
            "turn_order": Grid("By turn order", {"place": "", "win_share": "%"}, places),
            "shared_wins": Grid("Ties", {"shared_wins": "%"}, [(self.shared_wins,)]),
        }


def summarise(settings: Settings, totals: Totals, deals: Deals | None = None) -> Simulation:
    """Turn a run's counts into its result. Without `deals`, its games cannot be played again."""
    origin, players = provenance(settings, totals), settings["players"]
    outcomes = [
        (first, winners, int(totals.counts["winners"][first, winners]))
        for first in range(players)
        for winners in range(1, 1 << players)
    ]

    def win_share(seat_if_first: list[int]) -> Estimate:
        return share_of((WIN_SHARES[winners][seat_if_first[first]], n) for first, winners, n in outcomes)

    seats = list(range(players))
    return Simulation(
        **origin,
        games=totals.done,
        first=settings["first"],
        set_aside=tuple(encoding.unpack_species(aside) or None for aside in settings.get("set_aside", ()))
        or None,
        start=settings.get("start"),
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
    set_aside: Iterable[Iterable[SpeciesLike] | None] | None = None,
    start: View | Game | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    checkpoint: PathLike | None = None,
) -> Simulation:
    """Play many games with one policy in each seat.

    `threads`, `executor`, `progress` and `checkpoint` do not change the result.

    Parameters
    ----------
    policies : list of str, Policy or callable
        One for each of 2 to 4 seats, in any form that `policy` takes.
    games : int
        How many to play.
    seed : int or numpy.random.Generator, optional
        Fixes the result. By default the checkpoint's seed is taken, or one is picked; the result has it.
    rules : Rules, optional
        By default ``Rules()``.
    first : int, optional
        The seat that starts every game. By default game i starts with seat ``i % players``.
    set_aside : list, optional
        If the rules set cards aside: for each seat its choice of species, or None to choose at random.
    start : View or Game, optional
        The position at which every game starts, with its players and rules. From a view, each game deals the
        hidden cards afresh. From a game, its own cards are kept.
    threads : int, optional
        By default every core. Python policies always run on one thread. With an executor, this is the
        number of its workers to keep busy.
    executor : concurrent.futures.Executor, optional
        Plays the games in place of local threads: a process pool, say, or Dask's executor.
    progress : callable, optional
        Called now and then with ``(done, total)``.
    checkpoint : str or path, optional
        A file that is kept up to date during the run. If it exists, the run goes on from it.

    Returns
    -------
    Simulation
        Win shares and mean scores, with 95% intervals.

    Raises
    ------
    ValueError
        If an argument is bad, or the checkpoint is from other settings or another version.
    KeyboardInterrupt
        On Ctrl-C. Its ``partial`` attribute is the result so far, or None if there is none yet.

    Examples
    --------
    >>> import beastbar as bb
    >>> result = bb.simulate(["greedy", "random"], games=2000, seed=7)
    >>> result.win_share[0].low > 0.8
    True
    >>> result.game(0).is_over
    True
    """
    options = RunOptions(threads=threads, executor=executor, progress=progress, checkpoint=checkpoint)
    lineup, games, outset = as_lineup(policies), checks.count("games", games), as_outset(start)
    agreed_players(outset, len(lineup))
    first, rules = as_first(first, len(lineup), outset), agreed_rules(outset, rules)
    sitting = Sitting(lineup, rules, asides=as_asides(set_aside, rules, len(lineup), outset))
    job = Deals((sitting,), seed_for(seed, options), first, (Outcomes,), outset)
    settings = describe("simulate", job, lineup, games=games, first=first, set_aside=sitting.asides)
    return run(Plan(settings, job, games, lambda settings, totals: summarise(settings, totals, job)), options)
