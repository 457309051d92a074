"""A game in words."""

from collections.abc import Sequence

from beastbar.bar.game.state import Game, View
from beastbar.display.text import counted, listed
from beastbar.model.bar.cards import Card, Kind, Species, card_in_words
from beastbar.model.bar.events import Turn
from beastbar.model.bar.moves import Move
from beastbar.model.bar.rules import tie_break_of

_NUMBERS = "No One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve".split()  # noqa: SIM905
_EVERY_TURN = (Species.HIPPO, Species.CROCODILE, Species.GIRAFFE, Species.ZEBRA)
_ACTIONS = {
    Species.LION: "Drains monkeys, goes first. A second lion is drained",
    Species.HIPPO: "Pushes ahead, up to a lion, hippo or zebra",
    Species.CROCODILE: "Eats weaker animals ahead, up to a zebra",
    Species.SNAKE: "Sorts the queue, strongest first",
    Species.GIRAFFE: "Passes one weaker animal",
    Species.ZEBRA: "Blocks hippos and crocodiles behind it",
    Species.SEAL: "Turns the queue round",
    Species.CHAMELEON: "Acts once as a species in the queue",
    Species.MONKEY: "Two or more go first, and drain hippos and crocodiles",
    Species.KANGAROO: "Jumps one animal or two",
    Species.PARROT: "Drains an animal of your choice",
    Species.SKUNK: "Drains the two strongest species, but no skunk",
}


def action_of(species: Kind) -> str:
    """An own animal's is the first line of its function's docstring."""
    if isinstance(species, Species):
        return _ACTIONS[species]
    lines = (getattr(species.action, "__doc__", None) or "").strip().splitlines()
    return lines[0].rstrip(".") if lines else "An animal of your own"


def recurs(species: Kind) -> bool:
    """Whether its card has the sign for a power that works on every turn."""
    return species in _EVERY_TURN if isinstance(species, Species) else species.recurs


def effect(turn: Turn, names: Sequence[str] | None) -> str:
    """What a move does, in words."""
    return "; ".join(event.describe(names) for event in turn.events[1:] or turn.events)


def choice_in_words(move: Move, queue: Sequence[Card], names: Sequence[str]) -> str:
    """What an animal chooses to do."""
    copy = f"as {move.acts_as}" if move.acts_as != move.species else ""
    if move.choice is None:
        return copy
    if move.acts_as == Species.KANGAROO:
        return f"{copy} jump {move.choice}".strip()
    if move.acts_as != Species.PARROT:
        return f"{copy} choice {move.choice}".strip()
    return f"shoo {card_in_words(queue[move.choice - 1], names)}"


def move_in_words(move: Move, queue: Sequence[Card], names: Sequence[str]) -> str:
    """Such as "kangaroo (jump 2)"."""
    choice = choice_in_words(move, queue, names)
    return f"{move.species} ({choice})" if choice else str(move.species)


def _result(game: Game, names: Sequence[str]) -> str:
    winners = listed([names[seat] for seat in game.winners])
    wins = f"{winners} {'share the win' if len(game.winners) > 1 else 'win' if winners == 'you' else 'wins'}"
    best, *others = sorted(game.scores, reverse=True)
    if game.rules.scoring != "count" or best not in others:
        score = counted(best, "guest" if game.rules.scoring == "count" else "point")
        return f"{wins} with {score} {'each' if best in others else f'to {listed(list(map(str, others)))}'}."
    tied = [seat for seat, score in enumerate(game.scores) if score == best]
    sums = [sum(tie_break_of(card.species) for card in game.bar if card.owner == seat) for seat in tied]
    each = f"{_NUMBERS[best]} {'guest' if best == 1 else 'guests'} each"
    if len(tied) < game.players:
        each += f" for {listed([names[seat] for seat in tied])}"
    if len(tied) == len(game.winners):
        return f"{each}. The tie-break is level too, so {wins}."
    return f"{each}. Weaker animals break the tie, so {wins}, {' to '.join(map(str, sorted(sums)[::-1]))}."


def ending(game: Game | View, names: Sequence[str]) -> str:
    """Who won a finished game and by what, and why it ended if cards were left. A name may be "you"."""
    game = game if isinstance(game, Game) else game.sample(0)  # The result does not depend on hidden cards.
    if any(map(game.hand, range(game.players))):
        return f"{_result(game, names)} Too few cards are left to fill the queue again."
    return _result(game, names)
