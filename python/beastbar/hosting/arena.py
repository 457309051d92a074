"""Hosts Beast Arena."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from beastbar.arena.game.views import View
from beastbar.arena.policies.base import PolicyLike
from beastbar.arena.policies.policy import PRESETS, policy
from beastbar.charts.chart import Chart
from beastbar.common import checks, specs
from beastbar.hosting import arena_scenes
from beastbar.hosting.arena_scenes import Board, Place, Scene, Step
from beastbar.hosting.arena_sessions import Session
from beastbar.hosting.autosaves import Autosave
from beastbar.hosting.hosts import PERSON, Host
from beastbar.model.arena.moves import Event, Move, as_move, known_to
from beastbar.model.arena.rules import MAX_SEATS, Rules

FILES = "beast-arena-{}.json"
OPPONENTS = ("tight", "loose", "bluffer", "random")
_ROLL = Move("roll")


def is_plain(seat: str) -> bool:
    """Whether it is a person or a built-in style, as a stored file or a page may ask."""
    with contextlib.suppress(ValueError):
        return seat == PERSON or bool(specs.parse(seat, PRESETS))
    return False


def most_seats(chart: Chart) -> int:
    return min(MAX_SEATS, len(chart.animals) // 2)


def new_session(seats: Sequence[object], chart: Chart, rules: Rules, seed: int) -> Session:
    """Several people may settle a fight by agreement. The host names the seats."""
    people = sum(seat == PERSON for seat in seats)
    return Session(chart, replace(rules, discussion=people > 1), seed, [""] * len(seats))


class ArenaHost(Host[View, Move, Step]):
    """It goes on from where the session stands."""

    def __init__(self, seats: Sequence[PolicyLike], session: Session, autosave: Autosave) -> None:
        seats = checks.items("the seats", seats, len(session.seats), len(session.seats))
        super().__init__([None if seat == PERSON else policy(seat) for seat in seats], session.seed, autosave)
        self.names = [f"{role} {seat}" for seat, role in enumerate(self.roles, start=1)]
        self.chart, self.rules = session.chart, session.rules
        self._begin(session.moves)

    def _begin(self, moves: Sequence[Move]) -> None:
        self._moves = list(moves)
        self._table, self.steps, self._told = self._session().table(), [], 0
        self.board = Board(tuple(Place(name, self.rules.purse) for name in self.names))
        self._said: set[Move] = set()  # the verdicts on this fight
        if self.autosave.path:
            self.autosave.holds(moves, self._table.is_over)
        self._tell_and_save()

    def _session(self) -> Session:
        return Session(self.chart, self.rules, self._seed, self.roles, self._moves)

    @property
    def waits_for(self) -> int | None:
        return None if self._table.is_over else self._table.to_move

    @property
    def ending(self) -> str:
        """Who won the session, and its seed, once it is over."""
        winners = " and ".join(self.names[seat] for seat in self._table.winners)
        return f"The session goes to {winners}. Its seed was {self._seed}." if winners else ""

    @property
    def people_are_out(self) -> bool:
        return all(self.board.places[seat].state == "out" for seat in self.people)

    def view(self, seat: int) -> View:
        return self._table.view(seat)

    def scene(self, seat: int | None) -> Scene:
        """What a seat sees besides the board; or, for None, what all do."""
        return Scene(None) if seat is None else arena_scenes.scene_of(self.view(seat), self.names[seat])

    def _is_secret(self) -> bool:
        return self.waits_for is None or not self.view(self.waits_for).amounts("verdict")

    @property
    def _cannot_agree(self) -> bool:
        return _ROLL in self._said or len(self._said) > 1

    def _tell(self, event: Event) -> None:
        before, self.board = self.board, arena_scenes.board_after(self.board, event, self.rules.ante)
        text = event.describe(self.names)
        if event.animal and (figures := self.chart.statistics(event.animal)):
            text += f": {', '.join(arena_scenes.in_words(figures))}"
        if not (event.move and self._cannot_agree):
            self.steps.append(Step(event.kind, event.seat, text, self.board, event.roll, event.needs))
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
                self.steps.append(
                    Step("out", seat, f"{place.name} has no chips left, and is out", self.board)
                )

    def _tell_and_save(self) -> None:
        history = self._table.history
        for event in known_to(None, history[self._told :]):
            self._tell(event)
        self._told = len(history)
        if self._cannot_agree:  # so nobody else need be asked
            self._play(_ROLL)
        else:
            self.autosave.keep(self._moves, self._table.is_over, self._session().save, corrections=0)

    def _play(self, move: Move | str) -> None:
        self._table.play(move)
        self._moves.append(as_move(move))
        self._tell_and_save()

    def finish(self) -> None:
        """Play what is left of the session at once. Raises ValueError while any person has chips."""
        if not self.people_are_out:
            raise ValueError("the session cannot be skipped while a person has chips")
        rng = checks.generator(self._seed)
        while not self._table.is_over and (chosen := self._seats[self._table.to_move]):
            self._moves.append(chosen.choose(self.view(self._table.to_move), seed=rng))
            self._table.play(self._moves[-1])
        self._tell_and_save()

    def rematch(self) -> None:
        self.check_over()
        self._seed = checks.seed(None)
        self.autosave.close()
        self._begin(())
