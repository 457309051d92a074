"""A move as someone at a table types it, such as "parrot blue lion, drew seal"."""

from collections.abc import Sequence
from typing import NamedTuple

from beastbar.bar.game.knowledge import pile_of, possible_moves
from beastbar.bar.game.state import View
from beastbar.bar.notation.narration import action_of
from beastbar.bar.notation.positions import meaning_of
from beastbar.common.errors import IllegalMoveError, ParseError, quote
from beastbar.model.bar.cards import LONGEST_QUEUE, Kind, Species
from beastbar.model.bar.moves import Move
from beastbar.model.bar.rules import kinds_of
from beastbar.model.bar.vocabulary import DRAW_WORDS

DREW = "drew"
_AGAIN = "give the card alone to be asked for its choices"
_FILLERS = {"as", "a", "the", "i", "plays", "play", "shoo", "shoos", "jump", "jumps"}


class Typed(NamedTuple):
    move: Move
    draws: Kind | None


class Question(NamedTuple):
    """The words so far are not enough. The answer goes on from `words`."""

    text: str
    words: list[str]


def _animal(word: str, view: View, colours: Sequence[str]) -> Kind:
    meaning = meaning_of(word, colours, kinds_of(view.rules))
    if isinstance(meaning, int):
        raise ParseError(f"expected an animal, not {quote(word)}")
    return meaning


def _moves_of_card(view: View, species: Kind, colours: Sequence[str]) -> list[Move]:
    moves = [move for move in possible_moves(view) if move.species == species]
    if not moves:
        cards = ", ".join(dict.fromkeys(str(move.species) for move in possible_moves(view)))
        raise IllegalMoveError(f"{colours[view.to_move]} cannot play the {species}, but one of: {cards}")
    return moves


def _narrowed(moves: list[Move], word: str, view: View, colours: Sequence[str]) -> list[Move]:
    """The moves of an animal that fit a word."""
    if word.isdecimal() and (int(word) < LONGEST_QUEUE or moves[0].acts_as != Species.PARROT):
        return [move for move in moves if move.choice == int(word)]
    meaning = meaning_of(word, colours, kinds_of(view.rules))
    targets = {move: view.queue[(move.choice or 0) - 1] for move in moves if move.acts_as == Species.PARROT}
    if not isinstance(meaning, int):
        return [move for move, card in targets.items() if card.species == meaning]
    return [move for move, card in targets.items() if card.owner == meaning]


def _options(moves: Sequence[Move], view: View, colours: Sequence[str]) -> str:
    if len({move.acts_as for move in moves}) > 1 or moves[0].choice is None:
        return f"Which animal does it copy: {', '.join(dict.fromkeys(str(move.acts_as) for move in moves))}?"
    if moves[0].acts_as == Species.KANGAROO:
        return f"How many does it jump: {' or '.join(str(move.choice) for move in moves)}?"
    if moves[0].acts_as != Species.PARROT:
        choices = " or ".join(str(move.choice) for move in moves)
        return f"{action_of(moves[0].acts_as)}. Which is its choice: {choices}?"
    cards = [(move.choice, view.queue[(move.choice or 0) - 1]) for move in moves]
    targets = (f"{place} ({colours[card.owner]} {card.species})" for place, card in cards)
    return f"Whom does it shoo: {', '.join(targets)}?"


def read_move(words: list[str], view: View, colours: Sequence[str]) -> Typed | Question:
    """A colour may come first. After the animal come its choices, and after one's own move the card drawn."""
    fillers = _FILLERS - {*colours, *kinds_of(view.rules).by_name}
    words = [DREW if word in DRAW_WORDS else word for word in words if word not in fillers]
    played = words[: words.index(DREW)] if DREW in words else words
    rest, drawn = list(played), [word for word in words[len(played) :] if word != DREW]
    if rest and rest[0] in colours and (colour := rest.pop(0)) != colours[view.to_move]:
        raise IllegalMoveError(f"it is {colours[view.to_move]}'s turn, not {colour}'s")
    if not rest:
        raise ParseError("name the animal that was played")
    moves = _moves_of_card(view, _animal(rest.pop(0), view, colours), colours)
    if rest and moves[0].acts_as != moves[0].species:
        model = _animal(rest.pop(0), view, colours)
        if not (moves := [move for move in moves if move.acts_as == model]):
            raise IllegalMoveError(f"the chameleon cannot copy a {model} here; {_AGAIN}")
    # A parrot's target may take two words, a colour and an animal.
    taken: list[str] = []
    while (
        rest
        and moves[0].choice
        and (len(moves) > 1 or not taken or (len(taken) == 1 and {taken[0], rest[0]} & set(colours)))
    ):
        taken.append(rest.pop(0))
        if not (moves := _narrowed(moves, taken[-1], view, colours)):
            raise IllegalMoveError(f"{quote(' '.join(taken))} is no choice here; {_AGAIN}")
    if len(moves) > 1:
        return Question(_options(moves, view, colours), [*played, *([DREW, *drawn] if drawn else [])])
    if len(drawn := rest + drawn) > (view.to_move == view.seat):
        raise ParseError(f"{quote(' '.join(drawn))} is more than this move needs; type one move a line")
    if not drawn and view.to_move == view.seat and len(pile_of(view)) > 1:
        return Question("Which card did you draw?", [*played, DREW])
    return Typed(moves[0], _animal(drawn[0], view, colours) if drawn else None)


def with_answer(question: Question, answer: list[str]) -> list[str]:
    """The answer goes before a card drawn that was named already."""
    words = question.words
    place = words.index(DREW) if DREW in words[:-1] else len(words)
    return [*words[:place], *answer, *words[place:]]
