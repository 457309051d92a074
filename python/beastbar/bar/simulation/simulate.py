"""Many games between fixed seats."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Unpack

from numpy.typing import NDArray

from beastbar.bar.game import encoding
from beastbar.bar.game.outsets import agreed_players, agreed_rules, as_asides, as_outset, game_of
from beastbar.bar.game.state import Game, View
from beastbar.bar.policies.base import PolicyLike
from beastbar.bar.simulation import arrays, rows
from beastbar.bar.simulation.deals import Deals, Variant, as_first, as_lineup, describe
from beastbar.common import checks
from beastbar.display.grids import Grid
from beastbar.display.panels import Intervals, Panel
from beastbar.model.bar.cards import Kind, SpeciesLike
from beastbar.model.bar.rules import Rules, highest_score, named_rules
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.options import RunOptions, WorkOptions, with_options
from beastbar.runs.results import Result, origin_of
from beastbar.runs.runner import Plan, run, seed_for
from beastbar.stats.estimates import Estimate, mean_of, share_of
from beastbar.storage.files import PathLike
from beastbar.storage.row_files import Columns, write_rows
from beastcore.bar.rules.compiled import WIN_SHARES
from beastcore.bar.tallies.compiled import Outcomes
from beastcore.support.halt import Halt

PLACES = ("first", "second", "third", "fourth")


@dataclass(frozen=True, kw_only=True, repr=False)
class BarResult(Result):
    """The result of a run of Beasty Bar. `Simulation` describes the members."""

    rules: Rules
    networks: tuple[tuple[str, ...], ...] = ()
    notes: tuple[str, ...] = ()

    def _conditions(self) -> str:
        return str(self.rules)

    def _heading(self) -> str:
        return " ".join((super()._heading(), *self.notes))


def provenance(settings: Settings, totals: Totals) -> dict[str, Any]:
    """The members of a BarResult."""
    return origin_of(settings, totals) | {
        "networks": tuple(map(tuple, settings.get("networks", ()))),
        "notes": tuple(settings.get("notes", ())),
        "rules": named_rules(settings["rules"]),
    }


def whence(start: dict[str, Any] | None) -> str:
    """The words of a headline that say where the games started."""
    if start is None:
        return ""
    return f" from a position with {len(start['queue'] + start['bar'] + start['drain'])} of the cards played"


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
    set_aside: tuple[tuple[Kind, ...] | None, ...] | None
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
        made, asides = moves[moves >= 0].tolist(), job.variants[0].asides
        return game_of(self.rules, self.players, job.outset, self.seed, index, first, made, asides)

    @with_options
    def arrays(
        self, *names: str, games: range | None = None, **options: Unpack[WorkOptions]
    ) -> dict[str, NDArray[Any]]:
        """Play the run again, and return its games as compact arrays. docs/analysis.md describes each.

        Parameters
        ----------
        *names : str
            Any of first, turns, scores, win_share, decks, moves, queues, owners and in_bar; by default all.
        games : range, optional
            A part of the run, as in ``range(1000, 2000)``.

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
        return arrays.gathered(self._job(), names, games, self.games, options)

    @with_options
    def write_games(self, path: PathLike, **options: Unpack[WorkOptions]) -> None:
        """Play the run again, and stream a row for each game to a file.

        Parameters
        ----------
        path : str or path
            Ends in .csv or .parquet. The file appears only when it is complete.

        Raises
        ------
        ValueError
            If the ending is another, or this result came from `load_checkpoint`.
        """
        self._write(path, rows.game_rows, options)

    @with_options
    def write_moves(self, path: PathLike, **options: Unpack[WorkOptions]) -> None:
        """Play the run again, and stream a row for each move to a file.

        Parameters
        ----------
        path : str or path
            As in `write_games`.

        Raises
        ------
        ValueError
            As in `write_games`.
        """
        self._write(path, rows.move_rows, options)

    def _write(self, path: PathLike, columns: Callable[..., Columns], options: WorkOptions) -> None:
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

    seats, species_in = list(range(players)), encoding.decoder(origin["rules"]).species
    return Simulation(
        **origin,
        games=totals.done,
        first=settings["first"],
        set_aside=tuple(species_in(aside) or None for aside in settings.get("set_aside", ())) or None,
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


@with_options
def simulate(
    policies: Iterable[PolicyLike],
    *,
    games: int = 100_000,
    rules: Rules | None = None,
    first: int | None = None,
    set_aside: Iterable[Iterable[SpeciesLike] | None] | None = None,
    start: View | Game | None = None,
    **options: Unpack[RunOptions],
) -> Simulation:
    """Play many games with one policy in each seat.

    Parameters
    ----------
    policies : list of str, Policy or callable
        One for each of 2 to 4 seats, in any form that `policy` takes.
    games : int
        How many to play.
    rules : Rules, optional
        By default ``Rules()``.
    first : int, optional
        The seat that starts every game. By default game i starts with seat ``i % players``.
    set_aside : list, optional
        If the rules set cards aside: for each seat its choice of species, or None to choose at random.
    start : View or Game, optional
        The position at which every game starts, with its players and rules. From a view, each game deals the
        hidden cards afresh. From a game, its own cards are kept.

    Returns
    -------
    Simulation
        Win shares and mean scores, with 95% intervals.

    Raises
    ------
    ValueError
        If a policy is unknown, or another argument does not fit the rules or the start.

    Examples
    --------
    >>> import beastbar as bb
    >>> result = bb.simulate(["greedy", "random"], games=2000, seed=7)
    >>> result.win_share[0].low > 0.8
    True
    >>> result.game(0).is_over
    True
    """
    lineup, games, outset = as_lineup(policies), checks.count("games", games), as_outset(start)
    agreed_players(outset, len(lineup))
    first, rules = as_first(first, len(lineup), outset), agreed_rules(outset, rules)
    variant = Variant(lineup, rules, asides=as_asides(set_aside, rules, len(lineup), outset))
    job = Deals((variant,), seed_for(options), first, (Outcomes,), outset)
    settings = describe("simulate", job, lineup, games=games, first=first, set_aside=variant.asides)
    return run(Plan(settings, job, games, lambda settings, totals: summarise(settings, totals, job)), options)
