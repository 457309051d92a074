"""Hosts Beasty Bar."""

import contextlib
import functools
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from beastbar.bar.game import saves
from beastbar.bar.game.encoding import pack_species
from beastbar.bar.game.saves import COLOURS, Company
from beastbar.bar.game.state import Game, View, dealt, final_shares, save_with
from beastbar.bar.notation.recordings import Recording, of_game
from beastbar.bar.policies import built_in
from beastbar.bar.policies.base import PolicyLike
from beastbar.bar.policies.policy import policy
from beastbar.common import checks
from beastbar.common.plain import plain
from beastbar.hosting import bar_scenes
from beastbar.hosting.autosaves import Autosave
from beastbar.hosting.bar_scenes import Scene, Step
from beastbar.hosting.hosts import PERSON, Host
from beastbar.model.bar.animals import Animal
from beastbar.model.bar.cards import MAX_PLAYERS, SpeciesLike
from beastbar.model.bar.moves import Move
from beastbar.model.bar.rules import Rules, as_aside, check_door_can_open, rules_from_dict
from beastbar.storage import kinds
from beastbar.storage.files import PathLike, as_path

FILES = "beasty-bar-{}.json"
OPPONENTS = ("master", "strong", "learned", "greedy", "random")
MOST_EFFORT = 10  # that a page may ask for


def is_plain(seat: str) -> bool:
    """Whether it is a person or a built-in policy that names no file, as a stored file or a page may ask."""
    with contextlib.suppress(ValueError):
        return seat == PERSON or built_in.weights_file(seat) is None
    return False


def is_modest(seat: str) -> bool:
    """Whether it is plain, and has no option that would make it think for long."""
    if seat == PERSON or not is_plain(seat):
        return seat == PERSON
    name, options, _ = built_in.parse(seat)
    if name in ("expert", "master"):
        return bool(options["effort"] <= MOST_EFFORT)
    return name not in ("search", "ismcts") or options == built_in.parse(name)[1]


def saved_company(path: PathLike, players: int) -> Company:
    """The colours and seats of a saved game. Either is empty if it is not known, or cannot be restored."""
    colours, seats = saves.read_company(path, players) or ((), ())
    return Company(colours, seats if all(map(is_plain, seats)) else ())


def free_colours(taken: Iterable[str]) -> list[str]:
    return sorted(set(COLOURS) - set(taken), key=COLOURS.index)


class BarHost(Host[View, Move, Step]):
    """`game` is one to go on with. Otherwise it deals, once people have chosen any cards to set aside."""

    def __init__(
        self,
        seats: Sequence[PolicyLike],
        colours: Sequence[str],
        rules: Rules,
        seed: int,
        autosave: Autosave,
        game: Game | None = None,
        first: int = 0,
    ) -> None:
        seats = checks.items("the seats", seats, *((game.players,) * 2 if game else (2, MAX_PLAYERS)))
        if len(set(colours) & set(COLOURS)) != len(seats) or len(colours) != len(seats):
            raise ValueError(f"each seat needs a colour of its own from {', '.join(COLOURS)}")
        check_door_can_open(rules, len(seats))
        super().__init__([None if seat == PERSON else policy(seat) for seat in seats], seed, autosave)
        self.names, self.rules, self.first = list(colours), rules, game.first if game else first
        self.earlier_wins = [0.0] * len(seats)
        self.asides: dict[int, tuple[str, ...]] = {}
        self._game, self.was_dealt_here = game, game is None
        if game:
            self.steps = bar_scenes.story_of(game.view(0), self.names)
            if autosave.path:
                autosave.holds(game.history, game.is_over)
        self._deal_if_ready()

    @property
    def choosing(self) -> list[int]:
        """The people who have yet to set cards aside."""
        has_choice = self._game is None and self.rules.set_aside
        return [seat for seat in self.people if has_choice and seat not in self.asides]

    @property
    def waits_for(self) -> int | None:
        if self._game is None:
            return self.choosing[0]
        return None if self._game.is_over else self._game.to_move

    @property
    def wins(self) -> list[float]:
        """By seat, in this game and those before its rematch."""
        shares = final_shares(self._game) if self._game else [0.0] * len(self.names)
        return [earlier + share for earlier, share in zip(self.earlier_wins, shares, strict=True)]

    @property
    def seed(self) -> int | None:
        """That of the deal, once the game is over, unless it came from a file."""
        return self._seed if self.waits_for is None and self.was_dealt_here else None

    def _dealt(self) -> Game:
        if self._game is None:
            raise ValueError("the cards are not dealt yet: somebody has still to set some aside")
        return self._game

    def recording(self, seats: Iterable[int]) -> Recording:
        """With the cards of these seats, or of all once the game is over."""
        whole = of_game(self._dealt(), self.names)
        return (
            whole
            if self.waits_for is None
            else Recording(self.names, {seat: whole.views[seat] for seat in seats})
        )

    def last_move_of(self, seat: int) -> tuple[View, Move]:
        """With what the seat knew then. Raises ValueError if it has not moved."""
        game = self._dealt().copy()
        while game.history:
            if (move := game.undo()) and game.to_move == seat:
                return game.view(seat), move
        raise ValueError("you have not moved yet")

    def view(self, seat: int) -> View:
        return self._dealt().view(seat)

    def scene(self, seat: int | None) -> Scene:
        """What a seat sees; or, for None, what all do."""
        if self._game is None:  # any deal will do, since none of it is shown
            unseen = Game(len(self.names), first=self.first, rules=self.rules)
            return bar_scenes.scene_of(unseen.view(0), self.names, self.roles, shows_hand=False)
        return bar_scenes.scene_of(self.view(seat or 0), self.names, self.roles, seat is not None)

    def set_aside(self, seat: int, cards: Iterable[SpeciesLike]) -> None:
        """Raises ValueError if that seat has no such choice now."""
        if seat not in self.choosing:
            raise ValueError("you have no cards to set aside now")
        self.asides[seat], self._holder = tuple(map(str, as_aside(cards, self.rules))), None
        self._deal_if_ready()

    def _deal_if_ready(self) -> None:
        if self._game is None and not self.choosing:
            seats = range(len(self.names))
            chosen = [
                as_aside(self.asides[seat], self.rules) if seat in self.asides else () for seat in seats
            ]
            decks = dealt(self._seed, 0, len(seats), self.rules, None, tuple(map(pack_species, chosen)))
            self._game = Game.from_decks(decks, first=self.first, rules=self.rules)
        if self._game:
            self._save()

    def _save(self) -> None:
        game = self._dealt()
        write = functools.partial(save_with, game, company=Company(self.names, self.roles))
        self.autosave.keep(game.history, game.is_over, write, corrections=game.players)

    def save_as(self, path: PathLike) -> Path:
        """Keep the game in this file from now on. Raises ValueError or OSError if it cannot be had."""
        kinds.check_replaceable(as_path(path), saves.SAVED_GAME.name)
        self._dealt()
        self.autosave.move_to(as_path(path))
        self._save()
        return as_path(path)

    def _play(self, move: Move | str) -> None:
        bar = self._dealt().bar
        self.steps += bar_scenes.steps_of(self._dealt().play(move), self.names, self.rules, bar)
        self._save()

    def last_person(self) -> int | None:
        """Who made the move that `undo` would take back."""
        movers = (step.actor.owner for step in reversed(self.steps) if step.kind == "play" and step.actor)
        return next((seat for seat in movers if seat in self.people), None)

    def undo(self) -> list[str]:
        """Go back to before the last move of a person, and return the animals that are taken back."""
        seat, taken = self.last_person(), list[str]()
        if seat is None:
            raise ValueError("there is no move to undo")
        game = self._dealt()
        while not taken or game.to_move != seat:
            taken.append(str(game.undo().species))
        self.steps, self._holder = bar_scenes.story_of(game.view(0), self.names), None
        return taken

    def notes(self) -> dict[str, Any]:
        """What the game's file lacks for `restored` to go on from just here. It has the seed."""
        return {
            "seats": self.roles,
            "colours": self.names,
            "rules": plain(self.rules),
            "seed": self._seed,
            "was_dealt_here": self.was_dealt_here,
            "first": self.first,
            "earlier_wins": self.earlier_wins,
            "asides": [[seat, list(cards)] for seat, cards in self.asides.items()],
            "taken_back": self.autosave.beyond(self._game.history if self._game else ()),
        }

    @staticmethod
    def restored(notes: Mapping[str, Any], autosave: Autosave, animals: Iterable[Animal]) -> "BarHost":
        game = Game.load(autosave.path, animals=animals) if autosave.path else None
        rules = game.rules if game else rules_from_dict(notes["rules"], animals)
        seats = [seat if is_modest(seat) else PERSON for seat in notes["seats"]]
        host = BarHost(seats, notes["colours"], rules, notes["seed"], autosave, game, notes["first"])
        host.earlier_wins, host.was_dealt_here = notes["earlier_wins"], notes["was_dealt_here"]
        for seat, cards in () if game else notes["asides"]:
            host.set_aside(seat, cards)
        # The file keeps moves that were taken back, until others are played.
        moves = len(game.history) - notes["taken_back"] if game else 0
        while game and len(game.history) > moves and host.last_person() is not None:
            host.undo()
        return host

    def rematch(self) -> None:
        """The next seat starts. The seed is a new one, since the last is known by now."""
        self.check_over()
        self.earlier_wins, self.first = self.wins, (self.first + 1) % len(self.names)
        self._game, self._seed, self.was_dealt_here = None, checks.seed(None), True
        self.steps, self.asides = [], {}
        self.autosave.close()
        self._deal_if_ready()
