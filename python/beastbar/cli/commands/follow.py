"""The `follow` command: a companion at a real table."""

import contextlib
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from json import dumps
from typing import Annotated

import typer

import beastbar as bb
from beastbar.bar.coach.lines import outlook
from beastbar.bar.coach.rankings import Ranking, assumptions, mix_of, verdict
from beastbar.bar.coach.replays import summary
from beastbar.bar.coach.reviews import review_of
from beastbar.bar.notation import listings, moves
from beastbar.bar.notation.followed_games import FollowedGame
from beastbar.bar.notation.narration import effect, ending
from beastbar.bar.notation.positions import read_animals, read_colours, read_own_hand, words_in
from beastbar.bar.notation.recordings import of_followed
from beastbar.cli import options, positions
from beastbar.cli.rule_options import check_same_rules, resume_options
from beastbar.common import checks
from beastbar.common.plain import plain
from beastbar.display.text import printable
from beastbar.hosting.autosaves import Autosave
from beastbar.hosting.following import FILES, Follower
from beastbar.model.bar.rules import kinds_of

_HELP = (
    'Type each move as it is played, such as "croc", "kangaroo 2", "parrot lion" or "chameleon parrot 1". '
    'After your own, add the card that you drew: "zebra, drew seal". '
    "You can also type undo, redo, show, review, help or quit."
)


@dataclass
class _Companion:
    game: Follower
    seed: int
    as_json: bool
    question: moves.Question | None = None

    def say(self, text: str, **fields: object) -> None:
        lines = "\n".join(map(printable, text.splitlines()))
        print(dumps({"text": text, **plain(fields)}) if self.as_json else lines, flush=True)

    def _advise(self, view: bb.View) -> None:
        names = self.game.colours
        ranking = Ranking(bb.advise(view, seed=self.seed), view, names)
        lines = [f"Your hand: {', '.join(map(str, view.hand))}"]
        for option in ranking:
            lines.append(f"  {option.move} ({verdict(option)}): {effect(view.preview(option.move), names)}")
        if mix := mix_of(ranking):
            lines.append(f"Mix your moves here: {mix}.")
        self.say(
            "\n".join([*lines, *outlook(view, ranking, names), *assumptions(view, ranking)]),
            **ranking.to_dict(),
        )

    def show(self, in_full: bool = False) -> None:
        view, colours = self.game.view, self.game.colours
        queue = ", ".join(f"{colours[card.owner]} {card.species}" for card in view.queue) or "empty"
        scores = ", ".join(f"{colour} {score}" for colour, score in zip(colours, view.scores, strict=True))
        lines = [f"Queue, entrance first: {queue}. Score: {scores}."]
        if in_full:
            lines = [listings.as_text(view, colours), *listings.unplayed_in_words(view, colours)]
        self.say("\n".join(lines), position=listings.as_json(view, colours))
        if view.is_over:
            self.say(f"{ending(view, colours)} Type review to see your mistakes and your luck.")
        elif view.to_move == view.seat:
            self._advise(view)

    def _review(self) -> None:
        review = review_of(of_followed(self.game.game), self.seed)
        mistakes = [str(move) for move in review.moves if move.is_mistake] or ["No move was a clear mistake."]
        self.say("\n".join([*mistakes, *summary(review, self.game.colours)]), review=review.to_dict())

    def _undo(self) -> None:
        if self.question:
            self.question = None
            self.say("Type that move again.")
        else:
            self.say(f"The {self.game.undo().species} is taken back.")
            self.show()

    def _play(self, words: list[str]) -> None:
        view, colours = self.game.view, self.game.colours
        if view.is_over:
            raise ValueError("the game is over; type undo or quit")
        typed = moves.read_move(
            moves.with_answer(self.question, words) if self.question else words, view, colours
        )
        if isinstance(typed, moves.Question):
            self.question = typed
            self.say(typed.text)
            return
        path = self.game.autosave.path
        self.game.play(*typed)
        self.question = None
        self.say(f"{effect(bb.resolve(view.queue, view.to_move, typed.move, rules=view.rules), colours)}.")
        for species in set(self.game.view.hand) - set(view.hand):
            self.say(f"You drew the {species}.")
        if self.game.autosave.trouble:
            self.say(self.game.autosave.trouble)
        elif path != self.game.autosave.path:
            self.say(
                f"{path} keeps the moves that you took back. This game goes on in {self.game.autosave.path}."
            )
        self.show()

    def take(self, line: str) -> None:
        """A line that cannot be understood changes nothing."""
        kinds = kinds_of(self.game.view.rules)
        try:
            match ["help"] if line.strip() == "?" else words_in(line.strip().rstrip("?"), kinds):
                case []:
                    pass
                case ["undo" | "u"]:
                    self._undo()
                case ["redo"] if not self.question:
                    self.say(f"The {self.game.redo().species} is played again.")
                    self.show()
                case ["show"]:
                    self.show(in_full=True)
                case ["review"]:
                    self._review()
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
                print(f"{self.game.colours[self.game.view.to_move]}> ", end="", flush=True)
            line = sys.stdin.buffer.readline().decode(sys.stdin.encoding, "replace")
            if not line or line.strip().lower() in ("quit", "q", "exit"):
                return
            yield line


def _new_game(order: str, me: str, hand: str, aside: str, rules: bb.Rules) -> FollowedGame:
    if not (order and me and hand):
        raise ValueError("give --order, --me and --hand, or else --resume")
    kinds = kinds_of(rules)
    colours = read_colours(order, kinds)
    seat, held = read_own_hand(colours, me, hand, kinds)
    put_away = read_animals("--aside", aside, kinds)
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
    *,
    resume: options.Resume = None,
    rules: bb.Rules,
    seed: options.Seed = None,
    json: Annotated[bool, typer.Option("--json", help="Print each answer as one line of JSON.")] = False,
) -> None:
    """Follow a game at a real table, and advise on your moves.

    The game is saved after every move, in a new file in this folder.
    """
    if resume and (order or me or hand or aside):
        raise ValueError("a followed game has its own colours and cards; give only --resume")
    autosave = context.with_resource(contextlib.closing(Autosave(FILES, resume)))
    game = FollowedGame.load(resume, rules.animals) if resume else _new_game(order, me, hand, aside, rules)
    check_same_rules(context, rules, game.views[0].rules)
    companion = _Companion(Follower(game, autosave), checks.seed(seed), json)
    if autosave.trouble:
        raise OSError(autosave.trouble)
    companion.say(
        f"{_HELP}\nAdvice has seed {companion.seed}, and gives each move's chances.",
        seed=companion.seed,
    )
    with contextlib.suppress(KeyboardInterrupt):
        companion.show()
        for line in companion.lines():
            companion.take(line)
    path = str(autosave.path)
    companion.say(f"To go on: beastbar follow {resume_options(context, path)}", path=path)
