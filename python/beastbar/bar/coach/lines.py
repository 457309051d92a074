"""The moves that are likely to follow one, and what the engine says that they do."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from beastbar.bar.coach.hands import Likely, likely_cards, likely_in_words
from beastbar.bar.coach.rankings import Advice, verdict
from beastbar.bar.game.knowledge import pile_of
from beastbar.bar.game.state import View
from beastbar.bar.game.turns import resolve
from beastbar.bar.notation.narration import effect, move_in_words
from beastbar.display.text import percent
from beastbar.model.bar.cards import card_in_words
from beastbar.model.bar.events import Turn
from beastbar.model.bar.moves import Move


def likeliest(view: View, move: Move, lines: list[bytes]) -> tuple[Move, ...]:
    """Follow the most frequent move of some worlds' lines. The seat counts on no lucky draw."""
    moves, line = view.rules.moves, list[Move]()
    at_hand = {*view.hand, *(pile_of(view) if len(pile_of(view)) == 1 else ())} - {move.species}
    while True:
        is_own = (len(line) + 1) % view.players == 0
        following = Counter(each[len(line)] for each in lines if each[len(line) :])
        choices = [
            index for index, _ in following.most_common() if not is_own or moves[index].species in at_hand
        ]
        if not choices:
            return tuple(line)
        lines = [each for each in lines if each[len(line) :].startswith(bytes(choices[:1]))]
        line.append(moves[choices[0]])


@dataclass(frozen=True)
class LineStep:
    """A turn of a line, and any condition on which it rests."""

    turn: Turn
    doubt: str


def _doubt(view: View, turn: Turn, has_moved: bool, likely: Likely) -> str:
    """The condition on which a move rests, if any."""
    card, unplayed = turn.move.species, view.unplayed(turn.seat)
    is_sure = not view.rules.set_aside and len(unplayed) - has_moved <= view.rules.hand_size
    if is_sure or turn.seat == view.seat:
        return ""
    if has_moved:
        return f", if it holds the {card} by then"
    return f", if it holds the {card} ({percent(likely[turn.seat][card])} likely)"


def foreseen(view: View, advice: Advice, likely: Likely) -> list[LineStep]:
    """The move and then its line."""
    queue, found = view.queue, []
    for number, move in enumerate((advice.move, *advice.line)):
        turn = resolve(queue, (view.seat + number) % view.players, move, rules=view.rules)
        found.append(LineStep(turn, _doubt(view, turn, number > view.players, likely)))
        queue = turn.queue
    return found


def line_in_words(view: View, advice: Advice, names: Sequence[str], likely: Likely) -> list[str]:
    """A sentence for each turn, and one for the queue that they leave."""
    turns = foreseen(view, advice, likely)
    queue = ", ".join(card_in_words(card, names) for card in turns[-1].turn.queue) or "empty"
    told = (
        f"{names[each.turn.seat]} plays {each.turn.move}{each.doubt}: {effect(each.turn, names)}."
        for each in turns
    )
    return [*told, f"The queue is then: {queue}."]


def outlook(view: View, ranking: Sequence[Advice], names: Sequence[str]) -> list[str]:
    """What is likely to follow the best move, and what the others may hold."""
    likely = likely_cards(view)
    line = (f"    {words}" for words in line_in_words(view, ranking[0], names, likely))
    return [f"Likely after {ranking[0].move}:", *line, *likely_in_words(view, likely, names)]


def hint(view: View, ranking: Sequence[Advice], names: Sequence[str]) -> str:
    """The best move in one line."""
    best = ranking[0]
    words = effect(view.preview(best.move), names)
    return f"{move_in_words(best.move, view.queue, names)}, {verdict(best)}: {words}."
