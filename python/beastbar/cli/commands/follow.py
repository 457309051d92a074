"""The `follow` command: a companion at a real table."""

import contextlib
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from json import dumps
from pathlib import Path
from typing import Annotated

import typer

import beastbar as bb
from beastbar.bar.coach.lines import outlook
from beastbar.bar.coach.rankings import Ranking, assumptions, mix_of, verdict
from beastbar.bar.coach.replays import summary
from beastbar.bar.coach.reviews import review_of
from beastbar.bar.notation import listings, moves
from beastbar.bar.notation.narration import effect, ending
from beastbar.bar.notation.positions import read_animals, read_colours, read_own_hand, words_in
from beastbar.bar.notation.recordings import of_followed
from beastbar.cli import options, positions
from beastbar.cli.rule_options import check_same_rules, resume_options
from beastbar.common import checks
from beastbar.common.plain import plain
from beastbar.display.text import printable
from beastbar.hosting.following import Follower, new_record, no_longer_legal
from beastbar.hosting.keepers import Keeper
from beastbar.hosting.records import Record, begins_with
from beastbar.model.bar.rules import kinds_of
from beastbar.model.bar.vocabulary import QUIT_WORDS
from beastbar.storage.files import as_path, blaming

_HELP = (
    'Type each move as it is played, such as "croc", "kangaroo 2", "parrot lion" or "chameleon parrot 1". '
    'After your own, add the card that you drew: "zebra, drew seal". '
    'To mend an earlier move, type "correct 3 zebra", or "correct hand" and your first cards. '
    "You can also type undo, redo, show, review, help or quit."
)


@dataclass
class _Companion:
    game: Follower
    keeper: Keeper
    seed: int
    as_json: bool
    saved_moves: Sequence[object]
    question: moves.Question | None = None
    correcting: int | None = (
        None  # the number of the move that the question is about, if it is an earlier one
    )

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
            made = ", ".join(f"{number} {move}" for number, move in enumerate(view.history, start=1))
            lines = [listings.as_text(view, colours), *listings.unplayed_in_words(view, colours)]
            lines.append(f"Moves: {made or 'none'}.")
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
            self.question = self.correcting = None
            self.say("Type that move again.")
        else:
            self.say(f"The {self.game.undo().species} is taken back.")
            self.show()

    def save(self) -> None:
        """Looking back with undo and redo needs no saving, so it cannot cut a finished game short."""
        self.saved_moves = self.game.record.moves
        self.keeper.keep(self.game.record)
        if self.keeper.trouble:
            self.say(self.keeper.trouble)

    def _corrected(self, lost: int) -> None:
        self.say(no_longer_legal(lost) or "It is corrected, and the later moves stay.")
        self.save()
        self.show()

    def _play(self, words: list[str], correcting: int | None) -> None:
        view = self.game.view if correcting is None else self.game.before(correcting)
        colours = self.game.colours
        if view.is_over:
            raise ValueError("the game is over; type undo, correct or quit")
        typed = moves.read_move(
            moves.with_answer(self.question, words) if self.question else words, view, colours
        )
        if isinstance(typed, moves.Question):
            self.question, self.correcting = typed, correcting
            self.say(typed.text)
            return
        if correcting is not None:
            lost = self.game.correct(correcting, *typed)
            self.question = self.correcting = None
            self._corrected(lost)
            return
        self.game.play(*typed)
        self.question = None
        self.save()
        self.say(f"{effect(bb.resolve(view.queue, view.to_move, typed.move, rules=view.rules), colours)}.")
        for species in set(self.game.view.hand) - set(view.hand):
            self.say(f"You drew the {species}.")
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
                    if not begins_with(self.saved_moves, self.game.record.moves):
                        self.save()
                    self.show()
                case ["show"]:
                    self.show(in_full=True)
                case ["review"]:
                    self._review()
                case ["help"]:
                    self.say(_HELP)
                case ["correct", "hand", *_] if not self.question:
                    hand = read_animals("the hand", line.lower().partition("hand")[2], kinds)
                    self._corrected(self.game.correct_hand(hand))
                case ["correct", number, *words] if number.isdecimal() and words and not self.question:
                    self._play(words, int(number))
                case ["correct", *_]:
                    raise ValueError('type it as in "correct 3 zebra, drew seal" or "correct hand 1 2 7 12"')
                case words:
                    self._play(words, self.correcting)
        except ValueError as error:
            self.say(f"Not played: {error}", error=str(error))
            if self.question:
                self.say(f"{self.question.text} Or type undo.")

    def lines(self) -> Iterator[str]:
        """Yield typed lines until the user quits, or the input ends."""
        while True:
            if sys.stdin.isatty() and not self.as_json:
                print(f"{self.game.colours[self.game.view.to_move]}> ", end="", flush=True)
            line = sys.stdin.buffer.readline().decode(sys.stdin.encoding, "replace")
            if not line or line.strip().lower() in ("q", *QUIT_WORDS):
                return
            yield line


def _new_game(order: str, me: str, hand: str, aside: str, rules: bb.Rules) -> Record:
    if not (order and me and hand):
        raise ValueError("give --order, --me and --hand, or else --resume")
    kinds = kinds_of(rules)
    colours = read_colours(order, kinds)
    seat, held = read_own_hand(colours, me, hand, kinds)
    put_away = read_animals("--aside", aside, kinds)
    view = bb.View.at_start(players=len(colours), seat=seat, hand=held, set_aside=put_away, rules=rules)
    return new_record(colours, view)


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
    keeper = context.with_resource(contextlib.closing(Keeper(Path())))
    record = keeper.open(as_path(resume), "follow") if resume else _new_game(order, me, hand, aside, rules)
    with blaming(resume or "the game"):
        follower = Follower(record, rules.animals)
    check_same_rules(context, rules, follower.view.rules)
    keeper.keep(record)
    if keeper.trouble:
        raise OSError(keeper.trouble)
    companion = _Companion(follower, keeper, checks.seed(seed), json, record.moves)
    companion.say(
        f"{_HELP}\nAdvice has seed {companion.seed}, and gives each move's chances.", seed=companion.seed
    )
    with contextlib.suppress(KeyboardInterrupt):
        companion.show()
        for line in companion.lines():
            companion.take(line)
    if keeper.trouble:
        companion.save()
    path = str(keeper.path)
    companion.say(f"To go on: beastbar follow {resume_options(context, path)}", path=path)
