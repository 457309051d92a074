"""A game in words."""

from collections.abc import Sequence

from beastbar.bar.game.state import Game
from beastbar.model.bar.cards import Species
from beastbar.model.bar.events import Turn
from beastbar.model.bar.rules import tie_break_of


def effect(turn: Turn, names: Sequence[str] | None) -> str:
    """What a move does, in words."""
    return "; ".join(event.describe(names) for event in turn.events[1:] or turn.events)


def ending(game: Game, names: Sequence[str]) -> str:
    """Who won a finished game, and by what if there was a tie."""
    best, winners = max(game.scores), " and ".join(names[seat] for seat in game.winners)
    words = f"{winners} {'wins' if len(game.winners) == 1 else 'share the win'} with {best}."
    tied = [seat for seat, score in enumerate(game.scores) if score == best]
    if len(tied) == 1 or game.rules.scoring != "count":
        return words
    sums = (
        f"{names[seat]} {sum(tie_break_of(card.species) for card in game.bar if card.owner == seat)}"
        for seat in tied
    )
    return f"{words} The tie-break, {len(Species) + 1} less strength for each animal: {', '.join(sums)}."
