"""The `follow` command: a companion at a real table."""

import contextlib
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from json import dumps
from pathlib import Path
from typing import Annotated

import typer

import beastbar as bb
from beastbar.bar.analysis.advice import mix_of
from beastbar.bar.game.narration import effect, ending
from beastbar.cli import options, positions, shown_positions, typed_moves, typed_positions
from beastbar.cli.followed_games import FollowedGame
from beastbar.cli.rule_options import check_same_rules
from beastbar.common import checks
from beastbar.common.plain import plain
from beastbar.display.text import printable
from beastbar.model.bar.rules import DEFAULT_RULES
from beastbar.storage.files import as_path, check_writable, unused_path

_HELP = (
    'Type each move as it is played, such as "croc", "kangaroo 2", "parrot lion" or "chameleon parrot 1". '
    'After your own, add the card that you drew: "zebra, drew seal". '
    "You can also type undo, show, help or quit."
)


@dataclass
class _Companion:
    game: FollowedGame
    path: Path
    seed: int
    as_json: bool
    question: typed_moves.Question | None = None

    def say(self, text: str, **fields: object) -> None:
        lines = "\n".join(map(printable, text.splitlines()))
        print(dumps({"text": text, **plain(fields)}) if self.as_json else lines, flush=True)

    def _advise(self, view: bb.View) -> None:
        ranking = bb.advise(view, seed=self.seed)
        lines = [f"Your hand: {', '.join(map(str, view.hand))}"]
        for option in ranking:
            words = effect(view.preview(option.move), self.game.colours)
            lines.append(f"  {option.win_share.mean:4.0%}  {option.move}: {words}")
        if mix := mix_of(ranking):
            lines.append(f"Mix your moves here: {mix}.")
        self.say("\n".join(lines), options=[plain(option) | {"move": str(option.move)} for option in ranking])

    def show(self) -> None:
        view, colours = self.game.views[-1], self.game.colours
        queue = ", ".join(f"{colours[card.owner]} {card.species}" for card in view.queue) or "empty"
        scores = ", ".join(f"{colour} {score}" for colour, score in zip(colours, view.scores, strict=True))
        self.say(
            f"Queue, entrance first: {queue}. Score: {scores}.",
            position=shown_positions.as_json(view, colours),
        )
        if view.is_over:
            self.say(ending(view, colours))
        elif view.to_move == view.seat:
            self._advise(view)

    def _go_to(self, views: list[bb.View]) -> None:
        self.game.views, self.question = views, None
        try:
            self.game.save(self.path)
        except OSError as error:
            self.say(f"Not saved: {error}")
        self.show()

    def _undo(self) -> None:
        if self.question:
            self.question = None
            self.say("Type that move again.")
        elif history := self.game.views[-1].history:
            self.say(f"The {history[-1].species} is taken back.")
            self._go_to(self.game.views[:-1])
        else:
            raise ValueError("there is no move to undo")

    def _play(self, words: list[str]) -> None:
        view, colours = self.game.views[-1], self.game.colours
        if view.is_over:
            raise ValueError("the game is over; type undo or quit")
        typed = typed_moves.read_move(
            typed_moves.with_answer(self.question, words) if self.question else words, view, colours
        )
        if isinstance(typed, typed_moves.Question):
            self.question = typed
            self.say(typed.text)
            return
        after = view.after(typed.move, draws=typed.draws)
        self.say(f"{effect(bb.resolve(view.queue, view.to_move, typed.move, rules=view.rules), colours)}.")
        for species in set(after.hand) - set(view.hand):
            self.say(f"You drew the {species}.")
        self._go_to([*self.game.views, after])

    def take(self, line: str) -> None:
        """A line that cannot be understood changes nothing."""
        try:
            match ["help"] if line.strip() == "?" else typed_positions.words_in(line.strip().rstrip("?")):
                case []:
                    pass
                case ["undo" | "u"]:
                    self._undo()
                case ["show"]:
                    self.show()
                case ["help"]:
                    self.say(_HELP)
                case words:
                    self._play(words)
        except ValueError as error:
            self.say(f"Not played: {error}", error=str(error))
            if self.question:
                self.say(f"{self.question.text} Or type undo.")

    def lines(self) -> Iterator[str]:
        """Until the user quits, or the input ends."""
        while True:
            if sys.stdin.isatty() and not self.as_json:
                print(f"{self.game.colours[self.game.views[-1].to_move]}> ", end="", flush=True)
            line = sys.stdin.buffer.readline().decode(sys.stdin.encoding, "replace")
            if not line or line.strip().lower() in ("quit", "q", "exit"):
                return
            yield line


def _new_game(order: str, me: str, hand: str, aside: str, rules: bb.Rules) -> FollowedGame:
    if not (order and me and hand):
        raise ValueError("give --order, --me and --hand, or else --resume")
    colours = typed_positions.read_colours(order)
    seat, held = typed_positions.read_own_hand(colours, me, hand)
    put_away = typed_positions.read_animals("--aside", aside)
    return FollowedGame(
        colours,
        [bb.View.at_start(players=len(colours), seat=seat, hand=held, set_aside=put_away, rules=rules)],
    )


def follow(
    context: typer.Context,
    order: Annotated[
        str, typer.Option(help="The colours in the order of play, from the one who starts.")
    ] = "",
    me: Annotated[str, typer.Option(help="Your colour.")] = "",
    hand: positions.Hand = "",
    aside: positions.Aside = "",
    resume: Annotated[
        Path | None, typer.Option(parser=as_path, metavar="PATH", help="A followed game to go on with.")
    ] = None,
    rules: bb.Rules = DEFAULT_RULES,
    seed: options.Seed = None,
    json: Annotated[bool, typer.Option("--json", help="Print each answer as one line of JSON.")] = False,
) -> None:
    """Follow a game at a real table, and advise on your moves.

    The game is saved after every move, in a new file in this folder.
    """
    if resume and (order or me or hand or aside):
        raise ValueError("a followed game has its own colours and cards; give only --resume")
    game = FollowedGame.load(resume) if resume else _new_game(order, me, hand, aside, rules)
    check_same_rules(context, rules, game.views[0].rules)
    path = resume or unused_path("followed-game-{}.json")
    check_writable(path)
    companion = _Companion(game, path, checks.seed(seed), json)
    companion.say(
        f"{_HELP}\nAdvice has seed {companion.seed}, and gives each move's chance of winning.",
        seed=companion.seed,
    )
    with contextlib.suppress(KeyboardInterrupt):
        game.save(path)
        companion.show()
        for line in companion.lines():
            companion.take(line)
    companion.say(f"To go on: beastbar follow --resume {path}", path=str(path))
