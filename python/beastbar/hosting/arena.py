"""Hosts Beast Arena."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Self

from beastbar.arena.game.saves import Session
from beastbar.arena.game.table import table_of
from beastbar.arena.game.views import View
from beastbar.arena.policies.base import Policy, PolicyLike
from beastbar.arena.policies.policy import PRESETS, PythonPolicy, policy
from beastbar.common import checks, specs
from beastbar.display.text import counted, listed
from beastbar.hosting import arena_scenes
from beastbar.hosting.arena_scenes import Board, Place, Step
from beastbar.hosting.hosts import PERSON, Host, roles_of
from beastbar.hosting.levels import ARENA_LEVELS, title_of
from beastbar.hosting.records import Record
from beastbar.model.arena.fights.chart import Chart
from beastbar.model.arena.moves import Event, Move, as_move, known_to
from beastbar.model.arena.rules import MAX_SEATS, Rules, as_purses
from beastbar.runs.policies import AnyPolicy

OPPONENTS = tuple(level.seat for level in ARENA_LEVELS)
_ROLL = Move("roll")


def is_plain(seat: str) -> bool:
    """Whether it is a person or a built-in style, as a stored file or a page may ask."""
    with contextlib.suppress(ValueError):
        return seat == PERSON or bool(specs.parse(seat, PRESETS))
    return False


def most_seats(chart: Chart) -> int:
    return min(MAX_SEATS, len(chart.animals) // 2)


def as_seats(seats: Sequence[PolicyLike]) -> list[Policy | None]:
    return [None if seat == PERSON else policy(seat) for seat in seats]


def new_record(seats: Sequence[Policy | None], chart: Chart, rules: Rules, seed: int) -> Record:
    """Several people may settle a fight by agreement."""
    rules = replace(rules, discussion=sum(seat is None for seat in seats) > 1)
    return Record("arena", Session(chart, rules, seed, roles_of(seats)).fields())


def names_of(players: Sequence[str], roles: Sequence[str]) -> list[str]:
    """Seats have no colours here, so namesakes get their seats' numbers. A lone, nameless person is "you"."""
    nameless = "you" if roles.count(PERSON) == 1 else "player"
    names = [
        nameless if player == PERSON else player if role == PERSON else title_of(player, ARENA_LEVELS)
        for player, role in zip(players, roles, strict=True)
    ]
    return [
        f"{name} {seat}" if name == "player" or names.count(name) > 1 else name
        for seat, name in enumerate(names, start=1)
    ]


class ArenaHost(Host[View, Move, Step]):
    """Hosts a session, from where it stands."""

    def __init__(self, record: Record, seats: Sequence[AnyPolicy[View, Move] | None]) -> None:
        session = Session.of(record.game)
        if session.seed is None:
            raise ValueError(
                "it is from a manual table, whose cards were given one by one; it can be reviewed"
            )
        players = len(session.seats)
        super().__init__(record, checks.items("the seats", seats, players, players), session.seed)
        self.names, self.chart, self.rules = (
            names_of(self.players, roles_of(seats)),
            session.chart,
            session.rules,
        )
        self._table, self._told = table_of(session), 0
        self.board = Board(tuple(map(Place, self.names, as_purses(session.purses, players, self.rules))))
        self._said: set[Move] = set()  # the verdicts on this fight
        self._tell_news()

    @property
    def waits_for(self) -> int | None:
        return None if self._table.is_over else self._table.to_move

    def result(self, own_seat: int | None = None) -> str:
        winners = ["you" if seat == own_seat else self.names[seat] for seat in self._table.winners]
        if sum(map(bool, self._table.purses)) == 1:
            return f"The session goes to {winners[0]}, since nobody else has chips."
        hands = counted(self._table.hands_played, "hand")
        return f"The session goes to {listed(winners)}, with the most chips after {hands}."

    @property
    def ranking(self) -> list[int]:
        """The seats by their chips. Of those with none, the one that lasted longest is first."""
        gone = [step.seat for step in self.steps if step.kind == "out"]
        purses = self._table.purses
        return sorted(
            range(len(purses)), key=lambda seat: (-purses[seat], -gone.index(seat) if seat in gone else 1)
        )

    def title(self, seat: int) -> str:
        return self.names[seat]

    @property
    def people_are_out(self) -> bool:
        return all(self.board.places[seat].state == "out" for seat in self.people)

    def view(self, seat: int) -> View:
        return self._table.view(seat)

    def _shares(self) -> Sequence[float]:
        winners = self._table.winners
        return [1 / len(winners) if seat in winners else 0.0 for seat in range(len(self.names))]

    @property
    def needs_cards(self) -> bool:
        """All cards that matter are face up at a verdict."""
        return self.waits_for is None or not self.view(self.waits_for).amounts("verdict")

    @property
    def _cannot_agree(self) -> bool:
        """Only a Python function among the policies ever names a winner."""
        if not self.board.fighters or self.board.winner is not None:
            return False
        policies = filter(None, (self._seats[fighter.seat] for fighter in self.board.fighters))
        wants_the_die = any(not isinstance(each, PythonPolicy) for each in policies)
        return self.rules.discussion and (wants_the_die or _ROLL in self._said or len(self._said) > 1)

    def _tell(self, event: Event) -> None:
        before, self.board = self.board, arena_scenes.board_after(self.board, event, self.rules.ante)
        text = arena_scenes.told(event, self.names)
        if event.animal and (figures := self.chart.statistics(event.animal)):
            text += f": {', '.join(arena_scenes.in_words(figures))}"
        if not (event.move and self._cannot_agree):
            self.steps.append(Step(event.kind, event.seat, text, self.board))
        if event.kind == "win":
            self._said.clear()
        elif event.move and event.move.kind in ("verdict", "roll"):
            self._said.add(event.move)
        places = self.board.places
        if event.kind == "show" and all(place.shows or place.state for place in places):
            caller = next(step.seat for step in reversed(self.steps) if step.kind == "move")
            self.board = arena_scenes.with_fight(self.board, self.chart, caller)
            self.steps.append(Step("scene", event.seat, self.board.scene, self.board))
        for seat, place in enumerate(places):
            if place.state == "out" != before.places[seat].state:
                words = "have no chips left, and are" if place.name == "you" else "has no chips left, and is"
                self.steps.append(Step("out", seat, f"{place.name} {words} out", self.board))

    def _tell_news(self) -> None:
        history = self._table.history
        for event in known_to(None, history[self._told :]):
            self._tell(event)
        self._told = len(history)
        if self._cannot_agree:  # Nobody else need be asked.
            self._play(_ROLL)

    def _play(self, move: Move | str) -> None:
        self._table.play(move)
        self.record = self.record.with_moves([*self.record.moves, str(as_move(move))])
        self._tell_news()

    def finishing(self) -> Callable[[], "ArenaHost"]:
        """The work of playing the rest at once, which gives a new host. Any thread may do it."""
        if not self.people_are_out:
            raise ValueError("the session cannot be skipped while a person has chips")
        record, rng = self.record, checks.generator(self._luck)

        def finish() -> ArenaHost:
            table, moves = table_of(Session.of(record.game)), list(record.moves)
            while not table.is_over and (chosen := self._seats[table.to_move]):
                table.play(move := chosen.choose(table.view(table.to_move), seed=rng))
                moves.append(str(move))
            return ArenaHost(record.with_moves(moves), self._seats)

        return finish

    def _dealt_again(self, record: Record) -> Self:
        game = record.game | {"seed": checks.seed(None), "moves": []}
        return type(self)(replace(record, game=game), self._seats)
