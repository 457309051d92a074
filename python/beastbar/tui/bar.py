"""Playing Beasty Bar."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

import numpy as np
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

import beastbar as bb
from beastbar.bar.analysis import review
from beastbar.bar.game.encoding import pack_species
from beastbar.bar.game.narration import choice_in_words, effect, ending
from beastbar.bar.game.saves import Company
from beastbar.bar.game.state import dealt, final_shares, save_with
from beastbar.bar.policies import built_in
from beastbar.bar.policies.base import PolicyLike
from beastbar.common import checks
from beastbar.display.text import counted
from beastbar.storage.files import as_path, unused_path
from beastbar.tui.board import ACTIONS, COLOURS, board, help_page, strength
from beastbar.tui.dialogs import Help, Prompt
from beastbar.tui.host import PERSON, Host

_OPPONENTS = ("master", "strong", "learned", "greedy", "random")
_BACK = "take it back"


def _can_be_restored(seat: str) -> bool:
    """A stored file never makes the program open another one."""
    try:
        return seat == PERSON or built_in.weights_file(seat) is None
    except ValueError:
        return False


class BarApp(Host):
    """`seats` has a policy or "person" for each; without any, it asks. `game` is one to resume."""

    TITLE = "Beasty Bar"
    CSS = Host.CSS + "#board { height: auto; padding: 0 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("h", "hint", "Hint"),
        Binding("u", "undo", "Undo"),
        Binding("s", "save", "Save"),
        Binding("escape", "take_back", show=False),
    ]

    def __init__(
        self,
        seats: Sequence[PolicyLike] = (),
        *,
        rules: bb.Rules,
        seed: int,
        game: bb.Game | None = None,
        path: Path | None = None,
        company: Company | None = None,
        speed: str = "normal",
    ) -> None:
        super().__init__(speed)
        self.game, self.names, self.tally = game, list[str](), [0.0] * len(COLOURS)
        self._colours = list(company.colours) if company else []
        if company and not seats and all(map(_can_be_restored, company.seats)):
            seats = company.seats
        self._seats = [None if seat == PERSON else bb.policy(seat) for seat in seats]
        self._rules, self._seed, self._rng = game.rules if game else rules, seed, np.random.default_rng(seed)
        self._path, self._saved = path, game.history if game else ()
        self._shown_to: int | None = None  # the person who has the screen
        self._choosing: bb.View | None = None
        self._board = Static(Text("Beasty Bar. Press ? for the rules."), id="board")

    def compose_table(self) -> ComposeResult:
        yield self._board

    def _roles(self) -> list[str]:
        return [str(policy or PERSON) for policy in self._seats]

    def _draw(
        self,
        view: bb.View,
        queue: Sequence[bb.Card] | None = None,
        acting: bb.Card | None = None,
        waiting: bb.Card | None = None,
    ) -> None:
        self._board.update(board(view, self.names, self._roles(), self.size.width, queue, acting, waiting))

    async def _take_seats(self) -> None:
        if not self._seats:
            kinds = await self.ask_seats(len(COLOURS), _OPPONENTS, self.game.players if self.game else None)
            self._seats = [None if kind == PERSON else bb.policy(kind) for kind in kinds]
        free, chosen = list(COLOURS), dict(enumerate(self._colours))
        for seat, policy in enumerate(self._seats):
            if policy is None and seat not in chosen:
                chosen[seat] = free.pop(await self.ask(f"Seat {seat}, choose your colour.", free))
        self.names = [chosen.get(seat) or free.pop(0) for seat in range(len(self._seats))]
        self.say(f"Seed {self._seed}; {self._rules}.", "italic")

    async def _take_screen(self, seat: int) -> None:
        if self._seats.count(None) > 1 and self._shown_to != seat:
            self._shown_to = None
            await self.hand_over(self.names[seat])
        self._shown_to = seat

    async def _ask_aside(self, seat: int) -> list[bb.Species]:
        await self._take_screen(seat)
        cards, chosen = list(self._rules.species), list[bb.Species]()
        while len(chosen) < self._rules.set_aside:
            labels = [f"{species}{' (set aside)' if species in chosen else ''}" for species in cards]
            more = counted(self._rules.set_aside - len(chosen), "more card")
            species = cards[
                await self.ask(f"{self.names[seat]}, set aside {more}. Choose one again to keep it.", labels)
            ]
            chosen = [each for each in cards if (each in chosen) != (each == species)]
        return chosen

    async def _deal(self, seed: int, first: int) -> bb.Game:
        """People choose the cards that they set aside, and policies leave that to the deal."""
        chooses = [policy is None and self._rules.set_aside for policy in self._seats]
        asides = [
            pack_species(await self._ask_aside(seat)) if asks else 0 for seat, asks in enumerate(chooses)
        ]
        decks = dealt(seed, 0, len(self._seats), self._rules, None, tuple(asides))
        return bb.Game.from_decks(decks, first=first, rules=self._rules)

    async def script(self) -> None:
        if not self.names:
            await self._take_seats()
        game = self.game = self.game or await self._deal(self._seed, first=0)
        while True:
            while not game.is_over:
                await self._turn(game)
            await self._linger(game)
            first, tally = (game.first + 1) % game.players, self._tally_with(game)
            game = self.game = await self._deal(checks.seed(self._rng), first)
            self.tally = tally
            self._saved, self._path = (), None
            self.say(f"A new game; {self.names[first]} starts.", "bold")

    async def _turn(self, game: bb.Game) -> None:
        view, policy, name = game.view(game.to_move), self._seats[game.to_move], self.names[game.to_move]
        self._draw(view)
        if policy:
            move = await self.move_of(name, functools.partial(policy.choose, view, seed=self._rng))
        else:
            await self._take_screen(view.seat)
            self._choosing = view
            move = await self._ask_move(view)
            self._choosing = None
        self.tell(f"{name} plays the {move.species}.")
        for event in game.play(move).events:
            self._draw(view, event.queue, event.card)
            self.say(
                event.describe(self.names), COLOURS[self.names[event.card.owner]] if event.card else "bold"
            )
            await self.pause()

    async def _ask_move(self, view: bb.View) -> bb.Move:
        labels = [f"{species} {strength(species)}" for species in view.hand]
        question, chosen = f"{self.names[view.seat]}, choose a card to see what it would do.", None
        while True:
            picked = await self.ask(question, labels, chosen)
            moves = [move for move in view.legal_moves() if move.species == view.hand[picked]]
            if picked == chosen and len(moves) == 1:
                return moves[0]
            if picked == chosen and (move := await self._ask_choice(view, moves)):
                return move
            chosen = picked
            outcome = "Again to choose what it does."
            if len(moves) == 1:
                turn = view.preview(moves[0])
                words = effect(turn, self.names) if turn.events[1:] else "here it only joins the queue"
                outcome = f"Again to play it: {words}."
            question = f"{moves[0].species}: {ACTIONS[moves[0].species].lower()}. {outcome}"

    async def _ask_choice(self, view: bb.View, moves: Sequence[bb.Move]) -> bb.Move | None:
        """None if the card is taken back."""
        self._draw(view, waiting=bb.Card(moves[0].species, view.seat))
        question, chosen = f"The {moves[0].species} waits beside the queue. What should it do?", None
        labels = [choice_in_words(move, view.queue, self.names) for move in moves]
        while (picked := await self.ask(question, [*labels, _BACK], chosen)) < len(moves):
            if picked == chosen:
                return moves[picked]
            question, chosen = f"Again to do it: {effect(view.preview(moves[picked]), self.names)}.", picked
        self._draw(view)
        return None

    def _tally_with(self, game: bb.Game) -> list[float]:
        return [self.tally[seat] + share for seat, share in enumerate(final_shares(game))]

    async def _linger(self, game: bb.Game) -> None:
        """At the end of a game, until a rematch is wanted. A key pressed once too often loses nothing."""
        self._shown_to = None  # everybody looks at the result
        wins = ", ".join(
            f"{name} {wins:.3g}" for name, wins in zip(self.names, self._tally_with(game), strict=True)
        )
        while True:
            self._draw(game.view(0))
            answers = ["review", "save", "rematch", "quit"]
            picked = answers[await self.ask(f"{ending(game, self.names)} Wins so far: {wins}.", answers)]
            if picked == "review":
                await self._review(game)
            elif picked == "save":
                await self._save("Save this game as:")
            elif picked == "quit":
                await self.action_quit()
            elif game.history == self._saved or await self.ask(
                "This game is not saved.", ["go back", "rematch anyway"]
            ):
                return

    async def _review(self, game: bb.Game) -> None:
        """From mistake to mistake: those of the people, if any played."""
        self.tell("Reviewing the game...")
        steps = await self.think(lambda: list(review.steps(game, self._seed)))
        people = [seat for seat, policy in enumerate(self._seats) if policy is None]
        mistakes = [step for step in steps if step.lost and (step.turn.seat in people or not people)]
        if not mistakes:
            self.say("The review found no clear mistake.", "bold")
        at = 0
        while 0 <= at < len(mistakes):
            step = mistakes[at]
            self._draw(step.view)
            self.story.clear()
            for line in step.lines(self.names):
                self.say(line)
            question = (
                f"Mistake {at + 1} of {len(mistakes)}. The hand was {', '.join(map(str, step.view.hand))}."
            )
            at = (at + 1, max(at - 1, 0), -1)[await self.ask(question, ["next", "back", "end the review"])]

    def action_take_back(self) -> None:
        if _BACK in self.answers:
            self.answer(self.answers.index(_BACK))

    def action_help(self) -> None:
        self.push_screen(Help(help_page(self._rules)))

    @work(exclusive=True, group="hint")
    async def action_hint(self) -> None:
        if view := self._choosing:
            best = (await self.think(lambda: bb.advise(view, seed=self._seed)))[0]
            if self._choosing is view:  # by now the screen may be someone else's
                choice = choice_in_words(best.move, view.queue, self.names)
                chance = f"{best.win_share.mean:.0%} to win{', exactly' * best.exact}"
                words = effect(view.preview(best.move), self.names)
                self.question.update(
                    Text(f"Hint: {best.move.species}{f' ({choice})' if choice else ''}, {chance}: {words}.")
                )

    def action_undo(self) -> None:
        """Back to before the last move that a person made."""
        game = self.game
        if not (game and self.names):
            return
        own = [
            turn
            for turn in range(len(game.history))
            if self._seats[(game.first + turn) % game.players] is None
        ]
        if own:
            while len(game.history) > own[-1]:
                self.say(f"The {game.undo().species} is taken back.", "italic")
            self._choosing = self._shown_to = None
            self.restart()

    async def _save(self, message: str, *other_buttons: str) -> str:
        """Return the button that ended the dialog."""
        name, warned_of = str(self._path or unused_path("beasty-bar-{}.json")), None
        while self.game:
            button, name = await self.push_screen_wait(
                Prompt(message, ["Save", *other_buttons, "Cancel"], name)
            )
            if button != "Save":
                return button
            try:
                path = as_path(name)
                if path.exists() and path not in (self._path, warned_of):
                    message, warned_of = "That file exists. Save again to replace it.", path
                    continue
                save_with(self.game, path, Company(self.names, self._roles()))
            except (OSError, ValueError) as error:
                message = f"Not saved: {error}"
                continue
            self._path, self._saved = path, self.game.history
            self.say(f"Saved. To go on: beastbar play --resume {path}", "italic")
            return button
        return "Cancel"

    @work(group="dialog")
    async def action_save(self) -> None:
        await self._save("Save this game as:")

    @work(group="dialog")
    async def _offer_to_save(self) -> None:
        if await self._save("Save this game before you go?", "Don't save") != "Cancel":
            self.exit()

    async def action_quit(self) -> None:
        if self.game and self.game.history != self._saved:
            if len(self.screen_stack) == 1:
                self._offer_to_save()
        else:
            self.exit()
